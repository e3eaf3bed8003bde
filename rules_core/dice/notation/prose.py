"""Finds dice in a sentence.

Each find is the longest run of numbers, dice, brackets and signs, taken whole or not at all. Prose uses the same marks
as punctuation, so a mark counts as a sign only where a reader would take it for one.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules_core.dice import limits
from rules_core.dice.notation.dialect import Dialect
from rules_core.dice.notation.grammar import DASHES, parse
from rules_core.dice.notation.tree import Expression
from rules_core.errors import InputError

_NUMBER = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+)"
_GAP = r"[^\S\n]*"
_ANY_DIE = re.compile(r"[dD][0-9%fF]")
_START = re.compile(r"(?<![\w#@$&\\])(?<!\w[.'’])(?:[0-9(]|[dD][0-9%F])|://\S+")
_NUMERAL = re.compile(_NUMBER)
_DIE = re.compile(rf"(?:{_NUMBER})?[dD](?:{_NUMBER}|%|[fF])")
# “Roll 1d6! Then…” is an exclamation; “roll 1d6! twice” and “(1d6!)” explode.
_EXPLODES = re.compile(rf"!(?=[-−kd<>=≥≤),.;:+*×/]|{_GAP}[+*×−]|\s+[a-z])")
_MODIFIER = re.compile(rf"[kd][hl][0-9]*|[kd][0-9]+|{_GAP}(?:[<>]=?|[≥≤]){_GAP}[0-9]+(?![0-9dD])")
_SIGN = re.compile(rf"{_GAP}([-‐‑‒–−+*×✕·xX/÷]){_GAP}")
_PER = re.compile(r"[0-9]+\s*(?:['’]|(?:level|round|turn|minute|hour|day|week|feet|foot|ft|yard|met(?:er|re)|mile))")
_RUNS_ON = re.compile(r"\w|\.\w|%|\^")
# A capital D with no count is as often a room on a map, or a vitamin.
_LABEL = re.compile(r"D(?!(?:4|6|8|10|12|20|66|666|100|%)(?![0-9]))")


class Found(NamedTuple):
    start: int
    end: int
    expression: Expression


def find_dice(text: str, dialect: Dialect = Dialect.COMMON) -> Iterator[Found]:
    """Each whole expression in `text` that has dice in it and can be rolled."""
    if not _ANY_DIE.search(text):
        return
    position = 0
    while opening := _START.search(text, position):
        start = opening.start()
        run = None if "://" in opening[0] else _run(text, start, dialect, 0)
        if run is None or (text[start] == "(" and run.operands == 1):
            position = opening.end()
            continue
        position = run.end
        if run.has_dice and not _RUNS_ON.match(text, run.end) and not _LABEL.match(text, start):
            try:
                yield Found(start, run.end, parse(text[start : run.end], dialect))
            except InputError:
                continue


class _Run(NamedTuple):
    end: int
    has_dice: bool
    operands: int = 1


def _run(text: str, start: int, dialect: Dialect, nesting: int) -> _Run | None:
    run = _operand(text, start, dialect, nesting)
    while run and (sign := _SIGN.match(text, run.end)):
        operand = _operand(text, sign.end(), dialect, nesting)
        if not operand or _is_punctuation(sign, run, operand):
            break
        run = _Run(operand.end, run.has_dice or operand.has_dice, run.operands + 1)
    return run


def _is_punctuation(sign: re.Match[str], before: _Run, after: _Run) -> bool:
    mark, spaced = sign[1], len(sign[0]) > 1
    if mark == "/":  # “d6/d8” is a choice, and “1d6/10 feet” a rate
        return after.has_dice or bool(_PER.match(sign.string, sign.end()))
    if mark == "·":  # also a bullet between items
        return spaced
    if mark in DASHES and mark != "−" and after.has_dice:  # “3 - 1d6 wolves” is a list, and “d4–d12” a range
        return mark != "-" or (spaced and not before.has_dice)
    return False


def _operand(text: str, start: int, dialect: Dialect, nesting: int) -> _Run | None:
    if text.startswith("(", start):
        inner = _run(text, start + 1, dialect, nesting + 1) if nesting < limits.MAX_NESTING else None
        return _Run(inner.end + 1, inner.has_dice) if inner and text.startswith(")", inner.end) else None
    if die := _DIE.match(text, start):
        end = die.end()
        alone = start == 0 and text[end:].rstrip() == "!"
        if alone or _EXPLODES.match(text, end) or (Dialect.X_EXPLODES in dialect and text.startswith("x", end)):
            end += 1
        modifier = _MODIFIER.match(text, end)
        return _Run(modifier.end() if modifier else end, has_dice=True)
    number = _NUMERAL.match(text, start)
    return _Run(number.end(), has_dice=False) if number else None
