"""This module lists a book's folder. It is the only way to a plain book's disk, and never leads outside."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from site_build.faults import BuildError, Fault
from site_build.project.decoding import readable
from site_build.project.settings import Book

MOST_FILES = 200_000
MOST_PAGES = 20_000
DEEPEST_FOLDER = 20
LARGEST_PAGE = 20_000_000
LARGEST_BOOK = 100_000_000

OUTPUT_MARK = ".tableside"
"""A built site is known by a file of this name, wherever it was put."""
MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".mkdn")
# Other tools' output and machinery are skipped, but not the hidden folders in which they keep pictures.
_NOT_THE_BOOK = {"node_modules", "__pycache__", "__MACOSX", "_site", "_book", "_includes", "_layouts"}
_HIDDEN_PICTURES = {".gitbook", ".attachments"}


class Listing(NamedTuple):
    """A listing has a book's pages and other files by their names in it, and a fault for each that is left out."""

    pages: dict[str, Path]
    others: dict[str, Path]
    faults: list[Fault]


def is_markdown(name: str) -> bool:
    return name.lower().endswith(MARKDOWN)


def is_ours(folder: Path) -> bool:
    """Say whether a folder holds a site that Tableside built."""
    return (folder / OUTPUT_MARK).is_file()


def list_folder(book: Book, skipped: Collection[Path] = ()) -> Listing:
    """List a book's files, but not the `skipped` folders. Raises BuildError past a limit, before any page is read."""
    found = Listing({}, {}, [])
    if book.only:
        found.pages[readable(book.only)] = book.folder / book.only
    else:
        _walk(book, book.folder, "", skipped, found)
    sizes = {file: file.stat().st_size for file in found.pages.values()}
    for file, size in sizes.items():
        if size > LARGEST_PAGE:
            raise BuildError(f"{file}:1: a page can be {LARGEST_PAGE // 10**6} MB at most. Split it")
    if sum(sizes.values()) > LARGEST_BOOK:
        raise BuildError(f"{book.folder} holds over {LARGEST_BOOK // 10**6} MB of Markdown, the most for a book")
    return found


def is_inside(file: Path, folder: Path) -> bool:
    """Say whether this is an ordinary file of the folder, wherever its links lead, and not a hidden one."""
    try:
        parts = file.resolve(strict=True).relative_to(folder.resolve()).parts
    except (OSError, ValueError, RuntimeError):
        return False
    return file.is_file() and not any(map(_is_hidden, parts))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") and name not in _HIDDEN_PICTURES


def _walk(book: Book, folder: Path, prefix: str, skipped: Collection[Path], found: Listing) -> None:
    """Add to `found` the files in a folder and under it. `prefix` is the folder's name in the book."""

    def leave_out(path: Path, why: str) -> None:
        found.faults.append(Fault(str(path), 1, "left-out", f"left out: {why}", is_error=False))

    if prefix.count("/") > DEEPEST_FOLDER:
        raise BuildError(f"{folder} is over {DEEPEST_FOLDER} folders deep, the most for a book")
    try:
        with os.scandir(folder) as listed:
            entries = sorted(listed, key=lambda entry: entry.name)
    except OSError as error:
        return leave_out(folder, str(error.strerror))
    for entry in entries:
        path, name = folder / entry.name, prefix + readable(entry.name)
        if _is_hidden(entry.name) or entry.name in _NOT_THE_BOOK:
            continue
        if entry.is_dir(follow_symlinks=not book.is_plain):
            if path not in skipped and not is_ours(path):
                _walk(book, path, f"{name}/", skipped, found)
        elif entry.is_symlink() and book.is_plain and not is_inside(path, book.folder):
            leave_out(path, "it is a link, and not to a file inside the book's folder")
        elif not entry.is_file():
            leave_out(path, "it is not an ordinary file")
        elif name in found.pages or name in found.others:
            leave_out(path, "its name differs from another's only in how its accents are stored. Rename it")
        else:
            (found.pages if is_markdown(name) else found.others)[name] = path
        if len(found.pages) > MOST_PAGES or len(found.others) > MOST_FILES:
            raise BuildError(f"{book.folder} is too big: a book can have {MOST_PAGES:,} pages and {MOST_FILES:,} files")
    return None
