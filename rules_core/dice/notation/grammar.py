"""Reads dice notation into a tree, by recursive descent.

roll    = sum ["vs" sum]
sum     = product {("+" | "-") product}
product = factor {("*" | "x" | "/") factor}
factor  = ("+" | "-") factor | "(" sum ")" | [number] "d" sides ["!"] [keep | test] | number
sides   = number | "%" | "F"
keep    = ("k" | "kh" | "kl" | "d" | "dh" | "dl") [number]
test    = (">=" | ">" | "<=" | "<" | "=") number
"""

import re
from math import inf
from typing import Literal

from rules_core.dice import limits
from rules_core.dice.notation.dialect import Dialect
from rules_core.dice.notation.tree import (
    FATE_FACES,
    Die,
    Division,
    Expression,
    Group,
    Keep,
    Operation,
    Successes,
    Sum,
    extremes,
    groups,
)
from rules_core.errors import InputError

DASHES = "-‐‑‒–—−"
_PLAIN = str.maketrans(
    dict.fromkeys(DASHES, "-")
    | {"×": "*", "✕": "*", "·": "*", "÷": "/", "≥": ">=", "≤": "<=", "[": "(", "]": ")"}
    | dict.fromkeys("\u200b\u2060\ufeff", "")
    | {chr(0xFEE0 + code): chr(code).lower() for code in range(0x21, 0x7F)}  # full-width forms
)
_TOKEN = re.compile(r"[1-9]\d{0,2}(?:[,.'’\s]\d{3})+(?!\d)|\d+|[kd][hl]|versus|vs\.?|[<>]=|\S")
_HALF_TYPED = re.compile(r"(?<=\d)[,.'’]\d{0,2}$|v(?:e|er|ers|ersu)?$")


def parse(text: str, dialect: Dialect = Dialect.COMMON) -> Expression:
    """Reads the whole of `text`, or raises an InputError that is `unfinished` if typing on could mend it."""
    if len(text) > limits.MAX_LENGTH:
        raise InputError(f"That roll is too long: the limit is {limits.MAX_LENGTH} characters.")
    text = text.lower().translate(_PLAIN).strip()
    if half_typed := _HALF_TYPED.search(text):
        _Parser(text[: half_typed.start()], dialect).roll()
        if re.search(r"[,.]\d+$", text):
            raise InputError("Use whole numbers: for a half, write /2.", unfinished=True)
        raise InputError("Finish the roll.", unfinished=True)
    expression = _Parser(text, dialect).roll()
    if sum(group.count for group in groups(expression)) > limits.MAX_ROLLED:
        raise InputError(f"That is too many dice: the limit is {limits.MAX_ROLLED:,}.")
    return expression


class _Parser:
    def __init__(self, text: str, dialect: Dialect) -> None:
        self.tokens: list[str] = _TOKEN.findall(text)
        self.position = 0
        self.nesting = 0
        self.dialect = dialect

    def roll(self) -> Expression:
        expression = self.sum()
        if self.take("vs", "vs.", "versus"):
            expression = Operation("vs", expression, self.sum())
        if self.next in (">=", ">", "<=", "<", "="):
            raise InputError("A test counts single dice, as in 6d8>=5. Give a target for the total separately.")
        if self.next:
            raise self.expected("+, −, × or /")
        return _in_range(expression)

    def sum(self) -> Expression:
        terms: list[tuple[Literal["+", "-"], Expression]] = [("+", self.product())]
        while sign := self.take("+", "-"):
            term = self.product()
            keeps_highest = Dialect.PLUS_KEEPS_HIGHEST in self.dialect and sign == terms[-1][0] == "+"
            if keeps_highest and _is_one_die(terms[-1][1]) and _is_one_die(term):
                terms[-1] = "+", Operation("max", terms[-1][1], term)
            else:
                terms.append(("+" if sign == "+" else "-", term))
        expression = terms[0][1]
        for operator, term in terms[1:]:
            expression = Operation(operator, expression, term)
        return expression

    def product(self) -> Expression:
        times = ("*",) if Dialect.X_EXPLODES in self.dialect else ("*", "x")
        expression = self.factor()
        while operator := self.take("/", *times):
            operand = self.factor()
            if operator != "/":
                expression = _in_range(Operation("*", expression, operand))
            elif isinstance(operand, int) and operand > 0:
                expression = Division(expression, operand, Dialect.ROUND_UP in self.dialect)
            else:
                raise InputError("Divide by a plain number, 1 or more.")
        return expression

    def factor(self) -> Expression:
        if opening := self.take("(", "+", "-"):
            self.nesting += 1
            if self.nesting > limits.MAX_NESTING:
                raise InputError(f"That roll is nested too deeply: the limit is {limits.MAX_NESTING} levels.")
            inner = self.sum() if opening == "(" else self.factor()
            if opening == "(" and not self.take(")"):
                raise self.expected("a closing bracket")
            self.nesting -= 1
            if opening != "-":
                return inner
            return -inner if isinstance(inner, int) else Operation("-", 0, inner)
        count = 1 if self.next == "d" else self.number("a number or dice, such as 3d6")
        return self.group(count) if self.take("d") else count

    def group(self, count: int) -> Group:
        die = self.die()
        if word := self.take("k", "kh", "kl", "d", "dh", "dl"):
            return self.keep(count, die, word)
        if word := self.take(">=", ">", "<=", "<", "="):
            return self.test(count, die, word)
        return Sum(count, die)

    def die(self) -> Die:
        if self.take("f"):
            return Die("dF", FATE_FACES)
        sides = 100 if self.take("%", "00") else self.number("the number of sides")
        limits.check_dice(1, sides)
        if self.reads_digits(sides):
            return Die.of_digits(sides)
        explodes = bool(self.take("!", "x") if Dialect.X_EXPLODES in self.dialect else self.take("!"))
        if explodes and sides == 1:
            raise InputError("A one-sided die would explode for ever.")
        return Die(f"d{sides}", range(1, sides + 1), explodes)

    def reads_digits(self, sides: int) -> bool:
        if sides in (66, 666):
            return Dialect.D66_HAS_66_SIDES not in self.dialect
        return Dialect.DIGIT_DICE in self.dialect and bool(re.fullmatch("[2-9]{2,3}", str(sides)))

    def keep(self, count: int, die: Die, word: str) -> Group:
        number = self.number("how many dice to drop") if word == "d" or self.next[:1].isdecimal() else 1
        kept = number if word[0] == "k" else count - number
        if number > count:
            raise InputError(f"You cannot {'keep' if word[0] == 'k' else 'drop'} {number:,} of {count:,} dice.")
        if kept == 0:
            raise InputError("That would keep no dice.")
        lowest = word in ("kl", "dh") or (word == "k" and Dialect.K_KEEPS_LOWEST in self.dialect)
        return Sum(count, die) if kept == count else Keep(count, die, kept, not lowest)

    def test(self, count: int, die: Die, word: str) -> Successes:
        target = (-1 if self.take("-") else 1) * self.number("the number that a die needs")
        target += {">": 1, "<": -1}.get(word, 0)
        pool = Successes(count, die, ">=" if word[0] == ">" else "<=" if word[0] == "<" else "=", target)
        if die.explodes:
            possible = target >= 1 and target % die.sides != 0 if word == "=" else word[0] == ">" or target >= 1
        else:
            possible = target in die.faces or pool.passes(die.faces[0]) or pool.passes(die.faces[-1])
        if not possible:
            raise InputError(
                f"No {die.name} can pass that test, which counts single dice. Give a target for the total separately."
            )
        return pool

    def number(self, wanted: str) -> int:
        if not self.next[:1].isdecimal():
            raise self.expected(wanted)
        self.position += 1
        number = int("".join(filter(str.isdecimal, self.tokens[self.position - 1])))
        _in_range(number)
        return number

    @property
    def next(self) -> str:
        return self.tokens[self.position] if self.position < len(self.tokens) else ""

    def take(self, *wanted: str) -> str:
        """The next token if it is wanted, else nothing."""
        token = self.next
        if token not in wanted:
            return ""
        self.position += 1
        return token

    def expected(self, wanted: str) -> InputError:
        if not self.next:
            return InputError(f"Now type {wanted}.", unfinished=True)
        read = "".join(self.tokens[: self.position])[-20:]
        return InputError(f"Expected {wanted}{f' after “{read}”' if read else ''}, not “{self.next[:20]}”.")


def _is_one_die(expression: Expression) -> bool:
    match expression:
        case Sum(count=1) | Operation(operator="max"):
            return True
    return False


def _in_range(expression: Expression) -> Expression:
    if any(limits.MAX_TOTAL < abs(end) < inf for end in extremes(expression)):
        raise InputError(f"That is too large: the limit on a result is {limits.MAX_TOTAL:,}.")
    return expression
