"""This table holds the figures of Zenfar that stand in no other table."""

from rules_core import Rates

RATES = Rates(
    "zenfar.rates",
    ("Skill points per power", 10, "number-of-powers"),
    ("Endurance multiple", 2, "endurance-rolls"),
)
