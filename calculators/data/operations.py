"""This module holds the signs and functions of formulas, which work on exact numbers. Each may raise InputError."""

import operator
from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor
from typing import Any

from calculators.data.book_tables import DataTable, Row, folded, table_of
from calculators.data.cells import Dice, Pair, Range, Words, exact
from rules_core import InputError, Number, figure, round_half_up
from rules_core.dice.limits import MAX_TOTAL

HIGHEST_POWER = 100
_FINEST = 10_000
"""A fraction's denominator can have this many bits."""


def number(value: Any) -> Number:
    """Return a value as a number. Yes counts as 1, and no as 0."""
    if isinstance(value, int | Fraction):
        return value
    raise InputError(getattr(value, "doubt", "") or f"“{str(value)[:60]}” is not a number.")


def truth(value: Any) -> bool:
    """Return a value as yes or no. Text is neither yes nor no, but a blank is no."""
    if isinstance(value, int | Fraction) or value == "":
        return bool(value)
    raise InputError(f"“{str(value)[:60]}” is neither yes nor no.")


def _whole(value: Any, what: str) -> int:
    if number(value).denominator != 1:
        raise InputError(f"{what} must be a whole number, not {figure(value)}.")
    return int(value)


def _on_numbers(function: Callable[..., Number]) -> Callable[..., Number]:
    def apply(*values: Any) -> Number:
        try:
            result = function(*map(number, values))
        except ZeroDivisionError:
            raise InputError("Nothing can be divided by zero.") from None
        if not -MAX_TOTAL <= result <= MAX_TOTAL or result.denominator.bit_length() > _FINEST:
            raise InputError(f"A figure is too large, or too fine: the limit is {MAX_TOTAL:,}.")
        return result.numerator if result.denominator == 1 else result

    return apply


def _power(base: Number, exponent: Number) -> Number:
    times = _whole(exponent, "A power")
    if abs(times) > HIGHEST_POWER or abs(times) * base.denominator.bit_length() > _FINEST:
        raise InputError(f"That power is too high: the limit is {HIGHEST_POWER}.")
    return Fraction(base) ** times


def _round(value: Number, places: Number = 0) -> Number:
    scale = _power(10, places)
    return Fraction(round_half_up(value * scale)) / scale


def _key(value: Any) -> str | Number:
    return value if isinstance(value, int | Fraction) else str(value)


def _equal(left: Any, right: Any) -> bool:
    if isinstance(left, Row) and isinstance(right, Row) and table_of(left) is table_of(right):
        return left is right
    for row, other in ((left, right), (right, left)):
        if isinstance(row, Row) and isinstance(other, int | Fraction):
            return row in table_of(row).holding(other)
        if isinstance(row, Pair) and isinstance(other, int | Fraction):
            raise InputError(row.doubt)
    left, right = _key(left), _key(right)
    return folded(left) == folded(right) if isinstance(left, str) and isinstance(right, str) else left == right


def _within(value: Any, among: Any) -> bool:
    if isinstance(among, DataTable):
        return bool(among.holding(_key(value)))
    if isinstance(among, tuple):
        return any(_equal(value, each) for each in among)
    return number(value) in among if isinstance(among, Range) else _equal(value, among)


COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": _equal,
    "≠": lambda left, right: not _equal(left, right),
    "<": lambda left, right: number(left) < number(right),
    "≤": lambda left, right: number(left) <= number(right),
    ">": lambda left, right: number(left) > number(right),
    "≥": lambda left, right: number(left) >= number(right),
    "in": _within,
    "not in": lambda left, right: not _within(left, right),
}


def _end(value: Any, end: str) -> Number:
    if isinstance(value, Pair):
        value = value.ends
    found = getattr(value, end) if isinstance(value, Range) else number(value)
    if isinstance(found, float):
        raise InputError(f"“{value}” has no {end} end.")
    return exact(found)


def cell_of(row: Row, key: Any) -> tuple[DataTable, str]:
    """Return the row's table, and the column that a header or a number names."""
    return table_of(row), table_of(row).column_for(_key(key))


def _across(row: Row, key: Any) -> Any:
    table, column = cell_of(row, key)
    return table.value(row, column)


def _dice(count: Any, sides: Any) -> Dice | int:
    if (count := _whole(count, "The number of dice")) < 0:
        raise InputError(f"The number of dice comes to {figure(count)}.")
    if (sides := _whole(sides, "The number of sides")) < 1:
        raise InputError("A die needs at least one side.")
    return Dice(f"{count}d{sides}", "d66-has-66-sides") if count else 0


def written(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | Fraction):
        return figure(value, 4 if -1 < value < 1 else 2)
    return value.title if isinstance(value, DataTable) else str(value)


OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": _on_numbers(operator.add),
    "−": _on_numbers(operator.sub),
    "×": _on_numbers(operator.mul),
    "÷": _on_numbers(lambda left, right: Fraction(left) / right),
    "//": _on_numbers(operator.floordiv),
    "%": _on_numbers(operator.mod),
    "^": _on_numbers(_power),
    "negative": _on_numbers(operator.neg),
    "min": _on_numbers(min),
    "max": _on_numbers(max),
    "floor": _on_numbers(floor),
    "ceil": _on_numbers(ceil),
    "round": _on_numbers(_round),
    "abs": _on_numbers(abs),
    "holds": truth,
    "not": lambda value: not truth(value),
    "list": lambda *values: values,
    "low": lambda value: _end(value, "low"),
    "high": lambda value: _end(value, "high"),
    "row": lambda table, key: table.look_up(_key(key)),
    "across": _across,
    "dice": _dice,
    "text": lambda value: value if isinstance(value, Words) else Words(written(value)),
}
