"""What is wrong with a book, and where."""

from collections.abc import Iterable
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
    from rapidfuzz import fuzz, process  # Slow to import, and a sound book never needs it.

    found = process.extractOne(wanted[:200], list(known), scorer=fuzz.ratio, score_cutoff=100 * cutoff)
    return f" Did you mean {found[0]}?" if found else ""
