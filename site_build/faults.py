"""What is wrong with a book, and where."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class BuildError(Exception):
    """The build cannot go on. The message is all that an author needs: it is shown with no traceback."""


class Fault(NamedTuple):
    """An error stops a project's build; anything else is reported and built as it stands."""

    file: str
    line: int
    kind: str
    message: str
    is_error: bool = True

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


def nearest(wanted: str, known: Iterable[str], cutoff: float = 0.5) -> str:
    """The end of a message that suggests the closest match, if any is close."""
    return "".join(f" Did you mean {match}?" for match in get_close_matches(wanted, list(known), 1, cutoff))
