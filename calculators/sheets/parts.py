"""This module holds the parts that a sheet can show, besides those of a calculator's answer."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from calculators.declare import Calculator
from calculators.parts import Part, Remark


class Caution(Remark):
    """A caution is something that a GM would query. It is counted and shown first, and never blocks."""


class Beside(NamedTuple):
    """This puts a few words under a field, such as a skill's total. A row is numbered by its place in the record."""

    field: str
    text: str


class Shortcut(NamedTuple):
    """A shortcut is a link that opens a calculator with these inputs. It has words beside it and `under` it."""

    label: str
    calculator: Calculator | str
    inputs: Mapping[str, object]
    says: str = ""
    under: str = ""


class Shortcuts(NamedTuple):
    caption: str
    shortcuts: Sequence[Shortcut]


SheetPart = Part | Beside | Shortcuts
View = Iterable[SheetPart]
