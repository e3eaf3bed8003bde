"""This module holds the one shape in which an answer tells the page what was rolled.

A tapped roll, a calculator and an action each reply with a list of these, under the key `rolled`. The page's scripts
have the same type in site_build/browser/core/rolled.js.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from calculators.parts import Value

_AVERAGE = "_mean"


class Rolled(NamedTuple):
    """This is what one roll came to, whether its dice came from a seed or were real."""

    label: str
    """This says what the roll was for, such as Damage. It is empty for dice that were tapped in the text."""
    dice: str
    """This is the roll's notation. It is empty for a calculator's result, which may come from several rolls."""
    total: int
    is_amount: bool = False
    """The page offers to take an amount off a fighter. A check is no amount, and an action applies its own dice."""


class CheckedTotal(Value):
    """This is a total that is rolled to be compared with a target, so it is never offered as an amount."""


def as_json(rolled: Iterable[Rolled]) -> list[dict[str, object]]:
    return [each._asdict() for each in rolled]


def rolled_result(values: Sequence[Value], *, has_seed: bool) -> list[Rolled]:
    """Find the result of a calculator that was given a seed or real dice. The list is empty if it has none.

    The result is the number named `damage`, else `total`, else the first that depends on the dice. A value that depends
    on them is known by its average, which is named after it: `hurt_mean`. A check's total is passed over.
    """
    amounts = (value for value in values if not isinstance(value, CheckedTotal))
    in_order = sorted(amounts, key=lambda value: value.minor)
    names = {value.name for value in values}
    numbers = {value.name: value for value in in_order if type(value.json) in (int, float)}
    averaged = [name.removesuffix(_AVERAGE) for name in numbers if name.endswith(_AVERAGE)]
    if not has_seed and not names.issuperset(averaged):
        return []  # Only some of the real dice have been typed, so the result is not known yet.
    whole = [name for name in numbers if numbers[name].value % 1 == 0]
    candidates = ["damage", "total", *(name for name in whole if name in averaged)]
    name = next((name for name in candidates if name in numbers), "")
    if name not in whole:
        return []
    return [Rolled(numbers[name].label, "", int(numbers[name].value), is_amount=True)]
