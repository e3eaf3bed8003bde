"""This module is the one reader of what a piece of a book says: a number, dice, a range, yes or no, or only words.

Table cells, the inputs of formulas, creatures' figures and sort keys are all read here, in the book's `Notation`.
Digits are left to `calculators.numbers` and dice to `rules_core.dice.notation`, which also read what players type.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import gcd, inf

from calculators.numbers import read_number
from calculators.units import PLAIN
from rules_core import InputError
from rules_core.dice.notation.grammar import DASHES
from rules_core.dice.notation.languages import dice_letters
from rules_core.dice.notation.pieces import group_pattern
from rules_core.dice.notation.prose import find_dice
from site_build.pages.notation import Dice, Notation
from site_build.pages.tables.keys import Span, read_key

_DIGITS = r"(?:[.,]?\d(?:[\d.,'’ /⁄]*\d)?(?: ?[½⅓⅔¼¾⅕⅛])?|[½⅓⅔¼¾⅕⅛])(?: ?(?:k|thousand|million|billion)\b)?"
_UNIT = r"(?: ?(?P<unit>%|['’\"”€$£¥]|[^\W\d_]+\.?))?"
_SIGNED = rf"(?P<sign>[{DASHES}+]?) ?(?P<before>[×x$£€¥]?) ?(?P<digits>{_DIGITS})"
_TO = rf" ?(?:[{DASHES}]|to) ?"
_NUMBER = re.compile(rf"{_SIGNED}{_UNIT}", re.IGNORECASE)
_RANGE = re.compile(rf"(?P<low>{_DIGITS}){_TO}(?P<high>{_DIGITS}){_UNIT}", re.IGNORECASE)
_SLASHED = re.compile(rf"(?P<first>\d{{1,15}}) ?/ ?(?P<second>\d{{1,15}}){_UNIT}")
_USUAL_PARTS = (2, 3, 4, 5, 6, 8, 10, 18, 36, 216)
"""Books write fractions of these: the everyday ones, and the odds of a few d6."""
_OPENING = re.compile(_SIGNED, re.IGNORECASE)
_UNIT_AFTER = re.compile(rf"(?:{_TO}{_DIGITS})?\+?{_UNIT}", re.IGNORECASE)
_ROUGHLY = re.compile(r"(?:[~≈≤≥<>(\s]|about |up to |under |over )*", re.IGNORECASE)
_GROUPED = r"(?<![\d.,])\d{1,3}(?:[%s' ]\d{3})+(?!\d)"
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_NOT_UNITS = ("st", "nd", "rd", "th", "x", "")
_TRUTHS = dict.fromkeys(("yes", "true", "✓", "✔"), True) | dict.fromkeys(("no", "false", "✗", "✘"), False)
_DATE = re.compile(r"\d\d?[- ][A-Z][a-z]{2}(?:[- ]\d{2,4})?|[A-Z][a-z]{2}-\d\d|\d{1,4}([-/.])\d\d?\1\d{2,4}")
_LONGEST = 60
"""A text of more characters than this is no number."""


@dataclass(frozen=True)
class Number:
    """A number is exact, and its unit is in lower case and singular. 50% is 0.5, with the unit `%`."""

    value: Fraction
    unit: str = ""


@dataclass(frozen=True)
class Range:
    """A range holds the numbers from `low` to `high`. An open end is None."""

    low: Fraction | None
    high: Fraction | None
    unit: str = ""

    @classmethod
    def of(cls, span: Span) -> "Range":
        return cls(None if span.low == -inf else Fraction(span.low), None if span.high == inf else Fraction(span.high))


@dataclass(frozen=True)
class Blank:
    """A blank is a text that is empty, or only a dash."""


@dataclass(frozen=True)
class Words:
    """Words are a text that is no amount."""

    doubt: str = ""
    """This clause says why the text cannot be used, if it looks like a figure."""
    holds: str = ""
    """These are the dice among the words, if there is just one roll."""
    ends: Range | None = None
    """This is the range that a figure such as `9/17` is, if a formula asks for its ends."""


Amount = Number | Range | Dice | bool | Blank | Words


def read_amount(text: str, notation: Notation) -> Amount:
    """Read the whole of a text. A figure that could mean two things is `Words`, with the doubt."""
    words = text.translate(_NARROW).rstrip("*†‡ ")
    if re.fullmatch(r"-?\d([.,]\d+)?E[-+][01]\d", words):  # A spreadsheet saves a long figure in this way.
        return Number(Fraction(words.replace(",", ".")))
    if not words.strip(DASHES):
        return Blank()
    if words.lower() in _TRUTHS:
        return _TRUTHS[words.lower()]
    found = list(find_dice(words, notation.dialect, notation.lang))
    held = ""
    if len(found) == 1 and (only := found[0]).expression is not None:
        if only.end - only.start == len(words) and not only.unit:
            return Dice(only.notation, only.expression, notation.dialect)
        held = only.notation
    if len(words) <= _LONGEST and any(map(str.isnumeric, words)):
        try:
            if figure := _number(words, notation) or _range(words, notation):
                return figure
        except InputError as error:
            return Words(f"which is unclear: {error.message.rstrip('.')}")
    if _DATE.fullmatch(words):
        return Words("which looks like a range or a fraction that a spreadsheet made into a date")
    return Words("so put dice(…) round it to roll it", held) if held else Words()


def read_column(texts: Sequence[str], notation: Notation) -> list[Amount]:
    """Read a column, whose cells settle one another's doubts.

    A figure with a unit is a number only among other numbers, and only if all of them have the same unit. One with a
    slash is a number only if all such figures are plainly fractions.
    """
    shown = decimal_shown(texts)
    decimal = "" if len({notation.decimal, shown} - {""}) > 1 else notation.decimal or shown
    notation = notation._replace(decimal=decimal, is_sure=decimal == "," or shown == decimal == ".")
    amounts = [read_amount(text, notation) for text in texts]
    pairs = {place: pair for place, text in enumerate(texts) if (pair := slashed(text))}
    if not _are_fractions(set(pairs.values())):
        for place, (first, second) in pairs.items():
            ends = Range(Fraction(first), Fraction(second)) if first <= second and "%" not in texts[place] else None
            advice = "Ask for its .low or .high, or write" if ends else "Write"
            amounts[place] = Words(f"which may be two figures. {advice} a fraction as a decimal", ends=ends)
    figures = [each for each in amounts if isinstance(each, Number | Range)]
    units = sorted({each.unit for each in figures} - {""})
    if len(units) <= 1 and 2 * len(figures) >= sum(each != Blank() for each in amounts):
        return amounts
    words = Words(f"and its column mixes units ({', '.join(units[:4])})") if len(units) > 1 else Words()
    return [words if isinstance(each, Number | Range) and each.unit else each for each in amounts]


def slashed(text: str) -> tuple[int, int] | None:
    """Return the two figures of a text such as `9/17` or `20/60 ft`, which may be a fraction or a pair."""
    found = _SLASHED.fullmatch(text.translate(_NARROW).rstrip("*†‡ "))
    return (int(found["first"]), int(found["second"])) if found else None


def _are_fractions(pairs: set[tuple[int, int]]) -> bool:
    """Say whether these are all usual fractions, or are all out of one number, as `2/6` and `3/6` are."""
    if len(pairs) > 1 and len({second for _, second in pairs}) == 1:
        return True
    return all(first <= 1 or (second in _USUAL_PARTS and gcd(first, second) == 1) for first, second in pairs)


def opening_amount(text: str, notation: Notation) -> tuple[Fraction | Dice, str] | None:
    """Return the number or dice that a text opens with, and its unit. A range gives its start."""
    words = text[: 4 * _LONGEST].translate(_NARROW)
    start = _end_of(_ROUGHLY, words)
    found = next(find_dice(words, notation.dialect, notation.lang), None)
    if found and found.start <= start and found.expression is not None:
        dice = Dice(found.notation, found.expression, notation.dialect)
        return dice, _unit(found.unit) or _unit_at(words, found.end)
    # Of “1d8 + your Strength”, the 1d8 is known.
    figure = figure_pattern(notation).match(words, start)
    if figure and isinstance(known := read_amount(figure[0], notation), Dice):
        return known, _unit_at(words, figure.end())
    # In a list such as “1, 2, 3”, the digits run on, and only the first of them make a number.
    for end in (len(words), figure.end() if figure else 0):
        if number := _OPENING.match(words, start, end):
            with suppress(InputError):
                return _signed(number, notation), _unit_at(words, number.end())
    return None


@cache
def figure_pattern(notation: Notation) -> re.Pattern[str]:
    """Return a pattern that finds how far a figure runs in a line. What the figure means is for `read_amount`."""
    dice = group_pattern(notation.lang)
    if notation.dialect.own_dice:
        dice += rf"|\d+(?i:[{dice_letters(notation.lang)}])(?!\w)"
    dice = rf"(?<![^\W\d])(?:{dice})"
    number = r"\d+(?:[.,'’]\d+)*"
    term = f"(?:{dice}|{number})"
    # Between dice and a number, a spaced dash is a minus. After a number, it parts two figures.
    first = rf"(?:{dice}(?: [{DASHES}] {term})?|[{DASHES}+]?(?!{dice}){number})"
    return re.compile(rf"{first}(?:(?: ?[+−×x*] ?|[{DASHES}/]){term}){{0,4}}")


def decimal_shown(texts: Iterable[str]) -> str:
    """Return the decimal mark, if some figure such as `2,5` or `1,200.5` shows it and none shows the other."""
    marks = {mark for text in texts for mark in re.findall(r"\d([.,])\d\d?(?![\d.,])", text)}
    return marks.pop() if len(marks) == 1 else ""


def ungrouped(words: str, notation: Notation) -> str:
    """Return the words without the marks that group the thousands of their numbers."""
    marks = {",": ".", ".": ",", "": ".,"}[notation.decimal]
    return re.sub(_GROUPED % marks, lambda found: re.sub(r"\D", "", found[0]), words)


def _number(words: str, notation: Notation) -> Number | None:
    if not (found := _NUMBER.fullmatch(words)):
        return None
    number = _signed(found, notation)
    unit = _unit(found["unit"] or found["before"].strip("×xX"))
    return Number(number / 100 if unit == "%" else number, unit)


def _range(words: str, notation: Notation) -> Range | None:
    spans = read_key(ungrouped(words, notation))
    if len(spans) == 1 and spans[0].low < spans[0].high and "%" not in words:
        return Range.of(spans[0])
    if found := _RANGE.fullmatch(words):
        unit = _unit(found["unit"])
        low, high = (_digits(found[end], notation) / (100 if unit == "%" else 1) for end in ("low", "high"))
        return Range(low, high, unit) if low < high else None
    return None


def _signed(found: re.Match[str], notation: Notation) -> Fraction:
    number = _digits(found["digits"], notation)
    return -number if found["sign"].strip("+") else number


def _digits(digits: str, notation: Notation) -> Fraction:
    if not notation.decimal and (found := re.fullmatch(r"[1-9]\d{0,2}([.,])\d{3}", digits)):
        raise InputError(f"“{found[1]}” may mark thousands or decimals. Leave out the marks for thousands")
    if notation.is_sure and notation.decimal == "." and re.fullmatch(r"\d+\.\d{3}", digits):
        digits += "0"  # A fourth decimal cannot be taken for a group.
    return read_number(digits, PLAIN, whole=False, decimal=notation.decimal)


def _unit(written: str | None) -> str:
    unit = (written or "").lower().rstrip(".")
    return "" if unit in _NOT_UNITS else unit.removesuffix("s") or unit


def _unit_at(words: str, start: int) -> str:
    found = _UNIT_AFTER.match(words, start)
    return _unit(found["unit"]) if found else ""


def _end_of(pattern: re.Pattern[str], words: str) -> int:
    found = pattern.match(words)
    return found.end() if found else 0
