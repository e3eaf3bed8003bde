"""This module holds a page's notation, which every reader of numbers and dice is given, and the dice that it finds."""

from functools import cache
from typing import NamedTuple

from rules_core.dice.notation import Dialect, Expression, groups, parse
from rules_core.dice.notation.languages import decimal_mark
from rules_core.dice.notation.prose import find_dice
from rules_core.dice.notation.tree import Die, extremes
from rules_core.dice.notation.words import filled, words_in
from site_build.model import Page


class Notation(NamedTuple):
    """A notation says how a text writes its dice and its numbers."""

    dialect: Dialect = Dialect.COMMON
    lang: str = ""
    decimal: str = "."
    """This is the decimal mark. It is empty where the text itself leaves that in doubt."""
    is_sure: bool = False
    """This says whether 1.500 is taken at its word. A book in English may be typed by someone who means 1,500."""

    @classmethod
    @cache
    def of(cls, dialect: Dialect, lang: str) -> "Notation":
        decimal = decimal_mark(lang)
        return cls(dialect, lang, decimal, is_sure=decimal == ",")


def notation_of(page: Page) -> Notation:
    """Return the notation that the page and its book name."""
    return Notation.of(page.book.dice, page.lang)


class Dice(NamedTuple):
    """These are dice that a text names. `text` may hold «words» for the reader to fill in, and each counts as 1."""

    text: str
    expression: Expression
    dialect: Dialect = Dialect.COMMON

    @classmethod
    def of(cls, text: str, dialect: Dialect = Dialect.COMMON) -> "Dice":
        return cls(text, parse(filled(text, dict.fromkeys(words_in(text), 1)), dialect), dialect)

    @property
    def asks(self) -> bool:
        """Say whether the reader must give the number for a word before these can be rolled."""
        return "«" in self.text

    @property
    def plainly(self) -> str:
        return self.text.replace("«", "").replace("»", "")

    @property
    def die(self) -> Die:
        return next(groups(self.expression)).die

    @property
    def low(self) -> float:
        return extremes(self.expression)[0]

    @property
    def high(self) -> float:
        return extremes(self.expression)[1]

    def with_bonus(self) -> "Dice":
        return Dice.of(f"{self.text} + «bonus»", self.dialect)


def dice_in(text: str, notation: Notation) -> list[Dice]:
    """Return each roll that the text names, in order."""
    dialect = notation.dialect
    return [
        Dice.of(found.notation, dialect)
        if found.expression is None
        else Dice(found.notation, found.expression, dialect)
        for found in find_dice(text, dialect, notation.lang)
    ]
