"""Whose word a statement is: a printed rule is not called ours, and a guess of ours is not called an erratum."""

import pytest

from rules_core import Standing
from site_build.project.python.calculator_checks import worked
from tests.books import DECLARED


def answer(id, rulings=(), **inputs):
    return DECLARED.calculators[id].run(inputs, dict(rulings))


def example(id):
    return worked(DECLARED.examples[id], DECLARED).numbers


@pytest.mark.parametrize(
    ("bids", "words", "standing"),
    [
        ([(100, 100)], "cancel out", Standing.PRINTED),
        ([(150, 100), (100, 150)], "cancel out", Standing.OURS),
        ([(150, 100), (400, 0)], "may deflect it, but not reflect it", Standing.PRINTED),
        ([(150, 100)], "goes on", Standing.INFERRED),
    ],
)
def test_how_a_duel_ends(bids, words, standing):
    parts = answer("house.duel", phases=[{"attacker": first, "defender": second} for first, second in bids]).parts
    assert [part.standing for part in parts if words in getattr(part, "text", "")] == [standing]


def test_each_erratum_is_a_figure_that_the_books_own_rule_refutes():
    assert {id for id, each in DECLARED.examples.items() if each.erratum} == {
        *("dbzx.near-miss", "dbzx.own-shockwave", "dbzx.ninja-falls", "dbzx.collision-100", "dbzx.move-by-mach-2"),
        *("dbzx.temporal-phase", "dbzx.electro-transmission"),
    }


@pytest.mark.parametrize(
    ("id", "figures"),
    [
        ("dbzx.puppet-price", {"power": 400, "dv": 40}),
        ("dbzx.bugaloo-counters", {"av": 25, "in_time": True}),
        ("dbzx.move-by-mach-2", {"dice": 207, "points": 725, "recoil": 242}),
        ("dbzx.collision-100", {"dice": 33, "points": 116}),
        ("dbzx.move-thru-adds", {"dice": 17, "points": 60, "recoil": 30}),
    ],
)
def test_an_example_keeps_a_printed_figure_and_drops_a_roll_of_the_wrong_dice(id, figures):
    assert figures.items() <= example(id).items()


@pytest.mark.parametrize(("reading", "energy"), [("table", 1000), ("rule", 800)])
def test_mach_12_has_a_switch_between_its_two_printed_prices(reading, energy):
    assert answer("house.flight", {"house.mach-energy": reading}, mach=12, move=10).numbers["energy"] == energy


def test_rapid_fire_shows_its_doubt():
    assert "Unclear" in DECLARED.tables["house.effects"].cells()[5][1]
    parts = answer("house.rapid-fire", energy=100, shots=4).parts
    assert [part.standing for part in parts if "unclear" in part.text] == [Standing.INFERRED]
