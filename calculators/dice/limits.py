"""This module holds the table of the dice engine's limits, which the Dice page prints."""

from operator import itemgetter

from rules_core import Table
from rules_core.dice import limits

LIMITS = Table(
    "dice.limits",
    [
        ("Characters in a roll", limits.MAX_LENGTH),
        ("Brackets within brackets", limits.MAX_NESTING),
        ("Dice in a roll", limits.MAX_ROLLED),
        ("Sides on a die", limits.MAX_SIDES),
        ("Sides on a die that is rolled again", limits.MAX_REROLLED_SIDES),
        ("Size of a result", limits.MAX_TOTAL),
        ("Steps of arithmetic for one figure", limits.MAX_STEPS),
        ("Megabytes for a list of every result", limits.MAX_TABLE_BYTES // 1_000_000),
    ],
    {"Limit": itemgetter(0), "At most": itemgetter(1)},
    drawn_from=[],
)
