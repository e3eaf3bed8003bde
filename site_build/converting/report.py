"""This module words what an import tells its user: a summary of each document, and the list of doubts."""

from collections.abc import Iterator

from rules_core import counted
from site_build.converting.chapters import Chapter
from site_build.converting.document import Document
from site_build.converting.word_count import Tally, words_of

_MOST_NAMED = 50


def summary_of(document: Document, pages: int, count: Tally) -> str:
    kinds = [block.kind for block in document.blocks]
    numbers = {"page": pages, "heading": kinds.count("heading"), "table": kinds.count("table")}
    parts = ", ".join(counted(number, noun) for noun, number in {**numbers, "picture": len(document.pictures)}.items())
    if count.lost or count.added:
        words = f"Of {count.words:,} words, {count.lost.total():,} were lost, and {count.added.total():,} were added."
    else:
        words = f"All {count.words:,} words are there, and none was added."
    dropped = f" Running heads, page numbers and the like held {count.dropped:,} more." if count.dropped else ""
    return f"{document.file.name}: {parts}. {words}{dropped}"


def miscounts(document: Document, count: Tally) -> Iterator[str]:
    if count.lost:
        places = {word: place for place, text in reversed(document.source) for word in words_of(text)}
        for word, times in count.lost.most_common(_MOST_NAMED):
            yield f"{places[word]} or later: “{word}” is missing {counted(times, 'time')}."
    for word, times in count.added.most_common(_MOST_NAMED):
        yield f"all through: “{word}” stands {counted(times, 'time')} more in the book than in the source."


def doubts_of(document: Document, chapters: list[Chapter]) -> Iterator[str]:
    for place, doubt in dict.fromkeys(document.doubts):
        yield f"{place}: {doubt}."
    for chapter in chapters:
        for block, line in chapter.starts.items():
            yield from (f"{block.place} → {chapter.path}:{line}: {doubt}." for doubt in dict.fromkeys(block.doubts))
