"""This is Zenfar's one worked example."""

from calculators.zenfar.checks import powers
from rules_core import Example

ESSENCE_POWERS = Example(
    "zenfar.essence-powers",
    powers,
    "An Alter Ego of the second Sphere has put 32 points into Essence. That is good for {powers} Essence powers.",
    inputs={"skill": "32", "sphere": "2"},
    printed={"powers": 5},
)
