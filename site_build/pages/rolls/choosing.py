"""Whether a column of keys is rolled, and on which dice.

Only the column's own label or keys settle the dice. The text round it may show that the keys are rolled, or raise a
doubt. In doubt the reader chooses, so text that is misread gives a needless question and not a wrong roll.
"""

import re
from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

from rules_core.dice.notation.tree import Sum
from site_build.pages.rolls.columns import Column
from site_build.pages.rolls.dice import Dice, as_keyed, common_dice, likely_dice
from site_build.pages.rolls.keys import Key, ends_of, numbers_in
from site_build.pages.rolls.words import ADD, CHANGE, FILLER, KEEP, RANK, RESULT, ROLL, sentences_in
from site_build.pages.table_grids import Around

_Reader = Callable[[str], list[Dice]]
"""Finds the dice in a text."""


class Choice(NamedTuple):
    offers: list[Dice]
    is_doubted: bool = False


def choose(column: Column, around: Around, read: _Reader) -> Choice | None:
    keys, label = column.keys, column.label
    named = [as_keyed(keys, dice) or dice for dice in read(label)]
    if not _holds_keys(column, named):
        return None
    text = _telling(around, read)
    told = [as_keyed(keys, dice) or dice for dice in read(text)]
    if named and (named[0].asks or label.endswith(("+", "±"))):
        return Choice([next((dice for dice in (*named, *told) if dice.asks), named[0].with_bonus())])
    near = read("\n\n".join([*around.above.split("\n")[::-1], *around.headings]))
    fitting = [fit for dice in near if not dice.asks and (fit := as_keyed(keys, dice))]
    is_order = bool(ROLL.search(text) or read(around.heading))
    signs = (_is_bare(label) or (fitting and column.has_ranges), fitting, is_order)
    if not (named or ROLL.search(label) or column.is_percentile or sum(map(bool, signs)) > 1):
        is_list = column.is_numbering and not RANK.search(f"{around.above} {around.heading}")
        return Choice(common_dice(keys), is_doubted=True) if is_list and common_dice(keys) else None
    is_outbid = is_order and ends_of(keys)[1] in (dice.high for dice in told)  # 2d6 may be meant for keys from 1 to 12.
    own = named or fitting[:1] or ([] if is_outbid else common_dice(keys))
    likely = likely_dice(keys) if ROLL.search(label) else []
    if not (found := [*_rivals(own, told, is_order=is_order, is_named=bool(named)), *own] or likely):
        return None
    offers = _ways(found, keys, f"{text} {label}", is_told=bool(told))
    # Under “Roll 1d6 for initiative”, a column of steps from 1 to 6 may be no roll.
    is_meant = named or _is_bare(label) or column.has_ranges or ROLL.search(label) or label.lower() in text.lower()
    return Choice(offers, offers != own[:1] or not is_meant or bool(CHANGE.search(f"{text} {label}")))


def _holds_keys(column: Column, named: Sequence[Dice]) -> bool:
    """And not levels, or amounts under a label such as “Damage (d6)”."""
    is_first, is_bare = not column.keys[0].column, _is_bare(column.label)
    if not named:
        return (is_first or column.has_twin) and (is_bare or column.is_ordered) and not RANK.search(column.label)
    fits = (is_first or column.has_ranges) and any(as_keyed(column.keys, dice) for dice in named)
    return (len(column.keys) > 1 or column.has_twin) and bool(
        is_bare or fits or named[0].asks or KEEP.search(column.label)
    )


def _is_bare(label: str) -> bool:
    """Whether it says no more than what is rolled, and how."""
    rest = re.sub(r"\S*[\d%]\S*|[-+−±].*", "", label)
    for words in (ROLL, RESULT, CHANGE, FILLER):
        rest = words.sub("", rest)
    return not any(map(str.isalpha, rest))


def _telling(around: Around, read: _Reader) -> str:
    """The last sentence that says to roll, the next, and any later of dice or a result: above, heading and below."""
    told, note = [], sentences_in(around.below)[0]
    for text in (
        around.above,
        around.heading,
        note if ROLL.match(note) or (ROLL.search(note) and ADD.search(note)) else "",
    ):
        sentences = sentences_in(text)
        start = max((at for at, each in enumerate(sentences) if ROLL.search(each)), default=-2)
        told += [
            each
            for at, each in enumerate(sentences)
            if at >= start and (at < start + 2 or read(each) or RESULT.search(each))
        ]
    return ". ".join(told)


def _rivals(own: list[Dice], told: list[Dice], *, is_order: bool, is_named: bool) -> list[Dice]:
    """The other dice in the text that may be the table's. The rest are about something else, such as damage."""
    others = [dice for dice in told if dice.expression not in (each.expression for each in own)]
    if not own or others != told or (is_order and not is_named):
        return others
    die = own[0].die
    return [dice for dice in others if dice.die.name == die.name and (is_order or dice.high <= 2 * die.sides)]


def _ways(found: list[Dice], keys: Sequence[Key], text: str, *, is_told: bool) -> list[Dice]:
    """These dice, the first with a bonus, and the higher or lower of two, where each may be meant."""
    die, top = found[-1].die, max(numbers_in(keys))
    # In any language, a last row of 7 or 6+ under a d6 leaves room for something to be added.
    has_room = is_told and max(dice.high for dice in found) < top + (ends_of(keys)[1] == inf)
    if (has_room or ADD.search(text)) and not any(dice.asks for dice in found):
        found = [found[0].with_bonus(), *found]
    singly = [dice for dice in found if dice.expression != Sum(2, die)]
    if top == die.sides and (KEEP.search(text) or singly != found):
        return [*singly, *(Dice.of(f"2{die.name}k{end}1", found[-1].dialect) for end in "hl")]
    return found
