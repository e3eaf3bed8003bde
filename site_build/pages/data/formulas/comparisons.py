"""This module compiles comparisons. Text that a menu or a column can never be is refused as a misspelling."""

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from calculators.data.book_tables import folded
from site_build.pages.data.formulas.terms import Term
from site_build.pages.data.mistakes import MistakeError, suggestion

if TYPE_CHECKING:
    from site_build.pages.data.formulas.compiler import Formulas


def compare(formulas: "Formulas", signs: list[str], sides: Sequence[ast.expr]) -> Term:
    if not set(signs) & {"=", "≠", "in", "not in"}:
        return Term(["compare", signs, *map(formulas.figure, sides)])
    if len(signs) > 1:
        raise MistakeError("compare two things at a time, and join the comparisons with `and`")
    left, right = sides
    listed = right.elts if "in" in signs[0] and isinstance(right, ast.Tuple | ast.List) else [right]
    is_text = any(isinstance(each, ast.Name) and formulas.atoms[each.id].kind == "words" for each in (left, *listed))
    first = formulas.term(left) if is_text else formulas.value(left)
    is_table = "in" in signs[0] and isinstance(right, ast.Name) and formulas.term(right, or_table=True).table
    others = [formulas.term(each, or_table=True) if is_table or is_text else formulas.value(each) for each in listed]
    for chosen, text in (pair for other in others for pair in ((first, other), (other, first))):
        is_named = text.tree[0] == "words" and text.tree[1]
        if is_named and chosen.words and folded(text.tree[1]) not in map(folded, chosen.words):
            raise MistakeError(f"it can never be “{text.tree[1]}”.{suggestion(text.tree[1], sorted(chosen.words))}")
    among = others[0].tree if listed == [right] else ["list", None, *(each.tree for each in others)]
    if not listed:
        raise MistakeError("there is nothing in the brackets after `in`")
    return Term(["compare", signs, first.tree, among])
