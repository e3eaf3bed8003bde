"""This module parses a formula, as people type it, into a Python expression.

Each name, number, text and roll is set aside and replaced by `_0`, `_1` and so on. So `ast` sees only those, the signs
below and six keywords, and nothing that it reads is ever run.
"""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from rules_core.dice.notation.languages import decimal_mark, dice_letters
from rules_core.dice.notation.pieces import group_pattern
from site_build.pages.data.mistakes import MistakeError

LONGEST = 500
_DICE = rf"{group_pattern('')}(?!\w)"
KEYWORDS = ("if", "else", "and", "or", "not", "in")
_WORDS = r""""[^"]*"|'[^']*'|[“„][^“”]*[“”]|‘[^’]*’"""
_TOKEN = re.compile(
    rf"""\s*(?:(?P<words>{_WORDS})|(?P<dice>{_DICE})
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:%(?![\w(]))?(?![\w.]))
    |(?P<name>[^\W\d]\w*)|(?P<sign>\*\*|//|[<>=!]=|<>|\S))""",
    re.VERBOSE,
)
_ARITHMETIC = r"[-+*/%^×÷−–]"
_LOGIC = r"[<>=≠≤≥]|\b(?i:and|or|not|in)\b"
_COLUMN = re.compile(r"\.(\w+)")
_SIGNS = {
    sign: sign
    for sign in ["+", "-", "*", "/", "//", "%", "**", "(", ")", "[", "]", ",", "<", "<=", ">", ">=", "==", "!="]
} | {
    "×": "*",
    "÷": "/",
    "−": "-",
    "–": "-",
    "^": "**",
    ";": ",",
    "=": "==",
    "<>": "!=",
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
}


class Atom(NamedTuple):
    """An atom is a `name`, a `number`, `words` in quotation marks, or `dice`."""

    kind: str
    text: str


def read_formula(formula: str, lang: str = "") -> tuple[ast.expr, dict[str, Atom]]:
    """Return the expression, and what each of its names stands for. Raises MistakeError."""
    if len(formula) > LONGEST:
        raise MistakeError(f"a formula can have {LONGEST} characters. Split it into several values")
    formula = formula.strip().removeprefix("=").strip()
    if not formula:
        raise MistakeError("the formula is missing")
    formula = _with_d(formula, lang)
    _refuse_pools(formula)
    atoms: dict[str, Atom] = {}
    pieces: list[str] = []
    place = 0
    while found := _TOKEN.match(formula, place):
        kind, text, place = found.lastgroup or "", found[0].strip(), found.end()
        follows_operand = bool(pieces) and pieces[-1][-1] in ")]0123456789" and pieces[-1] not in KEYWORDS
        if follows_operand and (column := _COLUMN.match(formula, found.start())):
            pieces.append(".")
            kind, text, place = "name", column[1], column.end()
        elif kind == "sign":
            pieces.append(_sign(text))
            continue
        elif text.lower() in KEYWORDS and (follows_operand or not _is_function(text, formula[place:])):
            pieces.append(text.lower())
            continue
        elif follows_operand:
            raise MistakeError(_missing_sign(kind, text))
        pieces.append(f"_{len(atoms)}")
        atoms[pieces[-1]] = Atom(kind, text[1:-1] if kind == "words" else text.lower() if kind == "name" else text)
    _refuse_marks(outside := re.sub(_WORDS, '""', formula))
    if decimal_mark(lang) == ",":
        _refuse_decimal_commas(outside)
    try:
        expression = ast.parse(" ".join(pieces), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise MistakeError(_unreadable(pieces)) from None
    if "^" in outside:
        _refuse_loose_powers(expression)
    return expression, atoms


def is_dice(name: str, lang: str) -> bool:
    """Say whether a formula would read this name as dice."""
    return bool(re.fullmatch(group_pattern(lang), name))


def _with_d(formula: str, lang: str) -> str:
    """Put d for the language's own letter for a die, so that 2W6 is 2d6. Texts and columns stay as they are."""

    def with_d(found: re.Match[str]) -> str:
        return re.sub(f"(?i)[{dice_letters(lang)}]", "d", found[0], count=1) if found["dice"] else found[0]

    return re.sub(rf"{_WORDS}|(?<![\w.])(?P<dice>{group_pattern(lang)})(?!\w)", with_d, formula)


def _is_function(keyword: str, rest: str) -> bool:
    """Say whether a keyword that follows no operand is a function, given the `rest` of the formula.

    A small `not` covers all that follows it, as in `not (a + b) * 2 > 9`, unless its brackets plainly end it, as
    in `not(a) * 5` and `not (a > 9) * 5`.
    """
    if not rest.lstrip().startswith("("):
        return False
    if keyword != "not":
        return True
    rest, depth = re.sub(_WORDS, '""', rest), 0
    for bracket in re.finditer(r"[()]", rest):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            inside, after = rest[: bracket.start()], rest[bracket.end() :].lstrip()
            is_sum = re.search(_ARITHMETIC, inside) and not re.search(_LOGIC, inside)
            return bool(re.match(_ARITHMETIC, after)) and (rest.startswith("(") or not is_sum)
    return False


def _sign(text: str) -> str:
    if text in _SIGNS:
        return _SIGNS[text]
    if text in "\"'“”‘’":
        raise MistakeError("a quotation mark is opened and never closed")
    if text.isdigit():
        raise MistakeError("a number runs into a word. Write only the figure, and * to multiply")
    raise MistakeError(f"“{text}” has no meaning in a formula")


def _missing_sign(kind: str, text: str) -> str:
    if kind == "dice":
        return f"a sign is missing before “{text}”. For a number of dice that is worked out, write dice(count, 6)"
    if text.lower() == "x":
        return "write * to multiply"
    return f"a sign is missing before “{text[:40]}”. A name of several words has _ between them"


def _unreadable(pieces: list[str]) -> str:
    if sum(map(pieces.count, "([")) != sum(map(pieces.count, ")]")):
        return "its brackets do not match"
    if pieces.count("if") > pieces.count("else"):
        return "an `if` needs its `else`, as in `8 if rope else 4`"
    return "it cannot be read. Look for a sign with nothing on one side of it"


def _refuse_marks(formula: str) -> None:
    """Refuse a comma or a % that would be read, but perhaps not as it was meant."""
    if re.search(r"(?:[^\W\d]\w*|[)\]\s])%\s*(?:[^\w\s(.]|$)", re.sub(rf"\b{_DICE}", "d", formula)):
        raise MistakeError("a % for per cent goes right after a figure, as in 50%. After anything else, write / 100")
    # Where semicolons part the values, any comma between digits may be a decimal comma.
    doubtful = r"\d+,0\d\d(?!\d)|\d+,\d+" if ";" in formula else r"\d+,0\d\d(?!\d)"
    for pattern, part in ((doubtful, formula), *((r"\d{1,3},\d{3}(?!\w)", each) for each in _lists(formula))):
        if found := re.search(rf"(?<![\w.])(?:{pattern})", part):
            raise _one_or_two(found[0])


def _refuse_decimal_commas(formula: str) -> None:
    """Refuse a comma between figures, in a language that writes decimals so. IF and dice need each comma they have."""
    for function, inside in _brackets(formula):
        if function not in ("if", "dice") and (found := re.search(r"(?<![\w.])\d+,\d+(?![\w.])", inside)):
            raise _one_or_two(found[0])


def _one_or_two(figures: str) -> MistakeError:
    return MistakeError(
        f"“{figures}” could be one number or two. For one, write thousands with no mark and decimals with a point. "
        "For two, put a space after the comma"
    )


def _lists(formula: str) -> Iterator[str]:
    """Yield what each min and max has outside its inner brackets, if it would have enough with one comma fewer."""
    for function, inside in _brackets(formula):
        if function in ("min", "max") and inside.count(",") > 1:
            yield inside


def _brackets(formula: str) -> Iterator[tuple[str, str]]:
    """Yield the word before each pair of brackets, in lower case, and what they hold outside their inner brackets."""
    while found := re.search(r"(\w*)\s*\(([^()]*)\)", formula):
        yield found[1].lower(), found[2]
        formula = f"{formula[: found.start()]} x {formula[found.end() :]}"


def _refuse_loose_powers(expression: ast.expr) -> None:
    """Refuse -3^2 and 2^3^2, which a spreadsheet makes 9 and 64, and arithmetic -9 and 512.

    Brackets are not in the tree, but a closing one makes the inner part end before the outer.
    """
    for node in ast.walk(expression):
        match node:
            case ast.UnaryOp(ast.USub(), ast.BinOp(op=ast.Pow()) as inner) if (
                inner.end_col_offset == node.end_col_offset
            ):
                raise MistakeError("a minus before a power can be read two ways. Write (-a) ^ 2 or -(a ^ 2)")
            case ast.BinOp(_, ast.Pow(), ast.BinOp(op=ast.Pow()) as inner) if (
                inner.end_col_offset == node.end_col_offset
            ):
                raise MistakeError("a power of a power can be read two ways. Write (a ^ b) ^ c or a ^ (b ^ c)")


def _refuse_pools(formula: str) -> None:
    """Refuse 6d8>=5, which counts single dice in a page but would compare their total in a formula."""
    for found in re.finditer(r"\b(\d+)d(\d+)!?([<>]=?|[≥≤])(\d+)", re.sub(_WORDS, "", formula)):
        if int(found[1]) > 1 and int(found[4]) <= int(found[2]):
            raise MistakeError(
                f'to count the dice that pass, write dice("{found[0]}"). For their total, put spaces round {found[3]}'
            )
