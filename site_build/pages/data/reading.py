"""A table's cells, keys and rolls, as the JSON from which `DataTable` is made."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from calculators.data.tables import column_name
from calculators.dice.tables import MAX_RESULTS
from calculators.door import Json
from rules_core import InputError
from rules_core.dice.notation import distribution
from site_build.pages.data.cells import Style, decimal_shown, ends_of, key_of, read_cell, read_column
from site_build.pages.data.fragments import Fragments
from site_build.pages.data.mistakes import MistakeError
from site_build.pages.data.shapes import Rows, Written
from site_build.pages.data.sources import Source
from site_build.pages.rolls.columns import Row
from site_build.pages.rolls.dice import common_dice
from site_build.pages.rolls.finding import Rolled, find_rolls
from site_build.pages.rolls.tables import given_dice

MOST_ROWS = 10_000
MOST_CELLS = 100_000


class Read(NamedTuple):
    source: Source
    rows: Rows
    written: Json
    rolls: list[Rolled]

    @property
    def id(self) -> str:
        return str(self.written["id"])

    @property
    def columns(self) -> list[str]:
        return list(self.written["headers"])

    def cells(self, column: str) -> list[Json]:
        place = self.columns.index(column)
        return [row[place] for row in self.written["rows"]]


def read_table(id: str, source: Source, rows: Rows, fragments: Fragments) -> Read:
    header, *body = rows
    if not body or len(body) > MOST_ROWS or len(body) * len(header) > MOST_CELLS:
        limits = f"from 1 to {MOST_ROWS:,} rows under its header, and up to {MOST_CELLS:,} cells"
        raise MistakeError(f"a table that is used as data needs {limits}", source.line, str(source.file))
    style = style_of(source, body)
    columns = [read_column([cell.text for cell in column], style) for column in zip(*body, strict=True)]
    cells = [list(row) for row in zip(*columns, strict=True)]
    for row, read in zip(body, cells, strict=True):
        for cell, each in zip(row, read, strict=True):
            each |= _shown(cell, each, source, fragments) | ({"amended": cell.amended} if cell.amended else {})
    rolls = _rolls(source, rows, style)
    sure = [roll for roll in rolls if not roll.is_doubted]
    keys = [key_of(row[0], style) for row in cells]
    for key in (key for roll in sure for key in roll.keys if not key.column):
        keys[key.row - 1] = list(map(ends_of, key.spans))
    names = column_names([cell.text for cell in header])
    is_numbered = any(not roll.keys[0].column for roll in sure) or (all(keys) and not column_name(header[0].text))
    written = {
        "id": id,
        "title": source.title,
        "rule": fragments.cite(source.section),
        "dialect": style.dialect.names,
        "headers": {name: cell.text or source.title for name, cell in zip(names, header, strict=True)},
        "name": names[is_numbered and len(names) > 1],
        "across": [key_of(read_cell(cell.text, style), style) for cell in header],
        "keys": keys,
        "rows": cells,
        "draws": [],
    }
    return Read(source, rows, written, rolls)


def style_of(source: Source, body: Rows) -> Style:
    style = Style.of(source.page)
    if source.decimal_is_unsure and style.decimal == ".":
        return style._replace(decimal=decimal_shown(cell.text for row in body for cell in row))
    return style


def _rolls(source: Source, rows: Rows, style: Style) -> list[Rolled]:
    """As the page finds them."""
    if source.settings.get("dice") == "none" or len(rows[0]) < 2 or len(rows) > MAX_RESULTS + 1:
        return []
    given = given_dice(source.tokens[0], style.dialect, style.lang) if source.tokens else None
    texts = [Row([cell.text for cell in row], row[0].line) for row in rows]
    return find_rolls(texts, source.around, style.dialect, style.lang, given)


def column_names(headers: Sequence[str]) -> list[str]:
    """One with no header is `column_2`, and one that repeats a header is numbered."""
    names: dict[str, None] = {}
    for place, header in enumerate(headers, 1):
        stem = name = column_name(header) or f"column_{place}"
        number = 1
        while name in names:
            name = f"{stem}_{(number := number + 1)}"
        names[name] = None
    return list(names)


def _shown(cell: Written, read: Json, source: Source, fragments: Fragments) -> Json:
    is_bare = all(child.type == "text" for each in cell.inlines for child in each.children or ())
    if "number" not in read and (not is_bare or any(map(str.isdigit, cell.text)) or "dice" in read):
        html = " ".join(fragments.html([each], source.page) for each in cell.inlines)
        return {"html": html} if "<" in html else {}
    return {}


def draw_for(table: Read, wanted: str) -> tuple[int, str]:
    """Which of the table's `draws` gives the column, or the roll, of this name; and the column to show.

    A table is rolled as its page rolls it. One with no dice gives each row an even chance.
    """
    columns = table.columns
    place = columns.index(wanted) if wanted in columns else None
    rolls = [roll for roll in table.rolls if wanted and column_name(roll.title) == wanted and place is None]
    rolls = rolls or [
        roll for roll in table.rolls if not wanted or place in (roll.keys[0].column, *_results(table, roll))
    ]
    if wanted and place is None and not rolls:
        raise KeyError(wanted)
    if len(rolls) > 1:
        names = [column_name(roll.title) for roll in rolls if roll.title]
        way = f"Name one, as in {{{table.source.names[0]}.{names[0]}}}" if len(set(names)) > 1 else "Split it"
        raise MistakeError(f"the table {table.source.names[0]} holds several rolls. {way}")
    if place is None or (rolls and rolls[0].shares_results and place in rolls[0].key_columns):
        place = next(iter(_results(table, rolls[0])), 0) if rolls else columns.index(table.written["name"])
    draw = _rolled(table, rolls[0]) if rolls else _even(table, place)
    if not draw["rows"] or not draw["ways"][-1]:
        raise MistakeError(f"there is nothing to draw in {table.source.names[0]}.{columns[place]}")
    if draw not in table.written["draws"]:
        table.written["draws"].append(draw)
    return table.written["draws"].index(draw), columns[place]


def _results(table: Read, roll: Rolled) -> list[int]:
    """The columns that a roll picks from."""
    first, others = roll.keys[0].column, [each for each in range(len(table.columns)) if each not in roll.key_columns]
    last = next((each for each in roll.key_columns if each > first), len(table.columns))
    if roll.shares_results or len(roll.key_columns) == 1:
        return others
    return [each for each in others if first < each < last]


def _rolled(table: Read, roll: Rolled) -> Json:
    named = table.source.names[0]
    is_unfit = any(dice.high > roll.dice.high for dice in common_dice(roll.keys))
    if roll.is_doubted or is_unfit or roll.dice.asks or len({key.column for key in roll.keys}) > 1:
        advice = 'Put a line such as {dice="2d6"} under it, or {dice="none"} to give each row an even chance'
        raise MistakeError(f"the odds of the rows of {named} are not known. {advice}")
    try:
        odds = list(distribution(roll.dice.expression).weights())
    except InputError as error:
        raise MistakeError(f"{named} cannot be drawn from: {error.message}") from error
    missed = sum(ways for result, ways in odds if not any(key.holds(result) for key in roll.keys))
    if 10 * missed > sum(ways for _, ways in odds):
        raise MistakeError(f"{named} has no row for many rolls of {roll.dice.text}. If it is in parts, join them")
    return {
        "dice": roll.dice.text,
        "rows": [key.row - 1 for key in roll.keys],
        "keys": [key.text for key in roll.keys],
        "ways": list(accumulate(sum(ways for result, ways in odds if key.holds(result)) for key in roll.keys)),
    }


def _even(table: Read, column: int) -> Json:
    """A column that stops short of the others is a list of its own. Ranges such as 1–3 weigh their rows."""
    rows, keys = table.written["rows"], table.written["keys"]
    count = max((place + 1 for place, row in enumerate(rows) if "blank" not in row[column]), default=0)
    ways = [1] * count
    if table.written["name"] != table.columns[0] and all(spans and all(map(all, spans)) for spans in keys):
        ways = [sum(int(Fraction(high) - Fraction(low)) + 1 for low, high in spans) for spans in keys[:count]]
    return {"dice": "", "rows": list(range(count)), "ways": list(accumulate(ways))}
