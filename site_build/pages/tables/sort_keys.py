"""This module gives each cell of a column the key by which the page's script sorts it.

Amounts come first, by their size; then words, by the alphabet; and blanks last. An amount's key is its rank in the
column, a blank's is `-`, and the key of words is empty, which tells the script to compare the cell's own text.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from rules_core.dice.notation.grammar import DASHES
from rules_core.dice.notation.odds import quick_mean
from site_build.pages.amounts import opening_amount, ungrouped
from site_build.pages.notation import Dice, Notation

_SIZES = {
    "mill": 10**6,
    "m metre meter s second g gram cp": 1,
    "mm": 0.001,
    "cm": 0.01,
    "km kilometre kilometer": 1000,
    "in inch inche": 0.0254,
    "ft foot feet": 0.3048,
    "yd yard": 0.9144,
    "mi mile": 1609.344,
    "min minute": 60,
    "h hr hour": 3600,
    "day": 86_400,
    "week": 604_800,
    "month": 2_629_800,
    "year": 31_557_600,
    "oz ounce": 28.35,
    "lb pound": 453.6,
    "kg kilo kilogram": 1000,
    "ton tonne": 10**6,
    "sp": 10,
    "ep": 50,
    "gp": 100,
    "pp": 1000,
}
"""Units, without any final s, are given in metres, seconds, grams or copper pieces. A column keeps to one kind."""
_UNITS = {unit: size for units, size in _SIZES.items() for unit in units.split()}
_BLANK = re.compile(rf"n/a|[{DASHES}?.…*\s]*", re.IGNORECASE)
_FIGURE = re.compile(r"[\d%¼-¾⅐-⅞]|[dD]F")


def sort_keys(column: Sequence[str], notation: Notation) -> list[str]:
    amounts = [_amount(text, notation) if _FIGURE.search(text) else None for text in column]
    # Short units that we do not know, such as another language's coins, cannot be weighed against each other.
    strange = {unit for _, unit in filter(None, amounts) if 0 < len(unit) <= 2 and unit.isalpha()} - _UNITS.keys()
    sizes = [amount and _size(*amount, is_grouped=len(strange) > 1) for amount in amounts]
    ranks = {size: rank for rank, size in enumerate(sorted({size for size in sizes if size is not None}))}
    return [
        _key_of_words(text, notation) if size is None else str(ranks[size])
        for text, size in zip(column, sizes, strict=True)
    ]


def _key_of_words(text: str, notation: Notation) -> str:
    """Return the key of a cell that is no amount. The script is given the words only if it would misread a number."""
    if _BLANK.fullmatch(text):
        return "-"
    words = ungrouped(text, notation) if _FIGURE.search(text) else text
    return "" if words == text else f" {words.replace('|', ' ')}"


def _size(number: float, unit: str, *, is_grouped: bool) -> tuple[str, float]:
    """Return what an amount is ranked by: its unit and its number if `is_grouped`, or else its size in base units."""
    return (unit, number) if is_grouped else ("", number * _UNITS.get(unit, 1))


@lru_cache(maxsize=4096)
def _amount(text: str, notation: Notation) -> tuple[float, str] | None:
    """Return the number, or the mean of the dice, that a text opens with, and its unit."""
    # A wrong order harms nobody, so a figure that a formula would doubt is taken at its word.
    found = opening_amount(text, notation._replace(decimal=notation.decimal or ".", is_sure=True))
    if not found:
        return None
    amount, unit = found
    size: Fraction | None = quick_mean(amount.expression) if isinstance(amount, Dice) else amount
    return None if size is None else (float(size), unit)
