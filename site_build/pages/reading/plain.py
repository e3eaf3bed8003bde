"""This module makes the settings for a plain folder of Markdown, or for one file, from what it says of itself."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from rules_core import InputError
from rules_core.dice.notation import Dialect
from site_build.faults import BuildError
from site_build.model import Page
from site_build.pages.linking.finder import listed
from site_build.pages.private.rules import Privacy
from site_build.pages.reading.books import dialect_of, opening_pages, read_page, top_folder
from site_build.pages.reading.titles import give_title
from site_build.pages.syntax.front_matter import settings_in
from site_build.project.decoding import decode, readable
from site_build.project.file_names import folded, is_language, title_from
from site_build.project.folder import MARKDOWN, Listing, is_markdown, list_folder
from site_build.project.languages import language
from site_build.project.settings import BUNDLED, DICE, Book, Settings
from site_build.project.unread import advice_for

_OPENING = 20_000
"""The title is sought in this many characters of the first page, or of another tool's settings."""
_NO_TITLES = ("home", "index", "readme", "introduction", "contents", "tableofcontents", "about", "overview", "welcome")


def plain_settings(source: Path, title: str, dice: str, *, lang: str = "", drafts: bool = False) -> Settings:
    """Return the settings of a site of this one book and the dice book. Raises BuildError.

    `title`, `dice` and `lang` are the command's options. Where one is empty, the book's own files settle it.
    """
    if not source.exists():
        raise BuildError(f"There is no folder or file {source}")
    if not source.is_dir() and not (source.is_file() and is_markdown(source.name)):
        usual = f"Give a folder, or a file that ends in {' or '.join(MARKDOWN[:2])}"
        raise BuildError(f"{source} is not Markdown. {advice_for(source.name) or usual}")
    folder, only = (source, "") if source.is_dir() else (source.parent, source.name)
    names = [each.name for each in (folder.resolve(), *folder.resolve().parents)]
    if only:
        names.insert(0, source.stem)
    name = readable(next(name for name in names if not is_language(name)))  # `fen/de` is a translation of Fen.
    book = Book("book", title_from(f"{name}.md") or "Rules", folder, "", is_plain=True, only=only)
    listing = list_folder(book)
    if not listing.pages:
        unread = (f"{file}: {advice}" for name, file in listing.others.items() if (advice := advice_for(name)))
        raise BuildError(
            "\n".join([*map(str, listing.faults), *unread, f"{source} holds no Markdown, and no mkdocs.yml"])
        )
    first = _first_page(book, listing, drafts=drafts)
    try:
        dialect = Dialect.named(dice) if dice else dialect_of(first)
    except InputError as error:
        if dice:
            raise BuildError(f"--dice: {error}") from error
        dialect = Dialect.COMMON  # Reading the page reports it.
    try:
        book = replace(book, lang=language(lang) or first.lang)
    except InputError as error:
        raise BuildError(f"--lang: {error}") from error
    is_private = not drafts and _is_private(first, listing)
    own = "" if is_private or folded(first.title) in _NO_TITLES else first.title
    return Settings(
        (replace(book, title=title or _configured_title(listing) or own or book.title, dice=dialect), DICE),
        drafts=drafts,
    )


def with_front_matter(settings: Settings) -> Settings:
    """Return the settings with any `dice` or `lang` that mkdocs.yml leaves out taken from each book's first page.

    A layer of house rules that names no `dice` or `lang` has those of the book beneath it.
    """

    def completed(book: Book) -> Book:
        if not settings.docs or book.folder.is_relative_to(BUNDLED / "docs"):
            return book
        first = _first_page(book, list_folder(book, [settings.docs]), drafts=settings.drafts)
        with suppress(InputError):  # Reading the page reports it.
            book = replace(book, dice=book.dice or dialect_of(first))
        return replace(book, lang=book.lang or first.lang)

    books = {book.id: completed(book) for book in settings.books}

    def inheriting(book: Book) -> Book:
        for under in filter(None, map(books.get, settings.beneath(book))):
            book = replace(book, dice=book.dice or under.dice, lang=book.lang or under.lang)
        return book

    return replace(settings, books=tuple(map(inheriting, books.values())))


def _is_private(first: Page, listing: Listing) -> bool:
    """Say whether a book's first page is private, in which case it must not give the book its title."""
    top = top_folder(first.book, listing.pages)
    privacy = Privacy(first.book.folder, listing.others, {first.name: first.meta}, top, first.name)
    return bool(privacy.of_page(first.name, first.meta))


def _first_page(book: Book, listing: Listing, *, drafts: bool) -> Page:
    """Return the start of a book's first page, with its title and front matter. It is blank if there is none."""
    top = top_folder(book, listing.pages)
    name = opening_pages(book, listing.pages, top).get(top.rstrip("/"))
    tokens = read_page(listing.pages[name], [], is_plain=True, drafts=drafts, longest=_OPENING) if name else []
    meta = tokens.pop(0).meta if tokens and tokens[0].type == "front_matter" else {}
    give_title(page := Page(book, name or "index.md", "index.md", "", tokens, meta))
    return page


def _configured_title(listing: Listing) -> str:
    """Return the title in Jekyll's or mdBook's settings, or an empty text."""
    for name in sorted(listing.others.keys() & {"_config.yml", "_config.yaml", "book.toml"}):
        with suppress(OSError, ValueError, AttributeError), listing.others[name].open("rb") as file:
            found: Any = settings_in(decode(file.read(_OPENING))[0], is_toml=name.endswith(".toml"))
            return "".join(listed(found.get("book", found).get("title")))
    return ""
