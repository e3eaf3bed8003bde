"""This module gives the mean of a roll and its chance of reaching a target, each by the cheapest exact route.

Only exploding dice can defeat that, when they are subtracted from one another, divided or compared. Explosions are then
followed until the chance left out is below `_NEGLIGIBLE`, and the figure says that it is not exact.
"""

from fractions import Fraction
from math import ceil, inf, log
from typing import NamedTuple

from rules_core.dice import limits
from rules_core.dice.distribution import Distribution, opposed
from rules_core.dice.notation.plan import as_pool, plan, success_chance
from rules_core.dice.notation.tree import (
    Best,
    Division,
    Expression,
    Keep,
    Operation,
    Successes,
    Sum,
    extremes,
    groups,
    is_check,
)
from rules_core.dice.pools import exploding_mean_steps, mean_of_highest_exploding
from rules_core.dice.sums import chance_at_least
from rules_core.errors import InputError

_NEGLIGIBLE = 1e-15


class Figure(NamedTuple):
    value: Fraction
    exact: bool = True


def distribution(expression: Expression) -> Distribution:
    """Return the odds of every result."""
    if _exploding(expression):
        raise InputError("Exploding dice have no highest result, so their results cannot all be listed.")
    return plan(expression, 0).build()


def mean(expression: Expression) -> Figure:
    if is_check(expression):
        return _passing(expression)
    limits.check_steps(_mean_steps(expression))
    return _mean(expression)


def quick_mean(expression: Expression) -> Fraction | None:
    """Return the mean, or None if it cannot be worked out at once. A check has none, since it passes or fails."""
    try:
        is_quick = not is_check(expression) and _mean_steps(expression) <= limits.QUICK_STEPS
        return _mean(expression).value if is_quick else None
    except InputError:
        return None


def chance(expression: Expression, at_least: int) -> Figure:
    """Return the chance of a result of `at_least` or more."""
    low, high = extremes(expression)
    if not low < at_least <= high:
        return Figure(Fraction(1 if at_least <= low else 0))
    if is_check(expression):
        return _passing(expression)
    if pool := as_pool(expression):
        return Figure(chance_at_least(pool.count, pool.sides, -((pool.shift - at_least) // pool.scale)))
    if isinstance(expression, Division):
        least = (at_least - 1) * expression.divisor + 1 if expression.rounds_up else at_least * expression.divisor
        return chance(expression.dividend, least)

    exact, depth = True, 0
    if exploding := _exploding(expression):
        if dilution := _dilution(expression):
            depth = (at_least - int(low)) * dilution // min(group.die.sides for group in exploding) + 1
        else:
            exact, depth = False, depth_for(expression, _NEGLIGIBLE)
    match expression:
        case Operation("+" | "-" | "vs" as operator, left, right):
            # Comparing two tables takes one pass, where adding them would visit every pair.
            a, b = plan(left, depth), plan(right, depth)
            limits.check_steps(a.steps + b.steps + limits.steps(2 * a.outcomes, a.bits, b.bits))
            needed = b.build().map(lambda other: at_least - other if operator == "+" else at_least + other)
            return Figure(1 - opposed(a.build(), needed)[2], exact)
    return Figure(plan(expression, depth).build().at_least(at_least), exact)


def _passing(check: Operation) -> Figure:
    def leads_by(margin: int) -> Figure:
        if isinstance(check.right, int):
            return chance(check.left, check.right + margin)
        return chance(Operation("vs", check.left, check.right), margin)

    if check.operator == "=":
        level, ahead = leads_by(0), leads_by(1)
        return Figure(level.value - ahead.value, level.exact and ahead.exact)
    value, exact = leads_by(int(check.operator in (">", "<=")))
    return Figure(value if ">" in check.operator else 1 - value, exact)


def depth_for(expression: Expression, left_out: float) -> int:
    """Return a number of explosions that each group passes with a chance below `left_out`, by Chernoff's bound."""

    def depth(group: Sum | Keep) -> float:
        sides, count = group.die.sides, group.count
        if isinstance(group, Keep):  # Kept dice are followed one by one.
            return log(count / left_out, sides)
        bases = (sides**power for power in (0.05, 0.2, 0.5, 0.9))
        return min(log(1 / left_out, base) + count * log((sides - 1) / (sides - base), base) for base in bases)

    return ceil(max(map(depth, _exploding(expression)), default=0))


def _exploding(expression: Expression) -> list[Sum | Keep]:
    return [group for group in groups(expression) if group.die.explodes and not isinstance(group, Successes)]


def _dilution(expression: Expression) -> int | None:
    """Return how many points on an exploding die surely add one to the lowest result, or None if they may not.

    Any die that explodes past a certain depth has then reached the target already, so stopping there is exact.
    """
    if not _exploding(expression):
        return 1
    match expression:
        case Division(dividend, divisor):
            inner = _dilution(dividend)
            return inner and inner * divisor
        case Best(rolls, highest=highest):
            lows, inners = {extremes(each)[0] for each in rolls}, [_dilution(each) or 0 for each in rolls]
            return max(inners) if highest and len(lows) == 1 and -inf not in lows and all(inners) else None
        case Operation(operator, left, right):
            a, b = _dilution(left), _dilution(right)
            left_low, right_low = extremes(left)[0], extremes(right)[0]
            rises = {"+": True, "*": min(left_low, right_low) >= 1}.get(operator, not _exploding(right))
            return max(a, b) if a and b and rises and -inf not in (left_low, right_low) else None
    return 1


def _needs_table(expression: Expression) -> bool:
    match expression:
        case Keep(die=die):
            return not die.explodes
        case Division() | Best():
            return True
    return False


def _mean_steps(expression: Expression) -> int:
    if _needs_table(expression):
        return plan(expression, depth_for(expression, _NEGLIGIBLE)).steps
    match expression:
        case Operation(_, left, right):
            return _mean_steps(left) + _mean_steps(right)
        case Keep(count, die):
            return 2 * exploding_mean_steps(count, die.sides)
        case Successes(die=die, target=target) if die.explodes:
            bits = limits.power_bits(die.sides, max(target, 0) // die.sides + 1)
            return limits.steps(16, bits, bits)
    return 0


def _mean(expression: Expression) -> Figure:
    if _needs_table(expression):
        return Figure(plan(expression, depth_for(expression, _NEGLIGIBLE)).build().mean, not _exploding(expression))
    match expression:
        case int():
            return Figure(Fraction(expression))
        case Sum(count, die) if die.rerolled:
            return Figure(count * Distribution(die.weights()).mean)
        case Sum(count, die):
            plain = Fraction(count * (die.faces[0] + die.faces[-1]), 2)
            return Figure(plain * die.sides / (die.sides - 1) if die.explodes else plain)
        case Successes(count):
            return Figure(count * success_chance(expression))
        case Keep(count, die, kept, highest=True, skipped=skipped):
            highest = mean_of_highest_exploding(count, die.sides, skipped + kept)
            return Figure(highest - mean_of_highest_exploding(count, die.sides, skipped) if skipped else highest)
        case Keep(count, die, kept):
            return Figure(_mean(Sum(count, die)).value - mean_of_highest_exploding(count, die.sides, count - kept))
        case Operation(operator, left, right):
            (a, a_exact), (b, b_exact) = _mean(left), _mean(right)
            return Figure(a * b if operator == "*" else a + b if operator == "+" else a - b, a_exact and b_exact)
    raise AssertionError("a division needs a table")
