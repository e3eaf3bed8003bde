"""This module reads dice notation into a tree, by recursive descent.

roll    = sum [("vs" | ["vs"] "dc" | test) sum]
sum     = product {("+" | "-") product}
product = factor {("*" | "x" | "/") factor}
factor  = ("+" | "-") factor | "(" sum ")" | ("max" | "min") "(" list ")" | "{" list "}" [keep] | group | number
list    = sum "," sum {"," sum}
group   = [number] "d" (number | "%" | "F") ["!" | {reroll}] [{keep} | test number]
reroll  = ("r" | "rr" | "ro") [test] number
keep    = ("k" | "kh" | "kl" | "d" | "dh" | "dl") [number]
test    = ">=" | ">" | "<=" | "<" | "="

A test after several like dice counts single dice if one die can show its number and pass. Any other test is a check:
the total of all before it must pass all that follows it. One die is counted only as part of a larger roll, where it has
its own brackets, as in `(d6>=5) * 2`, or other dice have a test too, as in `3d6>=5 + d8>=5`.
"""

import re
from dataclasses import replace
from math import inf
from typing import Literal

from rules_core.dice import limits
from rules_core.dice.notation.dialect import Dialect
from rules_core.dice.notation.tree import (
    FATE_FACES,
    TESTS,
    Best,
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
    | {"×": "*", "✕": "*", "х": "*", "·": "*", "÷": "/", "≥": ">=", "≤": "<=", "[": "(", "]": ")"}
    | dict.fromkeys("\u200b\u2060\ufeff", "")
    | {chr(0xFEE0 + code): chr(code).lower() for code in range(0x21, 0x7F)}  # These are the full-width forms.
)
_LETTERS = ("d", "w", "t", "k", "к", "д")  # Each means a die in some language.
_KEEPS = ("k", "kh", "kl", "d", "dh", "dl")
_HIGHEST, _LOWEST = ("max", "higher of", "highest of"), ("min", "lower of", "lowest of")
_DIFFICULTY = ("dc", "dv", "ac", "tn", "target")
_TOKEN = re.compile(
    r"[1-9]\d{0,2}(?:[,.'’\s]\d{3})+(?!\d)|\d+|[kd][hl]|r[or]|versus|vs\.?|[<>]=|"
    + "|".join([*_HIGHEST, *_LOWEST, *_DIFFICULTY, r"\S"])
)
_TESTED_DICE = re.compile(rf"[{''.join(_LETTERS)}](?:\d+|%|f)[!x]?(?:r[or]?[<>]?=?\d++)*+[<>=]")
_HALF_TYPED = re.compile(r"(?<=\d)[,.'’]\d{0,2}$|v(?:e|er|ers|ersu)?$")


def parse(text: str, dialect: Dialect = Dialect.COMMON) -> Expression:
    """Read the whole of `text`, or raise an InputError that is `unfinished` if typing on could mend it."""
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
        self.has_several_tests = len(_TESTED_DICE.findall("".join(self.tokens))) > 1

    def roll(self) -> Expression:
        expression = self.sum()
        versus = self.take("vs", "vs.", "versus") and "vs"
        if operator := ">=" if self.take(*_DIFFICULTY) else versus or self.take(*TESTS):
            expression = Operation(operator, _in_range(expression), _in_range(self.sum()))
        if self.next:
            raise self.expected("+, −, × or /")
        if isinstance(expression, Successes) and expression.count == 1:  # The brackets held the whole roll.
            return Operation(expression.test, Sum(1, expression.die), expression.target)
        return _in_range(expression)

    def sum(self) -> Expression:
        terms: list[tuple[Literal["+", "-"], Expression]] = [("+", self.product())]
        while sign := self.take("+", "-"):
            term = self.product()
            keeps_highest = Dialect.PLUS_KEEPS_HIGHEST in self.dialect and sign == terms[-1][0] == "+"
            if keeps_highest and _is_one_die(terms[-1][1]) and _is_one_die(term):
                earlier = terms[-1][1]
                terms[-1] = "+", Best((*(earlier.rolls if isinstance(earlier, Best) else [earlier]), term), 1, True)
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
        if opening := self.take("(", "+", "-", "{", *_HIGHEST, *_LOWEST):
            self.nesting += 1
            if self.nesting > limits.MAX_NESTING:
                raise InputError(f"That roll is nested too deeply: the limit is {limits.MAX_NESTING} levels.")
            inner = self.sum() if opening == "(" else self.factor() if opening in "+-" else self.best(opening)
            if opening == "(" and not self.take(")"):
                raise self.expected("a closing bracket")
            self.nesting -= 1
            if opening != "-":
                return inner
            return -inner if isinstance(inner, int) else Operation("-", 0, inner)
        is_opening = self.position > 0 and self.tokens[self.position - 1] in ("(", "{", ",", ";")
        if self.take(*_LETTERS):
            return self.group(1, is_counted=False, is_opening=is_opening)
        count = self.number("a number or dice, such as 3d6")
        return self.group(count, is_counted=True, is_opening=is_opening) if self.take(*_LETTERS) else count

    def best(self, opening: str) -> Expression:
        if opening != "{" and not self.take("("):
            raise self.expected("a bracket")
        start = self.position
        rolls = [self.sum()]
        while self.take(",", ";"):
            rolls.append(self.sum())
        if any(token != "," and "," in token for token in self.tokens[start : self.position]):
            raise InputError("In a list, put a space after each comma, and none in a number.")
        if not self.take("}" if opening == "{" else ")"):
            raise self.expected("a comma or a closing bracket")
        if len(rolls) < 2:
            raise InputError("List two or more rolls, with commas: max(d6, d8). For like dice, write 2d6kh1.")
        if opening != "{":
            return Best(tuple(rolls), 1, opening in _HIGHEST)
        low, high = self.drops(len(rolls)) if self.next in _KEEPS else (0, 0)
        return Best(tuple(rolls), len(rolls) - low - high, not high)

    def group(self, count: int, *, is_counted: bool, is_opening: bool) -> Group:
        die = self.die(is_counted=is_counted)
        low = high = 0
        if self.next not in _KEEPS:
            return self.pool(count, die, is_opening=is_opening) or Sum(count, die)
        while self.next in _KEEPS:
            lower, higher = self.drops(count - low - high)
            low, high = low + lower, high + higher
        return Keep(count, die, count - low - high, bool(low), high if low else 0) if low or high else Sum(count, die)

    def die(self, *, is_counted: bool) -> Die:
        if self.take("f"):
            return Die("dF", FATE_FACES)
        if self.take("%", "00"):
            sides = 100
        elif is_counted and not self.next[:1].isdecimal() and self.dialect.own_dice:
            sides = self.dialect.own_dice[0]
        else:
            sides = self.number("the number of sides")
        limits.check_dice(1, sides)
        if self.reads_digits(sides):
            return Die.of_digits(sides)
        explodes = bool(self.take("!", "x") if Dialect.X_EXPLODES in self.dialect else self.take("!"))
        if explodes and sides == 1:
            raise InputError("A one-sided die would explode for ever.")
        die = Die(f"d{sides}", range(1, sides + 1), explodes)
        while word := self.take("r", "rr", "ro"):
            die = self.reroll(die, once=word == "ro" or (word == "r" and Dialect.R_REROLLS_ONCE in self.dialect))
        return die

    def reads_digits(self, sides: int) -> bool:
        if sides in (66, 666):
            return Dialect.D66_HAS_66_SIDES not in self.dialect
        return Dialect.DIGIT_DICE in self.dialect and bool(re.fullmatch("[2-9]{2,3}", str(sides)))

    def reroll(self, die: Die, *, once: bool) -> Die:
        test = TESTS[self.take(*TESTS) or "="]
        number = self.number("the face to roll again")
        if die.explodes or self.next == "!" or (die.rerolled and once != die.once):
            raise InputError("A die may explode, or be rolled again once, or until it changes: only one of these.")
        if die.sides > limits.MAX_REROLLED_SIDES:
            raise InputError(f"A die that is rolled again has at most {limits.MAX_REROLLED_SIDES:,} sides.")
        faces = frozenset(face for face in die.faces if test(face, number))
        if not faces or len(faces | die.rerolled) == die.sides:
            raise InputError(f"That would roll {'every' if faces else 'no'} face of a {die.name} again.")
        return replace(die, rerolled=faces | die.rerolled, once=once)

    def drops(self, count: int) -> tuple[int, int]:
        """Read a keep or a drop, and return how many of the lowest dice and of the highest are dropped."""
        word = self.take(*_KEEPS)
        number = self.number("how many dice to drop") if word == "d" or self.next[:1].isdecimal() else 1
        dropped = count - number if word[0] == "k" else number
        if number > count:
            raise InputError(f"You cannot {'keep' if word[0] == 'k' else 'drop'} {number:,} of {count:,} dice.")
        if dropped == count:
            raise InputError("That would keep no dice.")
        keeps_lowest = word in ("kl", "dh") or (word == "k" and Dialect.K_KEEPS_LOWEST in self.dialect)
        return (0, dropped) if keeps_lowest else (dropped, 0)

    def pool(self, count: int, die: Die, *, is_opening: bool) -> Successes | None:
        """Read a test that counts single dice, if one follows. Dice that are `is_opening` come first in a bracket."""
        start = self.position
        word, sign = self.take(*TESTS), -1 if self.take("-") else 1
        if word and self.next[:1].isdecimal():
            number = sign * self.number("")
            target = number + {">": 1, "<": -1}.get(word, 0)
            low, high = extremes(Sum(1, die))
            can_pass = word != "=" or (number % die.sides if die.explodes else number in die.faces)
            is_enclosed = is_opening and self.next in (")", "}", ",", ";")
            is_pool = (count != 1 or is_enclosed or self.has_several_tests) and self.next not in _LETTERS
            if is_pool and low <= number <= high and low <= target <= high and can_pass:
                return Successes(count, die, ">=" if word[0] == ">" else "<=" if word[0] == "<" else "=", target)
        self.position = start
        return None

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
        """Take and return the next token if it is wanted. Otherwise return an empty text."""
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
        case Sum(count=1) | Best(kept=1, highest=True):
            return True
    return False


def _in_range(expression: Expression) -> Expression:
    if any(limits.MAX_TOTAL < abs(end) < inf for end in extremes(expression)):
        raise InputError(f"That is too large: the limit on a result is {limits.MAX_TOTAL:,}.")
    return expression
