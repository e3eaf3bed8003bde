"""This table holds the figures of Megaman.EXE that stand in no other table."""

from rules_core import Rates

RATES = Rates(
    "megaman.rates",
    ("Attribute points", 23, "attributes"),
    ("Skill points per Intelligence", 5, "skill-points"),
    ("Starting freebies", 5, "freebies"),
    ("Most freebies", 10, "freebies"),
    ("Freebies per element", 1, "freebies"),
    ("Freebies per skill point", 2, "freebies"),
    ("First upgrade", 500, "upgrades"),
    ("Lifting multiple", 2, "lifting"),
    ("Strong type's lifting multiple", 4, "lifting"),
    ("Special type's extra percent", 15, "special-type"),
    ("Defaulting penalty", 3, "defaulting"),
    ("Melee target", 3, "attack-target"),
    ("Penalty to dodge a shot", 2, "dodging"),
    ("Initiative lost per turn", 3, "falling-initiative"),
    ("Slow Reactions penalty", 2, "disadvantages"),
)
