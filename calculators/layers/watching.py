"""This module makes figures and rows tell the working when they are used, so that no rule knows of house rules.

A watched number is one of a subclass, and stays watched wherever a book passes it. A sum gives a plain number again.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

T = TypeVar("T")
Report = Callable[[], None]

_SUMS = ("add", "sub", "mul", "truediv", "floordiv", "mod", "divmod", "pow", "lshift")
_OTHERS = ("lt", "le", "gt", "ge", "neg", "abs", "bool", "floor", "ceil", "round", "float", "format", "str")
_METHODS = [f"__{name}__" for name in (*_SUMS, *(f"r{name}" for name in _SUMS), *_OTHERS)]


def watched_number(number: T, report: Report) -> T:
    kind: Any = type(number)

    def reporting(function: Callable[..., object]) -> Callable[..., object]:
        def method(self: object, *others: object) -> object:
            report()
            return function(number, *others)

        return method

    members: dict[str, object] = {name: reporting(getattr(kind, name)) for name in _METHODS if hasattr(kind, name)}
    # Fraction, and so `figure`, takes a number apart by these.
    members["as_integer_ratio"] = reporting(kind.as_integer_ratio)
    if hasattr(kind, "numerator"):
        members["numerator"] = property(reporting(lambda plain: plain.numerator))
    watched: T = type(kind.__name__, (kind,), members)(number)
    return watched


def watched_kind(kind: type, reports: Mapping[str | int, Report]) -> type:
    """Return a subclass of a row's type, which reports when one of these attributes or items is read."""

    def reading(function: Callable[..., object]) -> Callable[..., object]:
        def method(self: object, key: Any) -> object:
            if isinstance(key, str | int) and key in reports:
                reports[key]()
            return function(self, key)

        return method

    members = {
        name: reading(getattr(kind, name)) for name in ("__getattribute__", "__getitem__") if hasattr(kind, name)
    }
    return type(kind.__name__, (kind,), members) if reports else kind
