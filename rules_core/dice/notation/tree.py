"""This module holds the tree of a dice expression, with its dialect already settled."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import inf
from operator import add, eq, ge, gt, le, lt, mul, sub
from typing import Literal, TypeGuard

FATE_FACES = range(-1, 2)
TESTS = {">=": ge, ">": gt, "<=": le, "<": lt, "=": eq}
_OPERATIONS = {"+": add, "-": sub, "vs": sub, "*": mul, **TESTS}


@dataclass(frozen=True, slots=True)
class Die:
    """An exploding die is rolled again on its top face, and the rolls add up to that one die's result."""

    name: str
    faces: Sequence[int]
    explodes: bool = False
    digits: tuple[int, ...] = ()
    """These are the sides of the dice that each give one digit, as two d6 do for d66."""
    rerolled: frozenset[int] = frozenset()
    """These are the faces on which it is rolled again: `once`, or else until it shows another."""
    once: bool = False

    @classmethod
    def of_digits(cls, name: int) -> Die:
        digits = tuple(map(int, str(name)))
        throws = product(*(range(1, sides + 1) for sides in digits))
        return cls(f"d{name}", tuple(int("".join(map(str, throw))) for throw in throws), digits=digits)

    @property
    def sides(self) -> int:
        return len(self.faces)

    @property
    def ends(self) -> tuple[int, int]:
        """Return the lowest and highest faces that it can stop on."""
        faces = list(self.weights()) if self.rerolled else self.faces
        return faces[0], faces[-1]

    def weights(self) -> dict[int, int]:
        """Return the ways to stop on each face, explosions aside."""
        if self.once:
            second = len(self.rerolled)
            return {face: second if face in self.rerolled else second + self.sides for face in self.faces}
        return {face: 1 for face in self.faces if face not in self.rerolled}


@dataclass(frozen=True, slots=True)
class Sum:
    count: int
    die: Die


@dataclass(frozen=True, slots=True)
class Keep:
    """This is the total of some dice: at least one, and not all. The `skipped` highest dice are dropped first."""

    count: int
    die: Die
    kept: int
    highest: bool
    skipped: int = 0


@dataclass(frozen=True, slots=True)
class Successes:
    """This counts the dice that show at least, at most or exactly `target`."""

    count: int
    die: Die
    test: Literal[">=", "<=", "="]
    target: int

    def passes(self, result: int) -> bool:
        return result == self.target or self.test == (">=" if result > self.target else "<=")


@dataclass(frozen=True, slots=True)
class Operation:
    """An operation joins two sides. `vs` gives the left's margin, and a test gives 1 if it passes, or else 0."""

    operator: str
    left: Expression
    right: Expression

    def apply(self, left: int, right: int) -> int:
        return int(_OPERATIONS[self.operator](left, right))


@dataclass(frozen=True, slots=True)
class Best:
    """This is the total of the highest, or lowest, of several rolls that need not be alike."""

    rolls: tuple[Expression, ...]
    kept: int
    highest: bool


@dataclass(frozen=True, slots=True)
class Division:
    dividend: Expression
    divisor: int  # It is always positive.
    rounds_up: bool

    def apply(self, dividend: int) -> int:
        return -(-dividend // self.divisor) if self.rounds_up else dividend // self.divisor


Group = Sum | Keep | Successes
Expression = int | Group | Operation | Best | Division


def is_check(expression: Expression) -> TypeGuard[Operation]:
    """Say whether the roll tests a total, as `3d6 <= 12` does. Only a whole roll can."""
    return isinstance(expression, Operation) and expression.operator in TESTS


def groups(expression: Expression) -> Iterator[Group]:
    """Yield the groups of dice, in the order written."""
    match expression:
        case Operation(_, left, right):
            yield from groups(left)
            yield from groups(right)
        case Best(rolls):
            for each in rolls:
                yield from groups(each)
        case Division(dividend):
            yield from groups(dividend)
        case Sum() | Keep() | Successes():
            yield expression


def bounds(expression: Expression) -> tuple[int | None, int | None]:
    """Return the lowest and highest results. Exploding dice leave an end open, which is None."""
    low, high = extremes(expression)
    return None if low == -inf else int(low), None if high == inf else int(high)


def extremes(expression: Expression) -> tuple[float, float]:
    """Return the `bounds` in a form for arithmetic, where an end is an exact integer or is infinite."""
    match expression:
        case int():
            return expression, expression
        case Sum(count, die) | Keep(_, die, count):
            return count * die.ends[0], inf if die.explodes and count else count * die.ends[1]
        case Successes(count, die):
            can_fail = not all(map(expression.passes, die.ends))
            return 0 if can_fail or (die.explodes and expression.test != ">=") else count, count
        case Division(dividend):
            low, high = (end if abs(end) == inf else expression.apply(int(end)) for end in extremes(dividend))
            return low, high
        case Best(rolls, kept, highest):
            lows, highs = (sorted(ends, reverse=highest) for ends in zip(*map(extremes, rolls), strict=True))
            return sum(lows[:kept]), sum(highs[:kept])
        case Operation(operator, left, right):
            (a, b), (c, d) = extremes(left), extremes(right)
            if operator == "*":
                corners = [x * y if x and y else 0 for x in (a, b) for y in (c, d)]
                return min(corners), max(corners)
            if test := TESTS.get(operator):
                results = [int(test(margin, 0)) for margin in (a - d, b - c, min(max(a - d, 0), b - c))]
                return min(results), max(results)
            return (a + c, b + d) if operator == "+" else (a - d, b - c)
