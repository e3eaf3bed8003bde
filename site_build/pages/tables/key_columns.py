"""This module finds the columns of a table that hold keys. It sees only text, and knows nothing of dice."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from rules_core.dice.notation.grammar import DASHES
from site_build.pages.tables.keys import Key, Span, ends_of, read_key, with_catch_alls, with_zero_as

_CATCH_ALL = re.compile(r"(?:\w+ )?(?:others?|otherwise|else|rest|miss|odds?|evens?)(?: \w+)?", re.IGNORECASE)
_PAIR = re.compile(r"([1-9]) ?[-–,.:/] ?([1-9])")
_DIGIT_DICE = re.compile(r"1?d([2-9]) ?([;,]) ?1?d([2-9])\b", re.IGNORECASE)


class Row(NamedTuple):
    """A row is the text of its cells, and its line in the file."""

    cells: Sequence[str]
    line: int


class Column(NamedTuple):
    """A column is one run of keys. In a table of two stages, each run of the second has the name of its `group`."""

    label: str
    keys: list[Key]
    catch_alls: list[Key]
    has_words: bool
    """This says whether the results beside it have any words."""
    group: str = ""
    has_twin: bool = False
    """This says whether both it and a column next to it have ranges."""

    @property
    def has_ranges(self) -> bool:
        return any(span.low < span.high for key in self.keys for span in key.spans)

    @property
    def is_percentile(self) -> bool:
        """Say whether it runs to 100 as percentile dice do: from 01, to 00, or beside another such column."""
        is_padded = self.keys[0].text.startswith(("00", "01")) or re.search(r"(?<!\d)00$", self.keys[-1].text)
        return bool(is_padded or self.has_twin) and ends_of(self.keys, 100) == (1, 100)

    @property
    def is_numbering(self) -> bool:
        """Say whether it only numbers a list of words from 1, with no label."""
        return not self.label and self.has_words and ends_of(self.keys)[0] in (1, 11)

    @property
    def is_ordered(self) -> bool:
        return all(len({key.spans[0][end] for key in self.keys}) == len(self.keys) for end in (0, 1))

    def keys_on(self, low: int | None, high: int | None) -> list[Key]:
        """Return the keys as they are meant for dice with these ends."""
        keys = with_zero_as(high, self.keys) if low == 1 and high in (10, 100, 1000) else self.keys
        return with_catch_alls(keys, self.catch_alls, low, high)


def key_columns(labels: Sequence[str], body: Mapping[int, Row]) -> list[Column]:
    """Return each run of keys. One that goes on in a later group of columns, as in two halves, is one run."""
    columns = [column for place, label in enumerate(labels) if (column := _column(label, place, body))]
    staged = [_runs(column, body) for column in columns]
    if any(len(runs) > 1 for runs in staged):
        return [run for runs in staged for run in (runs if len(runs) > 1 else [_without_repeats(runs[0])])]
    joined: list[Column] = []
    for column in columns:
        if earlier := next((each for each in joined[:3] if _continues(each, column)), None):
            earlier.keys.extend(column.keys)
        else:
            joined.append(column)
    ranged = {column.keys[0].column for column in joined if column.has_ranges}
    twins = {place for place in ranged if {place - 1, place + 1} & ranged}
    return [column._replace(has_twin=column.keys[0].column in twins) for column in joined]


def _column(label: str, column: int, body: Mapping[int, Row]) -> Column | None:
    cells = {place: row.cells[column] for place, row in body.items() if row.cells[column].strip(DASHES)}
    apart = (
        found[2] if (found := _DIGIT_DICE.search(label)) and all(found[2] in each for each in cells.values()) else ""
    )
    meant = _digits_joined(list(cells.values()), apart)
    read = [
        Key(text, spans, place, column, body[place].line)
        for (place, text), spans in zip(cells.items(), meant, strict=True)
    ]
    keys = [key for key in read if key.spans]
    if not (keys and 3 * len(keys) >= 2 * len(read) and (column or len(keys) > 1)):
        return None
    has_words = any(map(str.isalpha, "".join(body[keys[0].row].cells[column + 1 :])))
    catch_alls = [key for key in read if not key.spans and _CATCH_ALL.fullmatch(key.text)]
    return Column(_DIGIT_DICE.sub(r"d\1\3", label) if apart else label, keys, catch_alls, has_words)


def _digits_joined(cells: list[str], apart: str) -> list[tuple[Span, ...]]:
    """Read the keys. Those that go `1-1`, `1-2`, or are `1-3;4-6` under `d6;d6`, name two dice in each row."""
    if apart:
        halves = [(read_key(tens), read_key(units)) for tens, _, units in (cell.partition(apart) for cell in cells)]
        return [
            tuple(
                Span(10 * n + low, 10 * n + high)
                for n in range(10)
                for low, high in units
                if any(s.holds(n) for s in tens)
            )
            for tens, units in halves
        ]
    pairs = ["".join(pair.groups()) for cell in cells if (pair := _PAIR.fullmatch(cell))]
    return list(map(read_key, pairs if len(pairs) == len(cells) and pairs[:2] == ["11", "12"] else cells))


def _continues(earlier: Column, column: Column) -> bool:
    """Say whether a group of columns goes on from an earlier one, down the columns or across the rows."""
    keys, starts = earlier.keys, [start for key in column.keys if (start := min(key.spans).low)]
    if column.label not in ("", earlier.label) or column.keys[0].column < keys[-1].column + 2:
        return False
    # Unlabelled numbers that lie far past the keys are results, such as prices.
    is_near = not starts or bool(column.label) or starts[0] <= max(key.spans[-1].high for key in keys) + 2
    most_repeated = 1 if len(starts) > 3 else 0  # A long run may have one misprint.
    repeated = set(starts) & {min(key.spans).low for key in keys}
    return is_near and starts == sorted(set(starts)) and len(repeated) <= most_repeated


def _runs(column: Column, body: Mapping[int, Row]) -> list[Column]:
    """Cut the keys wherever they start again, if another column names each run. Otherwise the column stays whole."""
    keys = column.keys
    lows = [min(key.spans).low for key in keys]
    starts = [0, *(place for place in range(1, len(keys)) if lows[place] == lows[0] < lows[place - 1])]
    runs = [keys[start:end] for start, end in pairwise([*starts, len(keys)])]
    names = max(_namings(runs, body), key=lambda names: not read_key(names[0]), default=()) if len(runs) > 1 else ()
    return [column._replace(keys=run, group=name) for run, name in zip(runs, names, strict=False)] or [column]


def _namings(runs: Sequence[Sequence[Key]], body: Mapping[int, Row]) -> Iterator[list[str]]:
    """Yield names for the runs from each column whose text changes with the run, and not within it."""
    for column in range(len(body[runs[0][0].row].cells)):
        texts = [{body[key.row].cells[column] for key in run} - {""} for run in runs]
        if all(len(each) == 1 for each in texts) and all(one != other for one, other in pairwise(texts)):
            yield [each.pop() for each in texts]


def _without_repeats(column: Column) -> Column:
    """Drop repeated keys, since the first stage may be written again beside each row of the second."""
    first, *_ = column.keys
    return column._replace(keys=[first, *(key for last, key in pairwise(column.keys) if key.text != last.text)])
