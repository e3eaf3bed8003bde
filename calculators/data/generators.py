"""This module runs a `generator` fence, whose parts are drawn from tables, lists, dice and other generators.

A generator is a calculator whose one input is its seed. To roll one part again, the seed counts that part's rolls after
its number: `1234-2x1`. So a result is still a pure function of its request, and a link can hold it.
"""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from calculators.data.book_tables import DataTable
from calculators.data.cells import Dice, Words, rooted
from calculators.data.passages import woven
from calculators.data.results import cited_step
from calculators.declare import Calculator
from calculators.dice.questions import Question
from calculators.fields import Filling, RollButton
from calculators.markup import Links, escape
from calculators.parts import Part, Prose
from calculators.signatures import Form
from rules_core import InputError, figure
from rules_core.dice import Roller, notation
from rules_core.working import recording

if TYPE_CHECKING:
    from calculators.data.formats import CellJson, GeneratorJson, PartJson, TemplateJson

DEEPEST = 20
MOST_DRAWS = 1_000
LONGEST = 100_000
_TRIES = 8
"""A part that is rolled again has this many tries at a result that differs."""


class Rolls(NamedTuple):
    seed: int
    again: Mapping[int, int]
    """This says how often each part has been rolled again."""

    def __str__(self) -> str:
        return "-".join([str(self.seed), *(f"{part}x{times}" for part, times in sorted(self.again.items()))])


@dataclass(frozen=True, eq=False)
class RollsButton(RollButton):
    def read(self, sent: object, path: str, filling: Filling) -> Rolls:  # type: ignore[override]
        if not (found := re.fullmatch(r"([^-]*)((?:-[0-9]{1,3}x[0-9]{1,6}){0,200})", str(sent).strip())):
            raise InputError("A seed is a whole number of up to 20 digits.")
        again = {int(part): int(times) for part, times in re.findall(r"(\d+)x(\d+)", found[2])}
        return Rolls(super().read(found[1], path, filling), again)


class Generator(Calculator):
    def __init__(
        self, written: GeneratorJson, tables: Callable[[str], DataTable], others: Callable[[str], GeneratorJson]
    ) -> None:
        super().__init__(written["id"], written["title"], {}, ("generator", "random"), self._answer)
        self.written = written
        self._tables, self._others = tables, others
        self.form = Form((RollsButton("Roll", name="seed", default=Rolls(1, {})),), {})

    def _answer(self, seed: Rolls) -> list[Part]:
        template = self.written["template"]
        drawing, spare = (_Drawing(self._tables, self._others, self.written) for _ in range(2))

        def drawn(by: _Drawing, part: PartJson, times: int) -> Words:
            return by.part(part, _mixed(_mixed(_mixed(seed.seed, 0), part["roll"]), times), 0)

        def next_roll(roll: int, shown: list[Words]) -> int:
            """Return the count at which these parts next change."""
            first = seed.again.get(roll, 0) + 1
            for times in range(first, first + _TRIES):
                try:
                    if [drawn(spare, part, times) for part in template["parts"] if part["roll"] == roll] != shown:
                        return times
                except InputError:
                    break
            return first

        parts = [drawn(drawing, part, seed.again.get(part["roll"], 0)) for part in template["parts"]]
        by_roll: dict[int, list[Words]] = {}
        for part, words in zip(template["parts"], parts, strict=True):
            by_roll.setdefault(part["roll"], []).append(words)
        with recording():  # These trial draws are not the result, so no house rule that they meet is cited.
            seeds = {roll: Rolls(seed.seed, {**seed.again, roll: next_roll(roll, by_roll[roll])}) for roll in by_roll}
        tappable = [
            f'<span class="ts-drawn">{words.html}<button type="button" data-seed="{seeds[part["roll"]]}" '
            f'aria-label="Roll again: {escape(words[:60])}"></button></span>'
            for part, words in zip(template["parts"], parts, strict=True)
        ]
        return [_Generated(self.title, woven(template["text"], parts), woven(template["html"], tappable))]


class _Generated(Prose):
    def __init__(self, label: str, text: str, html: str) -> None:
        super().__init__("text", label, text)
        self._html = html

    def html(self, links: Links) -> str:
        return (
            f'<ts-generated class="ts-passage" data-name="text">{rooted(self._html, links)}'
            f'<p><button type="button" class="ts-button" data-copy="{escape(self.text)}">Copy text</button></p>'
            "</ts-generated>"
        )


class _Drawing:
    """A drawing counts its work, since tables and generators may draw on one another without end."""

    def __init__(
        self, tables: Callable[[str], DataTable], others: Callable[[str], GeneratorJson], written: GeneratorJson
    ) -> None:
        self._tables, self._others, self._rule = tables, others, written["rule"]
        self._draws = self._length = 0

    def part(self, part: PartJson, chance: int, depth: int) -> Words:
        self._draws += 1
        if depth > DEEPEST or self._draws > MOST_DRAWS or self._length > LONGEST:
            raise InputError(
                f"This result runs on too long: the limits are {MOST_DRAWS:,} draws, {DEEPEST} deep, "
                f"and {LONGEST:,} characters. Roll again."
            )
        if "dice" in part:
            dice = Dice(part["dice"], part["dialect"])
            question = Question.of(dice.expression)
            roll = notation.roll(question.dice, Roller(chance))
            self._draws += sum(len(group.dice) for group in roll.groups) // 100
            cited_step(f"{dice}: {notation.write_roll(question.dice, roll)} = {figure(roll.total)}", self._rule, None)
            return Words(question.in_brief(roll.total, figure(roll.total)))
        if "one_of" in part:
            return self._filled(part["one_of"][chance * len(part["one_of"]) // _EVERY], chance, depth)
        if "generator" in part:
            return self._filled(self._others(part["generator"])["template"], chance, depth)
        return self._from_table(part, chance, depth)

    def _from_table(self, part: PartJson, chance: int, depth: int) -> Words:
        table = self._tables(part["table"])
        draw = table.written["draws"][part["draw"]]
        place = bisect(draw["ways"], chance * draw["ways"][-1] // _EVERY)
        row, column = draw["cells"][place]
        cell = table.written["rows"][row][column]
        words = self._filled(cell["template"], chance, depth) if "template" in cell else self._cell(cell)
        how = f"{draw['dice']}, row {draw['keys'][place]}" if draw["dice"] else f"1 of {figure(len(draw['cells']))}"
        cited_step(f"{table.title} ({how}): {words[:60]}", table.written["rule"] or self._rule, cell)
        return words

    def _cell(self, cell: CellJson) -> Words:
        self._length += len(cell["text"])
        return Words(cell["text"], cell.get("html", ""))

    def _filled(self, template: TemplateJson, chance: int, depth: int) -> Words:
        self._length += sum(map(len, template["text"]))
        parts = [self.part(part, _mixed(chance, part["roll"]), depth + 1) for part in template["parts"]]
        return Words(woven(template["text"], parts), woven(template["html"], [part.html for part in parts]))


_EVERY = 10**18


def _mixed(chance: int, branch: int) -> int:
    """Return a fresh number below `_EVERY` for each branch, so that rolling one part again changes no other."""
    high, middle, low = (face - 1 for face in Roller(chance * 1_000_003 + branch).dice(3, 10**6))
    return high * 10**12 + middle * 10**6 + low
