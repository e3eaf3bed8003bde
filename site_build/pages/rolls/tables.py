"""Wraps each table that is keyed by a roll in `<ts-roll-table>`, and reports the faults in its keys."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_
from zlib import crc32

from markdown_it.token import Token

from calculators.dice.tables import MAX_RESULTS
from rules_core.dice.notation import Dialect
from site_build.pages.rolls.columns import Row
from site_build.pages.rolls.dice import Dice, common_dice, dice_in
from site_build.pages.rolls.faults import faults_of
from site_build.pages.rolls.finding import Rolled, find_rolls
from site_build.pages.rolls.keys import read_key
from site_build.pages.rolls.marking import Part, mark, odds_of
from site_build.pages.table_grids import Around, Cell, Grid, find_tables, grid_of

Fault = tuple[int, str, str]


def mark_roll_tables(
    tokens: list[Token], dialect: Dialect, page: str, lang: str = "", rulings: Mapping[str, str] | None = None
) -> list[Fault]:
    """Returns each fault's line, kind and message. `page` keeps ids apart when one page is previewed in another."""
    rolls: list[list[Part]] = []
    faults: list[Fault] = []
    wrapped: list[Token] = []
    done = 0
    for start, end, around in find_tables(tokens):
        grid, found = _read(tokens[start:end], around, dialect, lang, faults)
        if found:
            wrapper = Token("roll_table_open", "ts-roll-table", 1, block=True, meta={"rolls": []})
            closing = Token("roll_table_close", "ts-roll-table", -1, block=True)
            wrapped += [*tokens[done:start], wrapper, *tokens[start:end], closing]
            done = end
            for rolled in found:
                if not (rolls and _goes_on_in(rolls[-1][-1].rolled, rolled)):
                    rolls.append([])
                rolls[-1].append(Part(rolled, grid, tokens[start], wrapper, around))
    tokens[:done] = wrapped
    seen: Counter[str] = Counter()
    for parts in rolls:
        rolled, keys = parts[0].rolled, [key for part in parts for key in part.rolled.keys]
        heading = parts[0].around.heading
        # A reader's choice of dice is kept by id, so it must not pass to another table when the page is edited.
        seen[name := f"{page} {rolled.title} {heading} {rolled.dice.text} {[key.text for key in keys]}"] += 1
        odds = odds_of(rolled.dice.expression)
        found_faults = list(faults_of(rolled, keys, [result for result, _ in odds.weights()] if odds else []))
        if not rolled.is_doubted and any(kind in ("roll-gap", "roll-unreachable") for _, kind, _ in found_faults):
            # Keys that fit another die are a fault of the book's, and the reader may prefer that die.
            rolled.offers += [each for each in common_dice(keys) if each.expression != rolled.dice.expression]
        is_unfit = len(rolled.offers) > 1 or any(kind == "roll-unreachable" for _, kind, _ in found_faults)
        mark(parts, f"{crc32(f'{name} {seen[name]}'.encode()):x}", rulings or {}, doubt=rolled.is_doubted or is_unfit)
        faults += found_faults
    for wrapper in {id(part.wrapper): part.wrapper for parts in rolls for part in parts}.values():
        wrapper.attrSet("rolls", json.dumps(wrapper.meta.pop("json"), ensure_ascii=False, separators=(",", ":")))
    return sorted(faults)


def dialect_shown(tokens: Sequence[Token]) -> Dialect:
    """What the page's marked tables show of its dice: under d44, keys from 11 to 44 mean a die for each digit."""
    rolls = (each for token in tokens if token.type == "roll_table_open" for each in token.meta["rolls"])
    return reduce(or_, (each.rolled.dice.dialect for each in rolls), Dialect.COMMON)


def given_dice(table: Token, dialect: Dialect, lang: str) -> Dice | None:
    """Those of the table's `dice` attribute."""
    found = dice_in(table.meta.get("dice", ""), dialect, lang)
    return found[0] if len(found) == 1 else None


def _read(
    table: Sequence[Token], around: Around, dialect: Dialect, lang: str, faults: list[Fault]
) -> tuple[Grid, list[Rolled]]:
    settings, line = table[0].meta, table[0].map[0] + 1 if table[0].map else 0
    if settings.get("dice") == "none" or not (grid := grid_of(table)):
        return [], []
    given = given_dice(table[0], dialect, lang)
    if len(grid) > 1 and len(grid[0]) > 1 and len({id(cell.opening) for cell in grid[0]}) == 1:
        around = around._replace(above=f"{around.above}\n{grid.pop(0)[0].text}")  # One cell across the top is a title.
    found = find_rolls(_rows(grid), around, dialect, lang, given)
    if not found and len(grid[0]) > 2 and any(sum(bool(read_key(cell.text)) for cell in row) > 1 for row in grid[:4]):
        # The keys may run across the top.
        grid = [list(column) for column in zip(*(row for row in grid if any(cell.text for cell in row)), strict=True)]
        if grid and read_key(grid[0][0].text):  # They have no label.
            grid.insert(0, [Cell(Token("td_open", "td", 1), (), "", cell.line) for cell in grid[0]])
        has_ranges = any(low < high for row in grid for low, high in read_key(row[0].text))
        found = find_rolls(_rows(grid), around if has_ranges else Around(), dialect, lang, given) if grid else []
        found = [each for each in found if not each.is_doubted and (each.shares_results or not each.keys[0].column)]
    if "dice" in settings and not (given and found):
        why = "needs a column of numbers or ranges" if given else 'takes one roll, such as "2d6kl1", or "none"'
        faults.append((line, "roll-setting", f"a table's `dice` {why}"))
    if settings.get("roll", "once") not in ("once", "each"):
        faults.append((line, "roll-setting", 'a table\'s `roll` is "once", or "each" for a roll in each column'))
    for each in (each for each in found if not odds_of(each.dice.expression)):
        why = f"it needs from 2 to {MAX_RESULTS:,} results, and odds that are quick to work out"
        faults.append((each.keys[0].line, "roll-setting", f"this table does not roll on {each.dice.text}: {why}"))
    return grid, [each for each in found if odds_of(each.dice.expression)]


def _rows(grid: Grid) -> list[Row]:
    return [Row([cell.text for cell in row], max(cell.line for cell in row)) for row in grid]


def _goes_on_in(rolled: Rolled, later: Rolled) -> bool:
    highest = max(span.high for key in rolled.keys for span in key.spans)
    return rolled.dice.expression == later.dice.expression and all(min(key.spans).low > highest for key in later.keys)
