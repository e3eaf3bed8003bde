"""This module holds `Distribution`, the exact odds of every outcome of a roll."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from rules_core.dice import limits


class Distribution:
    """A distribution has whole-number outcomes, each with its number of equally likely ways. It never changes.

    Arithmetic treats its operands as separate rolls: `d6 + d6` is 2d6, and `2 * d6` is one die, doubled.
    """

    __slots__ = ("_total", "_weights")

    def __init__(self, weights: Mapping[int, int]) -> None:
        self._weights = {outcome: weights[outcome] for outcome in sorted(weights) if weights[outcome]}
        if not self._weights or min(self._weights.values()) < 0:
            raise ValueError("A distribution needs at least one outcome, and no negative weight.")
        self._total = sum(self._weights.values())

    @property
    def total(self) -> int:
        """This is the sum of the weights."""
        return self._total

    @property
    def min(self) -> int:
        return next(iter(self._weights))

    @property
    def max(self) -> int:
        return next(reversed(self._weights))

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(outcome * weight for outcome, weight in self.weights()), self._total)

    def weights(self) -> Iterator[tuple[int, int]]:
        """Yield each possible outcome with its weight, lowest first."""
        return iter(self._weights.items())

    def items(self) -> Iterator[tuple[int, Fraction]]:
        """Yield each possible outcome with its chance, lowest first."""
        return ((outcome, Fraction(weight, self._total)) for outcome, weight in self.weights())

    def chance_of(self, outcome: int) -> Fraction:
        return Fraction(self._weights.get(outcome, 0), self._total)

    def at_least(self, target: int) -> Fraction:
        return Fraction(sum(weight for outcome, weight in self.weights() if outcome >= target), self._total)

    def at_most(self, target: int) -> Fraction:
        return 1 - self.at_least(target + 1)

    def map(self, rule: Callable[[int], int]) -> Distribution:
        """Return the odds of `rule(outcome)`: `damage.map(lambda total: max(0, total - armour))`."""
        weights: dict[int, int] = {}
        for outcome, weight in self.weights():
            result = rule(outcome)
            weights[result] = weights.get(result, 0) + weight
        return Distribution(weights)

    def combine(self, other: Distribution | int, rule: Callable[[int, int], int]) -> Distribution:
        """Return the odds of `rule(this roll, the other roll)`: `d8.combine(d8, max)`."""
        if isinstance(other, int):
            return self.map(lambda outcome: rule(outcome, other))
        bits, other_bits = self._total.bit_length(), other._total.bit_length()
        limits.check_steps(limits.steps(2 * len(self) * len(other), bits, other_bits))
        weights: dict[int, int] = {}
        for mine, weight in self.weights():
            for theirs, other_weight in other.weights():
                result = rule(mine, theirs)
                weights[result] = weights.get(result, 0) + weight * other_weight
            # Only the rule knows how many results differ, so this limit cannot be checked beforehand.
            limits.check_table(len(weights), bits + other_bits)
        return Distribution(weights)

    def __add__(self, other: Distribution | int) -> Distribution:
        return self.combine(other, int.__add__) if isinstance(other, Distribution | int) else NotImplemented

    def __sub__(self, other: Distribution | int) -> Distribution:
        return self.combine(other, int.__sub__) if isinstance(other, Distribution | int) else NotImplemented

    def __mul__(self, other: Distribution | int) -> Distribution:
        return self.combine(other, int.__mul__) if isinstance(other, Distribution | int) else NotImplemented

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: int) -> Distribution:
        return -self + other

    def __neg__(self) -> Distribution:
        return self * -1

    def __len__(self) -> int:
        return len(self._weights)

    def __eq__(self, other: object) -> bool:
        """Say whether the chances are the same, whatever the scale of the weights."""
        if not isinstance(other, Distribution):
            return NotImplemented
        return len(self) == len(other) and all(
            weight * other._total == other._weights.get(outcome, 0) * self._total for outcome, weight in self.weights()
        )

    def __hash__(self) -> int:
        return hash(tuple(self._weights))

    def __repr__(self) -> str:
        # The weights are left out, since Python refuses to print an integer of more than 4,300 digits.
        return f"<Distribution of {len(self)} outcomes from {self.min} to {self.max}>"


def opposed(a: Distribution, b: Distribution) -> tuple[Fraction, Fraction, Fraction]:
    """Return the chances that `a` rolls higher than `b`, the same, and lower."""
    limits.check_steps(limits.steps(2 * len(a), a.total.bit_length(), b.total.bit_length()))
    unbeaten = list(b.weights())[::-1]
    beaten = wins = ties = 0
    for outcome, weight in a.weights():
        while unbeaten and unbeaten[-1][0] < outcome:
            beaten += unbeaten.pop()[1]
        wins += weight * beaten
        if unbeaten and unbeaten[-1][0] == outcome:
            ties += weight * unbeaten[-1][1]
    total = a.total * b.total
    return Fraction(wins, total), Fraction(ties, total), Fraction(total - wins - ties, total)
