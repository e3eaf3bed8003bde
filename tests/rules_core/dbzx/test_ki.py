from fractions import Fraction
from itertools import combinations, pairwise
from math import ceil, prod

import pytest

from rules_core.dbzx import ki
from rules_core.dbzx.checks import Ties
from rules_core.dbzx.mind import TIERS, MindControlPhases, control_phases, margin_needed
from rules_core.dbzx.prices import HEALING, POWERS, SPECIAL_EFFECTS


@pytest.mark.parametrize("mental", [0, 1, 7, 20])
@pytest.mark.parametrize("slots", [7, 8, 30])
def test_the_skill_for_a_slot_is_the_least_that_gives_it(mental, slots):
    skill = ki.skill_for_slots(mental, slots)
    assert (ki.power_slots(mental, skill - 1), ki.power_slots(mental, skill)) == (slots - 1, slots)


@pytest.mark.parametrize(
    ("power", "phases", "surcharge"), [(400, 2, 0), (735, 3, 0), (400, 3, 12), (300, 2, 25), (25, 3, 0)]
)
def test_no_split_beats_the_build_up(power, phases, surcharge):
    odds = {dv: ki.control_chance(20, dv, ties=Ties.SUCCEED) for dv in range(100)}
    steps = ceil(power / 10)
    splits = (
        [b - a for a, b in pairwise((0, *cuts, steps + surcharge))]
        for cuts in combinations(range(1, steps), phases - 1)
    )
    lots = ki.build_up(power, phases, surcharge)
    assert sum(added for added, _ in lots) == power
    assert [dv - ki.cost_of(added).dv for added, dv in lots] == [0] * (phases - 1) + [surcharge]
    best = max(prod(odds[dv] for dv in split) for split in splits)
    assert ki.chance_of_all(20, [dv for _, dv in lots], ties=Ties.SUCCEED) == best > 0


def test_a_natural_3_fails_the_easiest_roll():
    assert ki.control_chance(100, 1, ties=Ties.SUCCEED) == Fraction(215, 216)


@pytest.mark.parametrize("reading", MindControlPhases)
@pytest.mark.parametrize("tier", TIERS.rows)
@pytest.mark.parametrize("phases", [1, 2, 3, 10])
def test_the_margin_needed_is_the_least_that_lasts(phases, tier, reading):
    margin = margin_needed(phases, tier, reading=reading)
    assert control_phases(margin - 1, tier, reading=reading) < phases == control_phases(margin, tier, reading=reading)


def test_rows_that_are_links_are_found_by_their_words():
    assert POWERS["regeneration-healing"] is HEALING
    assert SPECIAL_EFFECTS["Mind Control"].of == (POWERS["Telepathy"],)
