from itertools import product

import pytest

from calculators.dbzx.damage import damage
from calculators.dbzx.shockwaves import scatter, shockwave
from calculators.dbzx.slams import slam
from calculators.dbzx.struggles import beam_struggle
from rules_core import InputError
from rules_core.dbzx.damage import bell_curve_odds, damage_odds


def picked(numbers, wanted):
    return {name: numbers.get(name) for name in wanted}


@pytest.mark.parametrize(
    ("inputs", "wanted"),
    [
        ({"dice": 25, "defense": 100}, {"mean": 0.267401747360353, "chance_to_hurt": 0.06412697446835564}),
        ({"dice": 50, "barrier": 100}, {"through": 0, "reflected": 50, "mean": 0, "chance_to_hurt": 0}),
        ({"dice": 50, "barrier": 500, "total": 140}, {"reflected": 50, "hits_lost": 0}),
        ({"dice": 50, "barrier": 70}, {"reflected": 20}),
        ({"dice": 100, "barrier": 100, "deadly": 130}, {"through": 100, "reflected": 0}),
        ({"dice": 140, "barrier": 100, "negate": 20, "defense": 65}, {"mean": 55.0000001116611, "hits_lost": 55}),
        ({"dice": 140, "barrier": 100, "defense": 65, "total": 140, "hits": 130}, {"hits_lost": 75, "hits_left": 55}),
        ({"dice": "14,000d6", "defense": 80}, {"mean": 48_920, "chance_to_hurt": 1}),
        ({"dice": 3}, {"hits_lost": 11}),
        ({"dice": 3, "negate": "5 points", "defense": "2 points"}, {"hits_lost": 4}),
        ({"dice": 10**6, "defense": 3_499_000}, {"hits_lost": 1000, "mean": 1294.8959}),
        ({"dice": 100_000, "negate": 150_000}, {"mean": 200_000, "chance_to_hurt": 1}),
        ({"dice": 100_000, "negate": 500_000}, {"mean": 0, "chance_to_hurt": 0}),
    ],
)
def test_damage(inputs, wanted):
    assert picked(damage.run(inputs, {}).numbers, wanted) == pytest.approx(wanted)


@pytest.mark.parametrize("defense", [0, 4, 13, 22, 30])
def test_odds_match_brute_force(defense):
    losses = [max(0, sum(faces) - 1 - defense) for faces in product(range(1, 7), repeat=4)]
    numbers = damage.run({"dice": 6, "barrier": 2, "negate": 1, "defense": defense}, {}).numbers
    assert numbers["mean"] == pytest.approx(sum(losses) / 6**4)
    assert numbers["chance_to_hurt"] == pytest.approx(sum(map(bool, losses)) / 6**4)


def test_a_roll_follows_its_seed():
    lost = [damage.run({"dice": 833, "defense": 75, "seed": seed}, {}).numbers["hits_lost"] for seed in (1, 1, 2)]
    assert lost[0] == lost[1] != lost[2]
    assert abs(lost[0] + 75 - 833 * 3.5) < 250


@pytest.mark.parametrize("inputs", [{"dice": 40, "total": 39}, {"dice": 40, "total": 241}, {"dice": 10**6, "seed": 1}])
def test_an_impossible_roll_is_refused(inputs):
    with pytest.raises(InputError) as refusal:
        damage.run(inputs, {})
    assert refusal.value.field == "total"


@pytest.mark.parametrize(
    ("phases", "wanted"),
    [
        ([(100, 80)], {"from_second": 10, "arrives_in": 1, "to_hold": 100}),
        ([(100, 80), (100, 140)], {"from_first": 10, "first_power": 200, "second_power": 220}),
        ([(100, 93)], {"from_second": 23, "arrives_in": 4}),
        ([(100, 100)], {"from_first": 30, "arrives_in": None, "dice": None}),
        ([(100, 80), (100, 80), (0, 900)], {"from_second": 0, "dice": 20, "second_power": 160}),
        ([(0, 10)], {"from_first": 0, "dice": 10}),
        ([(0, 0), (5, 1)], {"from_first": 30, "dice": None}),
    ],
)
def test_beam_struggle(phases, wanted):
    inputs = {"gap": "60", "phases": [{"first": first, "second": second} for first, second in phases]}
    assert picked(beam_struggle.run(inputs, {}).numbers, wanted) == wanted


def test_beams_meet_between_the_fighters():
    assert beam_struggle.run({**beam_struggle.opens, "start": "20 m"}, {}).numbers["from_first"] == 30
    with pytest.raises(InputError, match="between the fighters"):
        beam_struggle.run({**beam_struggle.opens, "start": "60"}, {})


@pytest.mark.parametrize(
    ("kind", "speed", "reading", "wanted"),
    [
        ("collision", "100", "adds", {"dice": 33, "points": 116, "recoil": 116, "attack": 0}),
        ("collision", "2", "adds", {"dice": 0}),
        ("move-by", "100", "adds", {"dice": 27, "points": 95, "recoil": 32}),
        ("move-by", "m2", "multiplies", {"dice": 207}),
        ("move-thru", "10", "adds", {"dice": 17}),
        ("move-thru", "9", "adds", {"dice": 16, "attack": -1}),
        ("move-thru", "Mach 5", "adds", {"dice": 1013, "attack": -500}),
        ("move-thru", "2500", "multiplies", {"dice": 14_000}),
    ],
)
def test_slam(kind, speed, reading, wanted):
    numbers = slam.run({"kind": kind, "physical": 13, "speed": speed}, {"dbzx.move-thru": reading}).numbers
    assert picked(numbers, wanted) == wanted


def test_a_short_run_up_eases_a_move_thru():
    assert slam.run({"kind": "move-thru", "physical": 13, "speed": 500, "hexes": 14}, {}).numbers["attack"] == -2


@pytest.mark.parametrize(("dice", "hexes", "force"), [(100, 6, 4), (109, 0, 10), (100, 11, 0), (100, "5 m", 8)])
def test_shockwave(dice, hexes, force):
    assert shockwave.run({"dice": dice, "hexes": hexes}, {}).numbers == {"knockback": force}


@pytest.mark.parametrize(("physical", "moved"), [(13, 2), (20, 0)])
def test_resisting_a_shockwave(physical, moved):
    assert shockwave.run({"dice": 250, "hexes": 6, "physical": physical, "die": 4}, {}).numbers["moved"] == moved


def test_scatter():
    values = scatter.run({"av": 30, "dv": 36, "die": 4}, {}).values
    assert [value.text for value in values] == ["6 hexes (12 m)", "Back right"]
    assert scatter.run({"av": 37, "dv": 36, "die": 4}, {}).numbers == {"hexes": 0}


@pytest.mark.parametrize("stopped", [17_300, 17_500, 17_620])
def test_the_bell_curve_is_close_well_before_it_is_needed(stopped):
    exact, estimate = damage_odds(5000, 0, stopped), bell_curve_odds(5000, stopped)
    assert (exact.exact, estimate.exact) == (True, False)
    assert float(estimate.chance_to_hurt) == pytest.approx(float(exact.chance_to_hurt), abs=1e-5)
    assert float(estimate.mean) == pytest.approx(float(exact.mean), abs=0.01)
