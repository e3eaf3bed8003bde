"""These functions give the odds of a 3d6 check.

A `base` is the total before the dice. Each book says who wins a tie.
"""

from fractions import Fraction

from rules_core.dice import dice

CHECK_DICE = dice(3, 6)
_LEAD = CHECK_DICE - CHECK_DICE


def roll_needed(base: int, dv: int, *, ties_succeed: bool) -> int:
    """Return the lowest roll that passes. It may lie outside what 3d6 can show."""
    return dv - base + (0 if ties_succeed else 1)


def check_chance(base: int, dv: int, *, ties_succeed: bool) -> Fraction:
    return CHECK_DICE.at_least(roll_needed(base, dv, ties_succeed=ties_succeed))


def contest_chance(base: int, opposing: int, *, ties_succeed: bool) -> Fraction:
    """Return the chance that `base` wins when both sides roll."""
    return _LEAD.at_least(roll_needed(base, opposing, ties_succeed=ties_succeed))


def margin_chance(base: int, opposing: int, margin: int) -> Fraction:
    """Return the chance that `base` ends at least `margin` ahead when both sides roll."""
    return _LEAD.at_least(opposing + margin - base)
