"""This module checks a formula against its names and tables, and gives the tree that `calculators.data` works out.

Only what is listed here gets through. A tree is `[kind, constant, *operands]`.
"""

import ast
import json
import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from fractions import Fraction

from calculators.data.book_tables import folded
from calculators.data.formats import CellJson, Tree
from rules_core import InputError
from rules_core.dice.limits import MAX_TOTAL
from rules_core.dice.notation import Dialect, parse
from site_build.faults import nearest
from site_build.pages.data.formulas.comparisons import compare
from site_build.pages.data.formulas.functions import call
from site_build.pages.data.formulas.percentages import Percentages
from site_build.pages.data.formulas.spelling import Atom, read_formula
from site_build.pages.data.formulas.terms import Term, fraction_among
from site_build.pages.data.mistakes import MistakeError, suggestion
from site_build.pages.data.table_data import TableData

DEEPEST = 50
_SIGNS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "÷", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "^"}
_COMPARISONS = {
    ast.Eq: "=",
    ast.NotEq: "≠",
    ast.Lt: "<",
    ast.LtE: "≤",
    ast.Gt: ">",
    ast.GtE: "≥",
    ast.In: "in",
    ast.NotIn: "not in",
}
TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


class Formulas:
    """This compiles the formulas of one calculator, in order, so that each can use the values above it."""

    def __init__(
        self, find: Callable[[str], TableData | None], tables: Callable[[], list[str]], dialect: Dialect, lang: str = ""
    ) -> None:
        self.names: dict[str, Term] = {}
        self.later: list[str] = []
        self.uses: dict[str, set[str]] = {}
        """The names that each value's formula uses are listed under the value."""
        self.rolled: list[str] = []
        """These are the values that depend on dice."""
        self.rolls: dict[str, str] = {}
        """The last formula's dice, or the inputs that hold them, are listed under the fields for real dice."""
        self.percentages = Percentages()
        self._find, self._tables, self._dialect, self._lang = find, tables, dialect, lang
        self._mentioned: dict[str, str] = {}
        """These are the inputs and cells whose dice have been rolled, each with the value that rolls it."""
        self.atoms: dict[str, Atom] = {}
        self._summed: list[dict[str, str]] = []
        """These are the inputs and cells that are rolled within each `chance` or `mean` that is being read."""
        self._name, self._depth = "", 0

    def add(self, name: str, formula: str, unit: str = "") -> Tree:
        """Compile the next value's formula. Raises MistakeError."""
        self._name, self.rolls, self.uses[name] = name, {}, set()
        expression, self.atoms = read_formula(formula, self._lang)
        term = self.value(expression)
        self.percentages.check(name, term.tree, unit)
        if self.rolls or any(each in self.rolled for each in _names(term.tree)):
            self.rolled.append(name)
        self.names[name] = Term(["name", name], term.row_of, words=term.words, fraction=term.fraction)
        return term.tree

    def value(self, node: ast.expr) -> Term:
        """Compile part of a formula, with any dice in it rolled."""
        term = self.term(node)
        if not term.is_dice:
            return term
        _refuse_twice(term.mentions, self._summed[-1] if self._summed else self._mentioned)
        if self._summed:
            self._summed[-1].update(term.mentions)
            return Term(["roll", "", term.tree])
        self._mentioned.update((key, self._name) for key, _ in term.mentions)
        field = f"{self._name}_shown{f'_{len(self.rolls) + 1}' if self.rolls else ''}"
        self.rolls[field] = term.tree[1] if term.tree[0] in ("literal", "name") else ""
        return Term(["roll", field, term.tree])

    def figure(self, node: ast.expr) -> Tree:
        term = self.value(node)
        if term.row_of:
            written = self._written(node)
            raise MistakeError(f"{written} is a whole row. Name a column, as in {written}.{term.row_of.columns[-1]}")
        if term.tree[0] == "words":
            raise MistakeError(f"“{term.tree[1]}” is text, so it cannot be worked with as a number")
        return term.tree

    def term(self, node: ast.expr, *, or_table: bool = False) -> Term:
        self._depth += 1
        if self._depth > DEEPEST:
            raise MistakeError(f"a formula can go {DEEPEST} steps deep. Split it into several values")
        term = self._read(node)
        self._depth -= 1
        if term.table and not or_table:
            written = self._written(node)
            raise MistakeError(
                f"{written} is a whole table. Look a row up, as in {written}[3].{term.table.columns[-1]}"
            )
        return term

    def _read(self, node: ast.expr) -> Term:
        match node:
            case ast.Name(id):
                return self._atom(self.atoms[id])
            case ast.BinOp(left, ast.Add(), right) if self._keeps_highest(node):
                return self.dice(f"{self._written(left)}+{self._written(right)}")
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                return Term([_SIGNS[type(sign)], None, self.figure(left), self.figure(right)])
            case ast.UnaryOp(ast.UAdd(), operand):
                return Term(self.figure(operand))
            case ast.UnaryOp(ast.USub() | ast.Not() as sign, operand):
                return Term(["not" if isinstance(sign, ast.Not) else "negative", None, self.figure(operand)])
            case ast.BoolOp(sign, values):
                return self.either("and" if isinstance(sign, ast.And) else "or", values)
            case ast.IfExp(test, then, otherwise):
                return self.choice(test, then, otherwise)
            case ast.Compare(left, signs, rest):
                return compare(self, [_COMPARISONS[type(sign)] for sign in signs], [left, *rest])
            case ast.Attribute(row, column):
                return self._column(node, self.term(row), self.atoms[column].text)
            case ast.Subscript(among, key):
                return self._look_up(node, self.term(among, or_table=True), self.value(key))
            case ast.Call(ast.Name(id), arguments, []) if self.atoms[id].kind == "name":
                return call(self, self.atoms[id].text, arguments)
            case ast.Tuple():
                raise MistakeError("a comma is out of place. Write thousands with no mark, and decimals with a point")
            case ast.Call():
                raise MistakeError("a sign is missing before a bracket. Write * to multiply")
        raise MistakeError("part of it is not something that a formula can do")

    def _atom(self, atom: Atom) -> Term:
        kind, text = atom
        if kind == "number":
            if (number := Fraction(text.rstrip("%")) / (100 if "%" in text else 1)) > MAX_TOTAL:
                raise MistakeError(f"a number can be {MAX_TOTAL:,} at most")
            return Term(["percentage" if "%" in text else "number", str(number)])
        if kind != "name":
            return self.dice(text) if kind == "dice" else Term(["words", text])
        if text in self.names:
            self.uses[self._name].add(text)
            return self.names[text]
        if text in TRUTHS:
            return Term(["truth", TRUTHS[text]])
        if table := self._find(text):
            return Term(["table", table.id], table=table)
        if text in self.later:
            advice = "It cannot use itself" if text == self._name else f"Move {text} up, unless it needs {self._name}"
            raise MistakeError(f"a formula can use only the values above it, and {text} is not one. {advice}")
        tables = [name.replace("-", "_") for name in self._tables()]
        close = nearest(text, [*self.names, *tables], cutoff=0.6)
        close = close or f"{suggestion(text, self.names)} Words that are only text go in quotation marks"
        raise MistakeError(f"there is no input, value or table named “{text}”.{close}")

    def dice(self, text: str) -> Term:
        try:
            parse(text, self._dialect)
        except InputError as error:
            raise MistakeError(f"“{text}” cannot be rolled: {error.message}") from error
        return Term(["literal", text], is_dice=True)

    def _keeps_highest(self, node: ast.expr) -> bool:
        """Say whether this is dice added to dice, in a book where that keeps the higher."""
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            return self._keeps_highest(node.left) and self._keeps_highest(node.right)
        is_dice = isinstance(node, ast.Name) and self.atoms[node.id].kind == "dice"
        return is_dice and Dialect.PLUS_KEEPS_HIGHEST in self._dialect

    def either(self, kind: str, sides: Sequence[ast.expr]) -> Term:
        tree, *rest = (self.value(side).tree for side in sides)
        for side in rest:
            tree = [kind, None, tree, side]
        return Term(tree)

    def choice(self, test: ast.expr, *sides: ast.expr) -> Term:
        """Compile an `if`. A choice between dice is still one roll."""
        condition = self.figure(test)
        then, otherwise = map(self.term, sides)
        return Term(
            ["if", None, condition, then.tree, otherwise.tree],
            then.row_of if then.row_of is otherwise.row_of else None,
            is_dice=then.is_dice or otherwise.is_dice,
            mentions=then.mentions + otherwise.mentions,
            fraction=then.fraction or otherwise.fraction,
        )

    def _column(self, node: ast.Attribute, row: Term, column: str) -> Term:
        if not row.row_of:
            if column in ("low", "high") and not row.is_dice:
                if row.fraction:
                    raise MistakeError(
                        f"“{row.fraction}” is read as a fraction, so it has no {column} end. "
                        f"For a range, write {row.fraction.replace('/', '–')} in a table"
                    )
                return Term([column, None, row.tree])
            raise MistakeError(f"{self._written(node.value)} is not a row of a table, so it has no column {column}")
        if column not in row.row_of.columns:
            named = row.row_of.source.names[0]
            raise MistakeError(f"the table {named} has no column “{column}”.{suggestion(column, row.row_of.columns)}")
        return self._cell(node, ["column", column, row.tree], row.row_of.cells(column))

    def _cell(self, node: ast.expr, tree: Tree, cells: Sequence[CellJson]) -> Term:
        self.percentages.declare_cells(tree, cells)
        return Term(
            tree,
            words=frozenset(cell["text"] for cell in cells),
            is_dice=any("dice" in cell for cell in cells),
            mentions=((json.dumps(tree), self._written(node)),),
            fraction=fraction_among(cells),
        )

    def _look_up(self, node: ast.Subscript, among: Term, key: Term) -> Term:
        if table := among.table:
            names = frozenset(cell["text"] for cell in table.cells(table.written["name"]))
            if key.tree[0] == "words" and folded(key.tree[1]) not in map(folded, names):
                raise MistakeError(f"that table has no row “{key.tree[1]}”.{suggestion(key.tree[1], sorted(names))}")
            return Term(["row", None, among.tree, key.tree], table, words=names)
        if not among.row_of:
            raise MistakeError(f"{self._written(node.value)} is not a table, so nothing can be looked up in it")
        # A number can pick only a column that is headed by one.
        table, is_text = among.row_of, key.tree[0] == "words" or key.row_of or key.words
        numbered = [column for column, spans in zip(table.columns, table.written["across"], strict=True) if spans]
        columns = numbered if numbered and not is_text else table.columns
        cells = [cell for column in columns for cell in table.cells(column)]
        return self._cell(node, ["across", None, among.tree, key.tree], cells)

    def over_every_roll(self, kind: str, inner: ast.expr) -> Term:
        """Compile a `chance` or a `mean`."""
        self._summed.append({})
        tree = self.figure(inner)
        needed = self._rolled_for(tree)
        _refuse_twice(self._summed.pop().items(), [key for key, name in self._mentioned.items() if name in needed])
        return Term([kind, needed, tree])

    def _rolled_for(self, tree: Tree) -> list[str]:
        """Return the rolled values that a formula needs, and those that they need, in order."""
        needed = set(_names(tree))
        for name in reversed(self.rolled):
            if name in needed:
                needed |= self.uses[name]
        return [name for name in self.rolled if name in needed]

    def _written(self, node: ast.expr) -> str:
        return re.sub(r"_\d+", lambda found: self.atoms[found[0]].text, ast.unparse(node))


def _refuse_twice(mentions: Iterable[tuple[str, str]], rolled: Container[str]) -> None:
    for key, written in mentions:
        if key in rolled:
            raise MistakeError(
                f"{written} holds dice, and is used twice. For one roll, add a value such as `rolled: {written}` "
                f"above, and use that in both places. For another roll, write roll({written})"
            )


def _names(tree: Tree) -> Iterator[str]:
    """Yield the names whose roll changes the result."""
    if tree[0] == "name":
        yield tree[1]
    elif tree[0] not in ("chance", "mean"):
        yield from (name for operand in tree[2:] for name in _names(operand))
