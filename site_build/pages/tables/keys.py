"""This module reads the keys of a roll table, such as `01-05` or `20+`, as people write them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from math import inf
from typing import NamedTuple
from unicodedata import normalize

from rules_core.dice.notation.grammar import DASHES

_N = r"([-+]?\d{1,9})"
_RANGE = re.compile(rf"{_N}(?: ?(?:--??|to|through|thru|bis|à|a|do|till|至|到|\.\.\.?|…|~) ?{_N})?")
_MORE = "more|higher|greater|above|over|up|better|mehr|höher|plus|más|mais|più|więcej|mer|högre|больше|выше"
_LESS = "less|lower|fewer|below|under|worse|weniger|moins|menos|meno|mniej|mindre|lägre|меньше|ниже"
_UP = re.compile(rf"{_N} ?(?:\+|(?:\w{{1,5}}|&) (?:{_MORE})|以上|이상)|(?:>=|≥|ab) ?{_N}")
_DOWN = re.compile(rf"{_N} ?(?:-|(?:\w{{1,5}}|&) (?:{_LESS})|以下|이하)|(?:<=|≤|up to|bis) ?{_N}")
_ABOVE = re.compile(rf"(?:>|over|above|more than) ?{_N}")
_BELOW = re.compile(rf"(?:<|under|below|less than) ?{_N}")
_FIGURE = re.compile(r"[\d⚀-⚅]")
_BETWEEN = re.compile(r" ?(?:,(?: or| and)?|[;/、]|(?:or|and|&)(?= \d)) ?")
_PLAIN = str.maketrans(
    dict.fromkeys(DASHES + "〜", "-")
    | dict.fromkeys("*†‡%!\u200b\u2060\ufeff⁰¹²³⁴⁵⁶⁷⁸⁹", "")
    | dict(zip("⚀⚁⚂⚃⚄⚅", "123456", strict=True))
)


class Span(NamedTuple):
    """A span holds the results from `low` to `high`. An open end is infinite."""

    low: float
    high: float

    def holds(self, result: float) -> bool:
        return self.low <= result <= self.high


class Key(NamedTuple):
    """A key is the cell that names a row, with its place in the table and the file."""

    text: str
    spans: tuple[Span, ...]
    row: int
    column: int
    line: int

    def holds(self, result: float) -> bool:
        return any(span.holds(result) for span in self.spans)


@lru_cache(maxsize=4096)
def read_key(text: str) -> tuple[Span, ...]:
    """Return the results that a cell such as `97–00`, `20+` or `2, 3` names. There are none if it is no key."""
    if not _FIGURE.search(text := text[:200]):
        return ()
    text = " ".join(normalize("NFKC", text.translate(_PLAIN)).lower().split())
    # Two hyphens are a dash in 1--3, but not in -4--2.
    text = re.sub(r"^nat(?:ural)?\.? ?| ?\(.*\)$|(?<![-\d])(\d+-)-(?=\d)", r"\1", text).rstrip(".:)")
    spans = [_span(part) for part in _BETWEEN.split(text)]
    return tuple(span for span in spans if span) if all(spans) else ()


def _span(text: str) -> Span | None:
    if found := _RANGE.fullmatch(text):
        low, last = int(found[1]), found[2] or found[1]
        high = 10 ** len(last) if low > 0 and not last.strip("0") else int(last)  # 97–00 ends at 100.
        return Span(min(low, high), max(low, high))
    if found := _UP.fullmatch(text):
        return Span(int(found[1] or found[2]), inf)
    if found := _DOWN.fullmatch(text):
        return Span(-inf, int(found[1] or found[2]))
    if found := _ABOVE.fullmatch(text):
        return Span(int(found[1]) + 1, inf)
    if found := _BELOW.fullmatch(text):
        return Span(-inf, int(found[1]) - 1)
    return None


def ends_of(keys: Sequence[Key], top: int | None = None) -> tuple[float, float]:
    """Return the lowest and highest results that the keys hold. A `top` of 10 or 100 may be written as zero."""
    spans = [span for key in (with_zero_as(top, keys) if top in (10, 100) else keys) for span in key.spans]
    return min(span.low for span in spans), max(span.high for span in spans)


def numbers_in(keys: Sequence[Key]) -> list[int]:
    return [int(end) for key in keys for span in key.spans for end in span if abs(end) != inf]


def with_zero_as(top: int, keys: Sequence[Key]) -> list[Key]:
    """Read a zero as `top` if no row holds that, since dice print their 10 as 0 and their 100 as 00."""
    if any(key.holds(top) for key in keys):
        return list(keys)

    def turned(span: Span) -> list[Span]:
        return [span] if span.low else [Span(top, top), Span(1, span.high)][: 2 if span.high else 1]

    return [key._replace(spans=tuple(part for span in key.spans for part in turned(span))) for key in keys]


def with_catch_alls(keys: Sequence[Key], rows: Sequence[Key], low: int | None, high: int | None) -> list[Key]:
    """Add the `rows` that say “odd”, “even” or “any other”. Each holds what is left from `low` to `high`."""
    keys = list(keys)
    if not rows:
        return keys
    if low is None or high is None or high - low > 1000:
        return sorted(keys, key=lambda key: (key.column, key.row))
    for row in rows[:3]:
        parity = {"o": (1,), "e": (0,)}[row.text[0].lower()] if re.match(r"(?i)odd|even", row.text) else (0, 1)
        left = [n for n in range(low, high + 1) if n % 2 in parity and not any(k.holds(n) for k in keys)]
        runs = [[n for _, n in run] for _, run in groupby(enumerate(left), lambda pair: pair[1] - pair[0])]
        if runs:
            keys.append(row._replace(spans=tuple(Span(run[0], run[-1]) for run in runs)))
    return sorted(keys, key=lambda key: (key.column, key.row))
