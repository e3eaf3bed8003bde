"""Small tables in Markdown, and the rolls that are found in them."""

import json
from pathlib import Path

from rules_core.dice.notation import Dialect
from site_build.model import Page
from site_build.pages.notation import Notation
from site_build.pages.parser import parse
from site_build.pages.rolls.roll_tables import mark_roll_tables
from site_build.pages.tables.table import tables_in
from site_build.project.settings import Book

SIX = "1|2|3|4|5|6"


def table(label, keys):
    return f"| {label} | What |\n|-|-|\n" + "".join(f"| {key} | thing |\n" for key in keys.split("|")) + "\n"


def grid(labels, rows):
    lines = [labels, ["-"] * len(labels), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def page_of(source, lang="", dialect=Dialect.COMMON):
    """A page that stands alone, and its tables."""
    page = Page(Book("book", "Book", Path(), ""), "a.md", "a.md", "a/", parse(source, {"plain": True, "faults": []}))
    return page, tables_in(page, Notation.of(dialect, lang))


def read(source, lang="", dialect=Dialect.COMMON):
    """The rolls, the faults and the tokens."""
    page, tables = page_of(source, lang, dialect)
    faults = mark_roll_tables(page, tables, {})
    return rolls_in(page.tokens), faults, page.tokens


def rolls_in(tokens):
    return [roll for token in tokens if token.type == "roll_table_open" for roll in json.loads(token.attrs["rolls"])]
