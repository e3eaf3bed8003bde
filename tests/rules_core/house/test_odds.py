from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules_core.house.defence import reflection_chance
from rules_core.house.effects import chance_of_any_hit, hit_chance


def brute_force(sides, succeeds):
    own, theirs = (Counter(map(sum, product(range(1, top + 1), repeat=3))) for top in (sides, 6))
    ways = sum(own[a] * theirs[b] for a in own for b in theirs if succeeds(a - b))
    return Fraction(ways, sides**3 * 6**3)


@pytest.mark.parametrize("behind", [-20, -15, -2, 0, 7, 15, 16, 57, 58])
def test_odds_match_brute_force(behind):
    assert reflection_chance(30, 30 + behind) == brute_force(6, lambda lead: lead > behind)
    assert hit_chance(30, 30 + behind) == brute_force(6, lambda lead: lead >= behind)
    assert hit_chance(30, 30 + behind, homing=True) == brute_force(20, lambda lead: lead >= behind)


def test_any_of_three_even_shots():
    assert chance_of_any_hit(Fraction(1, 2), 3) == Fraction(7, 8)
