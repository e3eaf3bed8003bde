"""This module prints a line of progress every few seconds, so that a long build does not look hung."""

import logging
import time
from collections.abc import Collection, Iterator
from typing import TypeVar

T = TypeVar("T")
_QUIET_SECONDS = 2.0


class Progress:
    """This counts the items of one long job as they are done."""

    def __init__(self, doing: str, total: int) -> None:
        self._doing, self._total = doing, total
        self._done = 0
        self._spoke = time.monotonic()

    def advance(self) -> None:
        self._done += 1
        if time.monotonic() - self._spoke > _QUIET_SECONDS:
            logging.getLogger("tableside").info(f"{self._doing}: {self._done:,} of {self._total:,}")
            self._spoke = time.monotonic()


def counting(doing: str, items: Collection[T]) -> Iterator[T]:
    """Yield the items, and report progress through them under the name of what the build is `doing`."""
    progress = Progress(doing, len(items))
    for item in items:
        yield item
        progress.advance()
