"""This module reads each book's folder into pages."""

import posixpath
from collections.abc import Collection
from pathlib import Path
from typing import Any

from markdown_it.token import Token

from rules_core import InputError
from rules_core.dice.notation import Dialect
from site_build.faults import BuildError, Fault
from site_build.model import Page, Site
from site_build.pages.html.cleaning import DEEPEST_HTML
from site_build.pages.linking.finder import listed
from site_build.pages.parser import DEEPEST, MOST_REPEATED, parse
from site_build.pages.private.mentions import mentions_with_hidden
from site_build.pages.progress import counting
from site_build.pages.reading.covers import cover_picture
from site_build.pages.reading.properties import properties
from site_build.pages.reading.titles import give_title
from site_build.pages.syntax.faults import TooDeepError, TooLargeError
from site_build.project.decoding import decode
from site_build.project.file_names import index_names, path_for, stem_of
from site_build.project.folder import list_folder
from site_build.project.settings import Book

_STYLE_FAULTS = ("template", "footnote", "left-out", "table-row", "html", "encoding", "secret")
"""Faults of these kinds lose no rule, so they do not fail a project's build."""


def read_books(site: Site) -> None:
    """Add a page to the site for each Markdown file of each book, and list the books' other files."""
    for book in site.settings.books:
        others = [other.folder for other in site.settings.books if other is not book]
        listing = list_folder(book, [*others, *filter(None, [site.settings.docs])])
        site.faults += listing.faults
        for name, file in listing.others.items():
            if book.prefix + name not in site.excluded:
                (site.linkable if book.is_plain else site.files)[book.prefix + name] = file
        files = {name: file for name, file in listing.pages.items() if book.prefix + name not in site.excluded}
        site.tops[book.id] = top = top_folder(book, files)
        indexes = set(opening_pages(book, files, top).values())
        keeps_lines = (book.folder / ".obsidian").is_dir()
        # The indexes are read first, so that they keep their addresses.
        for name in counting("Reading", sorted(files, key=lambda name: name not in indexes)):
            if (tokens := site.parsed.pop(files[name], None)) is None:
                tokens = read_page(files[name], site.faults, is_plain=book.is_plain, drafts=site.settings.drafts)
            if keeps_lines:
                _break_lines(tokens)
            path = _path(site, book, name.removeprefix(top), is_index=name in indexes)
            page = add_page(site, book, name, tokens, path=path)
            if book.is_plain and page.path == f"{book.prefix}index.md":
                try:
                    dialect_of(page)
                except InputError as error:
                    site.report(page, 1, "front-matter", f"`dice`: {error}")


def dialect_of(first: Page) -> Dialect:
    """Return the dice dialect that the front matter of a book's first page names. Raises InputError."""
    return Dialect.named(" ".join(listed(first.meta.get("dice"))))


def top_folder(book: Book, names: Collection[str]) -> str:
    """Return the folder, such as `src/`, that holds all of a plain book's pages. It is no part of their addresses."""
    shared = posixpath.commonpath([posixpath.dirname(name) for name in names]) if book.is_plain and names else ""
    return posixpath.join(shared, "")


def opening_pages(book: Book, names: Collection[str], top: str) -> dict[str, str]:
    """Return the name of the page that opens each folder.

    Failing an index, a plain book opens with its only page or with its wiki's Home.
    """
    indexes = index_names(names)
    homes = [name for name in names if len(names) == 1 or stem_of(name).lower() == f"{top.lower()}home"]
    return {top.rstrip("/"): homes[0], **indexes} if book.is_plain and homes else indexes


def read_page(
    file: Path, faults: list[Fault], *, is_plain: bool, drafts: bool, longest: int | None = None
) -> list[Token]:
    """Return a file's tokens for the GM's edition if `drafts`, or else for the players'.

    If comments or secrets were cut out, a last token of the type `taken` has what the page named with them, for
    `leave_out_drafts`. Raises BuildError past the limits on nesting.
    """
    env: dict[str, Any] = {"plain": is_plain, "drafts": drafts, "faults": []}
    try:
        source, doubtful_line = decode(file.read_bytes())
        if source.count("\0") > 10:
            raise UnicodeError("it is not text")
    except (OSError, UnicodeError) as error:
        source, doubtful_line = "", 0
        why = error.strerror if isinstance(error, OSError) else f"{error}. Save it as UTF-8"
        env["faults"].append((1, "unreadable", f"this file cannot be read: {why}"))
    if doubtful_line:
        message = (
            "this file is not Unicode, and was read as Windows-1252, so some letters may be wrong. Save it as UTF-8"
        )
        env["faults"].append((doubtful_line, "encoding", message))
    try:
        tokens = _without_empty_texts(parse(source[:longest], env))
        if not drafts and (mentions := mentions_with_hidden(source[:longest], env)):
            tokens.append(Token("taken", "", 0, meta={"mentions": mentions}))
    except TooDeepError as error:
        raise BuildError(
            f"{file}:{error.args[0]}: this is nested too deeply. The limits are {DEEPEST // 2} lists, "
            f"{DEEPEST} quotations or boxes, and {DEEPEST_HTML} HTML elements"
        ) from None
    except TooLargeError as error:
        raise BuildError(
            f"{file}:{error.args[0]}: written out, this page's links would be over {MOST_REPEATED} times its length. "
            "Shorten the address or title that they repeat"
        ) from None
    for line, kind, message in env["faults"]:
        faults.append(Fault(str(file), line, kind, message, not is_plain and kind not in _STYLE_FAULTS))
    return tokens


def _without_empty_texts(tokens: list[Token]) -> list[Token]:
    """Drop the empty texts that markdown-it leaves on each side of bold words."""
    for token in tokens:
        if token.children:
            token.children = _without_empty_texts(token.children)
    return [token for token in tokens if token.type != "text" or token.content or token.meta]


def add_page(
    site: Site, book: Book, name: str, tokens: list[Token], *, generated: bool = False, path: str = ""
) -> Page:
    """Add a page to a book, at a free path like its name, and return it. A page that has no H1 is given one."""
    path = site.claim_path(path or _path(site, book, name, is_index=posixpath.basename(name) == "index.md"))
    page = site.pages[path] = Page(book, name, path, site.url_of(path), tokens, generated=generated)
    if tokens and tokens[0].type == "front_matter":
        page.meta = tokens.pop(0).meta
    give_title(page)
    start = 3 if page.tokens[0].tag == "h1" else 0
    page.tokens[start:start] = cover_picture(page.meta) + properties(page.meta)
    return page


def _path(site: Site, book: Book, name: str, *, is_index: bool) -> str:
    """Return the path in the site for a book's file, which keeps clear of the folders of the other books."""
    others = [other.prefix.rstrip("/") for other in site.settings.books if other is not book and not book.prefix]
    is_usual = name.endswith(".md") and is_index == (posixpath.basename(name) in ("index.md", "README.md"))
    if not book.is_plain and is_usual and stem_of(name).split("/")[0] not in others:
        return book.prefix + name  # The project's `nav` and its other pages know it by this name.
    return book.prefix + path_for(name, is_index=is_index, taken=others)


def _break_lines(tokens: list[Token]) -> None:
    """Make each line end in a paragraph show. Obsidian does so, and its users write stat blocks that way."""
    for child in (child for token in tokens for child in token.children or () if child.type == "softbreak"):
        child.type = "hardbreak"
