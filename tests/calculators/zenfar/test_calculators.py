import pytest

from calculators import Faces, Grid, Remark
from calculators.zenfar.checks import check, endurance, powers
from calculators.zenfar.combat import attack, stance, swings
from rules_core import InputError

FIGHTER = {"attribute1": "20", "attribute2": "18", "skill": "30", "opposing": "15"}
SWING = {"attribute1": "25", "attribute2": "20", "skill": "20", "opposing": "20"}
SWING |= {"weapon": "fluxsaber", "armour": "nanoarmor", "stance": "offensive", "flux": "30"}
LANDED = {"hit_roll": "65", "multiple_roll": "92", "weapon_total": "18", "armour_total": "7"}
STEALTH = {"attribute1": "20", "attribute2": "18", "skill": "25"}


def remarks(outcome):
    return " ".join(part.text for part in outcome.parts if isinstance(part, Remark))


@pytest.mark.parametrize(
    ("calculator", "inputs", "rulings", "expected"),
    [
        (
            attack,
            FIGHTER | {"weapon": "aethsaber", "armour": "powerarmor"},
            {},
            {"score": 53, "chance": 0.53, "mean_per_hit": 8.55306026323968, "mean_per_attack": 4.533121939517031},
        ),
        (
            attack,
            FIGHTER | {"weapon": "aethsaber", "armour": "powerarmor"},
            {"zenfar.armour-order": "before"},
            {"mean_per_hit": 4.7595431460864, "mean_per_attack": 2.522557867425792},
        ),
        (
            attack,
            FIGHTER | {"weapon": "knstunner"},
            {"zenfar.roll-74": "power-hit", "zenfar.equal-roll": "misses"},
            {"score": 53, "chance": 0.52, "mean_per_hit": 3.672, "mean_per_attack": 1.90944, "stun": 0.026},
        ),
        (
            attack,
            FIGHTER
            | {"weapon": "knsaber", "armour": "microweave", "field": "aether-field"}
            | {"stance": "offensive", "foe_stance": "offensive"},
            {},
            {"score": 93, "chance": 0.93, "mean_per_hit": 0.30407296, "mean_per_attack": 0.2827878528},
        ),
        (attack, SWING | {"opposing": "200"}, {}, {"score": -115, "chance": 0}),
        (attack, SWING | {"hit_roll": "66"}, {}, {"score": 65, "hit": False, "damage": 0, "flux": 25}),
        (attack, SWING | {"foe_stance": "offensive"}, {}, {"score": 85}),
        (attack, SWING | LANDED, {}, {"hit": True, "damage": 29, "flux": 25, "stunned": False}),
        (attack, SWING | LANDED | {"armour": ""}, {}, {"damage": 29}),
        (attack, SWING | LANDED | {"hit_roll": ""}, {}, {"damage": 29}),
        (attack, SWING | LANDED | {"seed": "4"}, {}, {"damage": 29}),
        (attack, SWING | LANDED, {"zenfar.armour-order": "before"}, {"damage": 22}),
        (attack, SWING | LANDED, {"zenfar.equal-roll": "misses"}, {"damage": 0}),
        (attack, SWING | LANDED | {"multiple_roll": "00"}, {}, {"multiple": 3, "stunned": True, "damage": 47}),
        (attack, SWING | LANDED | {"multiple_roll": "74"}, {}, {"damage": 11}),
        (attack, SWING | LANDED | {"multiple_roll": "74"}, {"zenfar.roll-74": "power-hit"}, {"damage": 20}),
        (attack, SWING | {"flux": "4"}, {}, {"mean_per_hit": 0, "flux": 4, "flux_spent": 0}),
        (check, STEALTH | {"difficulty": "hard", "roll": "33"}, {}, {"score": 33, "success": True}),
        (check, STEALTH | {"difficulty": "hard", "opposing": "0"}, {}, {"chance": 0.63}),
        (endurance, {"endurance": "18", "roll": "36"}, {}, {"chance": 0.36, "success": True}),
        (endurance, {"endurance": "49", "roll": "00"}, {}, {"success": False}),
        (powers, {"skill": "32", "sphere": "2"}, {}, {"powers": 5, "next": 35}),
        (powers, {"skill": "37", "sphere": "2"}, {}, {"powers": 6}),
        (powers, {"skill": "25", "sphere": "1"}, {}, {"powers": 4}),
        (swings, {"flux": "14 flux", "weapon": "FluxSaber"}, {}, {"swings": 2, "left": 4}),
        (swings, {"flux": "14", "weapon": "knsaber"}, {}, {"unlimited": True, "left": 14}),
        (stance, {"score": "45", "foe_score": "15", "stance": "defensive"}, {}, {"chance": 0.25, "foe_chance": 0}),
        (
            stance,
            {"score": "65", "agility": "25", "foe_score": "55", "foe_agility": "20", "stance": "offensive"},
            {},
            {"chance": 0.65, "foe_chance": 0.5},
        ),
    ],
)
def test_values(calculator, inputs, rulings, expected):
    numbers = calculator.run(inputs, rulings).numbers
    assert {name: numbers[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"hit_roll": "10"}, "roll d100"),
        ({"multiple_roll": "74"}, "no row for 74"),
        ({"multiple_roll": "5"}, "roll 6d5"),
        ({"multiple_roll": "5", "weapon_total": "18"}, "roll 2d5"),
    ],
)
def test_a_swing_in_progress_asks_for_the_next_roll(typed, said):
    outcome = attack.run(SWING | typed, {})
    assert said in remarks(outcome)
    assert "damage" not in outcome.numbers


@pytest.mark.parametrize(("field", "total"), [("weapon_total", "31"), ("weapon_total", "5"), ("armour_total", "11")])
def test_a_total_that_the_dice_cannot_show_is_refused(field, total):
    with pytest.raises(InputError, match="d5 totals") as caught:
        attack.run(SWING | LANDED | {field: total}, {})
    assert caught.value.field == field


def test_a_rolled_swing_adds_up():
    hits = 0
    for seed in range(40):
        outcome = attack.run(SWING | {"seed": seed}, {})
        numbers = outcome.numbers
        assert sum(not value.minor for value in outcome.values) == 3
        if numbers["hit"]:
            hits += 1
            weapon, armour = (sum(f for f, _ in part.faces) for part in outcome.parts if isinstance(part, Faces))
            assert numbers["damage"] == max(0, int(weapon * numbers["multiple"]) - armour)
    assert 15 < hits < 38


@pytest.mark.parametrize(("mine", "theirs", "best"), [("16", "5", "Offensive."), ("5", "16", "Defensive.")])
def test_the_harder_hitter_should_attack(mine, theirs, best):
    outcome = stance.run({"score": "45", "foe_score": "35", "damage": mine, "foe_damage": theirs}, {})
    assert f"damage: {best}" in remarks(outcome)
    (grid,) = (part for part in outcome.parts if isinstance(part, Grid))
    assert [row[1:3] for row in grid.rows] == [["25%", "15%"], ["45%", "35%"], ["65%", "55%"]]


@pytest.mark.parametrize(
    ("rolled", "outcome"),
    [
        ({"hit_roll": "66"}, ("Hit roll", "66: miss")),
        ({"hit_roll": "65"}, ("Hit roll", "65: hit")),
        (LANDED, ("Super Hit damage", "29")),
        (LANDED | {"multiple_roll": "00"}, ("Critical Hit damage", "47, stun")),
    ],
)
def test_the_swing_so_far_is_in_the_headline(rolled, outcome):
    headline = [(value.label, value.text) for value in attack.run(SWING | rolled, {}).values if not value.minor]
    assert headline[2:] == [outcome]


def test_dice_notation_is_not_taken_for_a_roll():
    with pytest.raises(InputError, match="does not belong"):
        endurance.run({"endurance": "18", "roll": "1d100"}, {})


def test_a_sphere_may_be_an_ordinal():
    assert powers.run({"skill": "32 points", "sphere": "2nd"}, {}).numbers["powers"] == 5
