"""This module makes a `calculator` fence a calculator like any other, with a form and an answer."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

from calculators.data.book_tables import DataTable
from calculators.data.cells import Dice, exact, is_blank
from calculators.data.evaluating import Evaluator, Gap, Node, Outcomes
from calculators.data.inputs import field_of
from calculators.data.operations import written
from calculators.data.results import Result, cited_step
from calculators.data.working import InFigures, InLabels, joined, sentence
from calculators.declare import Calculator
from calculators.dice.descriptions import faces
from calculators.dice.questions import success_or_failure
from calculators.dice.throws import throw
from calculators.fields import REAL_DICE, RollButton, Text
from calculators.language import Language
from calculators.parts import Part, Remark, Value
from calculators.signatures import Form
from rules_core import InputError, Standing, figure
from rules_core.dice import Roller, limits, notation
from rules_core.dice.notation.tree import is_check

if TYPE_CHECKING:
    from calculators.data.formats import CalculatorJson, CellJson

MOST_THROWN = 10_000
_TOO_MUCH = "There are too many ways for these dice to fall to give exact odds."


class FormulaCalculator(Calculator):
    def __init__(self, written: CalculatorJson, tables: Callable[[str], DataTable]) -> None:
        language = Language(written["decimal"], written["dialect"])
        super().__init__(written["id"], written["title"], written["opens"], written["aliases"], self._answer, language)
        self.written = written
        self._formulas = {each["name"]: Node(each["formula"], tables, written["dialect"]) for each in written["values"]}
        checked = _checked(self._formulas)
        self._results = {each["name"]: Result(each, is_checked=each["name"] in checked) for each in written["values"]}
        self._labels = {each["name"]: each["label"] for each in written["inputs"]}
        self._labels |= {name: result.label for name, result in self._results.items()}
        fields = [field_of(each, tables, language) for each in written["inputs"]]
        if written["rolls"]:
            fields.append(RollButton("Roll", name="seed", default=None))
        fields += [
            Text(label, name=name, default="", hint="Each die, or the total", group=REAL_DICE, longest=limits.MAX_TYPED)
            for name, label in written["rolls"].items()
        ]
        self.form = Form(tuple(fields), {})
        self.steps_taken = 0
        self._last: tuple[dict[str, Any], dict[str, Outcomes], Evaluator] | None = None

    def before_rolling(self, inputs: Mapping[str, Any]) -> dict[str, Outcomes]:
        """Return each value's outcomes. They are kept until the question changes, so that rolling again is quick."""
        if self._last is None or self._last[0] != inputs:
            evaluator, known, solved = Evaluator(self._formulas), dict(inputs), {}
            for name, node in self._formulas.items():
                if not self._results[name].is_rolled:
                    solved[name] = evaluator.solve([(name, node)], known).get(name, {Gap(_TOO_MUCH): 1})
                    (known[name],) = solved[name]
            self._last = dict(inputs), solved | evaluator.solve(self._rolled_formulas(), known), evaluator
            self.steps_taken += evaluator.steps
        return self._last[1]

    def _rolled_formulas(self) -> list[tuple[str, Node]]:
        return [(name, node) for name, node in self._formulas.items() if self._results[name].is_rolled]

    def in_language(self, language: Language) -> Self:
        """Return this calculator unchanged. It keeps its page's language, in which its examples were checked."""
        return self

    def _answer(self, /, seed: int | None = None, **inputs: Any) -> list[Part]:
        throws = _Throws(seed, {name: inputs.pop(name) for name in self.written["rolls"]})
        inputs = {name: exact(value) if isinstance(value, Fraction) else value for name, value in inputs.items()}
        now = before = self.before_rolling(inputs)
        assert self._last
        evaluator = self._last[2]
        known = inputs | {name: next(iter(before[name])) for name in before if not self._results[name].is_rolled}
        if throws.is_begun:
            evaluator.steps = 0
            now = {name: {known[name]: 1} for name in before if name in known}
            now |= evaluator.solve(self._rolled_formulas(), known, throws)
        fallen = list(throws.fallen.values())
        known |= {name: next(iter(outcomes)) for name, outcomes in now.items() if len(outcomes) == 1}

        parts: list[Part] = []
        for name, result in self._results.items():
            is_settled = name in known and (throws.is_begun or not result.is_rolled)
            parts += result.parts(before.get(name), now.get(name), is_settled=is_settled)
        gaps = [value.message for value in known.values() if isinstance(value, Gap)]
        if gaps and all(isinstance(known.get(name), Gap) for name, each in self._results.items() if each.is_result):
            raise InputError(gaps[-1])
        evaluator.steps = 0
        self._show_working(evaluator, known, now, throws)
        parts += [each for _, roll in fallen for each in faces(roll)]
        blanks = [
            known[name].doubt for name, each in self._results.items() if each.is_shown and is_blank(known.get(name))
        ]
        parts += self._remarks([*gaps, *blanks], is_whole=len(before) == len(self._formulas), evaluator=evaluator)
        parts += next((each for name in reversed(now) if (each := self._results[name].bars(before, now))), [])
        return sorted(parts, key=lambda part: not isinstance(part, Value)) or [Remark("Nothing comes of it.")]

    def _remarks(self, gaps: list[str], *, is_whole: bool, evaluator: Evaluator) -> Iterator[Remark]:
        yield from map(Remark, dict.fromkeys(gaps))
        if not is_whole:
            yield Remark(f"{_TOO_MUCH} They can still be rolled.")
        if evaluator.left_out_explosions:
            yield Remark("The odds leave out runs of explosions rarer than one in a thousand trillion.")

    def _show_working(
        self, evaluator: Evaluator, known: Mapping[str, Any], now: Mapping[str, Outcomes], throws: _Throws
    ) -> None:
        rule, standing, noted = self.written["rule"], Standing(self.written["standing"]), set()

        def note(text: str, table: DataTable | None, cell: CellJson | None) -> None:
            if text not in noted:
                noted.add(text)
                cited_step(
                    text, (table and table.written["rule"]) or rule, cell, Standing.PRINTED if table else standing
                )

        fallen = dict(throws.fallen)
        in_figures = InFigures(self._labels, evaluator, known, throws.so_far, note)
        for name, node in self._formulas.items():
            result, stages = self._results[name], [InLabels(self._labels).write(node), in_figures.write(node)]
            for dice, roll in (fallen[field] for field in result.rolls if field in fallen):
                cited_step(_as_fallen(dice, roll), rule, None, standing)
            is_known = name in known and not isinstance(known[name], Gap)
            ending = result.ending(known[name]) if is_known and stages[1] != written(known[name]) else ""
            odds = "" if is_known else result.odds_in_full(now.get(name))
            cited_step(f"{result.label}: {sentence(stages[0], stages[1], ending)}{odds}", rule, None, standing)


def _checked(formulas: Mapping[str, Node]) -> set[str]:
    """Return the values that are compared with something, or go into one that is. Damage is an amount all the same."""

    def compared(node: Node) -> set[str]:
        if node.kind == "compare":
            return node.names
        return set[str]().union(*map(compared, node.operands)) & node.names

    checked: set[str] = set()
    for name, node in reversed(list(formulas.items())):
        checked |= node.names if name in checked else compared(node)
    return checked - {"damage"}


def _as_fallen(dice: Dice, roll: notation.Roll) -> str:
    each_die = notation.write_roll(dice.expression, roll)
    if is_check(dice.expression):
        verdict = success_or_failure(bool(roll.total))
        return f"{dice}: {verdict}, with {each_die}" if roll.groups else f"{dice}: {verdict}"
    each_die = each_die.replace(f"[{roll.total}]", figure(roll.total))
    return f"{dice} rolled {joined(each_die, figure(roll.total))}"


class _Throws:
    """These are the dice that a player has typed or rolled. Each place in a formula keeps its own for the answer."""

    def __init__(self, seed: int | None, typed: Mapping[str, str]) -> None:
        self._seed, self._typed = seed, typed
        self.is_begun = seed is not None or any(typed.values())
        self._counts: dict[str, int] = {}
        self.fallen: dict[str, tuple[Dice, notation.Roll]] = {}

    def __call__(self, node: Node, dice: Dice) -> int | None:
        field = node.constant
        roller = None if self._typed[field] else self._roller(field, dice)
        if not (roll := throw(dice.expression, self._typed[field], roller, field=field)):
            return None
        self.fallen[field] = dice, roll
        return roll.total

    def _roller(self, field: str, dice: Dice) -> Roller | None:
        """Each place has a seed of its own, so that typing one roll leaves the others as they fell."""
        if self._seed is None:
            return None
        self._counts[field] = sum(group.count for group in notation.groups(dice.expression))
        if sum(self._counts.values()) > MOST_THROWN:
            raise InputError(f"That is too many dice to roll at once: the limit is {MOST_THROWN:,}.", field="seed")
        return Roller(self._seed * 1009 + list(self._typed).index(field))

    def so_far(self, node: Node, dice: Dice) -> int | None:
        return self.fallen[node.constant][1].total if node.constant in self.fallen else None
