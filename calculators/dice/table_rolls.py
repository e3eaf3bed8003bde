"""This module answers a roll on a table, made here or with real dice, and gives the chance of each row."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING

from calculators.dice.taps import expression_of, whole_number
from calculators.door import Json, refusal
from rules_core import InputError, figure, percent
from rules_core.dice import Distribution, Roller, limits, notation
from rules_core.dice.notation import Expression, Roll
from rules_core.dice.notation.plan import quick_distribution
from rules_core.dice.notation.tree import Best, Operation, is_check

if TYPE_CHECKING:
    from calculators.dice.formats import ChoiceJson, LookUpJson, Rows

MAX_RESULTS = 1_000
"""A roll with more results than d1000 keys no table."""
MAX_DEPTH = 5
MAX_CHAINED = 30
"""One roll can lead on to this many tables in all, and `MAX_DEPTH` deep."""


def listed_odds(expression: Expression) -> Distribution | None:
    odds = quick_distribution(expression)
    return odds if odds and 1 < len(odds) <= MAX_RESULTS else None


def odds_of_rows(odds: Distribution | None, rows: Rows) -> tuple[list[str], str]:
    """Return each row's chance, unless they are all alike, and a note of that and of any rolls that have no row."""
    if odds is None:
        return [], ""
    results, weights = zip(*odds.weights(), strict=True)
    below = [0, *accumulate(weights)]
    places = [
        [
            (
                0 if low is None else bisect_left(results, low),
                len(results) if high is None else bisect_right(results, high),
            )
            for low, high in row
        ]
        for row in rows
    ]

    def chance(spans: list[tuple[int, int]]) -> Fraction:
        ways = reached = 0
        for start, end in sorted(spans):
            ways += max(0, below[end] - below[max(start, reached)])
            reached = max(reached, end)
        return Fraction(ways, odds.total)

    chances, missed = list(map(chance, places)), 1 - chance([span for row in places for span in row])
    notes = [f"No row: {percent(missed)}"] if missed else []
    if len(set(chances)) == 1:
        return [], ". ".join([f"Each row: {percent(chances[0])}", *notes])
    return list(map(percent, chances)), ". ".join(notes)


def look_up(sent: LookUpJson) -> Json:
    """Roll from `seed`, or read what was `shown`. With neither, give only the odds.

    The reply's `found` holds each roll, with the rows that it picks.
    """
    choice = sent.get("choice", {})
    columns = len(sent.get("columns", ())) if choice.get("each", sent.get("each")) else 1
    try:
        if sent.get("depth", 0) > MAX_DEPTH or sent.get("chained", 0) > MAX_CHAINED:
            raise InputError(f"The rolling stops here: it goes {MAX_DEPTH} tables deep, and to {MAX_CHAINED} in all.")
        try:
            expression = _chosen(sent, choice)
        except InputError as error:
            if not (error.unfinished and error.field and re.fullmatch(r"\s*\S+\s*", sent.get("shown", ""))):
                raise
            # With no dice, or no number for their word, a total can still be looked up.
            expression, rolls = 0, [Roll(whole_number(sent["shown"]))]
        else:
            rolls = list(_rolls(expression, sent, columns))
    except InputError as error:
        return refusal(error)
    chances, note = odds_of_rows(listed_odds(expression), sent["rows"])
    found = [_found(expression, rolled, sent) for rolled in rolls]
    return {"ok": True, "dice": notation.write(expression), "chances": chances, "note": note, "found": found}


def _chosen(sent: LookUpJson, choice: ChoiceJson) -> Expression:
    if not (dice := str(choice.get("dice", sent["dice"])).strip()):
        raise InputError("Choose the dice first.", field="Dice", unfinished=True)
    expression = expression_of({**sent, "dice": dice})
    if is_check(expression) or not any(notation.groups(expression)):
        raise InputError("Give the dice to roll, such as 2d6.")
    if choice.get("keep"):
        expression = Best((expression, expression), 1, choice["keep"] == "higher")
    if choice.get("bonus", "").strip() and (bonus := whole_number(choice["bonus"])):
        expression = Operation("+" if bonus > 0 else "-", expression, abs(bonus))
    return expression


def _rolls(expression: Expression, sent: LookUpJson, columns: int) -> Iterator[Roll]:
    if "seed" in sent:
        roller = Roller(int(sent["seed"]))
        yield from (notation.roll(expression, roller) for _ in range(columns))
    elif "shown" in sent:
        words = re.findall(r"[^\s,;]+", sent["shown"][: limits.MAX_TYPED])
        try:
            yield _typed(expression, sent["shown"], modified=sent["modified"])  # One roll is read across.
        except InputError:
            if columns == 1 or len(words) < 2:
                raise
            each, spare = divmod(len(words), columns)
            if spare:
                raise InputError(f"Type a roll for each of the {columns} columns.", unfinished=True) from None
            for start in range(0, len(words), each):
                yield _typed(expression, " ".join(words[start : start + each]), modified=sent["modified"])


def _typed(expression: Expression, shown: str, *, modified: bool) -> Roll:
    """Read real dice. Where the table expects something to be added, a total may pass the dice's own ends."""
    try:
        if not (modified and re.search(r"\d\s*\+", shown)):
            return notation.read_roll(expression, shown)
    except InputError:
        if not modified or re.search(r"\d[\s,;]+\d", shown):
            raise
    return Roll(whole_number(shown.removeprefix("=")))


def _found(expression: Expression, rolled: Roll, sent: LookUpJson) -> Json:
    text, rows = figure(rolled.total), _holding(rolled.total, sent["rows"])
    if (working := notation.write_roll(expression, rolled)) not in (text, f"[{text}]"):
        text = f"{working} = {text}"
    elif "shown" in sent and isinstance(expression, Operation):
        text += " as the total, with all that is added"
    if (ruled := sent.get("ruled")) and set(rows) & set(ruled["gaps"]):
        number, label = ruled["readings"].get(sent.get("reading", "")) or ruled["readings"][ruled["default"]]
        text, rows = f"{text}: no row in the book. By ruling: {label}", _holding(number, sent["rows"])
    if len(rows) != 1:
        text += ": the table has more than one row for that" if rows else ": the table has no row for that"
    return {"total": rolled.total, "rows": rows, "text": text}


def _holding(total: int, rows: Rows) -> list[int]:
    return [
        place
        for place, spans in enumerate(rows)
        if any((low is None or low <= total) and (high is None or total <= high) for low, high in spans)
    ]
