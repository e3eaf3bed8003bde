"""This module holds the error for an author's mistake in a fence or a table."""

from collections.abc import Iterable

from site_build.faults import nearest


class MistakeError(Exception):
    """Its message is for someone who knows spreadsheets. If it has no line or file, those of the fence are meant."""

    def __init__(self, message: str, line: int = 0, file: str = "") -> None:
        super().__init__(message)
        self.message, self.line, self.file = message, line, file


def suggestion(wanted: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest known name, or else lists the first few."""
    names = list(dict.fromkeys(known))
    listed = f" There are: {', '.join(names[:12])}{'…' if len(names) > 12 else '.'}" if names else ""
    return nearest(wanted, names, cutoff=0.6) or listed
