"""This module writes a formula's working: first in its labels, then with the figures put in."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from calculators.data.book_tables import DataTable, Row, table_of
from calculators.data.evaluating import Evaluator, Gap, Node, Throw, TooMuchError
from calculators.data.operations import cell_of, written
from rules_core import InputError

if TYPE_CHECKING:
    from calculators.data.formats import CellJson

_BINDING = {"if": 1, "or": 2, "and": 3, "not": 4, "compare": 5, "+": 6, "−": 6, "×": 7, "÷": 7, "negative": 8, "^": 9}
_FUNCTIONS = {
    "min": "lowest of ",
    "max": "highest of ",
    "floor": "round down",
    "ceil": "round up",
    "abs": "size of ",
    "chance": "chance that ",
    "mean": "average of ",
    "low": "low end of ",
    "high": "high end of ",
    "list": "",
}
_CELLS = ("column", "printed", "dice_in", "across")
_READ = ("name", *_CELLS, "row", "roll", "chance", "mean")
"""These are replaced by their values. The rest is arithmetic, which a reader can follow."""
_UNKNOWN = Gap("")

Note = Callable[[str, DataTable | None, "CellJson | None"], None]
"""A note is given each step on the way, with any table and cell that it comes from."""


class InLabels:
    """This writes a formula in words, with the label of each input and value."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        self.labels = labels

    def write(self, node: Node, binding: int = 0) -> str:
        if node.kind in ("roll", "text", "holds"):
            return self.write(node.operands[0], binding)
        own = _BINDING.get(node.kind, 10)
        text = self._written(node, own)
        return f"({text})" if own < binding else text

    def _written(self, node: Node, own: int) -> str:
        kind, operands = node.kind, node.operands
        if not operands:
            words = self.labels[node.constant] if kind == "name" else written(node.constant)
            return (f"“{words}”" if words else "nothing") if kind == "words" else words
        match kind:
            case "if":
                test, then, otherwise = operands
                return f"{self.write(then, 2)} if {self.write(test, 2)}, otherwise {self.write(otherwise, 1)}"
            case "not" | "negative":
                return f"{'not ' if kind == 'not' else '−'}{self.write(operands[0], own + 1)}"
            case "compare":
                first, *rest = (self.write(each, own + 1) for each in operands)
                return first + "".join(f" {sign} {side}" for sign, side in zip(node.constant, rest, strict=True))
            case "//" | "%":
                division = f"{self.write(operands[0], 7)} ÷ {self.write(operands[1], 8)}"
                return f"{'round down' if kind == '//' else 'remainder of '}({division})"
            case "column" | "printed" | "dice_in":
                return f"{node.constant.replace('_', ' ').capitalize()} of {self.write(operands[0], 10)}"
            case "row" | "across":
                return f"{self.write(operands[0])} {'at' if kind == 'row' else 'under'} {self.write(operands[1], 10)}"
            case "dice":
                return f"{self.write(operands[0], 10)} d{self.write(operands[1], 10)}"
            case "or":
                return " or ".join(self.write(each, own if each.kind == "or" else own + 2) for each in operands)
            case _ if own < 10:
                left = self.write(operands[0], own + 1 if kind == "^" else own)
                return f"{left} {kind} {self.write(operands[1], own + 1)}"
        return f"{_FUNCTIONS.get(kind, kind)}({', '.join(map(self.write, operands))})"


class InFigures(InLabels):
    """This writes figures for labels, except what is still to be rolled. It notes each look-up and each choice."""

    def __init__(
        self, labels: Mapping[str, str], evaluator: Evaluator, known: Mapping[str, Any], throw: Throw | None, note: Note
    ) -> None:
        super().__init__(labels)
        self._evaluator, self._known, self._throw, self._note = evaluator, known, throw, note
        self._in_labels = InLabels(labels)

    def write(self, node: Node, binding: int = 0) -> str:
        if node.kind == "if" and not isinstance(holds := self._value(test := node.operands[0]), Gap):
            self._note(
                joined(self._in_labels.write(test), self.write(test), sign=": ") + _verdict(test, holds), None, None
            )
            return self.write(node.operands[1 if holds else 2], binding)
        value = self._value(node) if node.kind in (*_READ, "dice") else _UNKNOWN
        if isinstance(value, Gap):
            return super().write(node, binding)
        if node.kind in (*_CELLS, "row"):
            self._note_look_up(node, value)
        elif node.kind == "roll":
            self.write(node.operands[0])
        is_signed = isinstance(value, int | Fraction) and value < 0
        return f"({written(value)})" if is_signed and binding > 6 else _short(written(value)) or "blank"

    def _note_look_up(self, node: Node, value: Any) -> None:
        figures = [self.write(each) for each in node.operands]
        if isinstance(value, Row):
            if figures[1] != str(value):
                self._note(f"{figures[0]}: {figures[1]} is in the row {value}", table_of(value), None)
            return
        row = self._value(node.operands[0])
        across = node.kind == "across"
        table, column = cell_of(row, self._value(node.operands[1])) if across else (table_of(row), node.constant)
        cell = table.cell(row, column)
        self._note(f"{table.title}, {row}: {table.headers[column]} is {_short(cell['text']) or 'blank'}", table, cell)

    def _value(self, node: Node) -> Any:
        if not node.names <= self._known.keys():
            return _UNKNOWN
        try:
            outcomes = self._evaluator.outcomes(node, self._known, self._throw)
        except (TooMuchError, InputError):  # This is on a side that the answer did not take.
            return _UNKNOWN
        return next(iter(outcomes)) if len(outcomes) == 1 else _UNKNOWN


def _verdict(test: Node, holds: object) -> str:
    return "" if test.kind in _READ else f", {'yes' if holds else 'no'}"


def joined(*stages: str, sign: str = " = ") -> str:
    """Join the stages, without one that says the same as the one before."""
    return sign.join(dict.fromkeys(filter(None, stages)))


def sentence(in_labels: str, in_figures: str, ending: str) -> str:
    """Join the stages with equals signs, or with words where those would be misread beside a comparison."""
    if not any(sign in in_labels for sign in (*"=≠<≤>≥", " if ")) and ending not in ("yes", "no"):
        return joined(in_labels, in_figures, ending)
    return joined(joined(in_labels, in_figures, sign=". Here: "), ending, sign=", so ")


def _short(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:50].rsplit(' ', 1)[0]}…"
