"""This module holds what a table's cell can be, besides a number or a yes or no."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any, Self, TypeGuard

from calculators.markup import Links, escape
from rules_core import Number, figure
from rules_core.dice.notation import Dialect, Expression, parse

if TYPE_CHECKING:
    from calculators.data.formats import CellJson

ROOT = "\x01"
"""In HTML from the build, this stands for the way to the site's root."""
CITED = "\x02"
"""In the same HTML, this starts an address that is the id of one of the `headings`."""


def rooted(html: str, links: Links) -> str:
    """Fill in the addresses in HTML from the build, for the page that shows it."""
    html, *cited = html.split(f' href="{CITED}')
    for id, _, rest in (each.partition('"') for each in cited):
        html += (f' href="{ROOT}{escape(links.headings[id][0])}"' if id in links.headings else "") + rest
    return html.replace(ROOT, escape(links.root))


class Words(str):
    """Words are a text, with its `html` as the page shows it. `doubt` says why it cannot be used as a number."""

    html: str
    doubt: str

    def __new__(cls, text: str, html: str = "", doubt: str = "") -> Self:
        words = super().__new__(cls, text)
        words.html, words.doubt = html or escape(text), doubt
        return words


class Pair(Words):
    """A pair is a text such as `9/17`. It is no one number, but a formula can ask for its `ends`."""

    ends: Range


class Dice(str):
    """These are dice as they are written, not yet rolled."""

    dialect: str

    def __new__(cls, text: str, dialect: str) -> Dice:
        dice = super().__new__(cls, text)
        dice.dialect = dialect
        return dice

    @cached_property
    def expression(self) -> Expression:
        return parse(self, Dialect.named(self.dialect))


@dataclass(frozen=True)
class Range:
    """A range holds the numbers from `low` to `high`. An open end is infinite."""

    low: Number | float
    high: Number | float

    @classmethod
    def between(cls, low: str | None, high: str | None) -> Range:
        return cls(-inf if low is None else exact(low), inf if high is None else exact(high))

    def __contains__(self, number: Number) -> bool:
        return self.low <= number <= self.high

    def __str__(self) -> str:
        if self.low == -inf:
            return f"{figure(self.high)} or less"
        return figure(self.low) + ("+" if self.high == inf else f"–{figure(self.high)}")


def exact(number: str | Number) -> Number:
    """Return the number as a Fraction, or as an int if it is whole."""
    fraction = Fraction(number)
    return fraction.numerator if fraction.denominator == 1 else fraction


def is_blank(value: Any) -> TypeGuard[Words]:
    """Say whether the book left this blank. A formula's own `""` means that there is nothing to say."""
    return isinstance(value, Words) and not value and bool(value.doubt)


def value_of(cell: CellJson, dialect: str, named: str) -> Any:
    """Return what a formula gets from a cell. `named` is the cell in words, such as “Damage for Net”."""
    if "number" in cell:
        return exact(cell["number"])
    if "truth" in cell:
        return cell["truth"]
    if "dice" in cell:
        return Dice(cell["dice"], dialect)
    if "range" in cell:
        return Range.between(*cell["range"])
    if "blank" in cell:
        return Words("", doubt=f"The book gives no {named}.")
    doubt = f"{named} is “{cell['text'][:60]}”, {cell.get('doubt', 'which is not a number')}."
    if "ends" in cell:
        pair = Pair(cell["text"], cell.get("html", ""), doubt)
        pair.ends = Range.between(*cell["ends"])
        return pair
    return Words(cell["text"], cell.get("html", ""), doubt)
