"""This table holds the figures of Dragonball ZX that stand in no price list."""

from rules_core import Rates
from rules_core.fuzion import characters

RATES = Rates(
    "dbzx.rates",
    *characters.starting_rates("budgets", "hits", "defense", "power-up"),
    ("Total Fuzion XP per XP", 10, "total-fuzion"),
    ("Points per power slot", 3, "power-slots"),
    ("Power per DV", 10, "power-control"),
    ("Grab penalty", 2, "grab"),
    ("Pin penalty", 3, "pin"),
    ("Penalty to escape a pin", 3, "escape"),
    ("Evasion penalty in a hold", 3, "hold"),
    ("Speed of a blast", 150, "steady-stream"),
    ("Damage per Strength of bonds", 10, "immobilizing"),
    ("Evasion per level shrunk", 3, "reduce-size"),
    ("Minutes of travel per Power", 10, "travel"),
    ("Dice per Move of knockback", 10, "shockwaves"),
    ("Hexes per falling die", 3, "falling"),
    ("Hexes per Move Thru penalty", 5, "move-thru"),
)
