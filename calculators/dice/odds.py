"""This module holds the Dice page's two calculators: the odds of any roll, and of one roll against another."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Annotated, NamedTuple

from calculators import Answer, Chance, Choice, Flag, Quantity, Record, Remark, Seed, Text, Value, calculator
from calculators.dice.descriptions import bars, describe, face_or_total, faces
from calculators.dice.questions import Question, as_total, margin_of, meeting, other_reading
from calculators.dice.throws import throw
from calculators.dice.totals import roller_for
from calculators.fields import REAL_DICE
from calculators.rolled import CheckedTotal
from rules_core import InputError, figure, percent, rule, show
from rules_core.dice import Roller, limits, notation
from rules_core.dice.notation import Dialect, Expression, Figure, Roll
from rules_core.dice.notation.tree import Operation, Successes, is_check


class BookNotation(NamedTuple):
    """This record lets a reader say how their book writes dice. It has a field for each member of Dialect."""

    plus_keeps_highest: Annotated[bool, Flag("d8+d8 keeps the higher die")] = False
    d66_has_66_sides: Annotated[bool, Flag("d66 is one die of 66 sides")] = False
    digit_dice: Annotated[bool, Flag("d44 and d36 are read like d66")] = False
    k_keeps_lowest: Annotated[bool, Flag("k keeps the lowest dice")] = False
    x_explodes: Annotated[bool, Flag("x explodes instead of multiplying")] = False
    round_up: Annotated[bool, Flag("Division rounds up")] = False
    r_rerolls_once: Annotated[bool, Flag("r rolls again only once")] = False
    die: Annotated[str | None, Choice("3d means three", of=("d4", "d6", "d8", "d10", "d12", "d20"))] = None

    @property
    def dialect(self) -> Dialect:
        ticked = [name.replace("_", "-") for name, on in self._asdict().items() if on is True]
        return Dialect.named(" ".join([*ticked, self.die or ""]))


Notation = Annotated[BookNotation, Record("Notation", group="If your book writes dice differently")]
_COMMON = BookNotation()
_SHOWN = "Each die in order, or the total"


@calculator(
    "dice.odds",
    "Dice odds and roller",
    opens={"dice": "3d6 >= 11"},
    aliases=("roll dice", "probability", "chance", "average"),
)
def odds(
    dice: Annotated[
        str, Text("Dice", hint="Such as 2d6+3, 4d6kh3, 6d8>=5 or d20+5 vs DC 15", longest=limits.MAX_LENGTH)
    ],
    at_least: Annotated[int | None, Quantity("At least", least=-limits.MAX_TOTAL, most=limits.MAX_TOTAL)] = None,
    seed: Seed = None,
    shown: Annotated[str, Text("Real dice showed", hint=_SHOWN, longest=limits.MAX_TYPED, real_dice=True)] = "",
    dialect: Notation = _COMMON,
) -> Answer:
    with _blaming("dice"):
        expression = _read(dice, dialect.dialect)
        question = Question.of(expression)
        mean = _mean(question.dice)
        chances = list(_chances(question, at_least))
    roll = _roll(question.dice, shown, roller_for(seed), "shown")
    low, high = notation.bounds(question.dice)
    counts = isinstance(question.dice, Successes)

    if roll:
        yield from question.verdict(roll.total)
        label = "Margin" if question.is_contest else "Successes" if counts else "Your dice" if shown else "Rolled"
        kind = CheckedTotal if question.compares else Value
        yield kind("total", roll.total, label, minor=question.is_contest)
    for chance in chances:
        chance.minor |= bool(roll) and question.is_contest
        yield chance
    yield from (doubt := list(as_total(expression)))
    label = "Average margin" if question.is_contest else "Average successes" if counts else "Average"
    yield Value("mean", mean.value, label, minor=question.compares or bool(doubt))
    if roll:
        yield from faces(roll)
    yield from other_reading(expression)
    yield from face_or_total(question.dice, shown, roll)
    if shown and seed is not None:
        yield Remark("Real dice come first. Clear them to use the Roll button.")
    if low is not None:
        yield Value("min", low, "Lowest", minor=True)
    if high is not None:
        yield Value("max", high, "Highest", minor=True)
    asked = question if question.compares or at_least is None else Question(question.dice, ">=", at_least)
    yield from bars(question.dice, asked.wanted)


def _chances(question: Question, at_least: int | None) -> Iterator[Chance]:
    """Yield the chances that the dice ask for, and then that of “At least”.

    That one joins the headline only if the dice ask nothing themselves, and can reach it.
    """
    dice = question.dice
    if question.test:
        yield Chance("chance", _chance(question), question.label)
    elif isinstance(dice, Operation) and question.is_contest:
        yield from meeting(question)
        yield from _contest(dice, minor=False)
    highest = notation.bounds(dice)[1]
    is_asked = at_least is not None and (highest is None or at_least <= highest)
    if isinstance(dice, Successes) and not is_asked:
        name = "chance" if at_least is None else "any"
        yield Chance(name, _chance(Question(dice, ">=", 1)), "At least one success")
    if at_least is not None:
        label = f"{figure(at_least)} or more"
        if question.is_contest:
            label = f"A margin of {label}"
        minor = question.compares or not is_asked
        yield Chance(
            "reaches" if question.test else "chance", _chance(Question(dice, ">=", at_least)), label, minor=minor
        )


@calculator(
    "dice.opposed",
    "Opposed rolls",
    opens={"yours": "3d6+2", "theirs": "3d6"},
    aliases=("contest", "versus", "roll off"),
)
def opposed(
    yours: Annotated[str, Text("Your roll", longest=limits.MAX_LENGTH)],
    theirs: Annotated[str, Text("Their roll", longest=limits.MAX_LENGTH)],
    yours_shown: Annotated[str, Text("Yours showed", hint=_SHOWN, group=REAL_DICE, longest=limits.MAX_TYPED)] = "",
    theirs_shown: Annotated[str, Text("Theirs showed", hint=_SHOWN, group=REAL_DICE, longest=limits.MAX_TYPED)] = "",
    dialect: Notation = _COMMON,
    seed: Seed = None,
) -> Answer:
    with _blaming("yours"):
        your_dice = _side(yours, dialect.dialect)
    with _blaming("theirs"):
        their_dice = _side(theirs, dialect.dialect)
    margin = Operation("vs", your_dice, their_dice)
    settled = seed is not None or bool(yours_shown and theirs_shown)
    with _blaming("yours"):
        yield from _contest(margin, minor=settled)

    roller = roller_for(seed)
    your_roll = _roll(your_dice, yours_shown, roller, "yours_shown")
    their_roll = _roll(their_dice, theirs_shown, roller, "theirs_shown")
    for name, label, roll in (("your_total", "You rolled", your_roll), ("their_total", "They rolled", their_roll)):
        if roll:
            yield Value(name, roll.total, label, minor=not settled)
            yield from faces(roll)
    if your_roll and their_roll:
        yield margin_of(your_roll.total - their_roll.total)
    elif your_roll or their_roll:
        rest = Operation(
            "vs", your_roll.total if your_roll else your_dice, their_roll.total if their_roll else their_dice
        )
        with _blaming("yours"):
            yield Chance("win_now", notation.chance(rest, 1).value, "You win from here", minor=True)
    yield from face_or_total(your_dice, yours_shown, your_roll)
    yield from face_or_total(their_dice, theirs_shown, their_roll)
    yield from bars(margin, Question(margin).wanted, "Your margin")


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    """Lay any refusal inside the block at this field."""
    try:
        yield
    except InputError as error:
        error.field = field
        raise


@rule("dice.notation")
def _read(text: str, dialect: Dialect) -> Expression:
    expression = notation.parse(text, dialect)
    show(" ".join([f"Read as {notation.write(expression)}.", *describe(expression)]))
    return expression


def _side(text: str, dialect: Dialect) -> Expression:
    if is_check(expression := _read(text, dialect)):
        raise InputError("Give this side's roll alone, with no target.")
    return expression


@rule("dice.exact")
def _mean(expression: Expression) -> Figure:
    mean = notation.mean(expression)
    show(f"The average is {_in_full(mean, figure(mean.value, 4))}.")
    return mean


@rule("dice.exact")
def _chance(question: Question) -> Fraction:
    chance = notation.chance(question.check, 1)
    what = question.label.lower().replace("succeeds", "success")
    show(f"The chance of {what} is {_in_full(chance, percent(chance.value))}.")
    return chance.value


@rule("dice.opposed")
def _contest(margin: Operation, *, minor: bool) -> list[Chance]:
    win, exact = notation.chance(margin, 1)
    not_lose = notation.chance(margin, 0).value
    chances = ("win", "Win", win), ("tie", "Tie", not_lose - win), ("lose", "Lose", 1 - not_lose)
    show("; ".join(f"{label}: {_in_full(Figure(value, exact), percent(value))}" for _, label, value in chances) + ".")
    return [Chance(name, value, label, minor=minor) for name, label, value in chances]


@rule("dice.rolling")
def _roll(expression: Expression, shown: str, roller: Roller | None, field: str) -> Roll | None:
    """Throw the dice, and put them in the working."""
    roll = throw(expression, shown, roller, field=field)
    if roll and roll.groups:
        show(f"{notation.write_roll(expression, roll)} = {figure(roll.total)}")
    return roll


def _in_full(number: Figure, rounded: str) -> str:
    """Write a figure with its exact fraction, where that is short enough to read."""
    if not number.exact:
        return f"{rounded}, leaving out runs of explosions rarer than one in a thousand trillion"
    if not 1 < number.value.denominator <= 10**9:
        return rounded
    return f"{figure(number.value.numerator)}/{figure(number.value.denominator)}, or {rounded}"
