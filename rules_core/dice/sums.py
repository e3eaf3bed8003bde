"""This module gives the odds of sums of like dice, from 3d6 to tens of thousands.

Number the faces from 0. The ways for n dice of s sides to make k are the coefficient of x^k in

    P = (1 - x^s)^n / (1 - x)^n.

Differentiating gives (1 - x)(1 - x^s) P' = n (1 - s x^(s-1) + (s-1) x^s) P, so each coefficient follows from three
earlier ones: that yields the whole distribution.

One chance or mean needs less. Dividing P by (1 - x) turns its coefficients into running totals, and dividing again
into totals of those. Expanding the numerator makes any one of them an alternating sum of k/s products of binomials,
each a small multiple of the one before, so only two big numbers are ever held.
"""

from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from math import comb, perm

from rules_core.dice import limits
from rules_core.dice.distribution import Distribution


def dice(count: int, sides: int) -> Distribution:
    """Return the odds of `count` dice. No dice total 0. Past about 2,000d6, use `chance_at_least` or `mean_excess`."""
    limits.check_dice(count, sides)
    span = count * (sides - 1)
    limits.check_table(span + 1, limits.power_bits(sides, count))
    weights = {}
    for offset, ways in zip(range(span // 2 + 1), _ways(count, sides), strict=False):
        weights[count + offset] = weights[count + span - offset] = ways
    return Distribution(weights)


def chance_at_least(count: int, sides: int, target: int) -> Fraction:
    """Return the chance that `count` dice total `target` or more."""
    limits.check_dice(count, sides)
    failing, passing = target - count, count * sides - target + 1  # These count the totals on each side.
    if failing == passing:
        return Fraction(1, 2)
    if passing < failing:
        return _tail(count, sides, passing, order=1)
    return 1 - _tail(count, sides, failing, order=1)


def mean_excess(count: int, sides: int, threshold: int) -> Fraction:
    """Return the mean of `max(0, total - threshold)`: the damage that gets past armour."""
    limits.check_dice(count, sides)
    below, above = threshold - count, count * sides - threshold
    if above < below:
        return _tail(count, sides, above, order=2)
    return Fraction(above - below, 2) + _tail(count, sides, below, order=2)


def tail_steps(count: int, sides: int, length: int) -> int:
    """Return the work of one answer about the `length` lowest totals."""
    bits = limits.power_bits(sides, count)
    factor_bits = (min(sides, count) + 1) * (length + count).bit_length()
    return limits.steps(3 * (length // sides), bits + count, factor_bits) + limits.steps(4, bits, bits)


def _ways(count: int, sides: int) -> Iterator[int]:
    """Count the ways to roll each total, from the lowest."""
    span = count * (sides - 1)
    recent = deque([0] * sides + [1], maxlen=sides + 1) if count else deque([1])
    for k in range(span + 1):
        yield recent[-1]
        recent.append(
            ((count + k) * recent[-1] + (k + 1 - sides - count * sides) * recent[1] + (span + sides - k) * recent[0])
            // (k + 1)
        )


def _tail(count: int, sides: int, length: int, *, order: int) -> Fraction:
    """Return the chance of the `length` lowest totals (order 1), or their mean distance from the next (order 2)."""
    if length <= 0:
        return Fraction(0)
    limits.check_steps(tail_steps(count, sides, length))
    chosen = count + order - 1
    top = length - 1 + chosen
    terms = (length - 1) // sides
    factors = min(sides, chosen)
    ways = term = comb(top, chosen)
    for j in range(terms):
        # This is comb(top - sides, chosen) / comb(top, chosen), in whichever form has fewer factors
        shrunk = perm(top - max(sides, chosen), factors)
        term = term * ((count - j) * shrunk) // ((j + 1) * perm(top, factors))
        ways += term if j % 2 else -term
        top -= sides
    return Fraction(ways, sides**count)
