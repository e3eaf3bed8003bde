"""This module decides whether a column of keys is rolled, and on which dice.

Only the column's own label or keys settle the dice. The text round it may show that the keys are rolled, or raise a
doubt. In doubt the reader chooses, so text that is misread gives a needless question and not a wrong roll.
"""

import re
from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

from rules_core.dice.notation.tree import Sum
from site_build.pages.notation import Dice
from site_build.pages.tables.fitting_dice import as_keyed, common_dice, likely_dice
from site_build.pages.tables.key_columns import Column
from site_build.pages.tables.keys import Key, ends_of, numbers_in
from site_build.pages.tables.roll_words import ADD, CHANGE, FILLER, KEEP, RANK, RESULT, ROLL, sentences_in
from site_build.pages.tables.surroundings import Around

_Reader = Callable[[str], list[Dice]]
"""A reader finds the dice in a text."""


class Choice(NamedTuple):
    """A choice holds the dice that may be meant, the likeliest first, and whether the reader must be asked."""

    offers: list[Dice]
    is_doubted: bool = False


def choose(column: Column, around: Around, read: _Reader) -> Choice | None:
    """Return the dice for a column, or None if it is not rolled."""
    named = read(column.label)
    return _by_label(column, named, around, read) if named else _by_keys(column, around, read)


def _by_label(column: Column, named: list[Dice], around: Around, read: _Reader) -> Choice | None:
    keys, label, own = column.keys, column.label, _keyed(column.keys, named)
    fits = (column.has_ranges or not keys[0].column) and any(as_keyed(keys, dice) for dice in own)
    holds_keys = _is_bare(label) or fits or own[0].asks or KEEP.search(label)
    if not holds_keys or (len(keys) < 2 and not column.has_twin):
        return None  # The label is like “Damage (d6)”, and the column holds amounts.
    text = _telling(around, read)
    told = _keyed(keys, read(text))
    if own[0].asks or label.endswith(("+", "±")):
        return Choice([next((dice for dice in (*own, *told) if dice.asks), own[0].with_bonus())])
    rivals = _rivals(own, told, is_order=_is_order(text, around, read), is_named=True)
    return _among([*rivals, *own], own, column, text, is_told=bool(told))


def _by_keys(column: Column, around: Around, read: _Reader) -> Choice | None:
    keys, label, is_bare = column.keys, column.label, _is_bare(column.label)
    if (keys[0].column and not column.has_twin) or not (is_bare or column.is_ordered) or RANK.search(label):
        return None
    text, common, says_roll = _telling(around, read), common_dice(keys), ROLL.search(label)
    told, is_order = _keyed(keys, read(text)), _is_order(text, around, read)
    near = read("\n\n".join([*around.above.split("\n")[::-1], *around.headings]))
    fitting = [fit for dice in near if not dice.asks and (fit := as_keyed(keys, dice))]
    signs = (is_bare or (fitting and column.has_ranges), fitting, is_order)
    if not (says_roll or column.is_percentile or sum(map(bool, signs)) > 1):
        is_list = column.is_numbering and not RANK.search(f"{around.above} {around.heading}")
        return Choice(common, is_doubted=True) if is_list and common else None
    is_outbid = is_order and ends_of(keys)[1] in (dice.high for dice in told)  # 2d6 may be meant for keys from 1 to 12.
    own = fitting[:1] or ([] if is_outbid else common)
    found = [*_rivals(own, told, is_order=is_order, is_named=False), *own] or (likely_dice(keys) if says_roll else [])
    if not found:
        return None
    choice = _among(found, own, column, text, is_told=bool(told))
    # Under “Roll 1d6 for initiative”, a column of steps from 1 to 6 may be no roll.
    is_meant = is_bare or column.has_ranges or says_roll or label.lower() in text.lower()
    return choice if is_meant else choice._replace(is_doubted=True)


def _among(found: list[Dice], own: list[Dice], column: Column, text: str, *, is_told: bool) -> Choice:
    """Settle the dice only if the table's `own` are the one way to roll it, and no word speaks of another."""
    offers = _ways(found, column.keys, text := f"{text} {column.label}", is_told=is_told)
    return Choice(offers, offers != own[:1] or bool(CHANGE.search(text)))


def _keyed(keys: Sequence[Key], found: list[Dice]) -> list[Dice]:
    return [as_keyed(keys, dice) or dice for dice in found]


def _is_order(text: str, around: Around, read: _Reader) -> bool:
    """Say whether the text tells the reader to roll. Dice in the heading say as much."""
    return bool(ROLL.search(text) or read(around.heading))


def _is_bare(label: str) -> bool:
    """Say whether a label tells no more than what is rolled, and how."""
    rest = re.sub(r"\S*[\d%]\S*|[-+−±].*", "", label)
    for words in (ROLL, RESULT, CHANGE, FILLER):
        rest = words.sub("", rest)
    return not any(map(str.isalpha, rest))


def _telling(around: Around, read: _Reader) -> str:
    """Return the sentences that may tell how to roll, from the text above, the heading and the text below.

    They are the last that says to roll, the one after it, and any later one that speaks of dice or a result.
    """
    told, below = [], sentences_in(around.below)[0]
    is_note = ROLL.match(below) or (ROLL.search(below) and ADD.search(below))
    for text in (around.above, around.heading, below if is_note else ""):
        sentences = sentences_in(text)
        start = max((at for at, each in enumerate(sentences) if ROLL.search(each)), default=-2)
        told += [
            each
            for at, each in enumerate(sentences)
            if at >= start and (at < start + 2 or read(each) or RESULT.search(each))
        ]
    return ". ".join(told)


def _rivals(own: list[Dice], told: list[Dice], *, is_order: bool, is_named: bool) -> list[Dice]:
    """Return the text's other dice that may be the table's. The rest are about something else, such as damage."""
    others = [dice for dice in told if dice.expression not in (each.expression for each in own)]
    if not own or others != told or (is_order and not is_named):
        return others
    die = own[0].die
    return [dice for dice in others if dice.die.name == die.name and (is_order or dice.high <= 2 * die.sides)]


def _ways(found: list[Dice], keys: Sequence[Key], text: str, *, is_told: bool) -> list[Dice]:
    """Return these dice, and wherever it may be meant, the first with a bonus or the higher or lower of two."""
    die, top = found[-1].die, max(numbers_in(keys))
    # In any language, a last row of 7 or 6+ under a d6 leaves room for something to be added.
    reach = top + 1 if ends_of(keys)[1] == inf else top
    has_room = is_told and max(dice.high for dice in found) < reach
    if (has_room or ADD.search(text)) and not any(dice.asks for dice in found):
        found = [found[0].with_bonus(), *found]
    singly = [dice for dice in found if dice.expression != Sum(2, die)]
    if top == die.sides and (KEEP.search(text) or singly != found):
        return [*singly, *(Dice.of(f"2{die.name}k{end}1", found[-1].dialect) for end in "hl")]
    return found
