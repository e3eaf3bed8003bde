import pytest

from rules_core.house.experience import PriceList, Trait, award_leaving, raise_cost, reach, split_award
from rules_core.working import recording

RATINGS = (0, 14, 99, 100, 101, 199, 200, 201, 250, 299, 300, 301, 400, 555, 1000, 1234)


def point_price(trait, rating):
    skill = trait is Trait.SKILL
    if rating < 100:
        return 5 if skill else 10
    if rating < 200:
        return 20 if skill else 30
    return rating // 100 * 100 * (1 if skill else 2.5)


@pytest.mark.parametrize("trait", [Trait.CHARACTERISTIC, Trait.MOVE, Trait.SKILL])
def test_tiered_cost_is_the_sum_of_its_points(trait):
    for start in RATINGS:
        for target in (rating for rating in RATINGS if rating >= start):
            expected = sum(point_price(trait, rating) for rating in range(start, target))
            assert raise_cost(trait, start, target, prices=PriceList.TIERED) == expected


def test_a_huge_raise_takes_a_few_steps():
    with recording() as steps:
        cost = raise_cost(Trait.SKILL, 0, 10**9, prices=PriceList.TIERED)
    hundreds = 10**7
    assert cost == 500 + 2000 + 100 * 100 * (hundreds * (hundreds - 1) // 2 - 1)
    assert len(steps) < 10


@pytest.mark.parametrize("prices", PriceList)
@pytest.mark.parametrize("trait", [trait for trait in Trait if trait is not Trait.SPECIAL_ATTACK])
def test_reach_is_the_last_affordable_rating(trait, prices):
    for start in (0, 98, 199, 640):
        for xp in (0, 1, 10, 80, 12_345, 10**9):
            rating = reach(trait, start, xp, prices=prices)
            assert raise_cost(trait, start, rating, prices=prices) <= xp
            assert raise_cost(trait, start, rating + 1, prices=prices) > xp


@pytest.mark.parametrize(("xp", "split"), [(0, (0, 0)), (1, (1, 0)), (25, (13, 12)), (390, (195, 195))])
def test_the_forced_half_rounds_up(xp, split):
    assert split_award(xp) == split


def test_award_leaving_is_the_smallest_that_does():
    for free in range(1, 20):
        assert split_award(award_leaving(free)).free == free
        assert split_award(award_leaving(free) - 1).free < free
