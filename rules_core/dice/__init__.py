"""This package gives exact odds and fair rolls. Chances are fractions, so nothing is ever rounded."""

from rules_core.dice.distribution import Distribution, opposed
from rules_core.dice.pools import exploding_chance, successes
from rules_core.dice.roller import Roller
from rules_core.dice.sums import chance_at_least, dice, mean_excess

__all__ = [
    "Distribution",
    "Roller",
    "chance_at_least",
    "dice",
    "exploding_chance",
    "mean_excess",
    "opposed",
    "successes",
]
