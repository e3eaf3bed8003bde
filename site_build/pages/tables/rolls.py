"""This module finds the rolls that a table holds. It sees only text, and nothing of Markdown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from rules_core.dice.notation import bounds
from site_build.pages.notation import Dice, Notation, dice_in
from site_build.pages.tables.choosing_dice import Choice, choose
from site_build.pages.tables.fitting_dice import as_keyed
from site_build.pages.tables.key_columns import Column, Row, key_columns
from site_build.pages.tables.keys import Key, read_key
from site_build.pages.tables.surroundings import Around


@dataclass(frozen=True)
class TableRoll:
    """This is one roll and the keys that it picks from. If it `is_doubted`, the reader chooses among the `offers`."""

    offers: list[Dice]
    is_doubted: bool
    keys: list[Key]
    title: str
    labels: Sequence[str]
    key_columns: Sequence[int]
    """These say where each group of columns starts, for every roll of the table."""
    shares_results: bool
    """This says whether the table's rolls all pick from one set of results, as with a column for each terrain."""

    @property
    def dice(self) -> Dice:
        return self.offers[0]

    def columns_beside(self, key: Key, width: int) -> list[int]:
        """Return the columns that hold the results for one of its keys, in a table of this width."""
        starts = self.key_columns
        if self.shares_results or len(starts) == 1:
            return [column for column in range(width) if column not in starts]
        if starts[0] > 0 and starts[-1] == width - 1:  # Each group of columns ends with its keys.
            return list(range(max((start + 1 for start in starts if start < key.column), default=0), key.column))
        first = 0 if key.column == starts[0] else key.column
        last = next((start for start in starts if start > key.column), width)
        return [column for column in range(first, last) if column != key.column]


def find_rolls(rows: Sequence[Row], around: Around, notation: Notation, given: Dice | None) -> list[TableRoll]:
    """Return the rolls of a table whose first row is its labels. `given` are the dice that its author set."""
    read, found = cache(partial(dice_in, notation=notation)), []

    def choice_for(column: Column, *, is_first: bool) -> Choice | None:
        if given and (is_first or column.has_twin):
            return Choice([as_keyed(column.keys, given) or given])
        return choose(column, around, read)

    for labels, title, body in _sections(rows, notation):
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
            found.append(TableRoll(offers, is_doubted, keys, name, labels, starts, shares))
    return found


def _sections(rows: Sequence[Row], notation: Notation) -> Iterator[tuple[Sequence[str], str, dict[int, Row]]]:
    """Yield the labels, the title and the rows of each part, since people stack several tables in one."""
    labels, title = rows[0].cells, ""
    body: dict[int, Row] = {}
    for place, row in enumerate(rows[1:], 1):
        first, *rest = row.cells
        named = [] if read_key(first) else dice_in(first, notation)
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
