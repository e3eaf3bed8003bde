"""This module reads an amended cell as a form's field of that type is read, and writes a field's value in words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from calculators.fields import Choice, Filling, Quantity, Text
from calculators.language import Language
from calculators.signatures import field_of
from rules_core.errors import InputError
from rules_core.figures import Number, figure
from rules_core.tables import Table

MOST = 10**15
LONGEST_TEXT = 2000
_NOTHING = ("—", "–", "-", "none")


def read_cell(
    text: str, hint: Any, printed: Sequence[object], tables: Iterable[Table[Any]], language: Language
) -> object:
    """Read a cell, given the `printed` rest of its column. A row of one of the `tables` is written by its name."""
    if (not isinstance(hint, type) and get_origin(hint) is None) or hint is Any:
        hint = _hint_of(printed)
    kinds = set(get_args(hint)) if get_origin(hint) in (Union, UnionType) else {hint}
    if text.lower() in _NOTHING and (NoneType in kinds or get_origin(hint) in (tuple, Mapping, dict)):
        return None if NoneType in kinds else () if get_origin(hint) is tuple else {}
    kinds -= {NoneType}
    if len(kinds) > 1 and kinds <= {int, Fraction, float}:
        number: Any = read_cell(text, float if float in kinds else Fraction, printed, tables, language)
        return int(number) if int(number) == number else number
    hint = kinds.pop() if len(kinds) == 1 else str if str in kinds else hint
    if get_origin(hint) is tuple:
        kind = get_args(hint)[0]
        has_decimal_commas = language.decimal == "," and kind in (Fraction, float)
        items = re.split(r", +|; *| +or +" if has_decimal_commas else r"[,;] *| +or +", text)
        return tuple(read_cell(item, kind, (), tables, language) for item in items)
    if get_origin(hint) in (Mapping, dict):
        return dict(_entry(item, get_args(hint)[0], get_args(hint)[1], language) for item in re.split(r"[,;] +", text))
    if isinstance(hint, type) and hint.__module__ not in ("builtins", "fractions") and not issubclass(hint, Enum):
        holder = next((table for table in tables if isinstance(table.rows[0], hint)), None)
        if not holder:
            raise InputError("This column holds something that only Python can give.")
        hint = Annotated[hint, Choice(of=holder)]
    field = field_of("cell", hint)
    if get_origin(hint) is not Annotated and isinstance(field, Quantity):
        # A minus is more often a slip than a wish, so it needs a precedent.
        has_minus = any(isinstance(value, Number | float) and value < 0 for value in printed)
        field = replace(field, least=-MOST if has_minus else 0, most=MOST)
    elif isinstance(field, Text):
        field = replace(field, longest=LONGEST_TEXT)
    return field.read(text, "cell", Filling(language))


def written(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Number | float):
        return figure(value, 4)
    if isinstance(value, Enum):
        return value.value if isinstance(value.value, str) else value.name.replace("_", " ").capitalize()
    if hasattr(value, "name"):
        return str(value.name)
    if isinstance(value, Mapping):
        return ", ".join(f"{written(key)} {written(each)}" for key, each in value.items()) or "—"
    if isinstance(value, tuple | list):
        return ", ".join(map(written, value)) or "—"
    return "—" if value in (None, "") else str(value)


def _hint_of(printed: Sequence[object]) -> Any:
    """Return the type of a field that declares none, from the values that it has."""
    kinds = {type(value) for value in printed} or {str}
    return Union[tuple(kinds)]  # noqa: UP007 (the members are not known until now)


def _entry(text: str, key: Any, kind: Any, language: Language) -> tuple[object, object]:
    """Read one entry of a mapping, such as `Strength +3`."""
    name, _, amount = " ".join(text.split()).rpartition(" ")
    return read_cell(name, key, (), (), language), read_cell(amount, kind, [-1], (), language)
