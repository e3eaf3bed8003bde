"""What a dice expression says, with its dialect already settled."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import inf
from typing import Literal

FATE_FACES = range(-1, 2)


@dataclass(frozen=True, slots=True)
class Die:
    """An exploding die is rolled again on its top face, and the rolls add up to that one die's result."""

    name: str
    faces: Sequence[int]
    explodes: bool = False
    digits: tuple[int, ...] = ()
    """The sides of the dice that each give one digit, as two d6 do for d66."""

    @classmethod
    def of_digits(cls, name: int) -> Die:
        digits = tuple(map(int, str(name)))
        throws = product(*(range(1, sides + 1) for sides in digits))
        return cls(f"d{name}", tuple(int("".join(map(str, throw))) for throw in throws), digits=digits)

    @property
    def sides(self) -> int:
        return len(self.faces)


@dataclass(frozen=True, slots=True)
class Sum:
    count: int
    die: Die


@dataclass(frozen=True, slots=True)
class Keep:
    """The total of some dice: at least one, and not all."""

    count: int
    die: Die
    kept: int
    highest: bool


@dataclass(frozen=True, slots=True)
class Successes:
    """How many dice show at least, at most or exactly `target`."""

    count: int
    die: Die
    test: Literal[">=", "<=", "="]
    target: int

    def passes(self, result: int) -> bool:
        return result == self.target or self.test == (">=" if result > self.target else "<=")


@dataclass(frozen=True, slots=True)
class Operation:
    """`vs` is the left side's margin over the right, and `max` is the higher side."""

    operator: Literal["+", "-", "*", "vs", "max"]
    left: Expression
    right: Expression

    def apply(self, left: int, right: int) -> int:
        match self.operator:
            case "+":
                return left + right
            case "-" | "vs":
                return left - right
            case "*":
                return left * right
            case "max":
                return max(left, right)


@dataclass(frozen=True, slots=True)
class Division:
    dividend: Expression
    divisor: int  # positive
    rounds_up: bool

    def apply(self, dividend: int) -> int:
        return -(-dividend // self.divisor) if self.rounds_up else dividend // self.divisor


Group = Sum | Keep | Successes
Expression = int | Group | Operation | Division


def groups(expression: Expression) -> Iterator[Group]:
    """The dice, in the order written."""
    match expression:
        case Operation(_, left, right):
            yield from groups(left)
            yield from groups(right)
        case Division(dividend):
            yield from groups(dividend)
        case Sum() | Keep() | Successes():
            yield expression


def bounds(expression: Expression) -> tuple[int | None, int | None]:
    """The lowest and highest results. Exploding dice leave an end open, which is None."""
    low, high = extremes(expression)
    return None if low == -inf else int(low), None if high == inf else int(high)


def extremes(expression: Expression) -> tuple[float, float]:
    """`bounds` for arithmetic: an end is an exact integer, or infinite."""
    match expression:
        case int():
            return expression, expression
        case Sum(count, die) | Keep(_, die, count):
            return count * die.faces[0], inf if die.explodes and count else count * die.faces[-1]
        case Successes(count, die):
            can_fail = not expression.passes(die.faces[0]) or not expression.passes(die.faces[-1])
            return 0 if can_fail or (die.explodes and expression.test != ">=") else count, count
        case Division(dividend):
            low, high = (end if abs(end) == inf else expression.apply(int(end)) for end in extremes(dividend))
            return low, high
        case Operation(operator, left, right):
            (a, b), (c, d) = extremes(left), extremes(right)
            if operator == "*":
                corners = [x * y if x and y else 0 for x in (a, b) for y in (c, d)]
                return min(corners), max(corners)
            if operator == "max":
                return max(a, c), max(b, d)
            return (a + c, b + d) if operator == "+" else (a - d, b - c)
