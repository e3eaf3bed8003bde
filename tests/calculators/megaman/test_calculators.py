import pytest

from calculators import Faces, Remark
from calculators.megaman.attacks import attack, dodge
from calculators.megaman.characters import freebies, hp, skill_cost, upgrade_reach, upgrades
from calculators.megaman.pools import opposed, pool
from calculators.megaman.turns import actions, chip_lasts, initiative, turns
from rules_core import InputError

EXCEED = {"megaman.beat": "exceed"}
FELL = {"shown": "1, 12, 2, 6, 6, 5"}
SIX = {"dice": "6", "target": "5"}
CANNON = {"skill": "4", "target": "5", "damage": "1d6"}
BUSTER = {"skill": "6", "range": "30m", "damage": "1d6"}
DODGED = BUSTER | FELL | {"evade": "3", "foe_shown": "11 2 7", "damage_roll": "5"}


def planned(*names):
    return {"actions": [{"action": name} for name in names]}


@pytest.mark.parametrize(
    ("calculator", "inputs", "rulings", "expected"),
    [
        (pool, {"dice": "3", "target": "1"}, {}, {"chance": 0.998046875, "botch": 0.001953125, "mean": 2.625}),
        (pool, {"dice": "3", "target": "9"}, {}, {"chance": 0.330078125, "mean": 0.375}),
        (pool, {"dice": "3d8", "target": "10"}, {}, {"chance": 0.2935447692871094, "mean": 0.328125}),
        (pool, {"dice": "3", "target": "17"}, {}, {"chance": 0.046146392822265625, "mean": 0.046875}),
        (pool, {"dice": "4", "target": "5"}, EXCEED, {"chance": 0.847412109375, "mean": 1.5}),
        (pool, SIX | {"defaulting": "yes"}, {}, {"target": 8, "chance": 144495 / 262144}),
        (pool, SIX | {"modifier": "+10"}, {}, {"mean": 6 * 7 / 8}),
        (pool, SIX | FELL, {}, {"successes": 4, "full": 57 / 64}),
        (pool, SIX | FELL, EXCEED, {"successes": 3}),
        (pool, SIX | {"shown": "1 8 4 2 6 6 5"}, {}, {"successes": 4}),
        (pool, SIX | {"shown": "1,8+4,2,6,6,5"}, {}, {"successes": 4}),
        (pool, {"dice": "2", "target": "9", "shown": "8 7"}, {}, {"successes": 1}),
        (opposed, {"rating": "3", "foe": "5"}, {}, {"win": 604341 / 16777216, "tie": 212625 / 2097152}),
        (opposed, {"rating": "3", "foe": "5"}, EXCEED, {"win": 97 / 2048, "tie": 131 / 1024, "lose": 1689 / 2048}),
        (opposed, {"rating": "3", "foe": "5", "shown": "6 7 5", "foe_shown": "4 3 3 1 2"}, {}, {"margin": 1}),
        (attack, CANNON, {}, {"mean": 3.125}),
        (attack, CANNON | {"special": "true"}, {}, {"mean": 4.09375}),
        (attack, CANNON | {"evade": "4", "quick": "yes"}, {}, {"mean": 38505 / 65536, "dodge_target": 4}),
        (attack, CANNON | {"evade": "4", "defaulting": "yes", "foe_defaulting": "yes"}, {}, {"dodge_target": 5}),
        (attack, BUSTER, {}, {"target": 5, "full": 57 / 64}),
        (attack, BUSTER | {"defaulting": "yes"}, {}, {"target": 8}),
        (attack, BUSTER | FELL, {}, {"successes": 4, "multiple": 2}),
        (attack, BUSTER | FELL | {"damage_roll": "5"}, {}, {"damage": 10}),
        (attack, BUSTER | FELL | {"damage_roll": "5", "special": "yes"}, {}, {"damage": 12}),
        (attack, BUSTER | FELL | {"damage": "10"}, {}, {"damage": 20}),
        (attack, BUSTER | FELL | {"damage": "1d6-3", "damage_roll": "1"}, {}, {"damage": 0}),
        (attack, BUSTER | {"shown": "1 1 1 1 1 1", "evade": "3"}, {}, {"damage": 0}),
        (attack, DODGED, {}, {"successes": 3, "damage": 5}),
        (attack, DODGED, {"megaman.spare-success": "half"}, {"damage": 8}),
        (attack, DODGED, {"megaman.dodge-result": "negates"}, {"damage": 0}),
        (dodge, {"skill": "6"}, {}, {"target": 8}),
        (dodge, {"skill": "6", "quick": "yes", "evade": "2", "shown": "6 5"}, {}, {"target": 6, "successes": 1}),
        (initiative, {"quickness": "4", "intelligence": "3"}, {}, {"mean_turns": 33 / 8}),
        (
            initiative,
            {"quickness": "8", "intelligence": "5", "die": "3", "slow": "y"},
            {},
            {"initiative": 14, "turns": 5},
        ),
        (turns, {"initiative": "14"}, {}, {"turns": 5}),
        (actions, planned("run", "aim", "speak"), {}, {"fits": True}),
        (actions, planned("run", "aim", "taunt"), {}, {"fits": False}),
        (actions, planned("run", "aim"), {"megaman.action-mix": "one-kind"}, {"fits": False}),
        (skill_cost, {"rating": "5", "attribute": "3"}, {}, {"cost": 7, "next": 2}),
        (skill_cost, {"rating": "5", "attribute": "3", "pricing": "favoured"}, {}, {"cost": 5}),
        (skill_cost, {"rating": "5", "attribute": "3", "pricing": "balance"}, {}, {"cost": 4.5}),
        (skill_cost, {"rating": "5", "attribute": "3", "start": "2"}, {}, {"cost": 5}),
        (skill_cost, {"rating": "6", "attribute": "3", "start": "4"}, {}, {"cost": 4}),
        (freebies, {"advantages": "3+1", "disadvantages": "9", "skill_points": "2", "element": "y"}, {}, {"left": 1}),
        (hp, {"type": "strong", "strength": "7", "die": "10"}, {}, {"hp": 17, "lift": 28}),
        (upgrades, {"count": "4"}, {}, {"cost": 7500, "next": 8000}),
        (upgrade_reach, {"zenni": "1,600"}, {}, {"upgrades": 2, "left": 100, "short": 1900}),
    ],
)
def test_values(calculator, inputs, rulings, expected):
    numbers = calculator.run(inputs, rulings).numbers
    assert {name: numbers[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("calculator", "inputs", "field", "said"),
    [
        (pool, SIX | {"shown": "1 2"}, "shown", "the pool has 6"),
        (pool, SIX | {"shown": "1 2 3 4 5 6 7"}, "shown", "That is 7 dice"),
        (pool, {"dice": "2", "target": "10", "shown": "8 7"}, "shown", "Roll the 8 again"),
        (attack, BUSTER | {"range": "121 m"}, "range", "out of range"),
        (attack, BUSTER | {"range": ""}, "range", "Give the range"),
        (attack, BUSTER | {"damage": "1d6!"}, "damage", "do not explode"),
        (attack, BUSTER | {"damage": "500d6"}, "damage", "too much"),
        (attack, BUSTER | {"damage_roll": "7"}, "damage_roll", "cannot show 7"),
        (attack, DODGED | {"evade": ""}, "evade", "Evade"),
        (hp, {"type": "ninja", "strength": "1", "die": "7"}, "die", "d6"),
        (skill_cost, {"rating": "2", "attribute": "3", "start": "4"}, "rating", "already have 4"),
    ],
)
def test_refusals(calculator, inputs, field, said):
    with pytest.raises(InputError, match=said) as caught:
        calculator.run(inputs, {})
    assert caught.value.field == field


def test_each_die_is_shown_and_a_botch_is_named():
    faces = next(part for part in pool.run(SIX | FELL, {}).parts if isinstance(part, Faces))
    assert faces.faces == [(1, False), (12, True), (2, False), (6, True), (6, True), (5, True)]
    botched = pool.run(SIX | {"shown": "1 1 1 1 1 1"}, {}).parts
    assert any(isinstance(part, Remark) and "disastrous" in part.text for part in botched)


def test_a_rolled_attack_is_the_same_as_typing_its_dice():
    inputs = BUSTER | {"evade": "4"}
    for seed in range(30):
        rolled = attack.run(inputs | {"seed": seed}, {})
        mine, theirs = ([face for face, _ in part.faces] for part in rolled.parts if isinstance(part, Faces))
        typed = attack.run(inputs | {"shown": mine, "foe_shown": theirs}, {})
        assert typed.numbers["multiple"] == rolled.numbers["multiple"]
        assert rolled.numbers["multiple"] <= rolled.numbers["damage"] <= 6 * rolled.numbers["multiple"]
        assert [sum(not value.minor for value in each.values) for each in (rolled, typed)] == [3, 3]


@pytest.mark.parametrize("typed", ["TN 5", "tn5", "target 5", "5 TN"])
def test_a_target_number_may_be_named(typed):
    assert pool.run(SIX | {"target": typed}, {}).numbers["mean"] == 3


def test_a_chip_sent_after_the_navis_go_waits_a_turn():
    assert chip_lasts.run({"sent": 3, "duration": 1, "acted": True, "longevity": True}, {}).numbers == {
        "first": 4,
        "last": 5,
    }
