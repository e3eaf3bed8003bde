"""This module finds the figure that a stat block gives for a label: `4 HP`, `HP: 4` or `**Hit Points** 4 (1d8)`.

A line is cut into clauses at its punctuation. A clause that is only labels and figures counts. A sentence counts only
if it says that something *has* the figure, since “regains 6 HP” is no creature's HP. A figure is blank unless it is
plainly the creature's own and stands alone. Words that qualify it, such as “or 9” and “per head”, are not read: in any
language, whatever is beside a figure and is not another label leaves it blank.

What a figure looks like and what it means are left to amounts.py: the patterns here see each one as a run of zeros.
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

_WORD = r"[^\W\d]+"
_CAPITALS = "".join(filter(str.isupper, map(chr, range(0x600))))
_LABEL = rf"[{_CAPITALS}][^\W\d]*"
"""Among other words, a label is known by its capital."""
_WIDE_MARKS = str.maketrans({"、": ", ", "，": ", ", "；": "; ", "。": ". ", "（": "(", "）": ")"})
_CLAUSE = re.compile(r"[^,;|·•()\[\].!?—]+")
_ENDS_IN_FIGURE = re.compile(r"(?<![\w+−–/.-])(0+) ?\Z")
_STARTS_WITH_FIGURE = re.compile(r" ?([:=] ?| )(0+)(?![\w%])")
_PAIRS = re.compile(rf"(?:0+ ?{_LABEL} (?:/ )?)*")
_LABELLED = re.compile(rf"(?:(?:{_WORD} ){{0,2}}{_WORD}:? 0+ (?:/ )?)*")
_OTHER_FIGURE = re.compile(rf"(?<!\w){_LABEL}:? 0|0 ?{_LABEL}")
_ALTERNATIVES = re.compile(rf"(?:0+ ?(?:{_WORD}|[^\w ]) )+")
"""This comes before the last of several figures, as in “9 / 13 / 18” or “2 or 4”."""
_LISTED_BEFORE = re.compile(r"(?:^|[,:=(]) ?0+, \Z")
_LISTED_AFTER = re.compile(rf"[,;] 0+(?: (?!{_LABEL}){_WORD} 0+)? ?(?:[,;.)]|$)")
_NEXT_LABEL = re.compile(rf"[ *†‡]*(?:$|[-–/]? ?(?:{_LABEL}(?: {_LABEL}){{0,2}}(?::| 0)|{_WORD}:|0+ ?{_LABEL}))")
_REMARK = re.compile(rf" ?\((?:0+ )?(?!{_LABEL}){_WORD}(?: {_WORD})*\)")
"""This is a bracket that may qualify a figure, as in “8 (per head)” or “8 (12 if old)”."""
_HEAD = re.compile(r"(.*?)(: |= | [-–] )")
_HEADED_BONUSES = re.compile(rf"(?:{_WORD}:? ){{2,4}}[+{DASHES}]\d")
"""This opens a line such as “Saves Str +3, Dex +5”, whose figures are those of its first word."""
_HAS = re.compile(rf"({_WORD}) (?:has|have) \Z", re.IGNORECASE)
_PROSE = re.compile(r"[.!?] |(?: [^\W\d]{1,30}){5}")
_THOUSANDS = re.compile(r" \d{3}\b")
_IN_BRACKETS = re.compile(r" ?\(([^()]*)\)")
_SAME = ("hp", "hit points")
_HIT_DICE = re.compile(r"\b(?:hd|hit dice)\b", re.IGNORECASE)
NO_NAME = ("stats", "statistics", "stat block", "statblock")
"""Such a heading or label stands over a creature's figures, and does not name anything else."""
_LOOK_BACK = 120
"""No run of figures has more characters than this, and a limit keeps a long line cheap."""


class Standing(Enum):
    """This says where a figure stands, from the surest place to the least sure."""

    LINE = 0
    AFTER_PROSE = 1
    SENTENCE = 2


class Figure(NamedTuple):
    written: str
    """This is empty if the label has several figures, or one that is qualified or may be another's."""
    standing: Standing
    rest: str
    """This is what follows it on its line."""
    notation: Notation
    is_aside: bool = False
    """This says that it may be the figure of something else, such as an attack. It gives way to the creature's own."""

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
        return dice.text

    @property
    def modifier(self) -> int | None:
        """Return only what is written with a sign, as in `+2` or `14 (+2)`. A score is not a modifier."""
        signs, written = (*DASHES, "+"), self.written
        if not written.startswith(signs) and self.number is not None:
            opening = re.match(r" ?\(", self.rest)
            inside = opening and figure_pattern(self.notation).match(self.rest, opening.end())
            written = inside[0] if inside else ""
        return whole_number(written.partition("/")[0], self.notation) if written.startswith(signs) else None


class _Place(NamedTuple):
    """This is where a label and its figure stand in a line. Figures are masked in each text."""

    earlier: str
    """This is what comes before the clause."""
    lead: str
    """This is what comes before them in the clause."""
    tail: str
    """This is what follows them in the clause."""
    later: str
    """This is what follows the clause."""


def figure_for(label: str, lines: Sequence[str], notation: Notation, name: str = "") -> Figure | None:
    """Return the surest figure that the lines give for a label of the named creature. It is blank if two differ."""
    found = [figure for line in lines for figure in _figures(_pattern(label), line, notation, name)]
    if not found:
        return None
    first = min(found, key=_rank)
    readings = {(each.starts_at, each.modifier) for each in found if _rank(each) == _rank(first)}
    return first if len(readings) == 1 else first._replace(written="")


def _rank(figure: Figure) -> tuple[int, bool]:
    return figure.standing.value, figure.is_aside


def labels_in(lines: Sequence[str], notation: Notation) -> set[str]:
    """Return the labels that stand beside any figure in these lines."""
    pairs = (pair for line in lines for pair in _OTHER_FIGURE.findall(_masked(line.replace("= ", ": "), notation)))
    return {pair.strip("0: ").casefold() for pair in pairs}


def is_named_in(words: str, name: str) -> bool:
    """Say whether there are any words, and each is in the creature's name. A last s is ignored."""
    given, own = ({word.removesuffix("s") for word in re.findall(_WORD, text.casefold())} for text in (words, name))
    return bool(given) and given <= own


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
    # “AP/HP” is a label of its own.
    return re.compile(rf"(?<![^\W\d])(?<![^\W\d]/)(?:{'|'.join(map(re.escape, spellings))})(?![^\W\d])", re.IGNORECASE)


def _masked(line: str, notation: Notation) -> str:
    return figure_pattern(notation).sub(lambda figure: "0" * len(figure[0]), line)


def _figures(label: re.Pattern[str], line: str, notation: Notation, name: str) -> Iterator[Figure]:
    if not label.search(line):
        return
    line = line.translate(_WIDE_MARKS)
    masked = _masked(line, notation)
    prose = _PROSE.search(masked)
    for clause in _CLAUSE.finditer(masked):
        standing = Standing.AFTER_PROSE if prose and prose.start() < clause.start() else Standing.LINE
        for found in label.finditer(line, clause.start(), clause.end()):
            before = masked[max(clause.start(), found.start() - _LOOK_BACK) : found.start()].lstrip()
            left = _ENDS_IN_FIGURE.search(before)
            right = _STARTS_WITH_FIGURE.match(masked, found.end(), clause.end())
            # A name may open the clause, as in “Rat: 3 HP”.
            starts = {before, *(before.rpartition(mark)[2] for mark in (": ", "= ", " - ", " – "))}
            leads = {start.removesuffix(left[0]) for start in starts} if left else set()
            is_after = right and (right[1].strip() or any(map(_LABELLED.fullmatch, starts)))
            is_listed = any(map(_ALTERNATIVES.fullmatch, leads))
            is_before = is_listed or any(map(_PAIRS.fullmatch, leads))
            is_last = right and not line[right.end() : clause.end()].strip()
            if right and is_after and (right[1].strip() or not is_before or is_last):
                place = _place(masked, clause, found.start(), right.end())
                rest = line[right.end() : right.end() + _LOOK_BACK]
                figure = Figure(line[slice(*right.span(2))], standing, rest, notation)
                is_under_head = clause.start() > 0 and _is_headed_bonus(figure, line, name)
                if is_under_head or not (_is_own_label(place.lead, name) and _is_own_bracket(place, name)):
                    yield figure._replace(written="", is_aside=True)
                elif _THOUSANDS.match(rest) or not _stands_alone(place, label) or _LISTED_AFTER.match(place.later):
                    yield figure._replace(written="")
                else:
                    yield figure
            elif left:
                start = found.start() - len(left[0])
                place = _place(masked, clause, start, found.end())
                rest = line[found.end() : found.end() + _LOOK_BACK]
                figure = Figure(line[start : found.start()].rstrip(), standing, rest, notation)
                if not is_before:
                    yield from _in_sentence(figure, place, name)
                elif is_after or any(map(_is_alternative, leads)) or _LISTED_BEFORE.search(place.earlier + place.lead):
                    yield figure._replace(written="", is_aside=not _is_own_bracket(place, name))
                else:
                    yield from _before_label(figure, place, label, name)


def _place(masked: str, clause: re.Match[str], start: int, end: int) -> _Place:
    return _Place(
        masked[max(0, clause.start() - _LOOK_BACK) : clause.start()],
        masked[max(clause.start(), start - _LOOK_BACK) : start],
        masked[end : min(clause.end(), end + _LOOK_BACK)],
        masked[clause.end() : clause.end() + _LOOK_BACK],
    )


def _before_label(figure: Figure, place: _Place, label: re.Pattern[str], name: str) -> Iterator[Figure]:
    """Yield a figure such as `4 HP`. Under another label, as in “Bite: 4 HP”, it needs other figures beside it."""
    is_own = _stands_alone(place, label) and _is_own_bracket(place, name)
    head = _HEAD.match(place.earlier + place.lead)
    if head and _opening(place) is None and not _is_own_head(head[1], name):
        if head[2] == "= " and not place.earlier:
            return  # This is a row of a table that lists several things.
        is_own = is_own and bool(_OTHER_FIGURE.search(f"{place.earlier}{place.lead};{place.tail}{place.later}"))
    yield figure if is_own else figure._replace(written="", is_aside=True)


def _in_sentence(figure: Figure, place: _Place, name: str) -> Iterator[Figure]:
    """Yield the figure of “A rat has 4 HP”. It is blank unless the creature is what has it."""
    has = _HAS.search(place.lead)
    if has and (not place.tail.strip() or place.tail.startswith(" and ")):
        is_own = is_named_in(has[1], name) or has[1] in ("It", "He", "She", "They")
        written = figure.written if is_own and not _REMARK.match(place.later) else ""
        yield Figure(written, Standing.SENTENCE, "", figure.notation, is_aside=not is_own)


def _is_alternative(lead: str) -> bool:
    return bool(_ALTERNATIVES.fullmatch(lead)) and not _PAIRS.fullmatch(lead)


def _stands_alone(place: _Place, label: re.Pattern[str]) -> bool:
    """Say whether nothing follows a figure that might qualify it."""
    if not place.tail.strip():
        return not _REMARK.match(place.later)
    return bool(_NEXT_LABEL.match(place.tail) or label.fullmatch(place.tail.strip()))


def _is_own_head(words: str, name: str) -> bool:
    return is_named_in(words, name) or words.strip().casefold() in NO_NAME or bool(_HIT_DICE.search(words))


def _is_own_label(lead: str, name: str) -> bool:
    """Say whether the words before a label leave it the creature's, as those of “Shield HP: 4” do not."""
    words = lead.strip()
    return not re.search(_WORD, words) or bool(re.search(r"0|: \w", words)) or _is_own_head(words.rstrip(":="), name)


def _is_headed_bonus(figure: Figure, line: str, name: str) -> bool:
    head = _HEADED_BONUSES.match(line)
    return bool(head and figure.written.startswith((*DASHES, "+")) and not _is_own_head(head[0].split(":")[0], name))


def _opening(place: _Place) -> int | None:
    """Return where in `earlier` the bracket round a figure opens, if it is in one."""
    start = place.earlier.rfind("(")
    return start if start > place.earlier.rfind(")") else None


def _is_own_bracket(place: _Place, name: str) -> bool:
    """Say whether a figure is in no bracket, or in one that follows the creature's name or a count, or lists figures.

    So `HD 1 (4hp)` is the creature's, and `bite (4hp)` is not.
    """
    if (start := _opening(place)) is None:
        return True
    outside = re.split(r"[,;.]", place.earlier[:start])[-1]
    others = f"{place.earlier[start:]}{place.lead};{place.tail}{place.later}".partition(")")[0]
    is_count = re.fullmatch(rf" ?{_LABEL}[:=]? 0{{1,2}}\** ?", outside)
    return bool(
        not outside.strip() or is_count or _is_own_head(outside, name) or len(_OTHER_FIGURE.findall(others)) > 1
    )
