"""This module rolls an expression, with a seeded roller or with the faces that real dice showed."""

import re
from collections.abc import Callable, Iterator
from itertools import compress, islice
from typing import NamedTuple

from rules_core.dice import limits
from rules_core.dice.notation.grammar import DASHES
from rules_core.dice.notation.plan import quick_distribution
from rules_core.dice.notation.tree import (
    FATE_FACES,
    TESTS,
    Best,
    Die,
    Division,
    Expression,
    Group,
    Keep,
    Operation,
    Successes,
    Sum,
    extremes,
    groups,
)
from rules_core.dice.roller import Roller
from rules_core.errors import InputError
from rules_core.faces import each_die, read_percentile


class RolledDie(NamedTuple):
    """This is one die as it fell. `counts` is false if it was dropped, rolled again or failed its test."""

    result: int
    counts: bool


class RolledGroup(NamedTuple):
    group: Group
    dice: tuple[RolledDie, ...]


class Roll(NamedTuple):
    """A roll has its `groups` in the order written. There are none if the player gave only the total."""

    total: int
    groups: tuple[RolledGroup, ...] = ()


def roll(expression: Expression, roller: Roller) -> Roll:
    def throw(die: Die) -> list[int]:
        throws = [face := die.faces[roller.die(die.sides) - 1]]
        while die.explodes and face == die.sides:
            face = roller.die(die.sides)
            throws[0] += face
        while throws[-1] in die.rerolled and not (die.once and throws[1:]):
            throws.append(roller.die(die.sides))
        return throws

    return _evaluate(expression, throw)


def read_roll(expression: Expression, shown: str) -> Roll:
    """Read each die's face in the order written (`3 5 2`), or one number as the total.

    For a lone die, one number is its face if it can be, and `=12` is the total.
    """
    if len(shown) > limits.MAX_TYPED:
        raise InputError(f"That is too long: the limit is {limits.MAX_TYPED:,} characters. Give the total instead.")
    if (
        isinstance(expression, Operation)
        and expression.operator in ("vs", *TESTS)
        and not any(groups(expression.right))
    ):
        own = read_roll(expression.left, shown)  # A total is the player's, not the margin.
        return own._replace(total=expression.apply(own.total, int(extremes(expression.right)[0])))
    dice = [group for group in groups(expression) if group.count]
    count = sum(group.count for group in dice)
    shown = re.sub(f"[{DASHES}]", "-", shown).strip()
    is_total, shown = shown.startswith("="), shown.removeprefix("=").strip()
    if count > 2 and re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+", shown) and all(group.die.sides < 100 for group in dice):
        shown = shown.replace(",", "")
    fate = all(group.die.faces == FATE_FACES for group in dice)
    words = re.findall(r"[-+]?\d+|[-+]" if fate else r"-?\d+|-", shown)
    if re.search(r"[^-+\d\s,;]|\d{17}", shown):
        raise InputError("Type each die as a number, such as 3 5 2, or just the total.")
    if not words or (words[-1] == "-" and not fate):
        raise InputError("Now type a number.", unfinished=True)
    if "-" in words and not fate:
        raise InputError("Type each die as a number, such as 3 5 2, or just the total.")
    if len(words) == 1 and (count != 1 or is_total) and words[0] not in "+-":
        return _total(expression, int(words[0]))
    if is_total:
        raise InputError("A total is one number.")
    if count == 1 and dice[0].die.sides == 100 and len(words) > 1 and each_die(shown):
        words = [str(read_percentile(words))]
    faces = iter(words)

    def throw(die: Die) -> list[int]:
        throws = [_read_die(die, faces, count)]
        # With no more numbers than dice, one that is rolled again just once is typed as it ended.
        while throws[-1] in die.rerolled and not (die.once and (throws[1:] or len(words) <= count)):
            throws.append(
                _read_die(die, iter([next(faces, None) or _need_another(f"{throws[-1]} is rolled again")]), 1)
            )
        return throws

    try:
        result = _evaluate(expression, throw)
    except InputError as error:
        if len(words) > 1 or error.unfinished or isinstance(expression, Group):
            raise
        return _total(expression, int(words[0]))
    if next(faces, None) is not None:
        raise InputError(f"That is more numbers than the roll has dice ({count:,}).")
    return result


def _total(expression: Expression, total: int) -> Roll:
    low, high = extremes(expression)
    if not low <= total <= high:
        end = f"at least {low:,}" if total < low else f"at most {high:,}"
        raise InputError(f"That roll comes to {end}. Type every die, or the total.", unfinished=total < low)
    if (odds := quick_distribution(expression)) and not odds.chance_of(total):
        raise InputError(f"That roll cannot come to {total:,}. Type every die, or the total.")
    return Roll(total)


def _read_die(die: Die, words: Iterator[str], count: int) -> int:
    word = next(words, None)
    if word is None:
        more = ", and each new roll of one that explodes" if die.explodes else ""
        raise InputError(f"Type every die ({count:,}){more}.", unfinished=True)
    if die.digits and len(word) == 1 and word.isdecimal():  # The player typed a die for each digit.
        word += "".join(islice(words, len(die.digits) - 1)).replace("-", "")[:9]
    face = int(word + "1") if word in "+-" else int(word)
    if face == 0 and ((die.sides, word) == (10, "0") or (die.sides, word) == (100, "00")):
        face = die.sides  # Dice print their top face as 0 or 00.
    if die.explodes and face > 0:
        while face % die.sides == 0:
            face += _read_die(
                Die(die.name, die.faces), iter([next(words, None) or _need_another(f"{die.sides} explodes")]), count
            )
        return face
    if face not in die.faces:
        could_grow = (word == "0" and die.sides == 100) or (
            bool(die.digits) and any(str(each).startswith(word) for each in die.faces)
        )
        if could_grow and die.digits:
            raise InputError(f"Type each of the {len(die.digits)} dice of the {die.name}.", unfinished=True)
        raise InputError(f"A {die.name} cannot show {face:,}.", unfinished=could_grow)
    return face


def _need_another(why: str) -> str:
    raise InputError(f"A {why}: type its next roll too.", unfinished=True)


def _evaluate(expression: Expression, throw: Callable[[Die], list[int]]) -> Roll:
    """Work out a roll. `throw` gives each face of a die that was rolled again, and last its result."""
    match expression:
        case int():
            return Roll(expression)
        case Division(dividend):
            whole = _evaluate(dividend, throw)
            return whole._replace(total=expression.apply(whole.total))
        case Operation(_, left, right):
            a, b = _evaluate(left, throw), _evaluate(right, throw)
            return Roll(expression.apply(a.total, b.total), a.groups + b.groups)
        case Best(rolls, kept, highest):
            parts = [_evaluate(each, throw) for each in rolls]
            chosen = _kept([part.total for part in parts], slice(kept), highest=highest)
            shown = [
                group._replace(dice=tuple(die._replace(counts=die.counts and counts) for die in group.dice))
                for part, counts in zip(parts, chosen, strict=True)
                for group in part.groups
            ]
            return Roll(sum(part.total for part in compress(parts, chosen)), tuple(shown))
    throws = [throw(expression.die) for _ in range(expression.count)]
    results = [each[-1] for each in throws]
    match expression:
        case Sum():
            counted = [True] * len(results)
        case Successes():
            counted = [expression.passes(result) for result in results]
        case Keep(kept=kept, highest=highest, skipped=skipped):
            counted = _kept(results, slice(skipped, skipped + kept), highest=highest)
    dice = tuple(
        RolledDie(result, counts and place == len(each))
        for each, counts in zip(throws, counted, strict=True)
        for place, result in enumerate(each, 1)
    )
    total = sum(counted) if isinstance(expression, Successes) else sum(die.result for die in dice if die.counts)
    return Roll(total, (RolledGroup(expression, dice),))


def _kept(results: list[int], ranks: slice, *, highest: bool) -> list[bool]:
    best = set(sorted(range(len(results)), key=results.__getitem__, reverse=highest)[ranks])
    return [place in best for place in range(len(results))]
