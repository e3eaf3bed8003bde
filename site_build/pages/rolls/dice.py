"""The dice that a text names, and whether a table's keys fit them."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from rules_core.dice.notation import Dialect, Expression, bounds, groups, parse
from rules_core.dice.notation.prose import find_dice
from rules_core.dice.notation.tree import Die, Sum, extremes
from rules_core.dice.notation.words import filled, words_in
from site_build.pages.rolls.keys import Key, ends_of, numbers_in


class Dice(NamedTuple):
    """`text` may hold «words» for the reader to fill in. In the `expression` each is 1."""

    text: str
    expression: Expression
    dialect: Dialect = Dialect.COMMON

    @classmethod
    def of(cls, text: str, dialect: Dialect = Dialect.COMMON) -> "Dice":
        return cls(text, parse(filled(text, dict.fromkeys(words_in(text), 1)), dialect), dialect)

    @property
    def asks(self) -> bool:
        return "«" in self.text

    @property
    def plainly(self) -> str:
        return self.text.replace("«", "").replace("»", "")

    @property
    def die(self) -> Die:
        return next(groups(self.expression)).die

    @property
    def low(self) -> float:
        return extremes(self.expression)[0]

    @property
    def high(self) -> float:
        return extremes(self.expression)[1]

    def with_bonus(self) -> "Dice":
        return Dice.of(f"{self.text} + «bonus»", self.dialect)


_COMMON = [Dice.of(text) for text in ("d4", "d6", "2d6", "d8", "d10", "d12", "3d6", "d20", "d66", "d100")]


def dice_in(text: str, dialect: Dialect, lang: str = "") -> list[Dice]:
    return [
        Dice.of(found.notation, dialect)
        if found.expression is None
        else Dice(found.notation, found.expression, dialect)
        for found in find_dice(text, dialect, lang)
    ]


def common_dice(keys: Sequence[Key]) -> list[Dice]:
    """Those that start and stop just where the keys do. After a 9 or a 99, zero is the top."""
    ends = ends_of(keys, int(high) + 1 if (high := ends_of(keys)[1]) in (9, 99) else None)
    return [dice for dice in _COMMON if (dice.low, dice.high) == ends]


def likely_dice(keys: Sequence[Key]) -> list[Dice]:
    """Keys from 4 to 24 suggest 4d6. Failing that, any common dice that reach every row."""
    low, high = min(numbers_in(keys)), max(numbers_in(keys))
    if ends_of(keys) == (low, high) and 0 < low < min(high, 10) and high <= 1000 and not high % low:
        return [Dice.of(f"{low if low > 1 else ''}d{high // low}")]
    return [dice for dice in _COMMON if dice.low <= low and high <= dice.high][:3]


def as_keyed(keys: Sequence[Key], dice: Dice) -> Dice | None:
    """The dice, read so that they start and stop where the keys do. An open end fits only their plain reading."""
    low, high = bounds(dice.expression)
    first, last = ends_of(keys, high)
    if first in (low, -inf) and last in (high, inf):
        return dice
    if other := _other_reading(dice):
        low, high = bounds(other.expression)
    return other if ends_of(keys, high) == (low, high) else None


def _other_reading(dice: Dice) -> Dice | None:
    """Books often mean a die for each digit: d44 may be two d4, 2d6 a d66 and 2d10 a d100."""
    match dice.expression:
        case Sum(2, Die(name="d10", explodes=False)):
            return Dice.of("d100", dice.dialect)
        case Sum(2 | 3 as count, Die(name="d6", explodes=False)):
            return Dice.of(f"d{'6' * count}", dice.dialect)
        case Sum(1, Die(name="d66" | "d666", explodes=False)):
            return Dice.of(dice.text, dice.dialect ^ Dialect.D66_HAS_66_SIDES)
        case Sum(1, Die(explodes=False) as die) if not die.rerolled:
            return Dice.of(dice.text, dice.dialect | Dialect.DIGIT_DICE)
    return None
