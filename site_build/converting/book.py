"""This module turns source files into the files of a book, in memory."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rules_core import counted
from site_build.converting.chapters import chapters_of
from site_build.converting.formats import SHEETS, format_of, read_document
from site_build.converting.page_lines import write_lines
from site_build.converting.report import report_on
from site_build.converting.secrecy import hide_links_to_secret_headings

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
    hide_links_to_secret_headings(documents)
    chapters = chapters_of(documents, has_main=len(texts) == 1 or len(documents) == 1)
    write_lines(chapters)
    written = {chapter.path: chapter.text.encode(errors="replace") for chapter in chapters}
    summaries, doubts = [], []
    for document in documents:
        written |= {f"pictures/{name}": content for name, content in document.pictures.items()}
        summary, own = report_on(document, [chapter for chapter in chapters if chapter.document is document])
        summaries.append(summary)
        doubts += own
    written[DOUBTS] = "\n".join([*summaries, "", *(doubts or ["Nothing was in doubt."]), ""]).encode(errors="replace")
    return Book(written, [*summaries, f"{counted(len(doubts), 'doubt')}: see {DOUBTS}"])
