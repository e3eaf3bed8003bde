"""This module cuts a very long file into a page for each chapter, which a phone opens quickly and its menu lists."""

import posixpath
import re
from itertools import pairwise

from markdown_it.token import Token

from site_build.model import Page, Site
from site_build.pages.headings import give_anchors
from site_build.pages.reading.titles import raise_headings
from site_build.pages.tokens import plain, with_lines
from site_build.project.file_names import path_for

LONGEST_LONE_PAGE = 60_000
"""A file that is the whole of its book is split past this many characters."""
LONGEST_PAGE = 300_000
"""Any other file is split past this many."""
_PAPERWORK = re.compile(
    r"(?:readme|index|home|licen[cs]e|copying|legal|ogl|change(?:s|log)|contribut\w+|code.of.conduct|credits|authors)\b",
    re.IGNORECASE,
)


def length_of(page: Page) -> int:
    return sum(len(token.content) for token in page.tokens)


def lone_page(pages: list[Page]) -> Page | None:
    """Return the page that is the whole book, if the others are only paperwork such as a README or a licence."""
    longest = max(pages, key=length_of, default=None)
    return (
        longest if all(page is longest or _PAPERWORK.match(posixpath.basename(page.name)) for page in pages) else None
    )


def split(site: Site, page: Page, longest: int) -> None:
    """Cut a page at its chapters if it has over `longest` characters, and cut those again if they do.

    The parts become its first children. They keep the file's name, and the anchors that they had in it.
    """
    if length_of(page) <= longest or not (starts := _chapters(page.tokens)):
        return
    give_anchors(site, page)
    tokens, folder = (
        page.tokens,
        page.path.removesuffix(".md").removesuffix(
            "index" if page.path.endswith("/index.md") or page.path == "index.md" else ""
        ),
    )
    taken = [book.prefix.rstrip("/") for book in site.settings.books if book.prefix]
    parts = []
    for start, end in pairwise([*starts, None]):
        chapter = tokens[start:end]
        raise_headings(chapter, 0)
        name = posixpath.join(folder, f"{str(chapter[0].attrs['id']).replace('/', '-')}.md")
        inside = path_for(name.removeprefix(page.book.prefix), is_index=False, taken=() if page.book.prefix else taken)
        path = site.claim_path(page.book.prefix + inside)
        title = plain(chapter[1:2]) or page.title
        parts.append(Page(page.book, page.name, path, site.url_of(path), chapter, {"lang": page.lang}, title=title))
        site.pages[path] = parts[-1]
    page.tokens = tokens[: starts[0]]
    page.children[:0] = parts
    for part in (page, *parts):
        part.anchors = {str(token.attrs["id"]) for token, _ in with_lines(part.tokens) if "id" in token.attrs}
    for part in parts:
        split(site, part, longest)


def _chapters(tokens: list[Token]) -> list[int]:
    """Return the places of the highest headings after the title, down to the level at which there are two."""
    starts: list[int] = []
    depth = 0
    for place, token in enumerate(tokens):
        if token.type == "heading_open" and not depth:
            starts.append(place)
        depth += token.nesting
    levels = sorted(tokens[start].tag for start in starts[1:])
    return [start for start in starts[1:] if tokens[start].tag <= levels[1]] if len(levels) > 1 else []
