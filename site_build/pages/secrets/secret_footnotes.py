"""This module cuts out the footnotes that only comments and secrets refer to, since a note belongs to its text."""

import re
from collections.abc import Iterable, Mapping

from site_build.pages.secrets.marks import SEPARATOR
from site_build.pages.secrets.page_text import Cut, PageText

_REFERENCE = re.compile(r"\[\^([^\]\s]{1,200})\]")
_DEFINITION = re.compile(rf"{_REFERENCE.pattern}:")


def cut_secret_footnotes(text: PageText) -> None:
    """Cut out each footnote that what was cut refers to, unless public text refers to it too."""
    taken = "\n".join(text.taken)
    if "[^" not in taken:
        return
    layout = text.layout
    places = [
        (token.meta["label"].casefold(), layout.start_of(token.map[0]), layout.end_of(token.map[1] - 1))
        for token in layout.tokens
        if token.type == "footnote_reference_open" and token.map
    ]
    notes: dict[str, str] = {}
    rest, done = [], 0
    for label, start, end in places:
        notes[label] = notes.get(label, "") + layout.bare[start:end]
        rest.append(layout.bare[done:start])
        done = max(done, end)
    secret = _reached([taken], notes)
    public = _reached([*rest, layout.bare[done:], *(notes[label] for label in notes.keys() - secret)], notes)
    cuts: list[Cut] = []
    for label, start, end in places:
        if label in secret - public and not (cuts and start < cuts[-1].end):
            start = text.source.index("[^", start)
            text.taken.append(text.source[start:end])
            cuts.append(Cut(start, end, SEPARATOR + "\n"))
    text.cut(cuts)
    _cut_references(text, {label.casefold() for label in _DEFINITION.findall(taken)} - notes.keys())


def _reached(texts: Iterable[str], notes: Mapping[str, str]) -> set[str]:
    """Return the labels of the notes that these texts refer to, and of the notes that those refer to in turn."""
    reached: set[str] = set()
    waiting = list(texts)
    while waiting:
        for label in map(str.casefold, _REFERENCE.findall(waiting.pop())):
            if label in notes and label not in reached:
                reached.add(label)
                waiting.append(notes[label])
    return reached


def _cut_references(text: PageText, labels: set[str]) -> None:
    """Cut out and report the references to these notes, which were written within what was cut and so lead nowhere."""
    if not labels:
        return
    references = [found for found in _REFERENCE.finditer(text.layout.bare) if found[1].casefold() in labels]
    for reference in references:
        text.report(reference.start(), "this footnote is written within a secret or a comment, so it is left out")
    text.cut([Cut(*reference.span()) for reference in references])
