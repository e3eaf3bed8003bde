from itertools import product

import pytest

from rules_core.house.gravity import GravityLevel, training_xp, weeks_needed


@pytest.mark.parametrize(("level", "g", "rise"), [(GravityLevel.ONE_G, 1, 5), (GravityLevel.FIVE_G, 5, 1)])
def test_training_matches_week_by_week(level, g, rise):
    for body, start in product((0, 1, 5, 10, 12, 43), (0, 3, 5, 12, 60)):
        at, total = start // g, 0
        for weeks in range(50):
            assert training_xp(body, start, weeks, level=level) == total
            at = min(body, at + rise)
            total += 10 * at


@pytest.mark.parametrize("level", GravityLevel)
def test_weeks_needed_is_the_fewest(level):
    for body, start, xp in product((1, 12, 10**6), (0, 7), (1, 10, 11, 390, 391, 10**9)):
        weeks = weeks_needed(body, start, xp, level=level)
        assert training_xp(body, start, weeks - 1, level=level) < xp <= training_xp(body, start, weeks, level=level)
