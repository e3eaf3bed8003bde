"""This module shows one value of a `calculator` fence: as it came out, or as its odds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from calculators.data.book_tables import Row, noted, table_of
from calculators.data.cells import Words, is_blank
from calculators.data.evaluating import Gap, Outcomes, mean_of
from calculators.data.inputs import units_of
from calculators.data.operations import written
from calculators.data.passages import Passage
from calculators.parts import Bars, Chance, Grid, Part, Remark, Value
from calculators.rolled import CheckedTotal
from rules_core import Number, Standing, figure, percent, rule, show

if TYPE_CHECKING:
    from calculators.data.formats import CellJson, ValueJson

_LONGEST_VERDICT = 24
_MOST_BARS = 200
_MOST_LISTED = 40


def cited_step(text: str, heading: str, cell: CellJson | None, standing: Standing = Standing.PRINTED) -> None:
    """Add a step to the working that links to a heading, and may come from a table's cell."""

    @rule(heading, standing)
    def step() -> None:
        if cell:
            noted(cell)
        show(text)

    step()


class Verdict(Value):
    """A verdict is a word or two, such as Hit, which can stand among the figures."""

    def __init__(self, name: str, text: str, label: str, *, minor: bool) -> None:
        super().__init__(name, 0, label, text=text, minor=minor)

    @property
    def json(self) -> Any:
        return self.text


class Result:
    def __init__(self, written: ValueJson, *, is_checked: bool) -> None:
        self.name = written["name"]
        self.label = written["label"]
        self.is_rolled = written["is_rolled"]
        self.is_result = written["show"] == "headline"
        self.rolls = written["rolls"]
        self._kind = CheckedTotal if is_checked else Value
        self._unit = written["unit"]
        self.is_shown = written["show"] != "no"

    def parts(self, before: Outcomes | None, now: Outcomes | None, *, is_settled: bool) -> Iterator[Part]:
        """Show the value, given its outcomes `before` any roll and `now`. None means that they were too much work."""
        if not self.is_shown:
            return
        if now and (is_settled or (len(now) == 1 and not _are_numbers(now))):
            yield from self._outcome(next(iter(now)))
            if before and self.is_rolled and self.is_result and _are_numbers(before):
                yield from self._odds(before, minor=True)
        elif now:
            yield from self._odds(now, minor=not self.is_result)

    def _outcome(self, value: Any) -> Iterator[Part]:
        minor = not self.is_result
        if isinstance(value, bool):
            yield Value(self.name, value, self.label, minor=minor)
        elif isinstance(value, int | Fraction):
            yield self._figure(self.name, value, self.label, self._kind, minor=minor)
        elif not isinstance(value, Gap) and (words := _in_words(value)):
            if len(words) <= _LONGEST_VERDICT and "<" not in words.html:
                yield Verdict(self.name, words, self.label, minor=minor)
            else:
                yield Passage(self.name, words if "<" in words.html else str(words), label=self.label)
        elif isinstance(value, Row):
            yield Remark(f"{self.label}: the book leaves that row of “{table_of(value).title}” blank.")

    def _figure(self, name: str, value: Number, label: str, kind: type[Value] = Value, *, minor: bool) -> Value:
        if self._unit == "%" and 0 <= value <= 1:
            return Chance(name, value, label, minor=minor)
        return kind(name, value, label, text=self.ending(value), minor=minor)

    def ending(self, value: Any) -> str:
        """Write the value as the working ends with it."""
        if isinstance(value, bool) or not isinstance(value, int | Fraction):
            return _listed(value)
        if self._unit == "%":
            return percent(value)
        if self._unit[:1] == "d" and self._unit[1:].isdecimal():
            return written(value) + self._unit
        return units_of(self._unit).write(value) if value == 1 else f"{written(value)} {self._unit}".rstrip()

    def _odds(self, outcomes: Outcomes, *, minor: bool) -> Iterator[Part]:
        gaps = {value: chance for value, chance in outcomes.items() if isinstance(value, Gap)}
        if gaps:
            yield Remark(
                f"{self.label} has no answer on {percent(sum(gaps.values()))} of rolls. {next(iter(gaps)).message}"
            )
        elif all(isinstance(value, bool) for value in outcomes):
            yield Chance(f"{self.name}_chance", outcomes.get(True, 0), f"{self.label}, chance", minor=minor)
        elif _are_numbers(outcomes):
            yield self._figure(f"{self.name}_mean", mean_of(outcomes), f"{self.label}, average", minor=minor)
        else:
            for blank in filter(is_blank, outcomes):
                yield Remark(f"{self.label} is blank on {percent(outcomes[blank])} of rolls. {blank.doubt}")
        if self.is_result and not _are_numbers(outcomes):
            listed = [(_listed(value), percent(chance)) for value, chance in outcomes.items() if value not in gaps]
            if len(listed) > _MOST_LISTED:
                yield Remark(f"{self.label} has too many results to list. Roll for one.")
            elif listed:
                yield Grid(self.label, ("Result", "Chance"), listed)

    def odds_in_full(self, outcomes: Outcomes | None) -> str:
        if not (outcomes and _are_numbers(outcomes)):
            return ""
        mean = mean_of(outcomes)
        fraction = f"{figure(mean.numerator)}/{figure(mean.denominator)}, or " if 1 < mean.denominator <= 10**9 else ""
        if all(isinstance(value, bool) for value in outcomes):
            return f". The chance is {fraction}{percent(mean)}"
        ends = f"{written(min(outcomes))} to {written(max(outcomes))}"
        return f". It runs from {ends}, and averages {fraction}{written(mean)}"

    def bars(self, before: Mapping[str, Outcomes], now: Mapping[str, Outcomes]) -> list[Part]:
        """Return a chart of the chance of each result, with the one that was rolled marked."""
        outcomes = now[self.name] if len(now[self.name]) > 1 else before.get(self.name, {})
        if not self.is_shown or not (2 < len(outcomes) <= _MOST_BARS and _are_numbers(outcomes)):
            return []
        if len(set(outcomes.values())) == 1 and not self.is_result:
            return []
        rolled = now[self.name] if len(now[self.name]) == 1 else {}
        bars = [(written(value), float(outcomes[value]), value in rolled) for value in sorted(outcomes)]
        caption = f"{self.label}: the chance of each result. The tallest bar is {percent(max(outcomes.values()))}."
        return [Remark(caption), Bars(caption, bars)]


def _are_numbers(outcomes: Outcomes) -> bool:
    return all(isinstance(value, int | Fraction) for value in outcomes)


def _in_words(value: Any) -> Words:
    """Write a value as words. A row is told by the cells after its key."""
    if not isinstance(value, Row):
        return value if isinstance(value, Words) else Words(written(value))
    table = table_of(value)
    columns = list(table.headers)
    if any(table.written["keys"]) and len(columns) > 1:
        del columns[0]
    cells = [cell for column in columns if (cell := table.text(value, column))]
    return Words(" · ".join(cells), " · ".join(cell.html for cell in cells))


def _listed(value: Any) -> str:
    words = _in_words(value)
    return "Nothing" if not words else words if len(words) <= 60 else f"{words[:50].rsplit(' ', 1)[0]}…"
