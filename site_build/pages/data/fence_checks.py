"""This module checks a fence's calculator: as it opens, with each choice, and with the book's examples."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction

from calculators.data.book_tables import DataTable, folded
from calculators.data.cells import Range, is_blank
from calculators.data.evaluating import MOST_STEPS, Evaluator, Gap, Node, Outcomes
from calculators.data.formats import Tree
from calculators.data.formulas import FormulaCalculator
from calculators.fields import Choice, Field, Filling, Flag
from calculators.parts import Value
from rules_core import Example, InputError, round_half_up
from rules_core.errors import DeclarationError
from site_build.pages.amounts import Number, read_amount
from site_build.pages.data.fence_yaml import Entry
from site_build.pages.data.formulas.percentages import ADVICE, Doubt
from site_build.pages.data.mistakes import MistakeError, suggestion
from site_build.pages.notation import Notation

MOST_EXAMPLES = 40
_MOST_TRIED = 200
_PERCENTILE = 50
"""Dice that can come to this much are taken for percentile dice, which may have a penalty."""
_HIGHEST_PERCENTAGE = 2
"""Beside percentile dice, a share of something that is no more than this is still a percentage: 200%."""


class DriftError(MistakeError):
    """An example no longer gives the figure that the book prints."""


def check_opening(calculator: FormulaCalculator, lines: Mapping[str, int]) -> None:
    """Raise MistakeError if a value has no answer for the figures that the form opens with."""
    for name, message in _gaps(_solved(calculator, calculator.opens), certain=True):
        raise MistakeError(f"{name} has no answer for the figures that the form `opens` with. {message}", lines[name])


def check_doubts(
    calculator: FormulaCalculator, doubts: Sequence[Doubt], tables: Callable[[str], DataTable], lines: Mapping[str, int]
) -> None:
    """Raise MistakeError if, as the form opens, percentile dice are compared with what is still a percentage."""
    written, inputs = calculator.written, _inputs(calculator, calculator.opens)
    formulas = {each["name"]: Node(each["formula"], tables, written["dialect"]) for each in written["values"]}
    evaluator = Evaluator(formulas)

    def figures(tree: Tree) -> list[int | Fraction]:
        node = Node(tree, tables, written["dialect"])
        needed = set(node.names)
        for name in reversed(formulas):
            if name in needed:
                needed |= formulas[name].names
        solved = evaluator.solve([*(each for each in formulas.items() if each[0] in needed), ("", node)], inputs)
        return [each for each in solved.get("", ()) if isinstance(each, int | Fraction)]

    for name, dice, share in doubts:
        if 0 < max(figures(share), default=0) <= _HIGHEST_PERCENTAGE and max(figures(dice), default=0) >= _PERCENTILE:
            raise MistakeError(f"in the formula for {name}, {ADVICE}", lines[name])


def gaps(calculator: FormulaCalculator, lines: Mapping[str, int]) -> Iterator[MistakeError]:
    """Yield a mistake for each value that has no answer on some roll, or for some one choice.

    A result that the book leaves blank has none if it is otherwise a figure. A blank among words is no mistake.
    """
    choices = [(field, key) for field in calculator.form.fields for key in _keys_of(field)]
    results = {each["name"]: each for each in calculator.written["values"] if each["show"] == "headline"}
    figures = {name for name, each in results.items() if each["formula"][0] == "roll"}
    missing: dict[str, str] = {}
    blanks: dict[str, str] = {}
    for changed in ({}, *({field.name: key} for field, key in choices[:_MOST_TRIED])):
        solved = _solved(calculator, {**calculator.opens, **changed})
        when = "".join(f"when {field} is {key}" for field, key in changed.items())
        for name, message in _gaps(solved, certain=False):
            missing.setdefault(name, f"{when or 'on some rolls'}. {message}")
        for name in (name for name in results if name in solved):
            if any(isinstance(each, int | Fraction | Range) for each in solved[name]):
                figures.add(name)
            for blank in filter(is_blank, solved[name]):
                blanks.setdefault(name, f"{when or 'as the form opens'}. {blank.doubt}")
        if calculator.steps_taken > MOST_STEPS:
            break
    for name, why in ({name: why for name, why in blanks.items() if name in figures} | missing).items():
        yield MistakeError(f"{name} has no answer {why}", lines[name])


def _keys_of(field: Field) -> list[str]:
    if isinstance(field, Choice):
        return [each.key for each in field.options]
    return ["yes", "no"] if isinstance(field, Flag) else []


def _solved(calculator: FormulaCalculator, inputs: Mapping[str, object]) -> dict[str, Outcomes]:
    return calculator.before_rolling(_inputs(calculator, inputs))


def _inputs(calculator: FormulaCalculator, inputs: Mapping[str, object]) -> dict[str, object]:
    read = Filling(calculator.language).read(calculator.form.fields, inputs)
    return {each["name"]: read[each["name"]] for each in calculator.written["inputs"]}


def _gaps(solved: Mapping[str, Outcomes], *, certain: bool) -> Iterator[tuple[str, str]]:
    """Yield only the first value with no answer, since the values that use it have none either."""
    for name, outcomes in solved.items():
        found = [each.message for each in outcomes if isinstance(each, Gap)]
        if found and (len(found) == len(outcomes) or not certain):
            yield name, found[0]
            return


def examples(entry: Entry | None, calculator: FormulaCalculator) -> Iterator[Example]:
    """Check each example, and yield those that have a story to show. Raises DriftError, or another MistakeError."""
    entries = entry.items() if entry else []
    if entry and len(entries) > MOST_EXAMPLES:
        raise entry.mistake(f"a calculator can have {MOST_EXAMPLES} examples")
    for number, each in enumerate(entries, 1):
        given = each.named(("says", "inputs", "printed", "erratum", "why"))
        inputs, printed, erratum = (
            {name.lower(): value for name, value in given[key].named().items()} if key in given else {}
            for key in ("inputs", "printed", "erratum")
        )
        typed = {name: value.text() for name, value in inputs.items()}
        if not (printed or erratum):
            raise each.mistake("an example needs `printed:`, with the figures that the book gives")
        try:
            outcome = calculator.run(typed, {})
        except InputError as error:
            raise each.mistake(f"the calculator refuses this example: {error.message}") from error
        values = {value.name: value for value in outcome.values}
        for name, pinned in (printed | erratum).items():
            if name not in values:
                raise pinned.mistake(f"this example gives no value “{name}”.{suggestion(name, values)}")
            if not _agrees(values[name], pinned.text(), calculator.language.decimal):
                message = f"the example has drifted: {name} should be {pinned.text()}, but is {values[name].text}"
                raise DriftError(message, pinned.line)
        says, why = (given[key].text() if key in given else "" for key in ("says", "why"))
        for name in (name for name in re.findall(r"\{(\w+)\}", f"{says} {why}") if name not in values):
            raise each.mistake(f"this example gives no value {{{name}}}.{suggestion(name, values)}")
        if erratum and not says:
            raise each.mistake("an example with an `erratum` needs `says:`, so that readers are told")
        if not says:
            continue
        numbers = {name: value.json for name, value in values.items() if not isinstance(value.json, str)}
        slips = {name: printed[name].text() for name in erratum if name in printed}
        try:
            yield Example(
                f"{calculator.id}-{number}",
                calculator,
                says,
                inputs=typed,
                printed={name: numbers[name] for name in numbers if name not in erratum}
                | {name: float(_figure(text, calculator.language.decimal) or 0) for name, text in slips.items()},
                erratum={name: numbers[name] for name in erratum if name in numbers},
                why=why,
                printed_as=slips,
            )
        except DeclarationError as error:
            raise each.mistake(str(error)) from error


def _figure(text: str, decimal: str) -> Fraction | None:
    amount = read_amount(text, Notation(decimal=decimal, is_sure=True))
    if isinstance(amount, bool):
        return Fraction(1 if amount else 0)
    return amount.value if isinstance(amount, Number) else None


def _agrees(value: Value, printed: str, decimal: str) -> bool:
    """Say whether a value is what the book prints, which is rounded to the places that it shows."""
    if folded(printed) == folded(value.text) and (isinstance(value.json, str) or "d" in printed):
        return True
    if (figure := _figure(printed, decimal)) is None or isinstance(value.json, str):
        return False
    places = len(decimals[1]) if (decimals := re.search(rf"[{decimal}](\d+)", printed)) else 0
    scale = 10**places * (100 if "%" in printed else 1)
    exact = Fraction(value.value)
    return exact == figure or (scale > 1 and round_half_up(exact * scale) == figure * scale)
