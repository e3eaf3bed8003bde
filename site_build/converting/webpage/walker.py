"""This module walks a page's elements and makes blocks of them. A table that only lays out the page is unwrapped."""

import posixpath
import re
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from urllib.parse import unquote

from bs4.element import NavigableString, Tag

from site_build.converting.document import (
    KEY,
    MERGED,
    MOST_COLUMNS,
    Block,
    Document,
    Run,
    Runs,
    UnreadableError,
    as_item,
    is_bold,
    text_of,
)
from site_build.converting.pictures import keep_picture
from site_build.converting.secrecy import public_runs
from site_build.converting.webpage.styles import USUAL, Styles

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {*_HEADINGS, "p", "div", "li", "ul", "ol", "dl", "dt", "dd", "table", "caption", "tr", "blockquote", "pre"}
BLOCKS |= {"hr", "center", "address", "section", "article", "aside", "header", "footer", "main", "figure", "figcaption"}
BLOCKS |= {"details", "summary", "body"}
_LONGEST_CELL = 600
"""A table with no head and no keys is a page's layout if a cell has more characters than this."""


def path_from(name: str, address: str) -> str:
    """Return the path of the file that an address in the file `name` leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(address.partition("?")[0])))


class Walker:
    def __init__(self, document: Document, name: str, fetch: Callable[[str], bytes | None]) -> None:
        self._document, self._name, self._fetch = document, name, fetch
        self._blocks = document.blocks
        self._anchors = [f"{name}#"]
        self._runs: Runs = []
        self._next = Block("paragraph", "")
        """The runs that are being gathered will become a block like this one."""
        self._count = 0

    def read(self, page: Tag, styles: Styles) -> None:
        self._styles = styles
        self._walk(page, USUAL)
        self._flush()

    def _walk(self, parent: Tag, style: Run) -> None:
        number = _whole(parent, "start", 1) if parent.name == "ol" else None
        for node in parent.children:
            if type(node) is NavigableString:
                text = node if self._next.kind == "verbatim" else re.sub(r"[ \t\r\n]+", " ", node)
                is_secret = style.is_secret or self._styles.is_text_unseen(parent)
                self._runs.append(style._replace(text=str(text), is_secret=is_secret))
            elif isinstance(node, Tag):
                if node.name == "li" and number is not None:
                    number = _whole(node, "value", number) + 1
                self._visit(node, self._styles.within(node, style), number and number - 1)

    def _visit(self, tag: Tag, style: Run, number: int | None) -> None:
        name, outer = tag.name, self._next
        if is_block := name in BLOCKS or name in ("td", "th"):
            self._flush()
        self._anchors += [f"{self._name}#{tag[key]}" for key in ("id", "name") if tag.has_attr(key)]
        if name == "a" and (href := str(tag.get("href", "")).strip()):
            path, _, id = href.partition("#")
            is_local = not re.match(r"\w+:|//", href)
            style = style._replace(
                link=f"{path_from(self._name, path) if path else self._name}#{unquote(id)}" if is_local else href
            )
        if name == "br":
            if len(self._runs) and outer.kind == "paragraph" and _is_after_break(self._runs):
                self._flush()
            else:
                self._runs.append(style._replace(text="\n"))
        elif name == "img":
            self._picture(tag, style)
        elif name == "hr":
            self._add(Block("rule", "", is_secret=style.is_secret))
        elif name == "table" and (rows := _data_rows(tag)):
            self._table(tag, rows, style)
        elif not is_block:
            self._walk(tag, style)
        else:
            inner = self._next = self._opened(tag, number)
            if name in _HEADINGS and "title" not in tag.get_attribute_list("class"):
                inner.level += 1  # A title stands over them all.
            self._walk(tag, style._replace(marks=style.marks | {"b"}) if name in ("dt", "caption") else style)
            self._flush()
            if inner is not outer:
                self._next = outer
                if outer.kind == "item" and inner.kind == "item":
                    outer.kind = "paragraph"

    def _opened(self, tag: Tag, number: int | None) -> Block:
        name, outer = tag.name, self._next
        depth = 0 if outer.kind == "heading" else outer.level
        if name in _HEADINGS:
            return Block("heading", "", level=int(name[1]))
        if name == "li":
            # Google Docs nests no list, but names each for its depth.
            named = re.search(r"lst-kix_\w+-(\d)", str(tag.parent and tag.parent.get("class")))
            depth = int(named[1]) if named else depth
            return Block("item", "", level=min(depth + 1, 10), number=number, is_quoted=outer.is_quoted)
        if name == "pre":
            return Block("verbatim", "", level=depth, is_quoted=outer.is_quoted)
        return Block("paragraph", "", level=depth, is_quoted=True) if name in ("blockquote", "aside") else outer

    def _flush(self) -> None:
        runs, self._runs, like = self._runs, [], self._next
        if text_of(runs) or any(run.picture for run in runs):
            kind = "paragraph" if like.kind == "heading" and not text_of(runs) else like.kind
            level = like.level if kind == like.kind else 0
            self._add(as_item(Block(kind, "", runs, level, like.number, like.is_quoted)))
            if like.kind == "item":
                like.kind = "paragraph"  # The item's later paragraphs have no marker.

    def _add(self, block: Block) -> None:
        self._count += 1
        block.place = f"paragraph {self._count}"
        if "/" in self._name:
            block.place += f" of {self._name.rpartition('/')[2]}"
        block.anchors, self._anchors = self._anchors, []
        # A link to the page leads to its first public block.
        if f"{self._name}#" in block.anchors and not any(run.text.strip() for run in public_runs(block)):
            self._anchors.append(f"{self._name}#")
        self._blocks.append(block)

    def _picture(self, tag: Tag, style: Run) -> None:
        address, content = str(tag.get("src", "")), None
        with suppress(ValueError, OSError):
            is_inline = address.startswith("data:")
            content = b64decode(address.partition(",")[2]) if is_inline else self._fetch(path_from(self._name, address))
        if name := keep_picture(self._document, content or b""):
            self._runs.append(style._replace(text=str(tag.get("alt", "")), picture=name))
        else:
            said = "A picture" if address.startswith("data:") or style.is_secret else f"The picture {address[:200]}"
            doubt = f"{said} was left out: it did not come with the file, or is not PNG, JPEG, GIF or WebP"
            self._document.doubts.append((f"paragraph {self._count + 1}", doubt))

    def _table(self, table: Tag, rows: list[list[Tag]], style: Run) -> None:
        for caption in table("caption"):
            self._visit(caption, style._replace(is_secret=style.is_secret or self._styles.hides(caption)), None)
        hidden_columns = self._hidden_columns(table)
        block = Block("table", "", level=0 if self._next.kind == "heading" else self._next.level)
        covered: set[tuple[int, int]] = set()
        for down, row in enumerate(rows):
            cells: list[Runs] = []
            for cell in row:
                while (down, len(cells)) in covered:
                    cells.append([])
                tall, wide = min(_whole(cell, "rowspan", 1), len(rows) - down), _whole(cell, "colspan", 1)
                if len(cells) + wide > MOST_COLUMNS:
                    raise UnreadableError(f"has a table of more than {MOST_COLUMNS} columns")
                if tall * wide > 1:
                    covered |= {(down + y, len(cells) + x) for y in range(tall) for x in range(wide)}
                    block.doubts.append(MERGED)
                groups = takewhile(lambda parent: parent is not table, cell.parents)
                is_secret = style.is_secret or len(cells) in hidden_columns or any(map(self._styles.hides, groups))
                cells.append(self._cell(cell, style._replace(is_secret=is_secret)))
            block.rows.append(cells)
        self._number_rows(block, rows)
        first, *rest = block.rows
        # A title across the whole table would push its head down among the rows.
        if len(rows[0]) == 1 and len(rest) > 1:
            self._add(Block("paragraph", "", first[0]))
            block.rows, rows = rest, rows[1:]
        opening = block.rows[0]
        is_marked = all(cell.name == "th" for cell in rows[0]) or is_bold(run for cell in opening for run in cell)
        block.has_head = is_marked or not (opening and KEY.fullmatch(text_of(opening[0])))
        self._add(block)

    def _hidden_columns(self, table: Tag) -> set[int]:
        are_hidden: list[bool] = []
        for column in table(["col", "colgroup"], limit=2 * MOST_COLUMNS):
            if not column.find("col"):
                groups = column.find_parents("colgroup", limit=1)
                span = min(_whole(column, "span", 1), MOST_COLUMNS)
                are_hidden += [any(map(self._styles.hides, [column, *groups]))] * span
        return {place for place, is_hidden in enumerate(are_hidden) if is_hidden}

    def _cell(self, cell: Tag, style: Run) -> Runs:
        outer, count, self._blocks, self._next = (self._blocks, self._next), self._count, [], Block("paragraph", "")
        self._visit(cell, self._styles.within(cell, style), None)
        blocks, (self._blocks, self._next), self._count = self._blocks, outer, count
        runs: Runs = []
        for block in blocks:
            self._anchors += block.anchors
            marker = "" if block.kind != "item" else "• " if block.number is None else f"{block.number}. "
            is_secret = all(run.is_secret for run in block.runs if run.text.strip())
            runs += [Run(f"\n{marker}", is_secret=is_secret), *block.runs]
        return runs

    def _number_rows(self, block: Block, rows: list[list[Tag]]) -> None:
        """Word can number a column by itself, and the numbers are then in no cell."""
        firsts = ((cells, row[0].select_one("ol > li")) for cells, row in zip(block.rows, rows, strict=True))
        for count, (cells, item) in enumerate(((cells, item) for cells, item in firsts if item and not cells[0]), 1):
            filled = [run for cell in cells for run in cell if run.text.strip()]
            is_secret = bool(filled) and all(run.is_secret for run in filled)
            cells[0] = [Run(str(number := _whole(item, "value", count)), is_secret=is_secret)]
            self._document.source.append((f"paragraph {self._count + 1}", str(number)))
            block.doubts.append("The table's rows were numbered automatically. Check its first and last numbers")


def _whole(tag: Tag, name: str, otherwise: int) -> int:
    return int(given) if re.fullmatch(r"[0-9]{1,6}", given := str(tag.get(name)).strip()) else otherwise


def _is_after_break(runs: Runs) -> bool:
    """Two line breaks, or one after a bold or large line, end a paragraph on a page that has no others."""
    last = next((run for run in reversed(runs[-4:]) if run.text.strip(" \xa0")), runs[-1])
    return last.text == "\n" or (len(runs) < 5 and is_bold(runs) and not text_of(runs).endswith(":"))


def _data_rows(table: Tag) -> list[list[Tag]]:
    """Return the cells of each row, or no rows if the table only lays out the page."""
    if table.get("role") == "presentation" or table.find("table"):
        return []
    rows = [cells for row in table("tr") if (cells := list(row(["td", "th"], recursive=False)))]
    if len(rows) < 2 or max(map(len, rows)) < 2:
        return []
    is_keyed = sum(bool(KEY.fullmatch(row[0].get_text().strip())) for row in rows) > len(rows) // 2
    is_prose = table.find(_HEADINGS) or any(len(cell.get_text()) > _LONGEST_CELL for row in rows for cell in row)
    return rows if is_keyed or table.th or not is_prose or len(rows) > 5 else []
