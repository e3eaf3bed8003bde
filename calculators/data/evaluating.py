"""This module works out the exact odds of formulas.

A formula gives each of its outcomes with its chance: one outcome if it has no dice, or if they are already rolled. The
dice within one formula are independent, so each sign combines its two sides' outcomes. Formulas that name the same
rolled value are not independent, so `solve` keeps the joint chances of the values that are still to be named.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, product
from math import lcm, prod
from typing import Any

from calculators.data.book_tables import DataTable, table_of
from calculators.data.cells import Dice, Words, exact
from calculators.data.operations import COMPARISONS, OPERATIONS, number, truth
from rules_core import InputError, Number
from rules_core.dice.notation.odds import depth_for
from rules_core.dice.notation.plan import plan
from rules_core.dice.notation.tree import is_check

MOST_STEPS = 200_000
_ENGINE_STEPS = 3_000
"""This many steps of the dice engine count as one step of a formula."""
_NEGLIGIBLE = 1e-15

Outcomes = dict[Any, Number]
Throw = Callable[["Node", Dice], int | None]
"""A throw gives what the dice at this place in a formula came to, or None while they are still to be rolled."""


@dataclass(frozen=True)
class Gap:
    """A gap is an outcome for which there is no answer, with the reason. Whatever uses it has none either."""

    message: str


class TooMuchError(Exception):
    """The work would pass `MOST_STEPS`."""


class Node:
    """A node is part of a formula, made from the build's `[kind, constant, *operands]`."""

    def __init__(self, written: Sequence[Any], tables: Callable[[str], DataTable], dialect: str) -> None:
        self.kind: str = written[0]
        self.operands = [Node(each, tables, dialect) for each in written[2:]]
        read: dict[str, Callable[[Any], Any]] = {
            "number": exact,
            "percentage": exact,
            "words": Words,
            "table": tables,
            "literal": lambda text: Dice(text, dialect),
        }
        self.constant: Any = read[self.kind](written[1]) if self.kind in read else written[1]
        self.names: set[str] = {self.constant} if self.kind == "name" else set()
        """These are the names whose outcomes change this node's."""
        if self.kind not in ("chance", "mean"):
            self.names.update(*(each.names for each in self.operands))


class Evaluator:
    """An evaluator answers one question. A browser cannot interrupt it, so it counts its work before doing it."""

    def __init__(self, formulas: Mapping[str, Node]) -> None:
        self.formulas = formulas
        self.left_out_explosions = False
        self.steps = 0
        self._remembered: dict[object, Outcomes] = {}

    def solve(
        self, formulas: Sequence[tuple[str, Node]], given: Mapping[str, Any], throw: Throw | None = None
    ) -> dict[str, Outcomes]:
        """Return the outcomes of each formula, in order. Past the limit on work, the rest are left out."""
        known, solved = dict(given), {}
        live: list[str] = []
        worlds: dict[tuple[Any, ...], Number] = {(): 1}
        try:
            for place, (name, node) in enumerate(formulas):
                wanted = set[str]().union(*(later.names for _, later in formulas[place + 1 :]))
                kept, used = [each for each in (*live, name) if each in wanted], sorted(node.names.intersection(live))
                own: Outcomes = {}
                after: Outcomes = {}
                seen: dict[object, Outcomes] = {}
                for world, chance in worlds.items():
                    known.update(zip(live, world, strict=True))
                    if (case := tuple(known[each] for each in used)) not in seen:
                        seen[case] = self.outcomes(node, known, throw)
                    if not used and 2 * len(worlds) * len(seen[case]) > MOST_STEPS:
                        raise TooMuchError
                    self._spend(2 * len(seen[case]), chance * next(iter(seen[case].values())))
                    for known[name], share in seen[case].items():
                        _add(own, known[name], both := chance * share)
                        _add(after, tuple(known[each] for each in kept), both)
                self._spend_on_mean(own)
                solved[name], live, worlds = own, kept, after
        except TooMuchError:
            pass
        return solved

    def outcomes(self, node: Node, known: Mapping[str, Any], throw: Throw | None) -> Outcomes:
        self._spend(1)
        if node.kind == "name":
            return {known[node.constant]: 1}
        if not node.operands:
            return {node.constant: 1}
        if node.kind in ("chance", "mean"):
            return self._summary(node, known)
        first = self.outcomes(node.operands[0], known, throw)
        if node.kind in ("if", "and", "or", "roll"):
            return self._branches(node, first, known, throw)
        sides = [first, *(self.outcomes(each, known, throw) for each in node.operands[1:])]
        while node.kind in ("min", "max") and len(sides) > 2:
            sides[:2] = [self._combined(node, sides[:2])]
        return self._combined(node, sides)

    def _combined(self, node: Node, sides: Sequence[Outcomes]) -> Outcomes:
        each = 1
        for value in (next(iter(side)) for side in sides):
            if isinstance(value, DataTable):
                each += len(value.ranges) // 10
        if node.kind == "^" and any(map(_bits, sides[0])):
            each += 20  # A power of a fraction is slow.
        each += sum(_size(max(map(_bits, side))) - 1 for side in sides)
        self._spend(prod(map(len, sides)) * each, prod(next(iter(side.values())) for side in sides))
        combined: Outcomes = {}
        for case in product(*(side.items() for side in sides)):
            values, chances = zip(*case, strict=True)
            _add(combined, _attempt(lambda *values: _apply(node, values), *values), prod(chances))
        return combined

    def _branches(self, node: Node, first: Outcomes, known: Mapping[str, Any], throw: Throw | None) -> Outcomes:
        """Work out only the side that is taken, so that a condition can guard a look-up or a division."""
        sides: dict[int, Outcomes] = {}

        def following(value: Any) -> Outcomes:
            if node.kind == "roll":
                return self._rolled(node, value, throw) if isinstance(value, Dice) else {value: 1}
            holds = bool(value) if node.kind == "or" else truth(value)
            if node.kind != "if" and holds == (node.kind == "or"):
                return {value: 1}
            side = 1 if holds or node.kind != "if" else 2
            if side not in sides:
                sides[side] = self.outcomes(node.operands[side], known, throw)
            return sides[side]

        mixed: Outcomes = {}
        for value, chance in first.items():
            branch = _attempt(following, value)
            branch = {branch: 1} if isinstance(branch, Gap) else branch
            if len(first) == 1:
                return dict(branch) if len(branch) == 1 else branch
            self._spend(len(branch), chance)
            for outcome, share in branch.items():
                _add(mixed, outcome, chance * share)
        return mixed

    def _rolled(self, node: Node, dice: Dice, throw: Throw | None) -> Outcomes:
        expression = dice.expression
        kind = bool if is_check(expression) else int
        if throw and (total := throw(node, dice)) is not None:
            return {kind(total): 1}
        if expression not in self._remembered:
            try:
                planned = plan(expression, depth := depth_for(expression, _NEGLIGIBLE))
            except InputError:
                raise TooMuchError from None
            self.left_out_explosions |= depth > 0
            self._spend(planned.steps // _ENGINE_STEPS + planned.outcomes * _size(planned.bits))
            self._remembered[expression] = {kind(total): chance for total, chance in planned.make().items()}
        return self._remembered[expression]

    def _summary(self, node: Node, known: Mapping[str, Any]) -> Outcomes:
        """Work out a `chance` or a `mean` over every roll. The node's constant lists the values to roll again."""
        if node not in self._remembered:
            formulas = [*((name, self.formulas[name]) for name in node.constant), ("", node.operands[0])]
            if (outcomes := self.solve(formulas, known).get("")) is None:
                raise TooMuchError
            measure = truth if node.kind == "chance" else number
            figure = _attempt(lambda *values: exact(mean_of(outcomes, measure)), *outcomes)
            self._remembered[node] = {figure: 1}
        return self._remembered[node]

    def _spend_on_mean(self, outcomes: Outcomes) -> None:
        """Count the work of a mean, since a sum of unlike fractions grows longer with each one."""
        common = 1
        for value in outcomes:
            if isinstance(value, Fraction):
                common = lcm(common, value.denominator)
                self._spend(_size(common.bit_length()) - 1)

    def _spend(self, steps: int, chance: Number = 1) -> None:
        self.steps += steps * _size(chance.denominator.bit_length())
        if self.steps > MOST_STEPS:
            raise TooMuchError


def mean_of(outcomes: Outcomes, measure: Callable[[Any], Number] = number) -> Fraction:
    return Fraction(sum(measure(value) * chance for value, chance in outcomes.items()))


def _size(bits: int) -> int:
    """Return how many steps a sum counts as, since sums of long fractions take longer."""
    return 1 + bits // 300 + (bits // 1000) ** 2


def _bits(value: Any) -> int:
    return value.denominator.bit_length() if isinstance(value, Fraction) else 0


def _add(outcomes: Outcomes, value: Any, chance: Number) -> None:
    outcomes[value] = outcomes[value] + chance if value in outcomes else chance


def _attempt(function: Callable[..., Any], *values: Any) -> Any:
    for value in values:
        if isinstance(value, Gap):
            return value
    try:
        return function(*values)
    except InputError as error:
        if error.field:  # Real dice that were mistyped are the player's to mend.
            raise
        return Gap(error.message)


def _apply(node: Node, values: Sequence[Any]) -> Any:
    if node.kind == "compare":
        return all(COMPARISONS[sign](*pair) for sign, pair in zip(node.constant, pairwise(values), strict=True))
    if node.kind == "column":
        return table_of(values[0]).value(values[0], node.constant)
    if node.kind == "dice_in":
        table = table_of(values[0])
        held = table.cell(values[0], node.constant).get("holds")
        return Dice(held, table.written["dialect"]) if held else table.value(values[0], node.constant)
    if node.kind == "printed":
        table = table_of(values[0])
        return table.text(values[0], node.constant) or table.value(values[0], node.constant)
    return OPERATIONS[node.kind](*values)
