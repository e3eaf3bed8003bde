import pytest

from calculators import Grid, Remark
from calculators.house.blasts import multiply, overcharge
from calculators.house.defence import deflecting, reflecting
from calculators.house.duel import energy_duel
from calculators.house.effects import blast, homing_odds, rapid_fire
from calculators.house.experience import award, xp_cost, xp_reach
from calculators.house.gravity import gravity, gravity_weeks
from calculators.house.movement import cheapest, flying, on_foot
from rules_core import InputError

FLAT = "house.price-list=flat"
CONTEST = "attack=100 deflection=150 defender=25 attacker=25"


def run(calculator, typed):
    """Inputs and rulings as `name=value`, with `_` for a space in a value."""
    pairs = {name: value.replace("_", " ") for name, value in (word.split("=") for word in typed.split())}
    rulings = {name: pairs.pop(name) for name in list(pairs) if name.startswith("house.")}
    return calculator.run(pairs, rulings)


def bids(*phases):
    return " ".join(f"phases.{n}.attacker={a} phases.{n}.defender={d}" for n, (a, d) in enumerate(phases))


@pytest.mark.parametrize(
    ("calculator", "typed", "expected"),
    [
        (xp_cost, "trait=characteristic start=98 target=102", {"xp": 80, "award": 160}),
        (xp_cost, "trait=skill start=199 target=201", {"xp": 220}),
        (xp_cost, "trait=move start=8 target=13", {"xp": 50}),
        (xp_cost, f"trait=move start=8 target=13 {FLAT}", {"xp": 10}),
        (xp_cost, f"trait=characteristic start=14 target=16 {FLAT}", {"xp": 10}),
        (xp_cost, f"trait=skill start=300 target=303 {FLAT}", {"xp": 6}),
        (xp_cost, "trait=defense start=60 target=63", {"xp": 60}),
        (xp_cost, f"trait=hits start=150 target=1.5k {FLAT}", {"xp": 6750}),
        (xp_cost, "trait=power-up start=200 target=210", {"xp": 50}),
        (xp_cost, "trait=blast-ceiling start=100 target=130", {"xp": 30}),
        (xp_cost, "trait=special-attack start=10 target=99", {"xp": 0}),
        (xp_reach, "trait=skill start=90 xp=155xp", {"reach": 105, "left": 5}),
        (award, "xp=25 power_level=400", {"forced": 13, "free": 12, "power_level": 413}),
        (gravity, "body=12 start=0 weeks=4", {"xp": 390, "forced": 195, "free": 195, "gravity": 12}),
        (gravity, "body=12 start=10g weeks=2_weeks", {"xp": 240}),
        (gravity, "body=12 start=30 weeks=1", {"xp": 120}),
        (gravity, "body=12 start=0 weeks=4 house.gravity-level=five-g", {"xp": 100, "gravity": 20}),
        (gravity_weeks, "body=12 start=0 goal=500", {"weeks": 5, "xp": 510}),
        (gravity_weeks, "body=12 start=0 goal=500 spendable=yes", {"weeks": 10, "free": 555}),
        (gravity_weeks, "body=0 start=0 goal=0", {"weeks": 0}),
        (overcharge, "ceiling=100 energy=90 hits=0", {"dice": 0, "chance": 0}),
        (overcharge, "ceiling=100 energy=102 hits=7", {"dice": 2, "mean": 7, "chance": 15 / 36}),
        (overcharge, "ceiling=100 energy=120 hits=70 rolled=70", {"hits_left": 0, "collapses": False}),
        (overcharge, "ceiling=100 energy=120 hits=70 rolled=71 seed=1", {"hits_left": -1, "collapses": True}),
        (multiply, "multiplier=×2 ceiling=100 max_hits=150", {"ceiling": 200, "hits_lost": 38, "hits_left": 112}),
        (multiply, "multiplier=3 ceiling=100 max_hits=150 hits=74", {"hits_left": -1, "collapses": True}),
        (multiply, "multiplier=10 ceiling=100 max_hits=150", {"ceiling": 1000, "dies": True}),
        (deflecting, "attack=100 deflection=220 reflect=won", {"through": 0, "reflected": 100}),
        (deflecting, "attack=100d6 deflection=150 reflect=won", {"through": 0, "reflected": 50}),
        (deflecting, "attack=100 deflection=150 reflect=lost", {"blocking": 75, "through": 25, "spent": 150}),
        (deflecting, "attack=100 deflection=151 reflect=lost", {"through": 25, "reflected": 0}),
        (deflecting, "attack=100 deflection=80 reflect=no", {"through": 20, "reflected": 0}),
        (deflecting, "attack=100 deflection=100 reflect=lost", {"through": 0, "reflected": 0}),
        (deflecting, "attack=100 deflection=150", {"through": 0, "reflected": 0}),
        (reflecting, CONTEST, {"chance": 21162 / 46656, "reflected_if_won": 50, "through_if_lost": 25}),
        (reflecting, f"{CONTEST} defender_roll=11 attacker_roll=10", {"won": True, "reflected": 50}),
        (reflecting, f"{CONTEST} defender_roll=10 attacker_roll=10", {"won": False, "through": 25}),
        (reflecting, "attack=100 deflection=90 defender=99 attacker=1", {"chance": 0, "through": 10}),
        (energy_duel, bids((150, 100), (150, 250), (400, 0)), {"attacker_spent": 700, "defender_spent": 350}),
        (energy_duel, bids((150, 100), (400, 0)) + " deflection=300", {"dice": 450, "through": 150}),
        (on_foot, "move=8 energy=5", {"speed": 13, "can_act": True}),
        (on_foot, "move=8 energy=5 sprint=yes", {"speed": 21, "can_act": False}),
        (flying, "mach=0 move=8", {"speed": 8, "altitude": 0, "energy": 0}),
        (flying, "mach=1 move=8", {"speed": 12, "altitude": 15, "energy": 10}),
        (flying, "mach=1 move=7", {"speed": 10}),
        (flying, "mach=Mach_2 move=8 extra=3", {"speed": 22, "energy": 23}),
        (flying, "mach=m5 move=8_hexes", {"speed": 40, "altitude": 75, "energy": 100}),
        (flying, "mach=11 move=8", {"speed": 88, "altitude": 175, "energy": 700}),
        (flying, "mach=12 move=8", {"speed": 96, "altitude": 200, "energy": 1000}),
        (flying, "mach=12 move=8 house.mach-altitude=rule", {"altitude": 180}),
        (cheapest, "move=30 distance=130", {"mach": 4, "extra": 5, "energy": 45}),
        (cheapest, "move=30 distance=130 height=0", {"mach": 0, "energy": 50}),
        (blast, "dice=100 homing=yes bend=91° area=3 delay=2 extra_targets=2", {"energy": 235, "effects": 135}),
        (blast, "dice=50 area=9 target_move=8 attack=0 evasion=99", {"chance": 1}),
        (blast, "dice=50 area=8 target_move=8 attack=0 evasion=99", {"chance": 0}),
        (homing_odds, "attack=0 evasion=57", {"chance": 1 / 8000 / 216, "without": 0}),
        (rapid_fire, "energy=100 shots=3 attack=20 evasion=35", {"dice": 33, "chance": 1 - (1 - 6**-6) ** 3}),
    ],
)
def test_answer(calculator, typed, expected):
    numbers = run(calculator, typed).numbers
    assert {name: numbers[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("calculator", "typed", "field"),
    [
        (xp_cost, "trait=skill start=10 target=9", "target"),
        (xp_reach, "trait=special-attack start=10 xp=9", "trait"),
        (gravity_weeks, "body=0 start=0 goal=1", "body"),
        (overcharge, "ceiling=100 energy=120 rolled=19", "rolled"),
        (overcharge, "ceiling=100 energy=7_mill seed=1", "rolled"),
        (multiply, "multiplier=2 ceiling=100 max_hits=150 hits=151", "hits"),
        (reflecting, f"{CONTEST} defender_roll=11", "attacker_roll"),
        (flying, "mach=13 move=8", "mach"),
        (flying, "mach=2 move=8m", "move"),
        (blast, "dice=10 attack=20", "evasion"),
        (rapid_fire, "energy=3 shots=4", "shots"),
    ],
)
def test_refusal(calculator, typed, field):
    with pytest.raises(InputError) as refusal:
        run(calculator, typed)
    assert refusal.value.field == field


def surpluses(*phases):
    (grid,) = (part for part in run(energy_duel, bids(*phases)).parts if isinstance(part, Grid))
    return [row[-1] for row in grid.rows]


def test_the_duel_carries_its_surplus():
    expected = ["50 at the defender", "50 at the attacker", "350 at the defender"]
    assert surpluses((150, 100), (150, 250), (400, 0)) == expected


def test_no_phase_counts_after_the_duel_ends():
    assert surpluses((150, 100), (50, 100), (9, 1)) == ["50 at the defender", "nothing left"]
    assert surpluses((0, 30), (9, 1)) == ["30 at the attacker"]


def test_a_seed_rolls_within_the_dice_and_repeats():
    rolls = [run(overcharge, f"ceiling=0 energy=10 seed={seed}").numbers["damage"] for seed in (1, 1, *range(2, 20))]
    assert rolls[0] == rolls[1]
    assert len(set(rolls)) > 3
    assert all(10 <= roll <= 60 for roll in rolls)


def test_a_rolled_contest_goes_both_ways():
    assert {run(reflecting, f"{CONTEST} seed={seed}").numbers["won"] for seed in range(20)} == {True, False}


def test_an_overcharge_too_big_for_odds_still_answers():
    outcome = run(overcharge, "ceiling=0 energy=1_mill hits=3.4_mill")
    assert outcome.numbers == {"dice": 10**6, "mean": 3_500_000}
    assert any("too many dice" in part.text for part in outcome.parts if isinstance(part, Remark))
