from fractions import Fraction
from math import ceil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core.dbzx.experience import (
    HIGHEST,
    Trait,
    XpSteps,
    from_total_fuzion,
    tier_of,
    to_total_fuzion,
    xp_cost,
    xp_reach,
)

quick = settings(derandomize=True, max_examples=150, deadline=None)
scores = st.builds(lambda power, offset: max(0, 10**power + offset), st.integers(0, 9), st.integers(-1200, 1200))


@pytest.mark.parametrize(("start", "target"), [(0, 999), (995, 1001), (1000, 1000), (437, 10_003), (9995, 10_050)])
def test_pro_rata_is_the_sum_of_single_points(start, target):
    points = sum(Fraction(1, 1 if score < 1000 else 10 if score < 10_000 else 100) for score in range(start, target))
    fees = 100 * sum(start < top <= target for top in (1000, 10_000))
    assert xp_cost(Trait.HITS, start, target, steps=XpSteps.PRO_RATA) == ceil(points) + fees


@pytest.mark.parametrize(
    ("start", "target", "xp"), [(400, 401, 10), (405, 415, 10), (995, 1001, 120), (400, 1500, 750)]
)
def test_a_started_step_costs_in_full(start, target, xp):
    assert xp_cost(Trait.POWER_UP, start, target, steps=XpSteps.WHOLE_STEPS) == xp


def test_whole_steps_leave_flat_prices_alone():
    assert xp_cost(Trait.SKILL, 10, 12, steps=XpSteps.WHOLE_STEPS) == 2


@quick
@given(st.sampled_from(Trait), scores, st.integers(0, 4000))
def test_the_reach_is_the_most_that_can_be_paid_for(trait, start, xp):
    reach = xp_reach(trait, start, xp, steps=XpSteps.PRO_RATA)
    costs = [xp_cost(trait, start, target, steps=XpSteps.PRO_RATA) for target in (reach, reach + 1)]
    assert costs[0] <= xp < costs[1]


@quick
@given(scores, st.integers(0, 4000))
def test_in_whole_steps_one_more_step_is_too_dear(start, xp):
    reach = xp_reach(Trait.HITS, start, xp, steps=XpSteps.WHOLE_STEPS)
    further = min(reach + tier_of(reach).step, tier_of(reach).high)
    costs = [xp_cost(Trait.HITS, start, target, steps=XpSteps.WHOLE_STEPS) for target in (reach, further)]
    assert costs[0] <= xp < costs[1]


def test_the_reach_stops_at_the_highest_score():
    assert xp_reach(Trait.HITS, 400, 10**9, steps=XpSteps.PRO_RATA) == HIGHEST


def test_total_fuzion():
    assert (to_total_fuzion(75), from_total_fuzion(756)) == (750, (75, 6))
