from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from rules_core import InputError
from rules_core.dice import Roller, dice
from rules_core.megaman.actions import ACTIONS, ActionMix, Effort, fits_in_turn
from rules_core.megaman.attacks import (
    Attack,
    DodgeResult,
    SpareSuccess,
    attack_target,
    damage_dealt,
    dodge_target,
    mean_damage,
    odds_after_dodge,
)
from rules_core.megaman.chips import chip_turns
from rules_core.megaman.pools import Beat, count_successes, pool_odds, roll_pool, with_rerolls
from rules_core.megaman.turns import Fighter, acting_order, turns_for

MEET, EXCEED = Beat
PAIRS, HALF = SpareSuccess


@pytest.mark.parametrize("beat", Beat)
def test_one_die_against_every_three_rolls(beat):
    totals = [a if a < 8 else 8 + b if b < 8 else 16 + c for a, b, c in product(range(1, 9), repeat=3)]
    for target in range(-2, 23):
        passing = sum(total > 1 and (total >= target if beat is MEET else total > target) for total in totals)
        assert pool_odds(1, target, beat=beat).mean == Fraction(passing, 512)
        assert count_successes(totals, target, beat=beat) == passing


def test_rolled_eights_roll_again():
    totals = roll_pool(4000, Roller(1))
    assert all(total % 8 for total in totals)
    assert max(totals) > 16
    assert sum(total >= 10 for total in totals) / 4000 == pytest.approx(7 / 64, abs=0.02)


def test_rerolls():
    assert [with_rerolls(Fraction(1, 2), count) * 8 for count in range(3)] == [4, 6, 7]


@pytest.mark.parametrize(
    ("skill", "target", "beat", "spare", "special", "mean"),
    [
        (1, 5, MEET, PAIRS, False, "1"),
        (4, 5, MEET, PAIRS, False, "25/8"),
        (4, 5, EXCEED, PAIRS, False, "5091/2048"),
        (4, 5, MEET, HALF, False, "29/8"),
        (4, 3, MEET, PAIRS, False, "579/128"),
        (4, 10, MEET, PAIRS, False, "7002275/8388608"),
        (6, 5, MEET, PAIRS, False, "73/16"),
        (6, 5, MEET, HALF, False, "43/8"),
        (4, 5, MEET, PAIRS, True, "131/32"),
        (4, 5, EXCEED, PAIRS, True, "27387/8192"),
        (4, 5, MEET, HALF, True, "449/96"),
    ],
)
def test_mean_damage_of_a_d6(skill, target, beat, spare, special, mean):
    odds = pool_odds(skill, target, beat=beat)
    resolved = odds.combine(dice(1, 6), lambda hits, rolled: damage_dealt(hits, rolled, special=special, spare=spare))
    assert mean_damage(odds, dice(1, 6), special=special, spare=spare) == resolved.mean == Fraction(mean)


@pytest.mark.parametrize(
    ("quick", "dodge", "mean"),
    [
        (False, DodgeResult.CANCELS, "92105/65536"),
        (False, DodgeResult.NEGATES, "15625/32768"),
        (True, DodgeResult.CANCELS, "38505/65536"),
        (True, DodgeResult.NEGATES, "2025/32768"),
    ],
)
def test_a_dodged_cannon(quick, dodge, mean):
    dodges = pool_odds(4, dodge_target(4, Attack.RANGED, quick=quick), beat=MEET)
    odds = odds_after_dodge(pool_odds(4, 5, beat=MEET), dodges, dodge=dodge)
    assert mean_damage(odds, dice(1, 6), special=False, spare=PAIRS) == Fraction(mean)


def test_targets():
    distances = (0, 20, Fraction(41, 2), 50, 51, 90, 91, 120)
    assert [attack_target(Attack.RANGED, None, metres) for metres in distances] == [3, 3, 5, 5, 7, 7, 10, 10]
    assert attack_target(Attack.RANGED, 5, 100) == 5
    assert attack_target(Attack.MELEE, None, 100) == 3
    assert [dodge_target(6, kind, quick=False) for kind in Attack] == [8, 6, 6]
    with pytest.raises(InputError, match="120 m"):
        attack_target(Attack.RANGED, 5, Fraction(241, 2))


def test_initiative_falls_until_nobody_acts():
    fighters = [Fighter("Lan", 6, 2), Fighter("Virus", 6, 2, roll_off=5), Fighter("Volt", 14), Fighter("Roll", 6, 4)]
    order = [[each.name for each in acting_order(fighters, turn)] for turn in range(1, 7)]
    assert order == [["Volt", "Roll", "Virus", "Lan"]] * 2 + [["Volt"]] * 3 + [[]]
    assert acting_order(fighters, 5)[0].initiative == 2
    assert [turns_for(score) for score in (-1, 0, 1, 3, 4, 14)] == [0, 0, 1, 1, 2, 5]


def test_the_shared_budget_adds_only_one_mix():
    assert [sum(action.effort is effort for action in ACTIONS) for effort in Effort] == [6, 10, 11, 7]
    costly = [effort for effort in Effort if effort.cost]
    turns = [turn for size in range(1, 8) for turn in combinations_with_replacement(costly, size)]
    legal = {mix: {turn for turn in turns if fits_in_turn([*turn, Effort.FREE], mix=mix)} for mix in ActionMix}
    assert len(legal[ActionMix.ONE_KIND]) == 6
    assert legal[ActionMix.SHARED] == legal[ActionMix.ONE_KIND] | {(Effort.SIMPLE, Effort.STANDARD)}
    assert len(legal[ActionMix.ALL]) == 4 * 3 * 2 - 1


def test_a_late_chip_waits_a_turn():
    assert list(chip_turns(2, 1, navi_has_acted=False)) == [2]
    assert list(chip_turns(2, 1, navi_has_acted=True, longevity=True)) == [3, 4]
