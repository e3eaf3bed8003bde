from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules_core.dice import Distribution, chance_at_least, dice, mean_excess
from rules_core.errors import InputError


@pytest.mark.parametrize(("count", "sides"), list(product(range(5), [1, 2, 3, 6, 11])))
def test_small_pools_match_brute_force(count, sides):
    totals = [sum(faces) for faces in product(range(1, sides + 1), repeat=count)]
    assert dice(count, sides) == Distribution(Counter(totals))
    for target in range(-2, count * sides + 3):
        assert chance_at_least(count, sides, target) == Fraction(sum(t >= target for t in totals), len(totals))
        assert mean_excess(count, sides, target) == Fraction(sum(max(0, t - target) for t in totals), len(totals))


@pytest.mark.parametrize(("count", "sides"), [(60, 6), (12, 20), (3, 100)])
def test_weights_match_icepool(count, sides):
    assert dict(dice(count, sides).weights()) == dict((count @ icepool.d(sides)).items())


@pytest.mark.parametrize("target", [834, 2000, 2900, 2916, 3001, 4998])
def test_one_answer_agrees_with_the_whole_distribution(target):
    whole = dice(833, 6)
    assert chance_at_least(833, 6, target) == whole.at_least(target)
    assert mean_excess(833, 6, target) == whole.map(lambda total: max(0, total - target)).mean


def test_14000d6_is_exact():
    chance = chance_at_least(14_000, 6, 49_200)
    assert mean_excess(14_000, 6, 49_199) - mean_excess(14_000, 6, 49_200) == chance
    assert float(chance) == pytest.approx(0.16176, abs=1e-4)  # the normal curve at z = 0.9873


def test_a_target_out_of_range_needs_no_work():
    assert chance_at_least(10**9, 6, 100) == 1
    assert chance_at_least(10**9, 6, 10**10) == 0
    assert mean_excess(10**9, 6, 100) == 3_499_999_900


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: dice(14_000, 6), "memory limit of 12 MB"),
        (lambda: chance_at_least(10**6, 6, 3_500_000), "work limit"),
        (lambda: mean_excess(10**9, 6, 10**9 + 1), "work limit"),
        (lambda: dice(-1, 6), "negative"),
        (lambda: dice(2, 0), "at least one side"),
        (lambda: dice(1, 10**7), "limit is 1,000,000"),
    ],
)
def test_refusals_name_their_cause(ask, words):
    with pytest.raises(InputError, match=words):
        ask()
