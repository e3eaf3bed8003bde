import pytest

from calculators import Grid
from calculators.dbzx.throwing import throw, throw_roll
from rules_core import InputError

FIGURES = ("distance_m", "height_m", "kph", "hexes", "seconds", "phases", "fall_dice", "estimated")


@pytest.mark.parametrize(
    ("distance", "figures"),
    [
        ("5", (5, 1, 25, 3, 1, 0, 1, False)),
        ("1/2 km", (500, 125, 250, 250, 10, 3, 83, False)),
        ("250 hexes", (500, 125, 250, 250, 10, 3, 83, False)),
        ("5 km", (5000, 1250, 800, 2500, 30, 10, 833, False)),
        ("300k", (300_000, 75_000, 6175, 150_000, 247, 82, 50_000, False)),
        ("11", (11, 3, 40, 6, 2, 1, 2, True)),
        ("2,5 km", (2500, 625, 563, 1250, 23, 8, 416, True)),
        ("4999", (4999, 1250, 797, 2500, 30, 10, 833, True)),
    ],
)
def test_throw(distance, figures):
    numbers = throw.run({"distance": distance}, {}).numbers
    assert tuple(numbers[name] for name in FIGURES) == figures


def test_an_estimate_shows_both_neighbours_and_both_falls():
    outcome = throw.run({"distance": "1,5 km"}, {"dbzx.fall-dice": "speed"})
    between, falls = (part for part in outcome.parts if isinstance(part, Grid))
    assert [row[0] for row in between.rows] == ["1 km", "1.5 km (estimate)", "5 km"]
    assert [row[1] for row in falls.rows] == [250, 43]
    assert falls.rows[falls.marked][1] == outcome.numbers["fall_dice"]


@pytest.mark.parametrize("distance", ["4", "301 km"])
def test_off_the_table_names_the_range(distance):
    with pytest.raises(InputError, match="5 m to 300,000 m"):
        throw.run({"distance": distance}, {})


@pytest.mark.parametrize(
    ("inputs", "metres"),
    [
        ({"total": 2}, 5),
        ({"total": 23}, 40_000),
        ({"total": 23, "rows": 3}, 5000),
        ({"total": 29}, 300_000),
        ({"total": 30, "rows": 1}, 300_000),
        ({"physical": 20, "die": 6}, 160_000),
        ({"physical": 20, "die": 6, "total": 4, "seed": 1}, 10),
    ],
)
def test_a_total_gives_an_estimate(inputs, metres):
    numbers = throw_roll.run(inputs, {}).numbers
    assert (numbers["distance_m"], numbers["estimated"], numbers["space"]) == (metres, True, False)


@pytest.mark.parametrize(("total", "kph", "height"), [(30, 28_800, 250_000), (33, 36_000, 250e6), (99, 360_000, None)])
def test_space_leaves_out_what_it_lacks(total, kph, height):
    numbers = throw_roll.run({"total": total}, {}).numbers
    assert (numbers["space"], numbers["kph"], numbers.get("height_m")) == (True, kph, height)
    assert not numbers.keys() & {"distance_m", "seconds", "phases", "fall_dice"}


def test_rolling_reaches_every_row_in_range():
    reached = {throw_roll.run({"physical": 20, "seed": seed}, {}).numbers["distance_m"] for seed in range(60)}
    assert reached == {20_000, 40_000, 80_000, 160_000}


def test_a_gms_totals_replace_the_estimate():
    numbers = throw_roll.run({"total": 23, "thresholds": list(range(5, 75, 5))}, {}).numbers
    assert (numbers["distance_m"], numbers["estimated"]) == (80, False)


@pytest.mark.parametrize(("thresholds", "unfinished"), [("1 2 3", True), ("7 " * 14, False), (list(range(18)), False)])
def test_bad_totals_are_refused(thresholds, unfinished):
    with pytest.raises(InputError) as refusal:
        throw_roll.run({"total": 23, "thresholds": thresholds}, {})
    assert (refusal.value.field, refusal.value.unfinished) == ("thresholds", unfinished)
