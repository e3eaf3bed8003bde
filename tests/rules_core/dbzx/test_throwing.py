from fractions import Fraction
from itertools import pairwise
from math import floor, sqrt

import pytest

from rules_core import InputError
from rules_core.dbzx.throwing import ESTIMATED_TOTALS, FLIGHTS, ROWS, flight, row_reached, weighted_flight


@pytest.mark.parametrize(("below", "above"), list(pairwise(FLIGHTS)), ids=lambda row: row.name)
def test_estimates_follow_the_physics_and_stay_between_the_rows(below, above):
    for part in (1, 250, 499, 777, 999):
        d = below.distance_m + (above.distance_m - below.distance_m) * Fraction(part, 1000)
        speed, time = sqrt(9.8 * d), sqrt(2 * d / 9.8)
        physics = (d / 4, speed * 3.6, d / 2, d / 2 / (time / 3), time, time / 3)
        held = [
            sorted((low, floor(x + 0.5), high))[1] for low, x, high in zip(below[1:7], physics, above[1:7], strict=True)
        ]
        assert flight(d) == (d, *held, True)


def test_an_exact_half_rounds_up():
    assert flight(Fraction("275.625")).phases == 3  # 7.5 seconds


def test_the_cut_off_column_is_hexes_a_phase():
    assert all(abs(row.hexes // row.phases - row.hexes_a_phase) <= 1 for row in FLIGHTS if row.distance_m >= 1000)


@pytest.mark.parametrize(("metres", "rows", "lands"), [(40_000, 3, 5000), (1500, 1, 500), (7, 1, 5), (100, 99, 5)])
def test_weight_counts_from_the_row_below(metres, rows, lands):
    assert weighted_flight(metres, rows).distance_m == lands


@pytest.mark.parametrize("metres", [4, 300_001])
def test_off_the_table(metres):
    with pytest.raises(InputError, match="5 m to 300 km"):
        flight(metres)


def test_the_page_and_the_rule_agree_on_totals():
    assert all(ROWS[row_reached(total)] is ESTIMATED_TOTALS.at(total) for total in range(2, 50))
