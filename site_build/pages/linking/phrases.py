"""This module finds known phrases in a sentence, longest first, and guesses their plurals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")

# A hyphen inside a word counts as a space, so that “Move-Thru” is “Move Thru”.
_WORD = re.compile(r"\w+|[^\w\s-]|(?<!\w)-|-(?!\w)")
_LONGEST = 24
"""A phrase can have this many words, since a search may read that far from each word of a book."""
_IRREGULAR = {"die": "dice", "foot": "feet", "man": "men", "woman": "women", "child": "children", "mouse": "mice"}


@dataclass
class Phrases(Generic[T]):
    """Phrases and their meanings are kept as a trie of words, so that a search does not slow with their number."""

    _next: dict[str, "Phrases[T]"] = field(default_factory=dict)
    _meaning: T | None = None
    _openings: re.Pattern[str] | None = None
    """This finds the words with which a phrase might start, by their first letters."""

    def add(self, phrase: str, meaning: T) -> None:
        """Add a phrase. If it is already known, it keeps its first meaning."""
        if len(words := _WORD.findall(phrase.replace("’", "'"))) > _LONGEST:
            return
        node, self._openings = self, None
        for word in words:
            node = node._next.setdefault(word, Phrases())
        if node._meaning is None:
            node._meaning = meaning

    def find(self, sentence: str) -> Iterator[tuple[int, int, T]]:
        """Yield the start, end and meaning of each phrase in a sentence. They do not overlap."""
        if not self._next:
            return
        if not self._openings:
            initials = re.escape("".join({word[0] for word in self._next}))
            self._openings = re.compile(rf"[{initials}](?<!\w\w)(?:(?<=\w)\w*)?")
        sentence, reached = sentence.replace("’", "'"), 0
        for opening in self._openings.finditer(sentence):
            if opening[0] in self._next and opening.start() >= reached:
                node, word, meaning = self, _WORD.match(sentence, opening.start()), None
                while word and (following := node._next.get(word[0])):
                    node = following
                    if node._meaning is not None:
                        reached, meaning = word.end(), node._meaning
                    word = _WORD.search(sentence, word.end())
                if meaning is not None:
                    yield opening.start(), reached, meaning


def plurals(phrase: str) -> set[str]:
    """Return a phrase's likely English plurals. One that is no word does no harm, as no book uses it."""
    head, of, rest = phrase.partition(" of ")
    last = head.rpartition(" ")[2]
    forms = {f"{head}es" if head.endswith(("s", "x", "z", "ch", "sh")) else f"{head}s"}
    for ending, plural in ((r"(?<=[^aeiou])y$", "ies"), (r"(?<=[ail])fe?$", "ves"), (r"o$", "oes")):
        forms.add(re.sub(ending, plural, head))
    if irregular := _IRREGULAR.get(last.lower()):
        forms = {head.removesuffix(last) + last[0] + irregular[1:]}
    return {form + of + rest for form in forms} - {phrase}
