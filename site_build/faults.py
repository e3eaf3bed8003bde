"""These types report what is wrong with a book, and where."""

from collections.abc import Iterable
from typing import NamedTuple


class BuildError(Exception):
    """The build cannot go on. The message is all that an author needs: it is shown with no traceback."""


class Fault(NamedTuple):
    """A fault is one thing wrong at a line of a file.

    If it `is_error`, it stops a project's build. Any other fault is reported, and the page is built as it stands.
    """

    file: str
    line: int
    kind: str
    message: str
    is_error: bool = True

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


def nearest(wanted: str, known: Iterable[str], cutoff: float = 0.5) -> str:
    """Return " Did you mean …?" with the closest known name, to end a message with, or "" if none is close."""
    from rapidfuzz import fuzz, process  # This is slow to import, and a sound book never needs it.

    found = process.extractOne(wanted[:200], list(known), scorer=fuzz.ratio, score_cutoff=100 * cutoff)
    return f" Did you mean {found[0]}?" if found else ""
