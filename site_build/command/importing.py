"""This module is the command `tableside import`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from site_build.command.new_folder import how_to_see, require_empty
from site_build.faults import BuildError

if TYPE_CHECKING:
    from argparse import _SubParsersAction


def add_to(commands: "_SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "import",
        help="turn a PDF, Word or text file into a book of Markdown",
        description="Write a Markdown file for each chapter, the pictures, and a list of doubts. No word is changed,"
        " and what the source hides becomes a secret.",
    )
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="PDF, Word (.docx), OpenDocument (.odt), EPUB, RTF, HTML, plain text, Markdown, CSV or .xlsx",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new or empty folder")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> int:
    from site_build.converting.book import convert
    from site_build.converting.saving import save_whole

    folder: Path = options.out
    try:
        require_empty(folder)
        book = convert(options.files)
        save_whole(book.files, folder)
    except OSError as error:
        raise BuildError(f"The book could not be written to {folder}: {error.strerror}") from error
    print(*book.summary, how_to_see(folder), sep="\n")
    return 0
