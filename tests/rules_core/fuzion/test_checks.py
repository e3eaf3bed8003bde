from fractions import Fraction
from itertools import product

import pytest

from rules_core.fuzion.checks import check_chance, contest_chance, margin_chance

ROLLS = [sum(faces) for faces in product(range(1, 7), repeat=3)]


@pytest.mark.parametrize("dv", range(20, 42))
def test_checks_match_every_roll_counted(dv):
    assert check_chance(20, dv, ties_succeed=True) == Fraction(sum(20 + roll >= dv for roll in ROLLS), 216)
    assert check_chance(20, dv, ties_succeed=False) == Fraction(sum(20 + roll > dv for roll in ROLLS), 216)


@pytest.mark.parametrize("lead", [-16, -15, -2, 0, 3, 15, 16])
def test_contests_match_every_pair_of_rolls_counted(lead):
    margins = [lead + mine - theirs for mine, theirs in product(ROLLS, ROLLS)]

    def share(least):
        return Fraction(sum(margin >= least for margin in margins), 216**2)

    assert contest_chance(20 + lead, 20, ties_succeed=True) == share(0)
    assert contest_chance(20 + lead, 20, ties_succeed=False) == share(1)
    assert margin_chance(20 + lead, 20, 10) == share(10)
