"""This module turns source files into the files of a book, in memory."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rules_core import counted
from site_build.converting.chapters import chapters_of
from site_build.converting.formats import SHEETS, format_of, read_document
from site_build.converting.report import doubts_of, miscounts, summary_of
from site_build.converting.word_count import tally

DOUBTS = "doubts.txt"


class Book(NamedTuple):
    files: dict[str, bytes]
    """Each file's content is kept under its path in the book. The list of doubts is one of them."""
    summary: list[str]


def convert(files: Sequence[Path]) -> Book:
    """Make one book of the files, or raise a BuildError that names the file at fault."""
    formats = {file: format_of(file) for file in dict.fromkeys(files)}
    texts = [file for file in formats if formats[file] is not SHEETS]
    documents = [read_document(file, formats[file]) for file in sorted(formats, key=lambda file: file not in texts)]
    chapters = chapters_of(documents, has_main=len(texts) == 1 or len(documents) == 1)
    pages = {chapter: "\n".join([*chapter.lines, ""]) for chapter in chapters}
    written = {chapter.path: page.encode(errors="replace") for chapter, page in pages.items()}
    summary, doubts = [], []
    for document in documents:
        own = [chapter for chapter in chapters if chapter.document is document]
        count = tally(document, map(pages.__getitem__, own))
        written |= {f"pictures/{name}": content for name, content in document.pictures.items()}
        summary.append(summary_of(document, len(own), count))
        doubts += [
            f"{document.file.name}, {doubt}" for doubt in (*miscounts(document, count), *doubts_of(document, own))
        ]
    written[DOUBTS] = "\n".join([*summary, "", *(doubts or ["Nothing was in doubt."]), ""]).encode(errors="replace")
    return Book(written, [*summary, f"{counted(len(doubts), 'doubt')}: see {DOUBTS}"])
