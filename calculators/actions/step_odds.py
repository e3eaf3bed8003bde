"""This module counts the odds of one step of an action, within a limit on the work for the whole card."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product, starmap
from math import exp, prod, sqrt
from typing import Any

from calculators.actions.steps import SKIP, Given, Pool, Step
from calculators.language import UNSTATED
from rules_core import InputError, unshown
from rules_core.dice import Distribution
from rules_core.dice.notation import Expression, distribution
from rules_core.dice.notation.tree import Sum

MOST_WORK = 40_000
"""An author's functions may be asked to judge this many totals for one card."""
_MOST_TOTALS = 5_001


class TooMuch(Exception):
    """The odds cannot be counted while a player waits."""


class Budget:
    """A budget is the work that is left for one card. It also notes whether any odds were approximate."""

    def __init__(self) -> None:
        self.left = MOST_WORK
        self.is_exact = True

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TooMuch


@lru_cache(maxsize=64)
def totals(dice: Expression) -> tuple[Distribution | None, bool]:
    """Return the odds of each total, or None if the totals cannot be listed, and whether those odds are exact."""
    if isinstance(dice, Sum) and not dice.die.explodes and dice.count > 100 and _span(dice) >= _MOST_TOTALS:
        return _bell_curve(dice), False
    try:
        return distribution(dice), True
    except InputError:
        return None, False


def _span(dice: Sum) -> int:
    return dice.count * (dice.die.faces[-1] - dice.die.faces[0])


def _bell_curve(dice: Sum) -> Distribution:
    """Let about 1,200 totals stand for them all. Both ends are kept, so that nothing possible seems impossible."""
    faces = dice.die.faces
    middle = sum(faces) / len(faces)
    mean, spread = dice.count * middle, sqrt(dice.count * sum((face - middle) ** 2 for face in faces) / len(faces))
    grid = range(round(mean - 6 * spread), round(mean + 6 * spread), int(spread / 100) + 1)
    weights = {total: int(2**50 * exp(-(((total - mean) / spread) ** 2) / 2)) for total in grid}
    return Distribution(weights | {dice.count * faces[0]: 1, dice.count * faces[-1]: 1})


def results(step: Step, given: Given, budget: Budget) -> dict[Any, int]:
    """Count the ways to each result of a step, after whatever the GM has set, skipped or rolled for real."""
    if decided := decision(step, given):
        return {decided[0]: 1}
    return _results(step, given, [_weights(pool, given, budget) for pool in step.pools], budget)


def open_results(step: Step) -> dict[Any, int]:
    """Count the ways to each result of a step on fair dice. The answer is empty if they are too many."""
    nothing, budget = Given({}, UNSTATED), Budget()
    try:
        return _results(step, nothing, [_weights(pool, nothing, budget) for pool in step.pools], budget)
    except TooMuch:
        return {}


def named_results(step: Step, ways: dict[Any, int]) -> dict[str, Any]:
    """Return the results that the GM may set, by name. A test can be set either way, whatever the dice allow."""
    assert step.name
    known = (True, False) if isinstance(step.skipped, bool) else (step.skipped, *ways)
    return {step.name(each): each for each in known}


def decision(step: Step, given: Given) -> tuple[Any] | None:
    """Return a tuple of the step's result if the GM has skipped the step or set it, and otherwise None."""
    outcome = given.outcome(step)
    if outcome == SKIP:
        return (step.skipped,)
    if not (outcome and step.name):
        return None
    known = named_results(step, {})
    known = known if outcome in known else named_results(step, open_results(step))
    return (known[outcome],) if outcome in known else None


def _weights(pool: Pool, given: Given, budget: Budget) -> list[tuple[int, int]]:
    if real := given.real(pool):
        return [(real.total, 1)]
    odds, is_exact = totals(pool.dice)
    if odds is None:
        raise TooMuch
    budget.is_exact &= is_exact
    return list(odds.weights())


def _results(step: Step, given: Given, pools: Sequence[list[tuple[int, int]]], budget: Budget) -> dict[Any, int]:
    budget.spend(prod(map(len, pools)))
    read, ways = given.reader(step), dict[Any, int]()
    with unshown():
        # This loop takes most of a card's time, so `starmap` and `map` do its work.
        judged = starmap(read, product(*([total for total, _ in pool] for pool in pools)))
        weights = map(prod, product(*([weight for _, weight in pool] for pool in pools)))
        for result, weight in zip(judged, weights, strict=True):
            ways[result] = ways.get(result, 0) + weight
    return ways
