from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules_core.dice import Distribution, dice, exploding_chance, opposed, successes
from rules_core.errors import InputError

d6 = dice(1, 6)


def test_chances_and_bounds():
    roll = dice(3, 6)
    assert (roll.min, roll.max, roll.mean) == (3, 18, Fraction(21, 2))
    assert (roll.chance_of(3), roll.chance_of(2)) == (Fraction(1, 216), 0)
    assert (roll.at_least(8), roll.at_most(4)) == (Fraction(181, 216), Fraction(4, 216))
    assert list(dice(1, 2).items()) == [(1, Fraction(1, 2)), (2, Fraction(1, 2))]


def test_operands_are_separate_rolls():
    assert d6 + d6 == dice(2, 6) != 2 * d6
    assert 7 - d6 == d6
    assert d6 - d6 == dice(2, 6) - 7
    assert (d6 * d6).mean == Fraction(49, 4)
    with pytest.raises(TypeError):
        d6 * Fraction(1, 2)


def test_equality_ignores_scale():
    assert {dice(1, 2)} == {Distribution({1: 5, 2: 5, 3: 0})}


def test_opposed_matches_brute_force():
    pairs = list(product([a + b for a in range(1, 5) for b in range(1, 5)], [2, 4, 6, 8, 10, 12]))
    counts = sum(a > b for a, b in pairs), sum(a == b for a, b in pairs), sum(a < b for a, b in pairs)
    assert opposed(dice(2, 4), d6 * 2) == tuple(Fraction(count, len(pairs)) for count in counts)


@pytest.mark.parametrize("target", range(1, 10))
def test_successes_match_icepool(target):
    expected = 7 @ icepool.d8.map(lambda face: int(face >= target))
    assert successes(7, Fraction(9 - target, 8)) == Distribution(dict(expected.items()))


def test_exploding_chance_matches_icepool():
    die = icepool.d8.explode(depth=5)
    for target in range(-1, 40):
        assert exploding_chance(8, target) == die.probability(">=", target)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: dice(800, 6) + dice(800, 6),
        lambda: successes(10**6, Fraction(1, 2)),
        lambda: exploding_chance(8, 10**12),
    ],
)
def test_too_much_work_is_refused(ask):
    with pytest.raises(InputError, match="limit"):
        ask()
