"""This module holds what a book tells the fight tracker: what to note about a fighter,
what to count, and who goes next.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Generic, NamedTuple, TypeVar, get_type_hints

from calculators.declare import Calculator
from calculators.fields import Quantity, Record, Text
from calculators.parts import Remark
from calculators.sheets.forms import record_form
from calculators.sheets.functions import OfRecord, id_of

PASSING = "passing"
"""In a field's `Annotated`, this marks a note of what has happened in this fight, which a copy of the fighter lacks."""


@dataclass(frozen=True)
class Fighter:
    """This record holds what every fighter has. Subclass it, and give each field a default."""

    name: Annotated[str, Text("Name", longest=80)] = ""
    note: Annotated[str, Text("Note", longest=500)] = ""
    acted: Annotated[int, Quantity("Actions spent", most=1000, group="Turn order"), PASSING] = 0


_F = TypeVar("_F", bound=Fighter)


@dataclass(frozen=True)
class Counter:
    """A counter is a number that a fight wears down.

    For each calculator, `results` names the value that can be applied to it, and `inputs` the field that it fills.
    A `lasting` loss can be carried from one fight to the next.
    """

    name: str
    label: str
    _: KW_ONLY
    results: Mapping[Calculator | str, str] = field(default_factory=dict)
    inputs: Mapping[Calculator | str, str] = field(default_factory=dict)
    lasting: bool = True

    def __post_init__(self) -> None:
        for each in ("results", "inputs"):
            object.__setattr__(self, each, {id_of(key): name for key, name in getattr(self, each).items()})


class Turn(NamedTuple):
    """A turn names those who act at one moment, by their places in the list of fighters."""

    places: Sequence[int]
    says: str = ""


class Move(NamedTuple, Generic[_F]):
    """A move is a button on each fighter, or one button `for_everyone`.

    `change(fighter)` gives the new record and words for the log. It may also take `seed: int`.
    """

    label: str
    change: OfRecord[_F, tuple[_F, str]]
    for_everyone: bool = False


def renewed(fighter: Fighter) -> Fighter:
    """Return a fighter with no actions spent, which is all that a new round does unless the book says more."""
    return replace(fighter, acted=0)


@dataclass(frozen=True, eq=False, kw_only=True)
class Fight:
    """A Fight declares how a book's fights are tracked.

    `order(fighters)` yields the turns still to come in this round, and any Remark. With none, the GM sets the order.
    `renew(fighter)` gives a fighter as the next round finds them.
    """

    fighter: type[Fighter] = Fighter
    counters: Sequence[Counter] = ()
    order: Callable[[Sequence[Any]], Iterable[Turn | Remark]] | None = None
    renew: Callable[[Any], Fighter] = renewed
    moves: Sequence[Move[Any]] = ()
    round: str = "Round"

    if TYPE_CHECKING:
        # This repeats the arguments so that mypy can check that they all take one kind of fighter.
        def __init__(
            self,
            *,
            fighter: type[_F] = ...,
            counters: Sequence[Counter] = ...,
            order: Callable[[Sequence[_F]], Iterable[Turn | Remark]] | None = ...,
            renew: Callable[[_F], _F] = ...,
            moves: Sequence[Move[_F]] = ...,
            round: str = ...,
        ) -> None: ...

    @cached_property
    def form(self) -> Record:
        return record_form(self.fighter, Fighter)

    @property
    def passing(self) -> list[str]:
        """These are the names of the fields that are marked `PASSING`."""
        hints = get_type_hints(self.fighter, include_extras=True)
        return [name for name, hint in hints.items() if PASSING in getattr(hint, "__metadata__", ())]

    def turns(self, fighters: Sequence[Fighter]) -> list[Turn | Remark]:
        """Return the turns still to come. With no `order`, those who have not acted go as they are listed."""
        if self.order:
            return list(self.order(fighters))
        return [Turn([place]) for place, fighter in enumerate(fighters) if not fighter.acted]
