"""This module finds dice in a sentence.

Each sign reaches to the operand on either side of it: a number, dice, a bracket, or words that name a number. Reaches
that overlap are one run. Prose uses the same marks as punctuation, so a mark may reach nothing, and one that can be
read two ways spoils its run. A run is a roll only if the grammar reads the whole of it.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby, takewhile
from typing import NamedTuple

from rules_core.dice import limits
from rules_core.dice.notation.dialect import Dialect
from rules_core.dice.notation.grammar import parse
from rules_core.dice.notation.names import is_surely_number, labels, length_after, length_before
from rules_core.dice.notation.pieces import TIMES, Piece, cut
from rules_core.dice.notation.tree import Expression, extremes
from rules_core.dice.notation.words import filled, words_in
from rules_core.errors import InputError

_DASHES = "-‐‑‒–"
_LONGEST = 60
"""Only this many pieces of a run are looked back on, so that the time grows no faster than the text."""
_FIGURES, _WORDS = ("dice", "number"), ("word", "name")
_RATE = re.compile(r"['’]|level|round|turn|minute|hour|day|week|feet|foot|ft|yard|met(?:er|re)|mile")
# “3 d6” and “two d20s” may be one roll or several, and “half of 1d6” is not 1d6.
_COUNT, _SHARE = r"(?<![\w+−-])(?:[2-9]|two|three|four)", r"(?:\b(?:half|twice|double|hälfte|moitié|mitad)|[¼-¾])"
_COUNTED = re.compile(rf"(?i)(?:{_COUNT} (?=[^\W\d])|{_SHARE} (?:of |von |de )?).$")
# A capital D with no count is as often a room on a map, or a vitamin.
_LABEL = re.compile(r"D(?!(?:4|6|8|10|12|20|66|666|100)$)[0-9]+")
_parse = lru_cache(maxsize=1024)(parse)  # A book repeats its dice.


_Reach = tuple[int, int, bool] | None
"""A reach is the first and last piece that a sign joins, and whether it surely does. Punctuation has None."""


class Found(NamedTuple):
    """This is a roll in a text. It has no `expression` if its `notation` has a «word» that must be filled in."""

    start: int
    end: int
    expression: Expression | None
    notation: str
    unit: str

    def attributes(self, written: str, dialect: Dialect) -> dict[str, str]:
        """Return the attributes of a `<ts-roll>` round the `written` text."""
        dice = "" if self.notation == written else self.notation
        wanted = {"dice": dice, "dialect": dialect.names, "unit": self.unit}
        return {name: value for name, value in wanted.items() if value}


def find_dice(text: str, dialect: Dialect = Dialect.COMMON, lang: str = "") -> Iterator[Found]:
    """Yield each whole expression in `text` that has dice in it and can be rolled."""
    for run in (run for pieces in cut(text, dialect, lang) for run in _Sentence(pieces, dialect).runs()):
        start = run[0].start
        if _LABEL.fullmatch(run[0].text) or _COUNTED.search(text, max(0, start - 12), start + 1):
            continue
        with suppress(InputError):
            notation = _written(run)
            expression = _parse(filled(notation, dict.fromkeys(words := words_in(notation), 1)), dialect)
            unit = next((piece.unit for piece in run if piece.unit), "")
            yield Found(start, run[-1].end, None if words else expression, notation, unit)


def _written(run: Sequence[Piece]) -> str:
    """Write a run as notation. Words just after a figure say what it counts, and any others are a name."""
    text, last = "", "sign"
    for is_name, group in groupby(run, lambda piece: piece.kind in _WORDS):
        pieces = list(group)
        words = "".join(f" {piece.text}" if piece.gap else piece.text for piece in pieces)
        if not is_name:
            text, last = text + words, pieces[-1].kind
        elif last not in _FIGURES:
            text += f"{' ' if pieces[0].gap else ''}«{words.strip()}»"
    named = labels(words_in(text))
    return re.sub("«(.+?)»", lambda name: f"«{named[name[1]]}»", text.strip())


class _Sentence:
    def __init__(self, pieces: list[Piece], dialect: Dialect) -> None:
        self.pieces, self.dialect = pieces, dialect
        self.spans: list[tuple[int, int]] = []
        self.partners: dict[int, int] = {}
        opened: list[int] = []
        for at, piece in enumerate(pieces):
            if piece.kind == "open":
                opened.append(at)
            elif piece.kind == "close" and opened:
                self.partners |= {at: opened[-1], opened.pop(): at}

    def runs(self) -> Iterator[list[Piece]]:
        sure = set()
        for at, piece in enumerate(self.pieces):
            reach = self.reach(at) if piece.kind == "sign" else (at, at, True) if piece.kind == "dice" else None
            if reach:
                first, last, is_sure = reach
                while self.spans and self.spans[-1][1] >= first:
                    start, end = self.spans.pop()
                    first, last = min(first, start), max(last, end)
                self.spans.append((first, last))
                sure.add(is_sure and at)
        for first, last in self.spans:
            run = self.pieces[first : last + 1]
            if _has_dice(run) and all(at in sure for at, piece in enumerate(run, first) if piece.kind == "sign"):
                yield run

    def reach(self, at: int) -> _Reach:
        before, sign, after = self.pieces[at - 1 : at + 2]
        mark, left, right = sign.text, sign.gap, after.gap
        if ("\n" in right and not left) or (mark == "·" and (left or right)):
            return None
        if not (last := self.operand_after(at)):  # The operand may be unreadable, as in “1d6 + ★”.
            is_lost = mark in "+×−±" and after.kind in ("other", "sign", "open") and after.text not in ".,;:"
            return (at - 1, at, False) if is_lost else None
        first = 0 if "\n" in left and not right else self.operand_before(at)
        if not first and mark in _DASHES + "−" and not right and (left or not re.search(r"[\w)]$", before.text)):
            self.pieces[at] = sign._replace(text="−")
            return None if after.kind in _WORDS else (at, last, True)
        if figure := self.figure_counting(at):  # “1d6 ft + 5” is one amount, and “1d6 fire + 1d4 cold” two.
            following = self.pieces[last + 1]
            is_alike = following.text == before.text and {self.pieces[figure].kind, after.kind} != {"dice"}
            is_more = after.kind in _WORDS or (after.kind == "number" and following.kind not in (*_WORDS, "open"))
            is_sure = mark in "+−" and bool(left) == bool(right)  # “1d4 rounds at +2” is no sum.
            return (figure, last, is_sure) if mark in "+−" + TIMES and (is_alike or is_more) else None
        if not first:  # Something unknown is multiplied, or takes away the first of several terms.
            takes = mark in _DASHES and before.kind in _WORDS and after.kind == "number"
            return (at, last, False) if mark in "×✕÷−" or (takes and self.pieces[last + 1].text == "+") else None
        if before.unit and after.unit not in ("", before.unit):
            return None
        start = self.spans[-1][0] if self.spans and self.spans[-1][1] >= first else first
        if (
            mark in _DASHES and left and right and self.pieces[start - 1].text == mark
        ):  # “Sword - 1d8 - 10 gp” is a list.
            return first, last, False
        if mark[0] in "<>≥≤":  # A target may open with a minus or a bracket, but “1d4 > 1d6” is a step up.
            opening = self.pieces[at + 2] if after.kind in ("sign", "open") else after
            is_check = (opening.kind == "number" or after.kind in _WORDS) and _has_dice(
                self.pieces[max(start, at - _LONGEST) : at]
            )
            return (first, last, True) if is_check else None
        verdict = self.is_sign(self.pieces[max(start, at - _LONGEST) : at], sign, after, self.pieces[last + 1])
        return None if verdict is None else (first, last, verdict)

    def is_sign(self, run: list[Piece], sign: Piece, after: Piece, following: Piece) -> bool | None:
        """Say whether a mark after a `run` is surely a sign. It is None if it is surely punctuation."""
        is_tight, figure = not (sign.gap or after.gap), re.match("[0-9]{1,9}", after.text)
        if sign.text == "/":  # “1/2d6” and “1d6+1/2” hold fractions, “d6/d8” is a choice, and “1d6/10 feet” a rate.
            if run[-1].kind == "number" and is_tight and figure and 0 < self.highest(run[-1:]) < int(figure[0]):
                return False
            return (
                None if after.kind == "dice" or after.text == "1" or _RATE.match(after.unit or following.text) else True
            )
        if sign.text not in _DASHES:  # “at level 5 +1d6” may be no sum.
            return not (sign.gap and not after.gap and [piece.kind for piece in (*run, after)] == ["number", "dice"])
        if after.kind != "dice":  # “1d6 - 1-3 left” holds a range.
            return not (is_tight and figure and run[-1].kind == "number" and self.highest(run[-1:]) < int(figure[0]))
        is_rising = self.highest(run) < self.highest([after])
        if [piece.kind for piece in run] != ["number"]:  # “d4–d12” is a range.
            return None if is_rising and sign.text != "-" else True
        if sign.gap and after.gap:  # “3 - 1d6 wolves” is a list, and “10 - 1d6” may be.
            return None if is_rising else False
        return not (figure and self.highest(run) < int(figure[0]))  # “2–4d6” may be a range.

    def operand_after(self, at: int) -> int:
        """Return where the operand after a sign ends, or 0 if there is none."""
        sign, after = self.pieces[at : at + 2]
        if after.kind in _FIGURES:
            return at + 1
        if after.kind == "sign":  # The operand may have a sign, as in “2d6 + -2”.
            return at + 2 if after.text in _DASHES + "−" and self.pieces[at + 2].kind in _FIGURES else 0
        if after.kind == "open":
            is_aside = sign.text in _DASHES + "/" and self.pieces[at + 2].kind in _WORDS
            return 0 if is_aside else self.partners.get(at + 1, 0)
        if sign.text[0] in "/·" or not (words := self.words(at, 1)):
            return 0
        size = length_after(words, is_closed=self.pieces[at + len(words) + 1].text in tuple("+×*−"))
        if sign.text[0] in "<>≥≤":  # In “d20 >= DC 15”, the words only label the target.
            is_target = size and is_surely_number(words[:size]) and self.pieces[at + size + 1].kind != "number"
            return at + size if is_target else 0
        if sign.text in _DASHES:  # “2d6 - the goblin flees” is a sentence.
            is_name = bool(sign.gap and after.gap) and len(words) == 1 and not words[0].islower()
        else:  # “d6+ damage” and “1d6* fire” have suffixes.
            is_name = not (
                sign.is_spelled or (after.gap and not sign.gap) or (sign.text == "*" and sign.gap and not after.gap)
            )
        return at + size if size and (is_name or is_surely_number(words[:size])) else 0

    def operand_before(self, at: int) -> int:
        """Return where the operand before a sign starts, or 0 if there is none."""
        before, sign, after = self.pieces[at - 1 : at + 2]
        span = self.spans[-1] if self.spans else (0, 0)
        if before.kind in _FIGURES or span[1] == at - 1:
            return at - 1
        if before.kind == "close" and (first := self.partners.get(at - 1)):
            # A bracket is an aside in “claws (1d3) + 1 bite”, unless it holds a sum of its own or ends one.
            inner = self.pieces[first + 1 : min(at - 1, first + _LONGEST)] if span == (first + 1, at - 2) else []
            is_sum = inner and (not _has_dice(inner) or any(piece.text in tuple(TIMES) for piece in inner))
            ends = after.kind == "number" and not after.unit and self.pieces[at + 2].kind not in (*_WORDS, "open")
            return first if sign.text in TIMES + "·/÷" or is_sum or ends else 0
        if not (words := self.words(at, -1)) or bool(sign.gap) != bool(after.gap) or "\n" in sign.gap:
            return 0
        name = words[: length_before(words)][::-1]
        return at - len(name) if is_surely_number(name) or not (sign.is_spelled or sign.text in _DASHES) else 0

    def figure_counting(self, at: int) -> int:
        """Return the place of the figure that the words before a sign count, as in “1d6 fire damage”, or 0."""
        words = self.words(at, -1)
        is_unit = (len(words) == 1 or (len(words) < 4 and "".join(words).islower())) and not is_surely_number(words[:1])
        return at - len(words) - 1 if is_unit and self.pieces[at - len(words) - 1].kind in _FIGURES else 0

    def words(self, at: int, step: int) -> list[str]:
        """Return the words next to a sign, nearest first."""
        if self.pieces[at + step].kind == "name":
            return [self.pieces[at + step].text]
        near = self.pieces[at + 1 : at + 8] if step > 0 else self.pieces[max(0, at - 7) : at][::-1]
        return [piece.text for piece in takewhile(lambda piece: piece.kind == "word", near)]

    def highest(self, run: Sequence[Piece]) -> float:
        with suppress(InputError):
            return extremes(_parse(_written(run), self.dialect))[1]
        return limits.MAX_TOTAL


def _has_dice(run: Sequence[Piece]) -> bool:
    return any(piece.kind == "dice" for piece in run)
