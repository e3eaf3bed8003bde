"""This module calls a sheet's functions with what each asks for, and turns their inputs into a calculator's texts."""

from collections.abc import Callable, Mapping
from functools import cache
from inspect import signature
from typing import Any, Protocol, TypeVar, get_type_hints

from calculators.declare import Calculator
from calculators.fields import Choice, flattened
from rules_core.figures import Number
from rules_core.rulings import Ruling

Inputs = Mapping[str, object]
"""These give a value for each of some inputs of a calculator, or None to leave that input blank."""

_Record = TypeVar("_Record", contravariant=True)
_Result = TypeVar("_Result", covariant=True)


class _TakingMore(Protocol[_Record, _Result]):
    def __call__(self, record: _Record, /, *rulings: Any, **offered: Any) -> _Result: ...


OfRecord = Callable[[_Record], _Result] | _TakingMore[_Record, _Result]
"""This is a function of a character or a fighter, and of whatever else it asks for. Callable lets mypy type a lambda.
"""


def id_of(calculator: Calculator | str) -> str:
    return calculator if isinstance(calculator, str) else calculator.id


def as_texts(calculator: Calculator | str, inputs: Inputs) -> dict[str, str]:
    """Turn inputs into the texts of a form's controls, by name.

    A menu may be given its row or its Enum member, if the calculator itself is given and not only its id.
    """
    plain = dict(inputs)
    for name, value in inputs.items():
        if isinstance(calculator, Calculator) and not isinstance(value, str | Number | None):
            menus = (field for field in calculator.form.fields if field.name == name and isinstance(field, Choice))
            plain[name] = next((each.key for menu in menus for each in menu.options if each.value == value), value)
    return {name: "" for name, value in inputs.items() if value is None} | dict(flattened(plain))


def applied(function: Callable[..., Any], record: object, readings: Mapping[str, str], **offered: object) -> Any:
    """Call a function of a record with whichever rulings and `offered` keywords it takes."""
    wanted = parameters(function)
    arguments = {name: value for name, value in offered.items() if name in list(wanted)[1:]}
    for name, ruling in wanted.items():
        if is_ruling(ruling):
            # A saved reading may be one that the book no longer has.
            arguments[name] = next((each for each in ruling if each.key == readings.get(ruling.id())), ruling.default())
    return function(record, **arguments)


@cache
def parameters(function: Callable[..., object]) -> dict[str, Any]:
    """Return the type of each of a function's parameters, or None for one that has no type."""
    hints = get_type_hints(function)
    return {name: hints.get(name) for name in signature(function).parameters}


def is_ruling(hint: object) -> bool:
    return isinstance(hint, type) and issubclass(hint, Ruling)
