"""This module holds the sheet, which is a typed record that is its form, and some functions of that record."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from calculators.declare import Calculator
from calculators.fields import Record, Text
from calculators.parts import Remark
from calculators.sheets.fights import Fight, Fighter
from calculators.sheets.fills import Fill
from calculators.sheets.forms import record_form
from calculators.sheets.functions import OfRecord, id_of, is_ruling, parameters
from calculators.sheets.parts import View
from rules_core.errors import DeclarationError
from rules_core.names import checked_id, slug
from rules_core.rulings import Ruling


@dataclass(frozen=True)
class Character:
    """Every sheet's record has these fields. Subclass it, and give each new field a default."""

    name: Annotated[str, Text("Name", longest=80)] = ""
    notes: Annotated[str, Text("Gear, looks and history", longest=10_000, lines=5, group="Notes")] = ""


_C = TypeVar("_C", bound=Character)


class Sample(NamedTuple, Generic[_C]):
    """A sample is a ready-made character, with the remarks that are shown until it is changed."""

    character: _C
    remarks: Sequence[Remark] = ()


class Action(NamedTuple, Generic[_C]):
    """An action is a button `after` a field.

    `change(character)` gives the new record and words for it, or raises InputError.
    """

    label: str
    change: OfRecord[_C, tuple[_C, str]]
    after: str


class Sheet:
    """A sheet declares one kind of character.

    `view(character)` yields what the sheet shows, and `joins(character)` gives its Fighter and its counters. These, and
    the function of each Fill and Action, may also take any Ruling, `seed: int`, and `typed`: the inputs now in the
    calculator that is being filled.
    """

    def __init__(
        self,
        id: str,
        title: str,
        view: OfRecord[_C, View],
        *,
        samples: Sequence[Sample[_C]] = (),
        fills: Sequence[Fill[_C]] = (),
        actions: Sequence[Action[_C]] = (),
        fight: Fight | None = None,
        joins: OfRecord[_C, tuple[Fighter, Mapping[str, int]]] | None = None,
    ) -> None:
        self.id = checked_id(id)
        self.title = title
        self.view: Callable[..., View] = view
        self.samples: dict[str, Sample[Any]] = {slug(sample.character.name): sample for sample in samples}
        self.fills: tuple[Fill[Any], ...] = tuple(
            fill._replace(calculators=[id_of(each) for each in fill.named]) for fill in fills
        )
        self.calculators: dict[str, Calculator | str] = {id_of(each): each for fill in fills for each in fill.named}
        """These are the calculators that the sheet fills, each as its Fill named it."""
        self.actions: tuple[Action[Any], ...] = tuple(actions)
        self.fight = fight or _BY_HAND
        self.joins: Callable[..., tuple[Fighter, Mapping[str, int]]] = joins or self._by_name
        if len(self.samples) < len(samples) or "" in self.samples:
            raise DeclarationError(f"each sample of {id} needs a name of its own")

    @cached_property
    def form(self) -> Record:
        return record_form(next(iter(parameters(self.view).values()), None), Character)

    @property
    def rulings(self) -> list[type[Ruling]]:
        functions = (self.view, *(each.change for each in self.actions), *(each.inputs for each in self.fills))
        hints = (hint for function in (*functions, self.joins) for hint in parameters(function).values())
        return list(dict.fromkeys(filter(is_ruling, hints)))

    def sides(self, calculator: str) -> list[Fill[Any]]:
        """Return the Fill for each side of this calculator that the sheet can fill."""
        return [fill for fill in self.fills if calculator in fill.named]

    def _by_name(self, character: Character) -> tuple[Fighter, Mapping[str, int]]:
        return self.fight.fighter(name=character.name), {}


_BY_HAND = Fight()
