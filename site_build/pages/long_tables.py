"""This module holds the step that wraps each long table in `<ts-table>`, which the reader can sort and filter.

Each row's `data-sort` has the sort keys of its cells, with `|` between them.
"""

from collections.abc import Sequence

from markdown_it.token import Token

from site_build.model import Site
from site_build.pages.notation import notation_of
from site_build.pages.tables.sort_keys import sort_keys
from site_build.pages.tables.table import Table, tables_in

FEWEST_ROWS = 8


def mark_long_tables(site: Site) -> None:
    for page in site.pages.values():
        marked: list[Token] = []
        done = 0
        for table, start, end, _ in tables_in(page, notation_of(page)):
            if _can_be_sorted(tokens := page.tokens[start:end]):
                _write_keys(table, tokens)
                opening, closing = Token("long_table_open", "ts-table", 1), Token("long_table_close", "ts-table", -1)
                marked += [*page.tokens[done:start], opening, *tokens, closing]
                done = end
        page.tokens[:done] = marked


def _can_be_sorted(tokens: Sequence[Token]) -> bool:
    """Say whether a table is long and may be reordered. A roll table may not, and nor may rows that share a cell."""
    return (
        tokens[0].type == "table_open"
        and len(_body_rows(tokens)) >= FEWEST_ROWS
        and not any("data-row" in token.attrs or "rowspan" in token.attrs for token in tokens)
    )


def _body_rows(tokens: Sequence[Token]) -> list[Token]:
    body = next((at for at, token in enumerate(tokens) if token.type == "tbody_open"), len(tokens))
    return [token for token in tokens[body:] if token.type == "tr_open"]


def _write_keys(table: Table, tokens: Sequence[Token]) -> None:
    rows = _body_rows(tokens)
    columns = zip(*table.printed[-len(rows) :], strict=True)
    keys = [sort_keys([cell.text for cell in column], table.notation) for column in columns]
    for row, own in zip(rows, zip(*keys, strict=True), strict=False):
        if written := "|".join(own).rstrip("|"):
            row.attrs["data-sort"] = written
