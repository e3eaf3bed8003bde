"""This module joins a paragraph's lines. A hyphen at a line's end goes or stays as the book spells the word."""

import re
from collections.abc import Iterable

from site_build.converting.document import Run, Runs

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"([^\W\d_]{1,40})[-\xad]$")
_UNSPACED = re.compile(r"(?:\S[-–—/]|[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef])$")
_SHORTEST_HALF = 4
_HYPHENATED = {"one", "two", "three", "four", "six", "half", "non", "self", "well"}
"""These words usually keep the hyphen that follows them."""


class Joiner:
    def __init__(self, lines: Iterable[str]) -> None:
        self._known: set[str] = set()
        broken: list[str] = []
        last = ""
        for line in lines:
            words = _WORD.findall(line.lower())
            if last and words:
                broken.append(last + words.pop(0))
            last = words.pop() if words and _BROKEN.search(line[-41:]) else ""
            self._known.update(words)
        # Many programs never break a word, and then every hyphen is the author's.
        self._breaks_words = 4 * sum(word in self._known for word in broken) > len(broken)

    def extend(self, runs: Runs, line: Runs) -> None:
        if runs and line:
            last = runs[-1]
            runs[-1] = last._replace(text=self._ending(last.text.rstrip(), line[0].text))
        runs += line

    def joined(self, lines: Iterable[str]) -> str:
        runs: Runs = []
        for line in lines:
            self.extend(runs, [Run(line.strip())])
        return "".join(run.text for run in runs)

    def _ending(self, before: str, after: str) -> str:
        broken, rest = _BROKEN.search(before[-41:]), _WORD.match(after)
        if broken and rest and (after[0].islower() or (broken[1] + rest[0]).isupper()):
            first, second = broken[1].lower(), rest[0].lower().partition("-")[0]
            are_words = min(len(first), len(second)) >= _SHORTEST_HALF and {first, second} <= self._known
            is_likely = first + second not in self._known and (
                are_words or first in _HYPHENATED or not self._breaks_words
            )
            is_compound = (
                f"{first}-{second}" in self._known or is_likely or (broken[1].isupper() and after[0].islower())
            )
            return before if is_compound and before[-1] == "-" else before[:-1]
        return before if _UNSPACED.search(before[-2:]) else f"{before} "
