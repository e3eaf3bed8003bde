"""This module holds what the page's worker answers when a reader taps dice in the text."""

from collections.abc import Iterator
from contextlib import suppress

from calculators import Chance, Remark, Value
from calculators.declare import Outcome
from calculators.dice.descriptions import bars, describe, faces
from calculators.dice.questions import Question, other_reading
from calculators.door import Json, refusal
from calculators.markup import Links, fragments
from calculators.numbers import read_number
from calculators.parts import Part
from calculators.rolled import Rolled, as_json
from calculators.units import PLAIN
from rules_core import InputError, figure
from rules_core.dice import Roller, notation
from rules_core.dice.notation import Dialect, Expression, Roll
from rules_core.dice.notation.tree import Group
from rules_core.dice.notation.words import filled, words_in


def roll(sent: Json) -> Json:
    """Roll the message's `dice` from its `seed`. A `brief` reply has only the total, and any other has the odds too."""
    try:
        expression = expression_of(sent)
        question = Question.of(expression)
        fallen = notation.roll(question.dice, Roller(int(sent["seed"])))
    except InputError as error:
        return refusal(error)
    text = _with_unit(fallen.total, sent.get("unit", ""))
    if sent.get("brief"):
        return {"ok": True, "text": question.in_brief(fallen.total, text)}
    outcome = Outcome([*_told(question, fallen, text), *other_reading(expression)], [], [])
    html = fragments(outcome, Links({}, ""))
    rolled = Rolled("", _filled(sent), fallen.total, is_amount=not question.compares)
    return {"ok": True, "values": outcome.numbers, "rolled": as_json([rolled]), "html": html}


def expression_of(sent: Json) -> Expression:
    """Read the message's `dice` in its `dialect`, with the `numbers` that were typed for its words."""
    return notation.parse(_filled(sent), Dialect.named(sent["dialect"]))


def whole_number(typed: str) -> int:
    number = read_number(typed, PLAIN, whole=True)
    if number.denominator != 1:
        raise InputError("Give a whole number.")
    return int(number)


def _filled(sent: Json) -> str:
    numbers = {}
    for word in words_in(sent["dice"]):
        if not (typed := sent.get("numbers", {}).get(word, "").strip()):
            raise InputError(f"Type the number for “{word}”.", field=word, unfinished=True)
        try:
            numbers[word] = whole_number(typed)
        except InputError as error:
            raise InputError(f"{word}: {error.message}", field=word) from error
    return filled(sent["dice"], numbers)


def _with_unit(total: int, unit: str) -> str:
    if unit.endswith(("Cr", "$", "£", "€", "¥")):
        return f"{unit}{figure(total)}"
    if len(unit) > 1:
        return f"{figure(total)} {unit}"
    return f"{figure(total)}{unit}"


def _told(question: Question, fallen: Roll, text: str) -> Iterator[Part]:
    dice = question.dice
    yield from question.verdict(fallen.total)
    # A lone group of dice is named beside its faces.
    label = "Rolled" if isinstance(dice, Group) else notation.write(dice)
    yield Value("total", fallen.total, label, text=text)
    yield from faces(fallen)
    asked = question if question.test else Question(dice, ">=", fallen.total)
    # Dice that are past the limits for exact odds can still be rolled.
    try:
        yield Chance("chance", notation.chance(asked.check, 1).value, asked.label)
    except InputError as error:
        yield Remark(error.message)
    with suppress(InputError):
        yield Value("mean", notation.mean(dice).value, "Average", minor=bool(question.test))
    chart, *_ = bars(dice, asked.wanted)
    yield chart
    if sentences := describe(dice):
        yield Remark(" ".join(sentences))
