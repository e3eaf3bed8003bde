from collections import Counter
from itertools import product

import pytest

from calculators.dbzx.grabs import escape, grab, hold, pin
from calculators.dbzx.maneuvers import maneuver, rear_attack
from calculators.dbzx.turns import counter_blast, order
from rules_core import InputError

WAYS = Counter(map(sum, product(range(1, 7), repeat=3)))


def share(happens):
    """The chance of an outcome of two 3d6 rolls."""
    return sum(WAYS[a] * WAYS[b] for a in WAYS for b in WAYS if happens(a, b)) / 216**2


@pytest.mark.parametrize(("reading", "resists"), [("fighting", 30), ("evasion", 25)])
def test_bizarre_grabs_tak_eon(reading, resists):
    numbers = grab.run(grab.opens, {"dbzx.grab-skill": reading}).numbers
    lands, escapes = share(lambda a, b: 28 + a >= resists + b), share(lambda a, b: 15 + a >= 25 + b)
    assert (numbers["attacker_base"], numbers["defender_base"]) == (28, resists)
    assert (numbers["chance"], numbers["chance_held"]) == pytest.approx((lands, lands * (1 - escapes)))


def test_an_item_is_kept_with_weapon_under_either_reading():
    inputs = {"attacker": 30, "defender": 30, "weapon": 20}
    assert grab.run(inputs, {"dbzx.grab-skill": "evasion"}).numbers["defender_base"] == 20


@pytest.mark.parametrize(
    ("more", "reading", "field"),
    [
        ({}, "evasion", "evasion"),
        ({"attacker_body": 25}, "fighting", "defender_body"),
        ({"attacker_roll": 9}, "fighting", "defender_roll"),
    ],
)
def test_a_grab_waits_for_what_it_lacks(more, reading, field):
    with pytest.raises(InputError) as refusal:
        grab.run({"attacker": 30, "defender": 30, **more}, {"dbzx.grab-skill": reading})
    assert (refusal.value.field, refusal.value.unfinished) == (field, True)


def test_escaping_a_pin_with_several_actions():
    once = share(lambda a, b: 22 + a >= 25 + b)
    numbers = escape.run({"held": 25, "holder": 25, "pinned": True, "tries": 2}, {}).numbers
    assert (numbers["chance"], numbers["chance_in_all"]) == pytest.approx((once, 2 * once - once**2))


@pytest.mark.parametrize(("ties", "won"), [("succeed", True), ("fail", False)])
def test_a_tie_follows_the_ruling(ties, won):
    tied = {"attacker": 28, "defender": 25, "attacker_roll": 10, "defender_roll": 10}
    assert pin.run(tied, {"dbzx.ties": ties}).numbers["success"] is won
    tied = {"counter": 25, "attacker": 25, "counter_roll": 10, "attacker_roll": 10}
    assert counter_blast.run(tied, {"dbzx.ties": ties}).numbers["in_time"] is won


def test_a_typed_roll_survives_pressing_roll():
    numbers = pin.run({"attacker": 30, "defender": 25, "attacker_roll": 12, "seed": 5}, {}).numbers
    assert numbers["av"] == 39
    assert 28 <= numbers["dv"] <= 43


@pytest.mark.parametrize(("held_move", "drag"), [(3, 2), (10, 0)])
def test_dragging(held_move, drag):
    assert hold.run({**hold.opens, "held_move": held_move}, {}).numbers["drag"] == drag


@pytest.mark.parametrize(
    ("trade", "dice", "fair"),
    [({}, 23, True), ({"hit": "–2"}, 25, True), ({"hit": 1, "change": 1}, 24, False), ({"hit": 24}, 0, False)],
)
def test_custom_maneuvers(trade, dice, fair):
    numbers = maneuver.run({"physical": 13, "fighting": 10, **trade}, {}).numbers
    assert (numbers["dice"], numbers["fair"]) == (dice, fair)


def test_rear_attack_odds_match_brute_force():
    numbers = rear_attack.run({"attack": 28, "awareness": 15, "evasion": 20}, {}).numbers
    assert numbers["chance"] == pytest.approx(share(lambda notice, _: 15 + notice >= 28))
    assert numbers["chance_to_evade"] == pytest.approx(
        share(lambda notice, dodge: 20 + dodge - max(0, 13 - notice) > 28)
    )


@pytest.mark.parametrize(("roll", "penalty", "may_abort"), [(12, -1, False), (13, 0, True)])
def test_noticing_a_rear_attack(roll, penalty, may_abort):
    numbers = rear_attack.run({"attack": 28, "awareness": 15, "roll": roll}, {}).numbers
    assert (numbers["penalty"], numbers["may_abort"]) == (penalty, may_abort)


def test_turn_order_names_who_is_first():
    assert order.run(order.opens, {}).values[0].text == "Silver"
