"""Wrap each long table in `<ts-table>`, which the reader can sort and filter."""

from collections.abc import Sequence

from markdown_it.token import Token

from site_build.model import Site

FEWEST_ROWS = 8


def mark_long_tables(site: Site) -> None:
    for page in site.pages.values():
        marked: list[Token] = []
        opened: list[int] = []
        for token in page.tokens:
            marked.append(token)
            if token.type == "table_open":
                opened.append(len(marked) - 1)
            elif token.type == "table_close" and _can_be_sorted(marked[(start := opened.pop()) :]):
                marked.insert(start, Token("long_table_open", "ts-table", 1))
                marked.append(Token("long_table_close", "ts-table", -1))
        page.tokens = marked


def _can_be_sorted(table: Sequence[Token]) -> bool:
    """A roll table's order is its meaning, and rows that share a cell cannot be parted."""
    body = next((place for place, token in enumerate(table) if token.type == "tbody_open"), len(table))
    return (
        sum(token.type == "tr_open" for token in table[body:]) >= FEWEST_ROWS
        and not any("data-row" in token.attrs or "rowspan" in token.attrs for token in table)
        and not any(token.type == "table_open" for token in table[1:])
    )
