"""This module turns the odds of a roll into a few dozen bars."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from math import erfc, gcd, sqrt
from typing import NamedTuple

from rules_core.dice import limits
from rules_core.dice.distribution import Distribution
from rules_core.dice.notation.odds import depth_for
from rules_core.dice.notation.plan import Pool, as_pool, plan
from rules_core.dice.notation.tree import Expression, bounds
from rules_core.dice.sums import chance_at_least, tail_steps
from rules_core.errors import InputError

MAX_BARS = 40
_UNSEEN = 1 / 300  # This share of the tallest bar would draw nothing.
_LEFT_OUT = 1e-3  # An unseen tail may hold this much at most.
_DEVIATIONS = 3.4  # A bell curve becomes unseen this far from its middle.
_STEPS = limits.MAX_STEPS // 4  # A chart is redrawn as the player types.


class Bar(NamedTuple):
    low: int
    high: int
    chance: float


class Chart(NamedTuple):
    """A chart has bars of equal width, lowest first, and no tails too thin to see. A `bell_curve` is approximate."""

    bars: list[Bar]
    bell_curve: bool = False


def chart(expression: Expression) -> Chart | None:
    """Return the chart, or None if drawing it would be too much work."""
    pool = as_pool(expression)
    try:
        table = plan(expression, depth_for(expression, _LEFT_OUT / 100))
    except InputError:
        table = None
    if table and table.steps <= _STEPS:
        return Chart(_table_bars(table.build(), open_ended=None in bounds(expression)))
    return _pool_chart(pool) if pool else None


def _table_bars(odds: Distribution, *, open_ended: bool) -> list[Bar]:
    chances = [(outcome, weight / odds.total) for outcome, weight in odds.weights()]
    seen = [outcome for outcome, _ in chances]
    if open_ended or len(seen) > MAX_BARS:
        least = _UNSEEN * max(chance for _, chance in chances)
        running = pairwise(accumulate((chance for _, chance in chances), initial=0.0))
        seen = [
            outcome
            for (outcome, chance), (before, after) in zip(chances, running, strict=True)
            if chance > least or (after > _LEFT_OUT and before < 1 - _LEFT_OUT)
        ]
    if len(chances) <= MAX_BARS and not open_ended:
        return [Bar(outcome, outcome, chance) for outcome, chance in chances]

    def between(low: int, high: int) -> float:
        return sum(chance for outcome, chance in chances if low <= outcome <= high)

    return _bins(seen[0], seen[-1], gcd(*(outcome - seen[0] for outcome in seen)) or 1, between)


def _pool_chart(pool: Pool) -> Chart:
    count, sides, scale, shift = pool
    middle, deviation = count * (sides + 1) / 2, sqrt(count * (sides**2 - 1) / 12)
    bell_curve = 2 * MAX_BARS * tail_steps(count, sides, count * sides // 2) > _STEPS

    def reaches(total: int) -> float:
        if bell_curve:
            return erfc((total - 0.5 - middle) / deviation / sqrt(2)) / 2
        return float(chance_at_least(count, sides, total))

    first, last = (
        max(count, int(middle - _DEVIATIONS * deviation)),
        min(count * sides, int(middle + _DEVIATIONS * deviation)),
    )
    bars = _bins(first, last, 1, lambda low, high: reaches(low) - reaches(high + 1))
    return Chart([Bar(low * scale + shift, high * scale + shift, chance) for low, high, chance in bars], bell_curve)


def _bins(first: int, last: int, stride: int, between: Callable[[int, int], float]) -> list[Bar]:
    results = (last - first) // stride + 1
    least = (results - 1) // MAX_BARS + 1
    # A width that divides evenly keeps a d100 flat to its last bar.
    width = stride * next((each for each in range(least, min(2 * least, least + 50)) if results % each == 0), least)
    ends = ((low, min(low + width - stride, last)) for low in range(first, last + 1, width))
    return [Bar(low, high, between(low, high)) for low, high in ends]
