"""This module prices the odds of a roll before working them out, so that too much work is refused at once.

An exploding die has no last outcome, so a plan follows explosions only to a given depth.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from math import comb, gcd
from typing import NamedTuple

from rules_core.dice import limits
from rules_core.dice.distribution import Distribution
from rules_core.dice.notation.tree import (
    TESTS,
    Best,
    Die,
    Division,
    Expression,
    Keep,
    Operation,
    Successes,
    Sum,
    groups,
)
from rules_core.dice.pools import exploding_chance, explosions, keep_best, keep_highest, keep_middle, successes
from rules_core.dice.sums import dice
from rules_core.errors import InputError


class Plan(NamedTuple):
    """A plan gives at most `outcomes` results, multiples of `stride` apart within `span`, with weights of `bits`."""

    outcomes: int
    span: int
    stride: int
    bits: int
    steps: int
    make: Callable[[], Distribution]

    def build(self) -> Distribution:
        limits.check_steps(self.steps)
        return self.make()


class Pool(NamedTuple):
    """A pool is `scale` times the total of like dice, plus `shift`. sums.py can answer for one of any size."""

    count: int  # type: ignore[assignment]  # It hides tuple.count.
    sides: int
    scale: int
    shift: int


def as_pool(expression: Expression) -> Pool | None:
    """Gather like dice. Those subtracted join too, because minus a d6 is as likely as a d6 less 7."""
    match expression:
        case int():
            return Pool(0, 1, 1, expression)
        case Sum(count, Die(faces=range() as faces, explodes=False) as die) if not die.rerolled:
            return Pool(count, len(faces), 1, count * (faces[0] - 1))
        case Operation("+" | "-" | "*" | "vs" as operator, left, right) if (a := as_pool(left)) and (
            b := as_pool(right)
        ):
            if operator == "*":
                return None if a.count and b.count else _times(b, a.shift) if b.count else _times(a, b.shift)
            b = b if operator == "+" else _times(b, -1)
            if a.count and b.count and (a.sides, a.scale) != (b.sides, b.scale):
                return None
            return (a if a.count else b)._replace(count=a.count + b.count, shift=a.shift + b.shift)
    return None


def _times(pool: Pool, factor: int) -> Pool:
    if factor == 0:
        return Pool(0, 1, 1, 0)
    mirrored = pool.scale * pool.count * (pool.sides + 1) if factor < 0 else 0
    return pool._replace(scale=pool.scale * abs(factor), shift=(pool.shift + mirrored) * factor)


def success_chance(pool: Successes) -> Fraction:
    """Return the chance that one die passes."""
    die, target = pool.die, pool.target

    def reaches(result: int) -> Fraction:
        if die.explodes:
            return exploding_chance(die.sides, result)
        if die.rerolled:
            return Distribution(die.weights()).at_least(result)
        if isinstance(die.faces, range):
            return Fraction(len(range(max(result, die.faces.start), die.faces.stop)), die.sides)
        return Fraction(sum(face >= result for face in die.faces), die.sides)

    return (1 if pool.test == "<=" else reaches(target)) - (Fraction(0) if pool.test == ">=" else reaches(target + 1))


def plan(expression: Expression, depth: int) -> Plan:
    """Plan the odds of a roll. Raises an InputError if any table on the way would pass the memory limit."""
    if pool := as_pool(expression):
        return _pool(pool)
    match expression:
        case Sum(count, die) if die.explodes:
            # Each die ends on a face below the top, after some number of top faces.
            bits = limits.power_bits(die.sides, count + depth)
            tops = _table(depth * die.sides, die.sides, bits, lambda: explosions(count, die.sides, depth) * die.sides)
            return _combine(_pool(Pool(count, die.sides - 1, 1, 0)), tops, Operation("+", 0, 0))
        case Sum(count, die) if die.rerolled:
            one = Distribution(die.weights())
            bits = limits.power_bits(one.total, count)
            table = _table(count * (one.max - one.min), 1, bits, lambda: sum([one] * count, Distribution({0: 1})))
            return table._replace(steps=table.steps + limits.steps(3 * count * table.outcomes * die.sides, bits))
        case Sum(count, die):  # These dice have a die for each digit, as d66 does.
            places = [_pool(Pool(count, sides, 10**place, 0)) for place, sides in enumerate(reversed(die.digits))]
            return reduce(lambda lower, higher: _combine(higher, lower, Operation("+", 0, 0)), places)
        case Keep():
            return _keep(expression, depth)
        case Best():
            return _best(expression, depth)
        case Successes(count):
            chance = success_chance(expression)
            bits = limits.power_bits(chance.denominator, count)
            table = _table(count, 1, bits, lambda: successes(count, chance))
            return table._replace(steps=table.steps + limits.steps(2 * count, bits, chance.denominator.bit_length()))
        case Division(dividend, divisor):
            whole = plan(dividend, depth)
            span, steps = whole.span // divisor + 1, whole.steps + limits.steps(3 * whole.outcomes, whole.bits)
            outcomes = min(whole.outcomes, span + 1)
            return Plan(outcomes, span, 1, whole.bits, steps, lambda: whole.make().map(expression.apply))
        case Operation(_, left, right):
            return _combine(plan(left, depth), plan(right, depth), expression)
    raise AssertionError("a number is a pool")


def quick_distribution(expression: Expression) -> Distribution | None:
    """Return the odds, or None if the results cannot all be listed, or not at once."""
    if any(group.die.explodes and not isinstance(group, Successes) for group in groups(expression)):
        return None
    try:
        table = plan(expression, 0)
    except InputError:
        return None
    return table.build() if table.steps <= limits.QUICK_STEPS else None


def _table(span: int, stride: int, bits: int, make: Callable[[], Distribution]) -> Plan:
    outcomes = span // stride + 1
    limits.check_table(outcomes, bits)
    return Plan(outcomes, span, stride if span else 0, bits, limits.steps(10 * outcomes, bits), make)


def _pool(pool: Pool) -> Plan:
    count, sides, scale, shift = pool

    def make() -> Distribution:
        totals = dice(count, sides)
        return totals if (scale, shift) == (1, 0) else totals.map(lambda total: total * scale + shift)

    return _table(count * (sides - 1) * scale, scale, limits.power_bits(sides, count), make)


def _combine(left: Plan, right: Plan, operation: Operation) -> Plan:
    pairs, bits = left.outcomes * right.outcomes, left.bits + right.bits
    if operation.operator == "*":
        span, stride = limits.MAX_TOTAL, 1  # Products scatter, so only the count of pairs bounds them.
    elif operation.operator in TESTS:
        span = stride = 1
    else:
        span, stride = left.span + right.span, gcd(left.stride, right.stride)
    outcomes = min(pairs, span // (stride or 1) + 1)
    limits.check_table(outcomes, bits)
    steps = left.steps + right.steps + limits.steps(4 * pairs, left.bits, right.bits) + limits.steps(3 * outcomes, bits)
    return Plan(outcomes, span, stride, bits, steps, lambda: left.make().combine(right.make(), operation.apply))


def _best(best: Best, depth: int) -> Plan:
    rolls = [plan(each, depth) for each in best.rolls]
    bits, span = sum(each.bits for each in rolls), sum(each.span for each in rolls)
    most_hands = comb(sum(each.outcomes for each in rolls) + best.kept - 1, best.kept)
    hands, steps = 1, 0
    for each in rolls:
        steps += each.steps + limits.steps(12 * hands * each.outcomes, bits, each.bits)
        hands = min(hands * each.outcomes, most_hands)
    limits.check_table(hands, bits)

    def make() -> Distribution:
        return keep_best([each.make() for each in rolls], best.kept, highest=best.highest)

    return Plan(min(hands, span + 1), span, 1, bits, steps, make)


def _keep(keep: Keep, depth: int) -> Plan:
    one = plan(Sum(1, keep.die), depth)
    count, kept, faces = keep.count, keep.kept, one.outcomes
    bits = count * one.bits

    def make() -> Distribution:
        if keep.skipped:
            return keep_middle(count, one.make(), keep.skipped, kept)
        return keep_highest(count, one.make(), kept) if keep.highest else -keep_highest(count, -one.make(), kept)

    table = _table(kept * one.span, 1, bits, make)
    if keep.skipped:
        deals = faces * (count + 1) * (count + 2) // 2 * table.outcomes
        return table._replace(steps=one.steps + table.steps + limits.steps(8 * deals, bits, bits // 4))
    subtotals = faces * kept + faces * one.span * kept * (kept - 1) // 4
    additions = faces**2 * (kept - 1) // 2 + faces**2 * one.span * (kept - 1) * (kept - 2) // 6
    ties = faces * kept * (min(kept, count - kept) + 2)
    steps = (
        limits.steps(2 * additions, kept * one.bits, one.bits)
        + limits.steps(2 * subtotals, bits, kept * one.bits // 2)
        + limits.steps(6 * ties, bits, bits // 4)
    )
    return table._replace(steps=one.steps + table.steps + steps)
