"""This module finds the dice that fit a table's keys."""

from collections.abc import Sequence
from math import inf

from rules_core.dice.notation import Dialect, bounds
from rules_core.dice.notation.tree import Die, Sum
from site_build.pages.notation import Dice
from site_build.pages.tables.keys import Key, ends_of, numbers_in

_COMMON = [Dice.of(text) for text in ("d4", "d6", "2d6", "d8", "d10", "d12", "3d6", "d20", "d66", "d100")]


def common_dice(keys: Sequence[Key]) -> list[Dice]:
    """Return the common dice that start and stop just where the keys do. After a 9 or a 99, zero is the top."""
    ends = ends_of(keys, int(high) + 1 if (high := ends_of(keys)[1]) in (9, 99) else None)
    return [dice for dice in _COMMON if (dice.low, dice.high) == ends]


def likely_dice(keys: Sequence[Key]) -> list[Dice]:
    """Return the dice that the keys suggest, as 4 to 24 suggests 4d6, or else common dice that reach every row."""
    low, high = min(numbers_in(keys)), max(numbers_in(keys))
    if ends_of(keys) == (low, high) and 0 < low < min(high, 10) and high <= 1000 and not high % low:
        return [Dice.of(f"{low if low > 1 else ''}d{high // low}")]
    return [dice for dice in _COMMON if dice.low <= low and high <= dice.high][:3]


def as_keyed(keys: Sequence[Key], dice: Dice) -> Dice | None:
    """Return the dice, read so that they start and stop where the keys do. Only the plain reading fits an open end."""
    low, high = bounds(dice.expression)
    first, last = ends_of(keys, high)
    if first in (low, -inf) and last in (high, inf):
        return dice
    if other := _other_reading(dice):
        low, high = bounds(other.expression)
    return other if ends_of(keys, high) == (low, high) else None


def _other_reading(dice: Dice) -> Dice | None:
    """Return the dice with a die for each digit, as books often mean: d44 may be two d4, and 2d10 a d100."""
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
