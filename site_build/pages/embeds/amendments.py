"""This module shows `::: amend` as what it changed, and makes the marks that house rules leave on a table."""

from collections.abc import Collection, Iterable, Sequence
from html import escape

from markdown_it.token import Token

from calculators.layers import Amendment, Edit
from rules_core.working import Amended
from site_build.model import Site
from site_build.pages.parser import parse_generated
from site_build.pages.tokens import inline, link, markup, plain, text

Cells = Sequence[Sequence[str]]


def badge() -> list[Token]:
    """Return the House rule badge. Its words are text, so that search shows them."""
    return [markup('<span class="ts-badge" data-standing="house">'), text("House rule"), markup("</span>"), text(" ")]


def edits_of(site: Site, amendments: Collection[Amendment]) -> list[tuple[Amendment, Edit, Amended]]:
    layer = site.declarations.layer
    return [change for change in layer.changes if change[0] in amendments] if layer else []


def amend(site: Site, line: Token) -> list[Token]:
    if "under" in line.meta:
        return _under_table(site, _edits_in(site, [line.meta["under"]]))
    if "reading" in line.meta:
        ruling = site.declarations.rulings[line.meta["id"]]
        reading = ruling.named(line.meta["reading"])
        return [markup(f"<ul><li>{escape(ruling.question())} <b>{escape(reading.label)}.</b></li></ul>")]
    if "amendments" not in line.meta:
        raise LookupError("`::: amend` belongs in a book of house rules. Give this book `amends: BOOK` in its settings")
    tokens = [markup("<ul>")]
    for _, edit, change in edits_of(site, line.meta["amendments"]):
        given = "; ".join(f"{column.replace('_', ' ')} {cell}" for column, (cell, _) in edit.cells.items())
        words = f"{change.note}: {given}." if edit.how == "add" and given else f"{change.note}."
        tokens.append(inline(markup("<li>"), text(words), markup("</li>")))
        # A copy stays a copy, for search.
        tokens[-1].meta = {name: line.meta[name] for name in ("source", "house") if name in line.meta}
        tokens[-1].meta["is_amendment"] = True  # Its figures are no creature's.
    return [*tokens, markup("</ul>")]


def marked_table(site: Site, tokens: list[Token], ids: Sequence[str], ours: Cells, books: Cells) -> list[Token]:
    """Give each changed cell the book's own beside it, and say under the table whose changes they are.

    `ours` and `books` are the cells as Markdown, headings first. `ids` are its own, then those that it is drawn from.
    """
    by_name = {row[0]: row for row in books[1:]}
    edits = _edits_in(site, ids)
    # A range that has been moved has another name, but keeps its place.
    keeps_places = len(ours) == len(books) and all(edit.how == "change" for _, edit, _ in edits)
    closes = iter([place for place, token in enumerate(tokens) if token.type == "td_close"])
    marks: dict[int, str] = {}
    for number, row in enumerate(ours[1:], 1):
        printed = dict(zip(books[0], books[number] if keeps_places else by_name.get(row[0], ()), strict=False))
        for place, (heading, cell, close) in enumerate(zip(ours[0], row, closes, strict=False)):
            if heading in printed and cell != printed[heading]:
                marks[close] = f"book: {plain(parse_generated(printed[heading])) or '—'}"
            elif heading not in printed and (number == 1 if printed else place == 0):
                marks[close] = "added"
    for close, words in sorted(marks.items(), reverse=True):
        tokens.insert(close, was(words))
    words = " ".join(cell for row in (*ours, *books) for cell in row).lower()
    felt = [
        each for each in edits if each[0].table == ids[0] or each[1].how == "change" or each[1].name.lower() in words
    ]
    return [*tokens, *_under_table(site, felt)] if ours != books else tokens


def was(words: str) -> Token:
    return markup(f' <small class="ts-was">{escape(words)}</small>')


def _edits_in(site: Site, ids: Collection[str]) -> list[tuple[Amendment, Edit, Amended]]:
    layer = site.declarations.layer
    return [change for change in layer.changes if change[0].table in ids] if layer else []


def _under_table(site: Site, edits: Sequence[tuple[Amendment, Edit, Amended]]) -> list[Token]:
    struck = ", ".join(dict.fromkeys(edit.name for _, edit, _ in edits if edit.how == "remove"))
    says = [*badge(), text(struck and f"Struck out: {struck}. "), *_authors(site, edits)]
    return [inline(markup('<p class="ts-house-head">'), *says, markup("</p>"))]


def _authors(site: Site, edits: Iterable[tuple[Amendment, Edit, Amended]]) -> list[Token]:
    """Return links to the sections that hold these amendments."""
    wanted = [amendment for amendment, _, _ in edits]
    tokens: list[Token] = []
    for house in site.house_rules:
        if any(each in wanted for line in house.body for each in line.meta.get("amendments", ())):
            section = house.section
            tokens += [text(", " if tokens else "See "), *link(section.page, section.anchor, text(section.title))]
    return [*tokens, text(".")] if tokens else []
