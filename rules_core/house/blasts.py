"""These rules cover going past a blast's ceiling, and what that does to the attacker."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules_core import Standing, Table, counted, figure, rule, show


class Multiplier(NamedTuple):
    """A multiplier raises the ceiling, and costs a `share` of your maximum Hits.

    If `share` is None it costs your life.
    """

    times: int
    share: Fraction | None


MULTIPLIERS = Table(
    "house.multipliers",
    [Multiplier(2, Fraction(1, 4)), Multiplier(3, Fraction(1, 2)), Multiplier(10, None)],
    {
        "Ceiling": lambda row: f"×{row.times}",
        "You lose": lambda row: f"{row.share} of your maximum Hits" if row.share else "Your life, after the attack",
    },
)


@rule("house.overcharging")
def overcharge_dice(energy: int, ceiling: int) -> int:
    """Return the dice of damage that the attacker takes for putting more energy in a blast than its ceiling."""
    if energy <= ceiling:
        show(f"{figure(energy)} energy is within the ceiling of {figure(ceiling)}: no damage")
        return 0
    dice = energy - ceiling
    show(f"{figure(energy)} energy − ceiling {figure(ceiling)} = {counted(dice, 'die', 'dice')} against yourself")
    show("Your Defense does not reduce this damage", Standing.OURS)
    return dice


@rule("house.multiplying")
def multiplied_ceiling(ceiling: int, multiplier: Multiplier) -> int:
    raised = ceiling * multiplier.times
    show(f"Ceiling {figure(ceiling)} × {multiplier.times} = {figure(raised)}")
    return raised


@rule("house.multiplying")
def multiplying_cost(max_hits: int, multiplier: Multiplier) -> int | None:
    """Return the Hits that multiplying the ceiling costs, or None if it kills."""
    if multiplier.share is None:
        show(f"×{multiplier.times} kills you once the attack is made")
        return None
    exact = max_hits * multiplier.share
    cost = ceil(exact)
    rounded, standing = ("", None) if cost == exact else (", rounded up", Standing.OURS)
    show(f"{multiplier.share} of {figure(max_hits)} maximum Hits{rounded} = {figure(cost)}", standing)
    return cost


@rule("house.collapse")
def hits_after(hits: int, lost: int) -> int:
    show(f"{figure(hits)} Hits − {figure(lost)} = {figure(hits - lost)}")
    return hits - lost


@rule("house.collapse")
def collapses(hits: int) -> bool:
    return hits < 0
