"""This module finds what is wrong with a roll table's keys, or in doubt about its dice."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from calculators.dice.table_rolls import MAX_RESULTS
from site_build.pages.tables.keys import Key, numbers_in
from site_build.pages.tables.rolls import TableRoll

RollFault = tuple[int, str, str]
"""A fault is its line, its kind and its message."""


def faults_of(rolled: TableRoll, keys: Sequence[Key], results: Sequence[int]) -> Iterator[RollFault]:
    """Yield each fault's line, kind and message. `results` are those of the dice, lowest first."""
    dice = rolled.dice.plainly
    ends = numbers_in(keys)
    is_open = len(ends) < 2 * sum(len(key.spans) for key in keys)
    if rolled.is_doubted:
        ways = dict.fromkeys([*(each.plainly for each in rolled.offers), "none"])
        settle = "To settle it, write under it " + " or ".join(f'{{dice="{way}"}}' for way in ways)
        yield keys[0].line, "roll-doubt", f"this table asks the reader for its dice. {settle}"
    if rolled.is_doubted or rolled.dice.asks or is_open:
        # What is added, or rolled, is unknown, so the whole stretch between the table's own ends is judged.
        known = ends if rolled.is_doubted or rolled.dice.asks else [*ends, results[0], results[-1]]
        if results[-1] - results[0] < len(results) and max(known) - min(known) <= MAX_RESULTS:
            results = range(min(known), max(known) + 1)
    else:
        for key in keys:
            if not _held(key, results) or any(span.low < results[0] or span.high > results[-1] for span in key.spans):
                reach = f"{dice} gives {results[0]} to {results[-1]}"
                yield key.line, "roll-unreachable", f"the row {key.text} names a result that cannot be rolled: {reach}"
    first: dict[int, Key] = {}
    for key in keys:
        if repeated := [result for result in _held(key, results) if first.setdefault(result, key) is not key]:
            shared = ", ".join(_written(*run) for run in _runs(repeated, results))
            rows = f"the rows {first[repeated[0]].text} and {key.text}"
            yield key.line, "roll-overlap", f"{rows} of this {dice} table both hold {shared}"
    for low, high in _runs((result for result in results if result not in first), results):
        following = first.get(results[min(bisect_right(results, high), len(results) - 1)], keys[-1])
        yield following.line, "roll-gap", f"this {dice} table has no row for {_written(low, high)}"


def _held(key: Key, results: Sequence[int]) -> list[int]:
    held = (results[bisect_left(results, low) : bisect_right(results, high)] for low, high in key.spans)
    return sorted(set().union(*held))


def _runs(chosen: Iterable[int], results: Sequence[int]) -> list[tuple[int, int]]:
    """Group results that follow one another. They need not differ by one: on d66, 21 follows 16."""
    runs: list[tuple[int, int]] = []
    for result in chosen:
        is_next = runs and runs[-1][1] == results[bisect_left(results, result) - 1]
        runs.append((runs.pop()[0] if is_next else result, result))
    return runs


def _written(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"
