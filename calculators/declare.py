"""This module holds the calculator, which is a typed function whose signature is its form, and its decorator."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Generic, NamedTuple, ParamSpec, Self, TypeVar

from calculators.fields import Filling, RollButton, nested
from calculators.language import UNSTATED, Language
from calculators.parts import Answer, Part, Remark, Value
from calculators.rolled import Rolled, rolled_result
from calculators.signatures import Form, form_of
from rules_core.errors import DeclarationError, InputError, StruckError
from rules_core.figures import Number
from rules_core.names import checked_id
from rules_core.rulings import Ruling
from rules_core.working import Step, recording

Function = Callable[..., Answer | Number | float]
P = ParamSpec("P")
R = TypeVar("R", bound=Answer | Number | float)


class Outcome(NamedTuple):
    """An outcome is a calculator's answer: its parts, its working, the readings that it used and what it rolled."""

    parts: list[Part]
    steps: list[Step]
    readings: list[Ruling]
    rolled: Sequence[Rolled] = ()

    @property
    def values(self) -> list[Value]:
        return [part for part in self.parts if isinstance(part, Value)]

    @property
    def numbers(self) -> dict[str, int | float]:
        return {value.name: value.json for value in self.values}


class Calculator:
    """A calculator joins a form to the function that answers it."""

    def __init__(
        self,
        id: str,
        title: str,
        opens: Mapping[str, object],
        aliases: Sequence[str],
        function: Function,
        language: Language = UNSTATED,
    ) -> None:
        self.id = checked_id(id)
        self.title = title
        self.opens = opens
        self.aliases = tuple(aliases)
        self.function = function
        self.language = language

    def in_language(self, language: Language) -> Self:
        """Return a copy that reads numbers in this language. The calculator that the book declared is unchanged."""
        translated = copy(self)
        translated.language = language
        return translated

    @cached_property
    def form(self) -> Form:
        # The form is not made at import, so that the browser pays only for the forms on its page.
        return form_of(self.function)

    def run(
        self, inputs: Mapping[str, object], rulings: Mapping[str, object], filling: Filling | None = None
    ) -> Outcome:
        """Answer the inputs as they were typed, under the readings that `rulings` names by id.

        It raises InputError if an input is refused. Pass a `filling` to learn how each input was read, whether or not
        there is an answer.
        """
        filling = filling or Filling(self.language)
        arguments = filling.read(self.form.fields, nested(inputs))
        if filling.errors:
            raise min(filling.errors, key=lambda error: error.unfinished)
        if filling.struck:
            raise filling.struck[0]
        readings = {
            name: ruling.named(rulings[ruling.id()]) if ruling.id() in rulings else ruling.default()
            for name, ruling in self.form.rulings.items()
        }
        try:
            with recording() as steps:
                parts = self._parts(self.function(**self.form.arguments({**arguments, **readings})))
        except InputError as error:
            error.field = error.field and filling.as_sent(error.field)
            raise
        for change in (change for step in steps for change in step.amended if change.strikes):
            raise StruckError(f"{change.note}, by a house rule.")
        outcome = Outcome(parts, _with_rules(steps), list(readings.values()))
        if filling.has_seed or filling.has_real_dice:
            return outcome._replace(rolled=rolled_result(outcome.values, has_seed=filling.has_seed))
        return outcome

    def _parts(self, answer: object) -> list[Part]:
        if isinstance(answer, Number | float):
            return [Value("result", answer, self.title)]
        parts = list(answer) if isinstance(answer, Iterable) else []
        if isinstance(answer, Iterator) and not parts and any(isinstance(f, RollButton) for f in self.form.fields):
            return [Remark("Press Roll.")]
        if not parts or not all(isinstance(part, Part) for part in parts):
            raise DeclarationError("a calculator returns a number, or yields Value, Chance, Remark and the like")
        return parts


class CalculatorFunction(Calculator, Generic[P, R]):
    """This calculator can still be called as it was written, by a test, a sheet or another calculator."""

    function: Callable[P, R]

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> R:
        return self.function(*arguments, **keywords)


def _with_rules(steps: Sequence[Step]) -> list[Step]:
    """Link each step that has no rule, such as a roll, to the rule of the next step, or else to the last rule."""
    following = next((step.rule for step in reversed(steps) if step.rule), "")
    linked = []
    for step in reversed(steps):
        following = step.rule or following
        linked.append(step._replace(rule=following))
    return linked[::-1]


def calculator(
    id: str, title: str, *, opens: Mapping[str, object] | None = None, aliases: Sequence[str] = ()
) -> Callable[[Callable[P, R]], CalculatorFunction[P, R]]:
    """Declare a calculator. Its form `opens` with these inputs, as typed; `aliases` help search to find it."""
    return lambda function: CalculatorFunction(id, title, opens or {}, aliases, function)
