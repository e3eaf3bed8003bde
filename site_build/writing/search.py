"""This module writes what search reads: each book's names in one file, its text in a few more, and the worker.

The files' paths are fixed, and a page's text stays in the same file, so a corrected sentence changes one of them.
Words are stemmed only in the browser (workers/search), so that a page and a query cannot be read two ways.
"""

import gzip
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from html import unescape
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from markdown.extensions.toc import slugify, unique
from markdown_it.token import Token

from site_build.browser.linker import BROWSER, link
from site_build.model import Page, Site
from site_build.pages.parser import parse
from site_build.pages.syntax.faults import TooDeepError
from site_build.pages.tokens import plain

_FOLDER = "assets/tableside/search"
_OUTSIDE = "_site"
"""This stands for a book's id, for the pages that are in none."""
_PAGES_PER_SHARD = 64
_HEAD = "\v"
"""In an entry's text, this opens a table and each row of its head."""
_LONGEST_LABEL = 5
"""A first cell or a run of bold with more words than this is a sentence, not a name."""
_FEW_WORDS = 2

_TAG = re.compile(r"<(script|style)\b.*?</\1>|<!--.*?-->|<[^<>]*>", re.DOTALL | re.IGNORECASE)
_NAMELIKE = re.compile(r"[^\W\d]{2}")
_FIGURE = re.compile(r"^(?![\d\s–-]*$).*\d")
"""This matches a cell with a figure, but not a bare number or range, which may be the roll for a second column."""
_DEFINED = re.compile(r"^An? ([^\W\d]+(?: [^\W\d]+){0,2}?) (?:is an?|is the|means|lets) ")


class Entry(NamedTuple):
    """An entry is a place that a search can land on. workers/search/library.js reads all but `text`, in this order."""

    anchor: str
    level: int
    """This is the level of its heading, or 0 for a calculator."""
    title: str
    terms: Sequence[str]
    aliases: Sequence[str]
    labels: Sequence[str]
    """These are the names of its tables' rows, and those that its paragraphs define in bold or as they open."""
    text: str
    """This has a line for each paragraph or row, with tabs between cells. A vertical tab opens a table's head."""


class _Listed(NamedTuple):
    """This is a page as the index lists it."""

    url: str
    title: str
    folder: str
    """This is the title of the section of the book that the page is in."""
    entries: list[Entry]


def add_search_worker(site: Site, lunr: str) -> None:
    """Add the worker, which is lunr's script followed by ours, and tell the page's script where search is."""
    shelves = {book.id: book.title for book in site.settings.books}
    if any(_outside(site)):
        shelves[_OUTSIDE] = "This site"
    script = f"{lunr}\n{link(BROWSER / 'workers' / 'search' / 'worker.js')}"
    worker = site.add_asset("search.js", script.encode())
    site.built["search"] = {"worker": worker, "folder": _FOLDER, "shelves": shelves}


def index_for_search(site: Site) -> None:
    """Write the index of each book, and that of the pages outside the books."""
    calculators: dict[Page, list[Entry]] = {}
    for id, (page, anchor) in site.homes.items():
        calculator = site.declarations.calculators[id]
        asked = " · ".join(field.label for field in calculator.form.fields if field.label and not field.group)
        calculators.setdefault(page, []).append(Entry(anchor, 0, calculator.title, (), calculator.aliases, (), asked))
    for book in site.settings.books:
        pages = list(site.pages_of(book))
        folders = {child: page.title for page in pages[1:] for child in page.children}
        listed = [
            _Listed(page.url, page.title, folders.get(page, ""), [*_headings(page), *calculators.get(page, ())])
            for page in pages
        ]
        _write(site, book.id, listed)
    if others := list(_outside(site)):
        _write(site, _OUTSIDE, others)


def _write(site: Site, shelf: str, listed: list[_Listed]) -> None:
    """Write the index of one shelf, which is a book or the pages outside the books."""
    # The number of shards is a power of two, so that adding a page seldom moves the others.
    shards: list[dict[str, dict[str, str]]] = [{} for _ in range(2 ** (len(listed) // _PAGES_PER_SHARD).bit_length())]
    for page in listed:
        shards[crc32(page.url.encode()) % len(shards)][page.url] = {each.anchor: each.text for each in page.entries}
    pages = [[*page[:-1], [each[:-1] for each in page.entries]] for page in listed]
    contents = {
        "names": {"shards": len(shards), "pages": pages},
        **{f"text-{n}": each for n, each in enumerate(shards)},
    }
    for name, content in contents.items():
        packed = json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
        site.files[f"{_FOLDER}/{shelf}/{name}.bin"] = gzip.compress(packed, 6, mtime=0)


def _headings(page: Page) -> Iterator[Entry]:
    """Yield an entry for each heading. Text above the first counts as under it, and a generated page has one entry."""
    for section in page.sections:
        is_first = section is page.sections[0]
        heading = section.anchor, section.level, section.title, section.terms, section.aliases
        if not section.generated:
            above = page.tokens[: _first_heading(page)] if is_first else []
            yield Entry(*heading, *_labels_and_text(filter(_is_own, (*above, *section.tokens))))
        elif is_first and page.generated:
            yield Entry(*heading, (), "")


def _outside(site: Site) -> Iterator[_Listed]:
    """Yield the pages outside the books. MkDocs renders them later, so their anchors are made here as it will."""
    if not (docs := site.settings.docs):
        return
    for path in sorted(path for path in site.outside if path.endswith(".md")):
        try:
            tokens = parse(
                (docs / path).read_text("utf-8-sig"), {"is_for_mkdocs": True, "drafts": site.settings.drafts}
            )
        except (OSError, UnicodeError, TooDeepError):
            continue  # It is another plugin's page, or one that MkDocs will report.
        meta = tokens[0].meta if tokens and tokens[0].type == "front_matter" else {}
        # Material keeps a page out of search with `exclude`, and the encryptcontent plugin locks one with `password`.
        if "password" in meta or "exclude" in str(meta.get("search")):
            continue
        starts = [place for place, token in enumerate(tokens) if token.type == "heading_open"]
        taken: set[str] = set()
        entries = []
        for start, end in pairwise([*starts, len(tokens)]):
            heading, title = tokens[start], plain(tokens[start + 1 : start + 2])
            anchor = heading.meta.get("given", {}).get("#") or unique(slugify(title, "-"), taken)
            text = _labels_and_text(tokens[start + 3 : end])[1]
            entries.append(Entry(anchor, int(heading.tag[1]), title, (), (), (), text))
        if entries:
            yield _Listed(site.url_of(path), entries[0].title, "", entries)


def _is_own(token: Token) -> bool:
    """Return whether a token is indexed on this page. A copy is not, unless it is a house rule beside its rule."""
    return "source" not in token.meta or "house" in token.meta


def _first_heading(page: Page) -> int:
    return next(place for place, token in enumerate(page.tokens) if token.type == "heading_open")


def _labels_and_text(tokens: Iterable[Token]) -> tuple[list[str], str]:
    """Return the `labels` and the `text` of an Entry for these tokens."""
    lines: list[str] = []
    labels: list[str] = []
    cells: list[str] | None = None
    is_head = False
    for token in tokens:
        if token.tag == "p":
            continue
        if token.tag == "thead":
            is_head = token.nesting > 0
        elif token.type == "table_open":
            lines.append(_HEAD)
        elif token.type == "tr_open":
            cells = []
        elif token.type == "tr_close" and cells is not None:
            if is_head:
                lines.append(_HEAD + "\t".join(cells))
            else:
                lines.append("\t".join(cells))
                labels += _row_names(cells)
            cells = None
        elif cells is not None:
            if token.type in ("th_open", "td_open"):
                cells.append("")
            if cells and (words := _words(token)):
                cells[-1] = f"{cells[-1]} {words}".lstrip()
        elif words := _words(token):
            # A snippet may begin at any line, and must not pass for the book's own words.
            is_unmarked = "house" in token.meta and not words.startswith("House rule")
            lines.append(f"House rule: {words}" if is_unmarked else words)
            labels += [*_bold_names(token), *_DEFINED.findall(words[:100])]
    names = dict.fromkeys(label.strip(" .:") for label in labels if 0 < len(label.split()) <= _LONGEST_LABEL)
    return list(names), "\n".join(lines)


def _row_names(cells: list[str]) -> list[str]:
    """Return the names of what a table's row is about.

    In a roll table the name comes after the number, and counts only if the row describes it or gives a figure.
    A table of prompts, such as "3 | Heal | Hidden", has the words of many rules and defines none.
    """
    if not cells:
        return []
    if _NAMELIKE.search(cells[0]):
        # Several things may share a row: "Spear, Sword, Mace (d8 damage)".
        listed = cells[0].partition(" (")[0].split(", ")
        is_list = len(listed) > 2 and all(len(each.split()) <= _FEW_WORDS for each in listed)
        return listed if is_list else cells[:1]
    is_described = any(len(cell.split()) > _FEW_WORDS or _FIGURE.search(cell) for cell in cells[2:])
    is_described |= len(cells) > 2 and cells[-1].isdigit()
    return cells[1:2] if is_described and _NAMELIKE.search(cells[1]) else []


def _words(token: Token) -> str:
    if token.type == "html_block":
        return " ".join(unescape(_TAG.sub(" ", token.content)).split())
    if token.type in ("fence", "code_block"):
        return plain([token])
    return " ".join("".join(map(_piece, token.children)).split()) if token.children else ""


def _piece(child: Token) -> str:
    if child.type in ("text", "code_inline"):
        return child.content
    return " " if child.type.endswith("break") or child.content.lower().startswith("<br") else ""


def _bold_names(token: Token) -> Iterator[str]:
    """Yield the names that a paragraph has in bold. Within a sentence, bold with a figure in it is only a stress."""
    children = [child for child in token.children or () if child.tag != "em" and (child.tag or child.content)]
    start = 0
    for place, child in enumerate(children):
        if child.type == "strong_open":
            start = place
        elif child.type == "strong_close":
            words = "".join(map(_piece, children[start:place]))
            if _NAMELIKE.search(words) and not (start and any(map(str.isdigit, words))):
                yield words
