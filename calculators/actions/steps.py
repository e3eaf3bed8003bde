"""This module holds the rows of an action's card, what the GM has entered in them, and one pass through the action."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from calculators.actions.parties import Party
from calculators.dice.throws import throw
from calculators.fields import Field, Filling, Quantity
from calculators.language import Language
from calculators.parts import Remark
from calculators.rolled import Rolled
from rules_core import InputError, Rule, Ruling
from rules_core.dice.notation import Expression, Roll, parse

T = TypeVar("T")
SKIP = "skip"
_ADJUSTMENT = Quantity("Adjustment", least=-(10**12), most=10**12)

parsed = lru_cache(maxsize=256)(parse)


class NotDice(InputError):
    """A step's notation cannot be read. That is the book's fault, unless it is a figure that the GM noted."""


class Pool(NamedTuple):
    """A pool is dice that are thrown together. Its `key` holds the notation, so real dice never pass to other dice."""

    key: str
    label: str
    notation: str

    @property
    def dice(self) -> Expression:
        try:
            return parsed(self.notation)
        except InputError as error:
            raise NotDice(f"“{self.notation}” cannot be rolled. {error.message}") from error


class Question(NamedTuple):
    """A question offers its `options`, or else a box. `usual` is the answer if none is given, or "" if one must be."""

    key: str
    label: str
    usual: str
    options: Sequence[str] = ()
    hint: str = ""


@dataclass(eq=False)
class Step:
    """A step is one row of the card, whose `read` turns its pools' totals into a result.

    With a `party`, the result is an amount by which their `counter` changes.
    """

    key: str
    label: str
    pools: Sequence[Pool]
    read: Callable[..., Any]
    skipped: Any
    rule: Rule[..., Any] | None
    name: Callable[[Any], str] | None = None
    """This gives the word for each result. It is None if the results are numbers."""
    party: Party[Any, Any] | None = None
    counter: str = ""
    sign: int = -1
    is_cost: bool = False
    questions: Sequence[Question] = ()


class Given:
    """This holds what the GM has entered, by the key of each control.

    A text that cannot be read counts as blank, and the reason is kept among the `faults`.
    """

    def __init__(self, texts: Mapping[str, str], language: Language) -> None:
        self.language = language
        self.texts = {key: text.strip() for key, text in texts.items() if text.strip()}
        self.faults: dict[str, str] = {}
        self._read: dict[str, Any] = {}

    def value(self, key: str, box: Field) -> Any:
        return self._reading(key, lambda text: box.read(text, key, Filling(self.language)))

    def real(self, pool: Pool) -> Roll | None:
        """Return the real dice that were typed for a pool, if there are any that can be read."""
        return self._reading(pool.key, lambda text: throw(pool.dice, text, None, field=pool.key))

    def outcome(self, step: Step) -> str:
        """Return the name of the result that the GM has set for a step, or SKIP, or "" if there is neither."""
        return self.texts.get(f"set|{step.key}", "")

    def reader(self, step: Step) -> Callable[..., Any]:
        """Return the step's `read`, with any adjustment that the GM has typed added to its result."""
        if step.name:
            return step.read
        by = self.adjustment(step)
        return lambda *totals: max(0, step.read(*totals) + by)

    def adjustment(self, step: Step) -> int:
        return self.value(f"by|{step.key}", _ADJUSTMENT) or 0

    def answer(self, question: Question) -> str:
        """Return the answer to a question. It is the usual one if the option that was chosen has since gone."""
        text = self.texts.get(question.key, question.usual)
        return question.usual if question.options and text not in question.options else text

    def _reading(self, key: str, read: Callable[[str], T]) -> T | None:
        if key in self.texts and key not in self._read:
            try:
                self._read[key] = read(self.texts[key])
            except InputError as error:
                self._read[key], self.faults[key] = None, error.message
        return self._read.get(key)


@dataclass
class Pass:
    """A pass records what happened on one way through an action. `settle` gives each step its result."""

    given: Given
    settle: Callable[[Step], Any]
    rows: dict[str, Step | Question] = field(default_factory=dict)
    results: dict[Step, Any] = field(default_factory=dict)
    folded: list[Question] = field(default_factory=list)
    """These questions wait to be put inside the next step."""
    remarks: list[Remark] = field(default_factory=list)
    readings: dict[Ruling, None] = field(default_factory=dict)
    marks: list[tuple[Party[Any, Any], str]] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    rolls: dict[Step, list[Roll]] = field(default_factory=dict)

    def rolled(self) -> Iterator[Rolled]:
        """Tell what each pool of dice came to, under the label of its step."""
        for step, rolls in self.rolls.items():
            for pool, roll in zip(step.pools, rolls, strict=True):
                yield Rolled(step.label, pool.notation, roll.total)
