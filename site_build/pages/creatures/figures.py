"""This module finds the figure that a stat block gives for a label: `4 HP`, `HP: 4` or `**Hit Points** 4 (1d8)`.

A line is cut into clauses at its punctuation. A clause that is only labels and figures counts. A sentence counts only
if it says that something *has* the figure, since “regains 6 HP” is no creature's HP. What a figure looks like and what
it means are left to amounts.py: the patterns here see each one as a run of zeros.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache
from typing import NamedTuple

from rules_core.dice.limits import MAX_TOTAL
from rules_core.dice.notation.grammar import DASHES
from site_build.pages.amounts import Number, figure_pattern, read_amount
from site_build.pages.notation import Dice, Notation

_CLAUSE = re.compile(r"[^,;|·•()\[\].!?—]+")
_ENDS_IN_FIGURE = re.compile(r"(?<![\w+−–/.-])(0+) ?\Z")
_STARTS_WITH_FIGURE = re.compile(r" ?([:=] ?| )(0+)(?![\w%])")
_PAIRS = re.compile(r"(?:0+ ?[^\W\d]+ )*")
_LABELLED = re.compile(r"(?:(?:[^\W\d]+ ){0,2}[^\W\d]+:? 0+ )*")
_HAS = re.compile(r"\b(?:has|have|with) \Z", re.IGNORECASE)
_PROSE = re.compile(r"[.!?] |(?: [^\W\d]{1,30}){5}")
_THOUSANDS = re.compile(r" \d{3}\b")
_GOES_ON = re.compile(r" ?[+−×*/] ?[^\W\d]| per ")
"""This follows dice that are only part of a sum, as in “d8 + CON” or “d6 per level”."""
_IN_BRACKETS = re.compile(r" ?\(([^()]*)\)")
_SAME = ("hp", "hit points")
_LOOK_BACK = 120
"""No run of figures has more characters than this, and a limit keeps a long line cheap."""


class Standing(Enum):
    """This says where a figure stands, from the surest place to the least sure."""

    LINE = 0
    AFTER_PROSE = 1
    SENTENCE = 2


class Figure(NamedTuple):
    written: str
    """This is empty if the label's figure could be either of two."""
    standing: Standing
    rest: str
    """This is what follows it on its line."""
    notation: Notation

    @property
    def number(self) -> int | None:
        """Return the figure if it is a whole number. `30/30` is what is left of a full 30."""
        numbers = {whole_number(part, self.notation) for part in self.written.split("/")}
        return numbers.pop() if len(numbers) == 1 else None

    @property
    def starts_at(self) -> int | str | None:
        """Return what a counter starts at: the number, or else the one printed after its dice, or else the dice."""
        if not isinstance(dice := read_amount(self.written, self.notation), Dice):
            return self.number
        average = _IN_BRACKETS.match(self.rest)
        if average and (number := whole_number(average[1], self.notation)) is not None:
            return number
        return None if _GOES_ON.match(self.rest) else dice.text

    @property
    def modifier(self) -> int | None:
        """Return only what is written with a sign, as in `+2` or `14 (+2)`. A score is not a modifier."""
        signs, written = (*DASHES, "+"), self.written
        if not written.startswith(signs) and self.number is not None:
            opening = re.match(r" ?\(", self.rest)
            inside = opening and figure_pattern(self.notation).match(self.rest, opening.end())
            written = inside[0] if inside else ""
        return whole_number(written.partition("/")[0], self.notation) if written.startswith(signs) else None


def figure_for(label: str, lines: Sequence[str], notation: Notation) -> Figure | None:
    """Return the first of the surest figures that the lines give for this label."""
    return min(
        (figure for line in lines for figure in _figures(_pattern(label), line, notation)),
        key=lambda figure: figure.standing.value,
        default=None,
    )


def names(label: str, words: str) -> bool:
    """Say whether the words are this label, in any of its spellings."""
    return bool(_pattern(label).fullmatch(words))


def whole_number(written: str, notation: Notation) -> int | None:
    amount = read_amount(written, notation)
    if isinstance(amount, Number) and not amount.unit and amount.value.denominator == 1:
        return int(amount.value) if abs(amount.value) < MAX_TOTAL else None
    return None


@cache
def _pattern(label: str) -> re.Pattern[str]:
    spellings = _SAME if label.casefold() in _SAME else (label,)
    return re.compile(rf"(?<![^\W\d])(?:{'|'.join(map(re.escape, spellings))})(?![^\W\d])", re.IGNORECASE)


def _figures(label: re.Pattern[str], line: str, notation: Notation) -> Iterator[Figure]:
    if not label.search(line):
        return
    masked = figure_pattern(notation).sub(lambda figure: "0" * len(figure[0]), line)
    prose = _PROSE.search(masked)
    for clause in _CLAUSE.finditer(masked):
        standing = Standing.AFTER_PROSE if prose and prose.start() < clause.start() else Standing.LINE
        for found in label.finditer(line, clause.start(), clause.end()):
            before = masked[max(clause.start(), found.start() - _LOOK_BACK) : found.start()].lstrip()
            left = _ENDS_IN_FIGURE.search(before)
            on_left = line[found.start() - len(left[0]) : found.start()].rstrip() if left else ""
            right = _STARTS_WITH_FIGURE.match(masked, found.end(), clause.end())
            # A name may open the clause, as in “Rat: 3 HP”.
            starts = {before, before.rpartition(": ")[2], before.rpartition(" - ")[2], before.rpartition(" – ")[2]}
            leads = {start.removesuffix(left[0]) for start in starts} if left else set()
            is_after = right and (right[1].strip() or any(map(_LABELLED.fullmatch, starts)))
            is_before = left and any(map(_PAIRS.fullmatch, leads))
            if (
                right
                and is_after
                and (right[1].strip() or not is_before or not line[right.end() : clause.end()].strip())
            ):
                rest = line[right.end() : right.end() + _LOOK_BACK]
                yield Figure("" if _THOUSANDS.match(rest) else line[slice(*right.span(2))], standing, rest, notation)
            elif is_before:
                rest = line[found.end() : found.end() + _LOOK_BACK]
                yield Figure("" if is_after else on_left, standing, rest, notation)
            elif left and _HAS.search(before[: left.start()]):
                yield Figure(on_left, Standing.SENTENCE, "", notation)
