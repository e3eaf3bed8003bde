"""This module lists a built site's files. A browser saves the site from the list, and later finds what has changed.

    {"script": path, "books": {id: title}, "files": {path: {"digest", "size", "type", "book"?, "main"?}}}

A file with no `book` is always saved. A page's `main` is the digest of its <main> element alone, which still matches
when a host adds a script of its own to every page. The list's own digest is the site's version.
"""

import json
import os
import posixpath
import re
from collections.abc import Sequence
from hashlib import file_digest, sha256
from mimetypes import MimeTypes
from pathlib import Path

from site_build.offline.workers import WORKER
from site_build.project.settings import DICE, Book

LISTING = "tableside-files.json"
PREVIEW_LISTING = b'{"preview": true}'

# The types come from Python's own table, not this machine's, so that every machine gives the same ones.
_TYPES = MimeTypes().types_map[True] | {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
_DIGITS = 20
_BUILT_ASSETS = "assets/(tableside|javascripts|stylesheets)/"
_FOR_HOSTS_ONLY = (LISTING, WORKER, "sitemap.xml", "sitemap.xml.gz", "CNAME", "_headers", "_redirects")


def media_type(path: str) -> str:
    return _TYPES.get(posixpath.splitext(path)[1].lower(), "application/octet-stream")


def is_named_by_content(path: str) -> bool:
    """Return whether this is one of our files, or the theme's, that gets a new name with each change.

    browser/offline/listing.js makes the same test.
    """
    return bool(re.match(rf"{_BUILT_ASSETS}.*\.[0-9a-f]{{8,}}\.", path))


def paths_under(folder: Path) -> list[str]:
    """Return the path from a folder to each file under it, with forward slashes."""
    folder = folder.absolute()
    start = len(str(folder / "_")) - 1
    return [f"{inner}/{name}"[start:].replace(os.sep, "/") for inner, _, names in os.walk(folder) for name in names]


def files_for_readers(folder: Path) -> dict[str, Path]:
    """Return the files that a host serves, by path and in order.

    Hosts keep back hidden files and their own settings, so those are left out.
    """
    folder, paths = folder.absolute(), sorted(paths_under(folder))
    return {path: folder / path for path in paths if path not in _FOR_HOSTS_ONLY and "/." not in f"/{path}"}


def list_files(folder: Path, script: str, books: Sequence[Book]) -> bytes:
    """Return the list of the site's files, as JSON."""
    optional = [book for book in books if book.id != DICE.id]
    files: dict[str, dict[str, object]] = {}
    for path, file in files_for_readers(folder).items():
        with file.open("rb") as opened:
            content = opened.read() if path.endswith(".html") else b""  # Any other file may be large.
            digest = _digest(content) if content else file_digest(opened, sha256).hexdigest()[:_DIGITS]
            files[path] = entry = {"digest": digest, "size": opened.tell(), "type": media_type(path)}
        if (book := _book_of(path, books)) in optional:
            entry["book"] = book.id
        if 0 <= (start := content.find(b"<main")) < (end := content.rfind(b"</main>")):
            entry["main"] = _digest(content[start:end] + b"</main>")
    listing = {"script": script, "books": {book.id: book.title for book in optional}, "files": files}
    return json.dumps(listing, separators=(",", ":")).encode()


def _book_of(path: str, books: Sequence[Book]) -> Book:
    """Return the book that a file is saved with.

    What every reader needs counts as part of the dice book, which cannot be left out.
    """
    if re.match(_BUILT_ASSETS, path) or path in ("index.html", "404.html", "calculators.json", "tableside.webmanifest"):
        return DICE
    holders = [book for book in books if path.startswith(book.prefix)]
    return max(holders, key=lambda book: len(book.prefix), default=DICE)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:_DIGITS]
