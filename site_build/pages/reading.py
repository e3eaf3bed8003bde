"""Read a book's folder into pages."""

import posixpath
from typing import Any

import yaml
from markdown_it.token import Token

from site_build.model import Page, Site
from site_build.pages.decoding import decode
from site_build.pages.parser import literal, parse, parse_generated
from site_build.pages.tokens import plain
from site_build.settings import Book


def read_books(site: Site) -> None:
    books = site.settings.books
    for book in books:
        inner = [other.folder for other in books if other is not book and other.folder.is_relative_to(book.folder)]
        for file in [book.folder / book.only] if book.only else sorted(book.folder.rglob("*")):
            name = file.relative_to(book.folder).as_posix()
            if not file.is_file() or f"/{name}".count("/.") or any(map(file.is_relative_to, inner)):
                continue
            if file.suffix == ".md":
                add_page(site, book, name, parse(decode(file.read_bytes())[0]))
            else:
                site.files[book.prefix + name] = file


def add_page(site: Site, book: Book, name: str, tokens: list[Token], *, generated: bool = False) -> Page:
    """Add a page to a book. One with no H1 is given one, from its front matter or its name."""
    path = book.prefix + name
    page = site.pages[path] = Page(book, name, path, site.url_of(path), tokens, generated=generated)
    if tokens and tokens[0].type == "front_matter":
        page.meta = _front_matter(site, page, tokens.pop(0).content)
    heading = next((plain([tokens[place + 1]]) for place, token in enumerate(tokens) if token.tag == "h1"), "")
    page.title = str(page.meta.get("title") or heading or _title_from(name) or book.title)
    if not heading:
        tokens[:0] = parse_generated(f"# {literal(page.title)}")
    return page


def _front_matter(site: Site, page: Page, source: str) -> dict[str, Any]:
    try:
        meta = yaml.safe_load(source) or {}
    except yaml.YAMLError as error:
        meta = error
    if isinstance(meta, dict):
        return meta
    site.report(page, 1, "front-matter", f"the front matter cannot be read: {meta}")
    return {}


def _title_from(name: str) -> str:
    words = posixpath.basename(name.removesuffix("index.md").removesuffix(".md").rstrip("/"))
    return words if words != words.lower() else words.replace("-", " ").replace("_", " ").capitalize()
