"""This module finds a percentage that is set against dice, as in `d100 <= skill` where the skill is 50%.

A percentage is a number such as 0.5, so no roll is under it. Where it has been multiplied, the formula alone does not
show whether it is still that small: `strength * 5%` is, and `skill * 50%` is not. Such a comparison is kept as a
`Doubt`, which the figures that the form opens with will settle.
"""

import json
from collections.abc import Sequence
from enum import IntEnum
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from calculators.data.formats import CellJson, Tree
from site_build.pages.data.mistakes import MistakeError

ADVICE = "a percentage is set against dice, but 50% is the number 0.5. Multiply it by 100, as in `d100 <= skill * 100`"
_ALIKE = ("+", "−", "min", "max", "list", "and", "or")
"""These take figures of one scale, and give that scale."""
_AS_FIRST = ("negative", "abs", "floor", "ceil", "round", "low", "high", "%", "^")
_FEWEST_SIDES = 4
"""A percentage times less than this has not been fitted to a die, as it has in `d6 <= luck * 6`."""


class Scale(IntEnum):
    """A scale says what sort of figure part of a formula is. A sum has the highest scale among its terms."""

    PLAIN = 0
    SHARE = 1
    """This is a percentage times something, or a chance."""
    DICE = 2
    PERCENTAGE = 3


class Doubt(NamedTuple):
    """The formula for the value with this `name` compares some `dice` with a `share`."""

    name: str
    dice: Tree
    share: Tree


class Percentages:
    """This follows the percentages through the formulas of one calculator."""

    def __init__(self) -> None:
        self.doubts: list[Doubt] = []
        self._scales: dict[str, Scale] = {}
        self._name = ""

    def declare(self, tree: Tree) -> None:
        """Note that an input or a cell is a percentage."""
        self._scales[json.dumps(tree)] = Scale.PERCENTAGE

    def declare_cells(self, tree: Tree, cells: Sequence[CellJson]) -> None:
        figures = (cell["text"] for cell in cells if "number" in cell or "range" in cell)
        if any("%" in text or "％" in text for text in figures):
            self.declare(tree)

    def check(self, name: str, tree: Tree, unit: str) -> None:
        """Read the next value's formula. Raises MistakeError."""
        self._name = name
        scale = self._scale(tree)
        self._scales[json.dumps(["name", name])] = max(scale, Scale.SHARE) if unit == "%" else scale

    def _scale(self, tree: Tree) -> Scale:
        kind, _, *operands = tree
        scales = [self._scale(each) for each in operands]
        if kind == "percentage":
            return Scale.PERCENTAGE
        if kind == "chance":
            return Scale.SHARE
        if kind == "roll":
            return Scale.DICE
        if kind == "if":
            return max(scales[1:])
        if kind in _AS_FIRST:
            return scales[0]
        if kind in _ALIKE:
            _refuse_mixed(scales)
            return max(scales)
        if kind == "mean":
            return Scale.PLAIN if scales[0] is Scale.DICE else scales[0]
        if kind == "×":
            return _product(operands, scales)
        if kind in ("÷", "//"):
            is_ratio = scales[1] in (Scale.PERCENTAGE, Scale.SHARE) or (kind == "÷" and scales[0] is Scale.DICE)
            return Scale.PLAIN if is_ratio else scales[0]
        if kind == "compare":
            for pair in pairwise(zip(scales, operands, strict=True)):
                sides = dict(pair)
                _refuse_mixed(list(sides))
                if Scale.DICE in sides and Scale.SHARE in sides:
                    self.doubts.append(Doubt(self._name, sides[Scale.DICE], sides[Scale.SHARE]))
        return self._scales.get(json.dumps(tree), Scale.PLAIN)


def _refuse_mixed(scales: Sequence[Scale]) -> None:
    if Scale.DICE in scales and Scale.PERCENTAGE in scales:
        raise MistakeError(ADVICE)


def _product(operands: Sequence[Tree], scales: Sequence[Scale]) -> Scale:
    factor = next((Fraction(each[1]) for each in operands if each[0] == "number"), None)
    if Scale.PERCENTAGE not in scales and Scale.SHARE not in scales:
        return max(scales) if factor is not None and factor >= 1 else Scale.PLAIN
    if factor is not None and factor >= 100:
        return Scale.PLAIN
    if min(scales) is Scale.PERCENTAGE or (factor is not None and factor < _FEWEST_SIDES):
        return max(scales)
    return Scale.SHARE
