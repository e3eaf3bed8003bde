from fractions import Fraction
from itertools import product

import pytest

from rules_core import Standing
from rules_core.working import recording
from rules_core.zenfar.armour import BODY_ARMOUR, FIELDS, FIRST_EDITION, SECOND_EDITION, worn_together
from rules_core.zenfar.combat import ArmourOrder, Roll74, damage_dealt, damage_odds, multiple_for, stun_chance
from rules_core.zenfar.powers import number_of_powers, skill_for_next_power
from rules_core.zenfar.skills import DIFFICULTIES, SKILLS, Attribute, EqualRoll, succeeds, success_chance
from rules_core.zenfar.weapons import WEAPONS, flux_after_attack, swings_left, weapon_dice

AFTER, BEFORE = ArmourOrder


def test_the_lists_are_whole():
    tables = (SKILLS, DIFFICULTIES, WEAPONS, FIRST_EDITION, SECOND_EDITION, BODY_ARMOUR, FIELDS)
    assert [len(table.rows) for table in tables] == [18, 5, 18, 5, 8, 4, 8]
    slots = [attribute for skill in SKILLS for attribute in (skill.first, skill.second)]
    assert [slots.count(attribute) for attribute in Attribute] == [6, 3, 2, 0, 3, 9, 4, 3, 6]


def test_a_weapon_finds_its_attributes_on_a_character():
    scores = {Attribute.AIM: 22, Attribute.AGILITY: 15}
    assert WEAPONS["essbow"].skill.pair(scores) == (22, 15)
    assert WEAPONS["essblaster"].skill.pair(scores) == (22, 22)


@pytest.mark.parametrize(
    ("score", "hits", "misses"), [(-5, 0, 0), (1, 1, 0), (53, 53, 52), (100, 100, 99), (140, 100, 100)]
)
def test_the_chance_counts_the_rolls_that_succeed(score, hits, misses):
    for equal, expected in zip(EqualRoll, (hits, misses), strict=True):
        assert success_chance(score, equal=equal) * 100 == expected
        assert sum(succeeds(roll, score, equal=equal) for roll in range(1, 101)) == expected


@pytest.mark.parametrize(("gap", "mean"), [(Roll74.HIT, "247/200"), (Roll74.POWER_HIT, "31/25")])
def test_mean_multiple(gap, mean):
    assert sum(multiple_for(roll, gap=gap).times for roll in range(1, 101)) / 100 == Fraction(mean)


def test_only_the_missing_row_is_our_ruling():
    with recording() as steps:
        for roll in range(1, 101):
            multiple_for(roll, gap=Roll74.HIT)
    assert [roll for roll, step in enumerate(steps, 1) if step.standing is Standing.OURS] == [74]


def test_stun():
    assert stun_chance(Fraction(53, 100)) == Fraction(53, 2000)


@pytest.mark.parametrize(
    ("weapon", "armour", "gap", "order", "mean"),
    [
        (1, 0, Roll74.HIT, AFTER, "183/50"),
        (1, 0, Roll74.POWER_HIT, AFTER, "459/125"),
        (7, 0, Roll74.HIT, AFTER, "40464843/1562500"),
        (2, 1, Roll74.HIT, AFTER, "27933/6250"),
        (2, 1, Roll74.HIT, BEFORE, "9549/2500"),
        (4, 2, Roll74.POWER_HIT, AFTER, "6935561/781250"),
        (4, 2, Roll74.HIT, BEFORE, "2904729/390625"),
        (7, 6, Roll74.HIT, AFTER, "208814947833/24414062500"),
        (7, 6, Roll74.HIT, BEFORE, "5809989192/1220703125"),
    ],
)
def test_mean_damage(weapon, armour, gap, order, mean):
    assert damage_odds(weapon, armour, gap=gap, order=order).mean == Fraction(mean)


@pytest.mark.parametrize(("order", "chance"), [(AFTER, "182331/1562500"), (BEFORE, "456/15625")])
def test_chance_to_get_through(order, chance):
    assert damage_odds(2, 4, gap=Roll74.HIT, order=order).at_least(1) == Fraction(chance)


@pytest.mark.parametrize("order", ArmourOrder)
def test_the_odds_are_those_of_resolving_every_roll(order):
    multiples = [multiple_for(roll, gap=Roll74.HIT) for roll in range(1, 101)]
    d5 = range(1, 6)
    dealt = [damage_dealt(a + b, multiple, c, order=order) for a, b, c, multiple in product(d5, d5, d5, multiples)]
    odds = damage_odds(2, 1, gap=Roll74.HIT, order=order)
    assert dict(odds.items()) == {damage: Fraction(dealt.count(damage), len(dealt)) for damage in set(dealt)}


@pytest.mark.parametrize(
    ("name", "flux", "dice", "after", "swings"),
    [
        ("fluxsaber", 14, 6, 9, 2),
        ("fluxsaber", 5, 6, 0, 1),
        ("fluxsaber", 4, 0, 4, 0),
        ("fluxstunner", 4, 1, 4, 0),
        ("knsaber", 0, 2, 0, None),
    ],
)
def test_flux(name, flux, dice, after, swings):
    weapon = WEAPONS[name]
    assert weapon_dice(weapon, flux=flux) == dice
    assert flux_after_attack(flux, weapon) == after
    assert swings_left(flux, weapon) == swings


def test_only_a_suit_adds_to_bare_hands():
    assert [weapon_dice(WEAPONS[name], unarmed=1) for name in ("optisuit", "knsaber")] == [3, 2]


def test_armour_and_field_add_up():
    worn = worn_together(BODY_ARMOUR["powerarmor"], FIELDS["aether-field"])
    assert (worn.dice, worn.flux, worn.essence) == (10, 3, 3)


def test_the_next_power_comes_where_it_is_said_to():
    for skill in range(60):
        following = skill_for_next_power(skill)
        assert number_of_powers(following - 1, 1) == number_of_powers(skill, 1) == number_of_powers(following, 1) - 1
