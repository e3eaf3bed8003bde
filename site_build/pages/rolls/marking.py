"""This module holds the build's step for dice. Tables come first, since a Roll button replaces the dice in a label."""

from collections.abc import Sequence

from rules_core.dice.notation import Dialect
from site_build.model import Page, Site
from site_build.pages.notation import notation_of
from site_build.pages.rolls.hints import hint_at_settings
from site_build.pages.rolls.in_text import NOTATION, mark_dice
from site_build.pages.rolls.roll_tables import mark_roll_tables
from site_build.pages.tables.table import Shown, tables_in
from site_build.pages.tokens import with_lines


def mark_rolls(site: Site) -> None:
    for page in site.pages.values():
        tables = tables_in(page, notation_of(page))
        shown = _dialect_shown(tables)
        _keep_notations(page, tables, shown)
        faults = mark_roll_tables(page, tables, site.settings.rulings)
        usual = notation_of(page)._replace(dialect=page.book.dice | shown)
        if unread := set(map(id, mark_dice(page.tokens, usual))):
            lines = [line for token, line in with_lines(page.tokens) if id(token) in unread]
            faults += [(line, "roll-setting", '`dice` takes one roll, such as "d8!"') for line in lines]
        for line, kind, message in faults:
            site.report(page, line, kind, message, is_error=False)
    hint_at_settings(site)


def _dialect_shown(tables: Sequence[Shown]) -> Dialect:
    """Return what a page's tables show of its dice: under d44, keys from 11 to 44 mean a die for each digit."""
    shown = Dialect.COMMON
    for table, *_ in tables:
        for roll in table.rolls:
            shown |= roll.dice.dialect & ~table.notation.dialect
    return shown


def _keep_notations(page: Page, tables: Sequence[Shown], shown: Dialect) -> None:
    """Have the dice in a table or a quoted rule read as its own page writes them, wherever it is shown."""
    for token in page.tokens:
        if "source" in token.meta and (notation := notation_of(token.meta["source"])) != notation_of(page):
            token.meta[NOTATION] = notation
    for table, start, end, _ in tables:
        if table.notation != notation_of(page):
            notation = table.notation._replace(dialect=table.notation.dialect | shown)
            for token in page.tokens[start:end]:
                token.meta[NOTATION] = notation
