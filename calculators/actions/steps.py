"""The rows of an action's card, what the GM has entered in them, and one pass through the action."""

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
    """The fault of the book, unless the notation is a figure that the GM noted."""


class Pool(NamedTuple):
    """Dice thrown together. Its `key` holds the notation, so that real dice never pass to a roll of other dice."""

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
    """A choice among `options`, or else a box. `usual` is the answer if none is given: "" if there must be one."""

    key: str
    label: str
    usual: str
    options: Sequence[str] = ()
    hint: str = ""


@dataclass(eq=False)
class Step:
    """`read` turns the pools' totals into a result. With a `party`, the result is an amount off their `counter`."""

    key: str
    label: str
    pools: Sequence[Pool]
    read: Callable[..., Any]
    skipped: Any
    rule: Rule[..., Any] | None
    name: Callable[[Any], str] | None = None
    """The word for each result. None if the results are numbers."""
    party: Party[Any, Any] | None = None
    counter: str = ""
    sign: int = -1
    is_cost: bool = False
    questions: Sequence[Question] = ()


class Given:
    """Texts by the key of their box. One that cannot be read counts as blank, and is kept among the `faults`."""

    def __init__(self, texts: Mapping[str, str], language: Language) -> None:
        self.language = language
        self.texts = {key: text.strip() for key, text in texts.items() if text.strip()}
        self.faults: dict[str, str] = {}
        self._read: dict[str, Any] = {}

    def value(self, key: str, box: Field) -> Any:
        return self._reading(key, lambda text: box.read(text, key, Filling(self.language)))

    def real(self, pool: Pool) -> Roll | None:
        return self._reading(pool.key, lambda text: throw(pool.dice, text, None, field=pool.key))

    def outcome(self, step: Step) -> str:
        """The name of the result that the GM has set, or SKIP, or ""."""
        return self.texts.get(f"set|{step.key}", "")

    def reader(self, step: Step) -> Callable[..., Any]:
        """The step's `read`, with any adjustment."""
        if step.name:
            return step.read
        by = self.adjustment(step)
        return lambda *totals: max(0, step.read(*totals) + by)

    def adjustment(self, step: Step) -> int:
        return self.value(f"by|{step.key}", _ADJUSTMENT) or 0

    def answer(self, question: Question) -> str:
        """An option that was chosen may since have gone."""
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
    """What happened on one way through an action. `settle` gives each step its result."""

    given: Given
    settle: Callable[[Step], Any]
    rows: dict[str, Step | Question] = field(default_factory=dict)
    results: dict[Step, Any] = field(default_factory=dict)
    folded: list[Question] = field(default_factory=list)
    """Questions that wait to be put inside the next step."""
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
