"""This module marks hidden words within a string, for the steps that take only strings and so cannot carry a `Run`.

The marks are two of Unicode's noncharacters, which are set aside for a program's own use.
"""

import re
from itertools import groupby

from site_build.converting.document import Run, Runs

OPEN, CLOSE = "\ufdd0", "\ufdd1"
_MARK = re.compile(f"([{OPEN}{CLOSE}])")


def marked(text: str) -> str:
    return f"{OPEN}{unmarked(text)}{CLOSE}" if text.strip() else text


def unmarked(text: str) -> str:
    return _MARK.sub("", text)


def marked_text_of(runs: Runs) -> str:
    """Return the text with each hidden character marked by itself, so that it may be cut anywhere."""
    return "".join("".join(map(marked, run.text)) if run.is_secret else run.text for run in runs)


class MarkReader:
    """A reader of marks takes strings in order, since a mark may open in one and close in a later one."""

    def __init__(self) -> None:
        self._depth = 0

    @property
    def is_open(self) -> bool:
        return self._depth > 0

    def runs_of(self, text: str) -> Runs:
        parts = []
        for part in _MARK.split(text):
            if part == OPEN:
                self._depth += 1
            elif part == CLOSE:
                self._depth = max(0, self._depth - 1)
            elif part:
                parts.append((self.is_open, part))
        return [
            Run("".join(part for _, part in alike), is_secret=is_secret)
            for is_secret, alike in groupby(parts, lambda each: each[0])
        ]


def runs_of_marked(text: str) -> Runs:
    return MarkReader().runs_of(text)
