"""These functions make and check the ids and keys that name declarations in pages, links and requests."""

import re

from rules_core.errors import DeclarationError

_PLAIN = frozenset("abcdefghijklmnopqrstuvwxyz0123456789-")


def slug(words: str) -> str:
    """Return the words in lower case, with a hyphen for each run of anything but letters and digits."""
    return "-".join(re.findall(r"[^\W_]+", words.lower()))


def checked_id(id: str) -> str:
    """Return the id unchanged, or raise a DeclarationError if it does not have the form `book.name`."""
    book, _, name = id.partition(".") if isinstance(id, str) else ("", "", "")
    if not (book and name and _PLAIN.issuperset(book + name)):
        raise DeclarationError(f"{id!r} is not an id: write book.name in lower case, with hyphens for spaces")
    return id


def book_of(id: str) -> str:
    return id.partition(".")[0]
