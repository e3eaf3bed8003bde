"""This table holds the figures of the Dragonball house rules that stand in no price list."""

from rules_core import Rates
from rules_core.fuzion import characters

RATES = Rates(
    "house.rates",
    *characters.starting_rates(*["making-a-character"] * 4),
    ("A Namek's Hide Ki", 10, "nameks"),
    ("Energy to regenerate", 100, "nameks"),
    ("XP per gravity level", 10, "gravity-training"),
    ("G added per week", 5, "gravity-training"),
    ("Move per energy on foot", 1, "extra-move"),
    ("Move per energy in the air", 2, "extra-move"),
)
