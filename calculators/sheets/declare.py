"""A sheet: a typed record that is its form, and functions of that record."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, NamedTuple, get_type_hints

from calculators.fields import Record, Text
from calculators.parts import Remark
from calculators.sheets.fights import Fight, Fighter
from calculators.sheets.forms import record_form
from calculators.sheets.parts import View
from rules_core.errors import DeclarationError
from rules_core.names import checked_id, slug
from rules_core.rulings import Ruling


@dataclass(frozen=True)
class Character:
    """What every sheet's record has. Subclass it, and give each field a default."""

    name: Annotated[str, Text("Name", longest=80)] = ""
    notes: Annotated[str, Text("Gear, looks and history", longest=10_000, lines=5, group="Notes")] = ""


class Sample(NamedTuple):
    """A ready-made character, and what to say about it until it is changed."""

    character: Character
    remarks: Sequence[Remark] = ()


class Fill(NamedTuple):
    """How a character fills these calculators: `inputs(character)`. An opposed one has a Fill for each `side`.

    The calculator is filled again when the reader changes a menu that it `follows`. Where it has no such menu,
    `variants(character)` names the further choices to offer, such as skills; `inputs` then takes `variant: str`.
    Both may take `fighter`: the character as noted in the fight, or a blank Fighter if they are not in it.
    """

    calculators: Sequence[str]
    inputs: Callable[..., Mapping[str, object]]
    side: str = ""
    follows: Sequence[str] = ()
    variants: Callable[..., Sequence[str]] | None = None


class Action(NamedTuple):
    """A button `after` a field. `change(character)` gives the new record and words for it, or raises InputError."""

    label: str
    change: Callable[..., tuple[Character, str]]
    after: str


class Sheet:
    """`view(character)` yields what the sheet shows, and `joins(character)` gives its Fighter and its counters.

    These, and the function of each Fill and Action, may also take any Ruling, `seed: int`, and `typed`: the inputs
    now in the calculator that is being filled.
    """

    def __init__(
        self,
        id: str,
        title: str,
        view: Callable[..., View],
        *,
        samples: Sequence[Sample] = (),
        fills: Sequence[Fill] = (),
        actions: Sequence[Action] = (),
        fight: Fight | None = None,
        joins: Callable[..., tuple[Fighter, Mapping[str, int]]] | None = None,
    ) -> None:
        self.id = checked_id(id)
        self.title = title
        self.view = view
        self.samples = {slug(sample.character.name): sample for sample in samples}
        self.fills = tuple(fills)
        self.actions = tuple(actions)
        self.fight = fight or _BY_HAND
        self.joins = joins or self._by_name
        if len(self.samples) < len(samples) or "" in self.samples:
            raise DeclarationError(f"each sample of {id} needs a name of its own")

    @cached_property
    def form(self) -> Record:
        return record_form(next(iter(_hints(self.view).values()), None), Character)

    @property
    def rulings(self) -> list[type[Ruling]]:
        functions = (self.view, *(each.change for each in self.actions), *(each.inputs for each in self.fills))
        hints = (hint for function in (*functions, self.joins) for hint in _hints(function).values())
        return list(dict.fromkeys(filter(_is_ruling, hints)))

    def sides(self, calculator: str) -> list[Fill]:
        return [fill for fill in self.fills if calculator in fill.calculators]

    def _by_name(self, character: Character) -> tuple[Fighter, Mapping[str, int]]:
        return self.fight.fighter(name=character.name), {}


_BY_HAND = Fight()


def applied(function: Callable[..., Any], record: object, readings: Mapping[str, str], **offered: object) -> Any:
    """Call a function of a record with whichever rulings and `offered` keywords it takes."""
    hints = _hints(function)
    arguments = {name: value for name, value in offered.items() if name in hints}
    for name, ruling in hints.items():
        if _is_ruling(ruling):
            # A saved reading may be one that the book no longer has.
            arguments[name] = next((each for each in ruling if each.key == readings.get(ruling.id())), ruling.default())
    return function(record, **arguments)


@cache
def _hints(function: Callable[..., object]) -> dict[str, Any]:
    return get_type_hints(function)


def _is_ruling(hint: object) -> bool:
    return isinstance(hint, type) and issubclass(hint, Ruling)
