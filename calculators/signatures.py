"""This module turns the signature of a function, dataclass or NamedTuple into the fields of a form."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass, replace
from enum import Enum
from fractions import Fraction
from inspect import Parameter, signature
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from calculators.fields import REQUIRED, Choice, Field, Flag, Option, Quantity, Record, RollButton, Rows, Text
from rules_core.errors import DeclarationError
from rules_core.names import slug
from rules_core.rulings import Ruling


class Shared:
    """A dataclass subclasses this to hold fields and rulings that several calculators take.

    Its members join the form under their own names, and reach the function as one object.
    """


class Form(NamedTuple):
    """A form holds the fields and the rulings that a function takes."""

    fields: tuple[Field, ...]
    rulings: dict[str, type[Ruling]]
    """Each ruling is kept under the name of the parameter that takes it."""
    shared: tuple[tuple[str, type[Shared], "Form"], ...] = ()
    """This lists each parameter that gathers some of the fields and rulings, with its type and that type's form."""

    @property
    def names(self) -> list[str]:
        return [*(field.name for field in self.fields), *self.rulings]

    def arguments(self, values: Mapping[str, object]) -> dict[str, object]:
        """Turn the value of each field and ruling into the keywords with which the function is called."""
        own = dict(values)
        gathered = {
            name: kind(**form.arguments({member: own.pop(member) for member in form.names}))
            for name, kind, form in self.shared
        }
        return own | gathered


def form_of(function: Callable[..., object]) -> Form:
    try:
        hints = get_type_hints(function, include_extras=True)
    except NameError as error:
        raise DeclarationError(f"a type cannot be found: {error}") from error
    fields: list[Field] = []
    rulings: dict[str, type[Ruling]] = {}
    shared, names = [], set[str]()
    for name, parameter in signature(function).parameters.items():
        if name not in hints or parameter.kind not in (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY):
            raise DeclarationError(f"`{name}` must be a named parameter with a type, such as `{name}: int`")
        if _is_a(hints[name], Shared):
            if not is_dataclass(hints[name]):
                raise DeclarationError(f"{hints[name].__name__} needs @dataclass, for its fields to be shared")
            own = form_of(hints[name])
            shared.append((name, hints[name], own))
        elif _is_a(hints[name], Ruling):
            own = Form((), {name: hints[name]})
        else:
            own = Form((field_of(name, hints[name], parameter.default),), {})
        if twice := sorted(names.intersection(own.names)):
            raise DeclarationError(f"`{twice[0]}` is in the form twice: rename it here or in the shared fields")
        names.update(own.names)
        fields += own.fields
        rulings |= own.rulings
    return Form(tuple(fields), rulings, tuple(shared))


def field_of(name: str, hint: Any, default: object = Parameter.empty) -> Field:
    """Make the field for one parameter. Its type chooses the kind, and a marker in `Annotated` gives the details."""
    kind, marker = _unwrapped(hint)
    item = get_args(kind)[0] if get_origin(kind) in (tuple, list, Sequence) else None
    usual: Field
    facts: dict[str, Any] = {}
    if isinstance(marker, RollButton):
        usual = marker
    elif isinstance(marker, Choice) and marker.of:
        rows = [(row if isinstance(marker.of, tuple) else marker.of.name(row), row) for row in marker.of]
        usual, facts = marker, {"options": tuple(Option(slug(label), label, row) for label, row in rows)}
        if not isinstance(table := marker.of, tuple):
            facts["struck"] = tuple(Option(slug(table.name(row)), table.name(row), row) for row in table.struck)
    elif kind is bool:
        usual = Flag()
    elif kind is str:
        usual = Text()
    elif (item or kind) in (int, Fraction, float):
        usual, facts = Quantity(), {"kind": item or kind, "series": item is not None}
    elif get_origin(kind) is Literal:
        usual, facts = Choice(), {"options": tuple(_option(str(value), value) for value in get_args(kind))}
    elif _is_a(kind, Enum):
        usual, facts = Choice(), {"options": tuple(_option(member.name, member) for member in kind)}
    elif is_dataclass(item or kind) or hasattr(item or kind, "_fields"):
        members = form_of(item or kind)
        if members.shared:
            raise DeclarationError(f"`{name}` is a record, which cannot hold shared fields: subclass their dataclass")
        usual, facts = Rows() if item else Record(), {"kind": item or kind, "fields": members.fields}
    else:
        raise DeclarationError(
            f"`{name}` has the type {getattr(kind, '__name__', kind)}, which no field can hold. Use int, Fraction, "
            "float, bool, str, an Enum, a Literal, a dataclass, or a tuple of numbers or dataclasses"
        )
    if marker and type(marker) is not type(usual):
        raise DeclarationError(f"`{name}` is marked {type(marker).__name__}, but its type needs {type(usual).__name__}")
    chosen = marker or usual
    if default is Parameter.empty:
        default = False if kind is bool else REQUIRED
    return replace(chosen, label=chosen.label or _in_words(name), name=name, default=default, **facts)


def _unwrapped(hint: Any) -> tuple[Any, Field | None]:
    """Return the type inside any `Annotated` and `| None`, and the outermost marker on it."""
    if get_origin(hint) is Annotated:
        kind, inner = _unwrapped(hint.__origin__)
        return kind, next((note for note in reversed(hint.__metadata__) if isinstance(note, Field)), inner)
    if get_origin(hint) in (Union, UnionType):
        kinds = [kind for kind in get_args(hint) if kind is not NoneType]
        if len(kinds) == 1:
            return _unwrapped(kinds[0])
    return hint, None


def _option(name: str, value: object) -> Option:
    """An Enum's member is labelled by its `label`, else by its value if that is text, else by its name."""
    key = name if name.lstrip("-").isdigit() else slug(name)
    label = getattr(value, "label", None) or getattr(value, "value", value)
    return Option(key, label if isinstance(label, str) and label != key else _in_words(key), value)


def _in_words(name: str) -> str:
    return name if name.startswith("-") else slug(name).replace("-", " ").capitalize()


def _is_a(hint: object, kind: type) -> bool:
    return isinstance(hint, type) and issubclass(hint, kind)
