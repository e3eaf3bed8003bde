"""This module makes a result that links or names another roll table lead to it.

The cell's `data-leads` lists each `page#roll` that is rolled with it. `data-offers` gives the reader a button for each
table too, so that no count, choice or change of dice has to be guessed.
"""

import json
import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from site_build.model import Page, Site
from site_build.pages.notation import dice_in
from site_build.pages.rolls.in_text import roll_of
from site_build.pages.rolls.table_markup import Marked
from site_build.pages.rolls.table_names import Directory
from site_build.pages.tables.cells import Cell
from site_build.pages.tables.roll_words import ADD, AND, KEEP, NEVER, OR, ROLL, TWICE, sentences_in
from site_build.pages.tokens import plain, with_lines

_SIGNED = re.compile(r"(?<!\w)[-+−]\d+\b")


def chain_rolls(site: Site) -> None:
    tables = Directory(site)
    for page in site.pages.values():
        _check_rollers(site, page, tables)
    for found in tables.rolls.values():
        starting = {(id(each.rows[0][0].row), each.rolled.keys[0].column): each for each in found}
        for roll in found:
            cells = [cell for row in roll.rows for cell in row[1:]]
            # In a long list of words, one may be a table's name by chance.
            is_index = 6 * sum(_is_other(tables.called(cell.text, roll.table.page), roll) for cell in cells) >= len(
                cells
            )
            for cell in cells:
                _lead(cell, roll, tables, is_index=is_index)
            if roll.rolled.shares_results:
                continue
            for key, *_ in roll.rows:
                # In a table of two stages, the second roll starts in the next column.
                if second := starting.get((id(key.row), roll.rolled.keys[0].column + 1)):
                    key.tokens[0].attrSet("data-leads", tables.addresses[second.id])
    for page in site.pages.values():
        for inline in page.tokens:
            if inline.children and any("rolls" in child.meta for child in inline.children):
                inline.children = list(_with_buttons(inline.children, tables))


def _check_rollers(site: Site, page: Page, tables: Directory) -> None:
    """Leave as a link each of Obsidian's `dice: [[#^loot]]` that we cannot roll as the plugin does, and report it."""
    for link, line in with_lines(page.tokens):
        if link.type != "link_open" or "rolls" not in link.meta or "to" not in link.meta:
            continue
        target, column = tables.anchored.get(link.meta["to"]), link.meta["column"]
        if not target:
            why = "what it names is no roll table"
        elif column in (columns := target.roll.written.get("columns", [])) and column:
            link.meta["place"] = f"#{columns.index(column)}"
            continue
        elif column and not _is_only_column(target.roll, column):
            why = f"its table has no column of results called {column}"
        else:
            continue
        del link.meta["rolls"]
        if "source" not in link.meta:
            site.report(page, line, "left-out", f"this roller is only a link, since {why}", is_error=False)


def _is_only_column(roll: Marked, column: str) -> bool:
    return len(roll.rows[0]) == 2 and column in roll.rolled.labels


def _is_other(found: Marked | None, own: Marked) -> bool:
    """Say whether a roll was found that is neither this one nor a copy of it."""
    return found is not None and found.rolled is not own.rolled


def _lead(cell: Cell, own: Marked, tables: Directory, *, is_index: bool) -> None:
    """Mark the tables that a result leads to. Its names mean what they do on the page where it is written."""
    page = own.table.page
    whole = tables.called(cell.text, page) if is_index else None
    leads = {whole.id: 1} if whole and _is_other(whole, own) else {}
    offers, links = {}, list(tables.linked(cell))
    for sentence, clause in ((each, part) for each in sentences_in(cell.text[:3000]) for part in AND.split(each)):
        named = [roll for roll in tables.named(clause, page) if _is_other(roll, own)]
        for other in [*(roll for word, roll in links if word in clause), *named]:
            id = other.id
            dice = [each.expression for each in dice_in(clause, own.table.notation)]
            is_order = ROLL.search(clause)
            has_figure = re.search(r"\d", clause) and not (is_order and dice == [other.rolled.dice.expression])
            is_changed = any(words.search(sentence) for words in (ADD, KEEP, NEVER, _SIGNED)) or OR.search(clause)
            if not (is_changed or (has_figure and is_order)):
                leads[id] = 2 if TWICE.search(clause) else 1
            offers[tables.addresses[id]] = f"{'Again' if id in leads else 'Roll'}: {tables.titles[id]}"
    # A roller says exactly what to roll, so it replaces what was read from the words.
    rollers = [child for inline in cell.inlines for child in inline.children or () if _is_roller(child)]
    for roller in rollers:
        id = tables.anchored[roller.meta["to"]].roll.id
        if "place" in roller.meta:
            offers.pop(tables.addresses[id], None)
        leads.pop(id, None)
    addresses = [tables.addresses[id] for id in leads for _ in range(leads[id])]
    addresses += [_address(roller, tables) for roller in rollers]
    if addresses:
        cell.tokens[0].attrSet("data-leads", " ".join(addresses))
    if offers:
        cell.tokens[0].attrSet("data-offers", json.dumps(offers, ensure_ascii=False))


def _is_roller(token: Token) -> bool:
    return "rolls" in token.meta and "to" in token.meta


def _address(roller: Token, tables: Directory) -> str:
    """Return a roller's `page#roll`, and then `#` and the place of its column if it names one."""
    return f"{tables.addresses[tables.anchored[roller.meta['to']].roll.id]}{roller.meta.get('place', '')}"


def _with_buttons(children: Sequence[Token], tables: Directory) -> Iterator[Token]:
    """Make a button of each of Obsidian's `dice: [[#^loot]]`. If there is no such table, it stays a link."""
    remaining = iter(children)
    for child in remaining:
        if _is_roller(child):
            words, _ = next(remaining), next(remaining)
            yield from roll_of(plain([words]), {"table": _address(child, tables)})
        else:
            yield child
