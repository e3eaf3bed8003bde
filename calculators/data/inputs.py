"""This module makes the fields of a `calculator` fence."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from calculators.data.book_tables import DataTable, folded
from calculators.data.cells import Dice, exact, value_of
from calculators.fields import Choice, Field, Filling, Flag, Option, Quantity, Text
from calculators.language import Language
from calculators.units import PERCENT, PLAIN, Units
from rules_core import InputError
from rules_core.dice import limits

if TYPE_CHECKING:
    from calculators.data.formats import InputJson


@dataclass(frozen=True, eq=False, kw_only=True)
class DiceBox(Text):
    dialect: str = ""

    def read(self, sent: object, path: str, filling: Filling) -> str:
        dice = Dice(super().read(sent, path, filling), self.dialect)
        _ = dice.expression
        return dice


@dataclass(frozen=True, eq=False, kw_only=True)
class Menu(Choice):
    """The choices of this menu may differ only in their signs, as +1 and −1 do."""

    def read(self, sent: object, path: str, filling: Filling) -> object:
        wanted = folded(str(sent)[:200])
        for option in self.options:
            if wanted == option.key or sent == option.key:
                return option.value
        raise InputError(f"Choose one of: {', '.join(option.key for option in self.options[:40])}.")


def field_of(written: InputJson, tables: Callable[[str], DataTable], language: Language) -> Field:
    """Make the field for an input. Raises InputError if it refuses its own default."""
    field: Field
    match written["kind"]:
        case "tick":
            field = Flag(default=False)
        case "dice":
            field = DiceBox(dialect=language.dialect, longest=limits.MAX_LENGTH)
        case "table":
            field = _menu((str(row), row) for row in tables(written["table"]))
        case "choices":
            choices = written["choices"]
            field = _menu((label, value_of(cell, language.dialect, written["label"])) for label, cell in choices)
        case _:
            kind = int if written["whole"] else Fraction
            least, most = exact(written["least"]), exact(written["most"])
            field = Quantity(least=least, most=most, units=units_of(written["unit"]), kind=kind)
    field = replace(field, name=written["name"], label=written["label"])
    field = replace(field, hint=written["hint"], group=written["group"], kept=written["kept"])
    if not written["default"]:
        return field
    return replace(field, default=field.read(written["default"], "", Filling(language)))


def units_of(unit: str) -> Units:
    if unit in ("", "%"):
        return PERCENT if unit else PLAIN
    word = unit.lower()
    return Units.named(unit, word.removesuffix("s") or word, f"{word.removesuffix('s')}s", word.replace("dice", "die"))


def _menu(entries: Iterable[tuple[str, object]]) -> Choice:
    options: dict[str, Option] = {}
    for place, (label, value) in enumerate(entries, 1):
        key = folded(label)[:80]
        key = key if key and key not in options else f"{key}-row-{place}"
        options[key] = Option(key, label, value)
    return Menu(options=tuple(options.values()))
