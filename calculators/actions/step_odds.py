"""The odds of one step, within a limit on the work for the whole card."""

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
"""Totals judged by an author's function, for one card."""
_MOST_TOTALS = 5_001


class TooMuch(Exception):
    """The odds cannot be counted while a player waits."""


class Budget:
    def __init__(self) -> None:
        self.left = MOST_WORK
        self.is_exact = True

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TooMuch


@lru_cache(maxsize=64)
def totals(dice: Expression) -> tuple[Distribution | None, bool]:
    """The odds of each total, and whether they are exact. None if the totals cannot be listed."""
    if isinstance(dice, Sum) and not dice.die.explodes and dice.count > 100 and _span(dice) >= _MOST_TOTALS:
        return _bell_curve(dice), False
    try:
        return distribution(dice), True
    except InputError:
        return None, False


def _span(dice: Sum) -> int:
    return dice.count * (dice.die.faces[-1] - dice.die.faces[0])


def _bell_curve(dice: Sum) -> Distribution:
    """About 1,200 totals stand for them all. Both ends are kept, so that nothing possible reads as impossible."""
    faces = dice.die.faces
    middle = sum(faces) / len(faces)
    mean, spread = dice.count * middle, sqrt(dice.count * sum((face - middle) ** 2 for face in faces) / len(faces))
    grid = range(round(mean - 6 * spread), round(mean + 6 * spread), int(spread / 100) + 1)
    weights = {total: int(2**50 * exp(-(((total - mean) / spread) ** 2) / 2)) for total in grid}
    return Distribution(weights | {dice.count * faces[0]: 1, dice.count * faces[-1]: 1})


def results(step: Step, given: Given, budget: Budget) -> dict[Any, int]:
    """The ways to each result, after whatever the GM has set, skipped or rolled for real."""
    if decided := decision(step, given):
        return {decided[0]: 1}
    return _results(step, given, [_weights(pool, given, budget) for pool in step.pools], budget)


def open_results(step: Step) -> dict[Any, int]:
    """The ways to each result on fair dice, for a step whose results have names. Empty if too many to count."""
    nothing, budget = Given({}, UNSTATED), Budget()
    try:
        return _results(step, nothing, [_weights(pool, nothing, budget) for pool in step.pools], budget)
    except TooMuch:
        return {}


def named_results(step: Step, ways: dict[Any, int]) -> dict[str, Any]:
    """What the GM may set. A test can be given either way, whatever the dice allow."""
    assert step.name
    known = (True, False) if isinstance(step.skipped, bool) else (step.skipped, *ways)
    return {step.name(each): each for each in known}


def decision(step: Step, given: Given) -> tuple[Any] | None:
    """The result, if the GM has skipped the step or set it."""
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
        # Judged and weighed by `starmap` and `map`, since this loop is most of a card's time.
        judged = starmap(read, product(*([total for total, _ in pool] for pool in pools)))
        weights = map(prod, product(*([weight for _, weight in pool] for pool in pools)))
        for result, weight in zip(judged, weights, strict=True):
            ways[result] = ways.get(result, 0) + weight
    return ways
