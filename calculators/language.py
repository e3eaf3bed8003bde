"""This module holds a book's language: the value that tells each reader of typed text how the book writes."""

from typing import NamedTuple


class Language(NamedTuple):
    """A language says how one book writes its numbers and its dice.

    One Python answers for every book of a site, so a language is passed as an argument and is never left in a global.
    """

    decimal: str = ""
    """This is the decimal mark, which settles what `1,500` means. It is empty if the book names no language."""
    dialect: str = ""
    """These are the names of the book's own ways of writing dice, as `Dialect.names` gives them."""


UNSTATED = Language()
"""This is the language of a book that names none."""
