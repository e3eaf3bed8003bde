"""The rolls that a table holds. It sees only text, and nothing of Markdown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from rules_core.dice.notation import Dialect, bounds
from site_build.pages.rolls.choosing import Choice, choose
from site_build.pages.rolls.columns import Column, Row, key_columns
from site_build.pages.rolls.dice import Dice, as_keyed, dice_in
from site_build.pages.rolls.keys import Key, read_key
from site_build.pages.table_grids import Around


@dataclass
class Rolled:
    """One roll and the keys that it picks from. Where it `is_doubted`, the reader chooses among the `offers`."""

    offers: list[Dice]
    is_doubted: bool
    keys: list[Key]
    title: str
    labels: Sequence[str]
    key_columns: Sequence[int]
    """Where each group of columns starts, for every roll of the table."""
    shares_results: bool
    """Whether the table's rolls all pick from one set of results, as when each terrain has a column of ranges."""

    @property
    def dice(self) -> Dice:
        return self.offers[0]


def find_rolls(
    rows: Sequence[Row], around: Around, dialect: Dialect, lang: str = "", given: Dice | None = None
) -> list[Rolled]:
    """`given` dice are the author's."""
    read, found = cache(partial(dice_in, dialect=dialect, lang=lang)), []

    def choice_for(column: Column, *, is_first: bool) -> Choice | None:
        if given and (is_first or column.has_twin):
            return Choice([as_keyed(column.keys, given) or given])
        return choose(column, around, read)

    for labels, title, body in _sections(rows, dialect, lang):
        columns = key_columns(labels, body)
        chosen = [
            (column, choice) for column in columns if (choice := choice_for(column, is_first=column is columns[0]))
        ]
        starts = sorted({key.column for column, _ in chosen for key in column.keys})
        shares = len(chosen) > 1 and all(column.has_twin for column, _ in chosen)
        for column, (offers, is_doubted) in chosen:
            # With a word added, any total may come up.
            keys = column.keys_on(*((-99, 900) if offers[-1].asks else bounds(offers[-1].expression)))
            own = re.sub(r"\S*\d\S*", "", column.label).strip() if read(column.label) else column.label
            later = [each for each in labels[keys[0].column + 1 :] if not read(each)]
            name = title or (own if shares else [*later, labels[0]][0])
            name = ": ".join(filter(None, [name, column.group]))
            found.append(Rolled(offers, is_doubted, keys, name, labels, starts, shares))
    return found


def _sections(rows: Sequence[Row], dialect: Dialect, lang: str) -> Iterator[tuple[Sequence[str], str, dict[int, Row]]]:
    """Labels, a title, and their rows by place. People stack tables in one, each under a row of labels or a title."""
    labels, title = rows[0].cells, ""
    body: dict[int, Row] = {}
    for place, row in enumerate(rows[1:], 1):
        first, *rest = row.cells
        named = [] if read_key(first) else dice_in(first, dialect, lang)
        if read_key(first):
            body[place] = row
        elif place == 1 and not any(labels):  # A table must have a header, so it was left empty.
            labels = row.cells
        elif named and (named[0].text == first or not any(rest)):
            yield labels, title, body
            words = re.sub(r"\S*\d\S*", "", first).strip()
            labels, title, body = (row.cells, "", {}) if any(rest) else ([first, *labels[1:]], words, {})
        elif body and place + 1 < len(rows) and _starts_again(rows[place + 1], body):
            yield labels, title, body
            labels, title, body = ([labels[0], *rest], "", {}) if any(rest) else (labels, first, {})
        else:
            body[place] = row
    yield labels, title, body


def _starts_again(row: Row, body: Mapping[int, Row]) -> bool:
    return row.cells[0] == next(iter(body.values())).cells[0] and bool(read_key(row.cells[0]))
