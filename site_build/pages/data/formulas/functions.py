"""This module compiles the functions that a formula can call."""

import ast
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from calculators.data.formats import Tree
from rules_core.figures import counted
from site_build.pages.data.formulas.terms import Term
from site_build.pages.data.mistakes import MistakeError, suggestion

if TYPE_CHECKING:
    from site_build.pages.data.formulas.compiler import Formulas

# Each function has the fewest and the most values that it takes.
_FUNCTIONS = {
    **dict.fromkeys(("min", "max", "and", "or"), (2, 20)),
    **dict.fromkeys(("floor", "ceil", "abs", "not", "chance", "mean", "roll", "text"), (1, 1)),
    "round": (1, 2),
    "dice": (1, 2),
    "if": (3, 3),
}
_IN_SPREADSHEETS = {
    **dict.fromkeys(("rounddown", "int", "trunc"), "floor(…)"),
    **dict.fromkeys(("roundup", "ceiling"), "ceil(…)"),
    **dict.fromkeys(("vlookup", "hlookup", "xlookup", "lookup", "index"), "table[key].column"),
    **dict.fromkeys(("randbetween", "rand"), "dice, such as d20"),
    "ifs": "IF(a, 1, IF(b, 2, 3))",
    "iferror": "IF(b = 0, 0, a / b), or IF(key in table, table[key].column, 0)",
    "countif": "key in table",
    "sum": "a + b",
    "mod": "a % b",
    "power": "a ^ b",
    "average": "(a + b) / 2, or mean(2d6) for dice",
}


def call(formulas: "Formulas", name: str, arguments: Sequence[ast.expr]) -> Term:
    if name not in _FUNCTIONS:
        instead = f" Write {_IN_SPREADSHEETS[name]}" if name in _IN_SPREADSHEETS else suggestion(name, _FUNCTIONS)
        raise MistakeError(f"there is no function “{name}”.{instead}")
    fewest, most = _FUNCTIONS[name]
    if not fewest <= len(arguments) <= most:
        wanted = f"{fewest} to {most} values" if fewest < most else counted(most, "value")
        raise MistakeError(f"{name} takes {wanted} in its brackets, not {len(arguments)}")
    match name, arguments:
        case "if", _:
            return formulas.choice(*arguments)
        case "and" | "or", _:
            # As in a spreadsheet these give yes or no, where `a or b` gives a or b.
            return Term(["holds", None, formulas.either(name, arguments).tree])
        case "chance" | "mean", [inner]:
            return formulas.over_every_roll(name, inner)
        case "roll", [inner]:
            term = formulas.term(inner)
            for fallen in _fallen(term.tree, formulas.rolled):
                raise MistakeError(
                    f"{fallen} is a value, so it is rolled only once. For a second roll, write its dice again"
                )
            return replace(term, mentions=())
        case "text", [inner]:
            tree = formulas.term(inner).tree
            return Term(["printed", *tree[1:]] if tree[0] == "column" else ["text", None, tree])
        case "dice", [inner]:
            term = formulas.term(inner)
            if term.tree[0] == "column":
                return replace(term, tree=["dice_in", *term.tree[1:]], is_dice=True)
            if term.tree[0] != "words":
                raise MistakeError('write dice(count, sides), dice("6d8>=5") or dice(row.column)')
            return formulas.dice(term.tree[1])
    return Term([name, None, *map(formulas.figure, arguments)], is_dice=name == "dice")


def _fallen(tree: Tree, rolled: Container[str]) -> Iterator[str]:
    """Yield the `rolled` values that a figure is made of. One that only chooses or counts dice is left out."""
    kind, constant, *operands = tree
    if kind == "name" and constant in rolled:
        yield constant
    elif kind not in ("column", "across", "dice_in", "dice", "chance", "mean"):
        for operand in operands[1:] if kind == "if" else operands:
            yield from _fallen(operand, rolled)
