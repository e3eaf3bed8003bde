"""This module words what an import tells its user: a summary of each document, and the list of doubts."""

from collections.abc import Iterator

from rules_core import counted
from site_build.converting.chapters import Chapter
from site_build.converting.document import Block, Document
from site_build.converting.secrecy import secret_runs, secret_words
from site_build.converting.word_count import Tally, tally, words_of

_MOST_NAMED = 50


def report_on(document: Document, chapters: list[Chapter]) -> tuple[str, list[str]]:
    """Return the document's summary and its doubts, given its own chapters.

    No doubt quotes a secret, since the list of doubts is a file beside the pages and may travel with them.
    """
    name = document.file.name
    if document.markdown is not None:
        summary, miscounts = f"It is Markdown already, so it was copied as it is to {chapters[0].path}.", []
    else:
        count = tally(document, (chapter.text for chapter in chapters))
        summary, miscounts = _summary(document, len(chapters), count), list(_miscounts(document, count))
    return f"{name}: {summary}", [f"{name}, {doubt}" for doubt in (*miscounts, *_doubts(document, chapters))]


def _summary(document: Document, pages: int, count: Tally) -> str:
    kinds = [block.kind for block in document.blocks]
    numbers = {"page": pages, "heading": kinds.count("heading"), "table": kinds.count("table")}
    parts = ", ".join(counted(number, noun) for noun, number in {**numbers, "picture": len(document.pictures)}.items())
    if count.lost or count.added:
        words = f"Of {count.words:,} words, {count.lost.total():,} were lost, and {count.added.total():,} were added."
    else:
        words = f"All {count.words:,} words are there, and none was added."
    dropped = f" Running heads, page numbers and the like held {count.dropped:,} more." if count.dropped else ""
    return f"{parts}. {words}{dropped}{_hidden(document)}"


def _hidden(document: Document) -> str:
    pictures = {run.picture for block in document.blocks for run in secret_runs(block) if run.picture}
    numbers = {"word": len(secret_words(document)), "picture": len(pictures)}
    hidden = " and ".join(counted(number, noun) for noun, number in numbers.items() if number)
    return f" The source hides {hidden}, now kept secret: only --drafts shows what is secret." if hidden else ""


def _miscounts(document: Document, count: Tally) -> Iterator[str]:
    secret = set(secret_words(document))

    def named(word: str) -> str:
        return "a hidden word" if word in secret else f"“{word}”"

    if count.lost:
        places = {word: place for place, text in reversed(document.source) for word in words_of(text)}
        for word, times in count.lost.most_common(_MOST_NAMED):
            yield f"{places[word]} or later: {named(word)} is missing {counted(times, 'time')}."
    for word, times in count.added.most_common(_MOST_NAMED):
        yield f"all through: {named(word)} stands {counted(times, 'time')} more in the book than in the source."


def _doubts(document: Document, chapters: list[Chapter]) -> Iterator[str]:
    for place, doubt in dict.fromkeys(document.doubts):
        yield f"{place}: {doubt}."
    for chapter in chapters:
        before = None
        for block, line in chapter.starts.items():
            for doubt in dict.fromkeys(filter(None, [_secrecy(chapter, before, block), *block.doubts])):
                yield f"{block.place} → {chapter.path}:{line}: {doubt}."
            before = block


def _secrecy(chapter: Chapter, before: Block | None, block: Block) -> str:
    """Return the doubt for a block in which a secret starts, or "" for any other."""
    if not block.is_secret:
        return "Part of this is hidden in the source, so that part was made a secret" if secret_runs(block) else ""
    if before and before.is_secret:
        return ""
    made = "a secret page, with draft: true" if chapter.is_draft else "a secret"
    return f"This is hidden in the source, so it was made {made}"
