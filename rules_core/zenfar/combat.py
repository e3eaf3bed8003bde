"""These rules cover hitting, stances and damage."""

from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from rules_core import (
    Band,
    InputError,
    RangeTable,
    Reading,
    Ruling,
    Standing,
    Table,
    figure,
    percent,
    rule,
    show,
    unshown,
)
from rules_core.dice import Distribution, dice

SIDES = 5
"""Every weapon and every armour rolls d5s."""


class Stance(Enum):
    """A stance's value is the printed change to your attacks, and to attacks on you.

    Rules take the changes from STANCES instead, which a house rule can amend.
    """

    DEFENSIVE = -20
    NONE = 0
    OFFENSIVE = 20

    @property
    def label(self) -> str:
        return self.name.title()


class Bearing(NamedTuple):
    """A bearing is a row of STANCES: what a stance adds to your `attacks`, and to the score when you are `attacked`."""

    stance: Stance
    attacks: int
    attacked: int


def _signed(change: int) -> str:
    return f"{'+' if change > 0 else ''}{figure(change)}"


class Multiple(NamedTuple):
    """A multiple says how good a hit is. It multiplies the damage by `halves` ÷ 2, and may stun."""

    name: str
    halves: int
    stuns: bool = False

    @property
    def times(self) -> Fraction:
        return Fraction(self.halves, 2)

    @property
    def effect(self) -> str:
        return f"×{figure(self.times)}{' and stun' if self.stuns else ''}"


STANCES = Table(
    "zenfar.stances",
    [Bearing(stance, stance.value, stance.value) for stance in Stance],
    {
        "Stance": lambda row: row.stance.label,
        "Your attacks": lambda row: _signed(row.attacks),
        "Attacks on you": lambda row: _signed(row.attacked),
    },
)


class Roll74(Ruling, id="zenfar.roll-74"):
    """What is a damage multiple roll of 74, which no row holds?"""

    HIT = Reading("Hit, ×1", "The next rows start at 75 and 90, which look chosen, so the 73 is the likelier slip.")
    POWER_HIT = Reading("Power Hit, ×1.5", "The Hit row stops at 73. The mean multiple rises from 1.235 to 1.24.")


MULTIPLES = RangeTable(
    "zenfar.multiples",
    "d100",
    [
        Band(1, 73, Multiple("Hit", 2)),
        Band(74, 74, None),
        Band(75, 89, Multiple("Power Hit", 3)),
        Band(90, 95, Multiple("Super Hit", 4)),
        Band(96, 100, Multiple("Critical Hit", 6, stuns=True)),
    ],
    {"Result": lambda multiple: multiple.name, "Damage": lambda multiple: multiple.effect},
    gap_as={Roll74.HIT: 73, Roll74.POWER_HIT: 75},
)


class ArmourOrder(Ruling, id="zenfar.armour-order"):
    """Does armour come off after the damage multiple, or before it?"""

    AFTER = Reading("After", "The multiple comes straight after the hit, and armour only in a later section.")
    BEFORE = Reading(
        "Before",
        "The book gives no order. Armour is far stronger this way: an AethSaber against PowerArmor averages "
        "4.76 a hit instead of 8.55.",
    )


@rule("zenfar.to-hit")
def combat_score(attribute1: int, attribute2: int, skill: int, opposing: int) -> int:
    """Return the score to hit, before stances. It may fall outside 1 to 100."""
    score = attribute1 + attribute2 + skill - opposing
    show(f"Attributes {attribute1} + {attribute2}, skill {figure(skill)}, less foe's {opposing} = {figure(score)}")
    return score


@rule("zenfar.to-hit")
def opposed_score(score: int, opposing: int) -> int:
    """Return the combat score, given attributes and skill that are already added up."""
    show(f"Score {figure(score)}, less the other side's {opposing} = {figure(score - opposing)}")
    return score - opposing


@rule("zenfar.stances")
def with_stances(score: int, attacker: Stance, defender: Stance) -> int:
    changes = {
        f"attacker {attacker.label}": STANCES[attacker.label].attacks,
        f"defender {defender.label}": STANCES[defender.label].attacked,
    }
    total = score + sum(changes.values())
    if taken := ", ".join(f"{who} {_signed(change)}" for who, change in changes.items() if change):
        show(f"Score {figure(score)}, {taken} = {figure(total)}")
    return total


@rule("zenfar.damage-multiple")
def multiple_for(roll: int, *, gap: Roll74) -> Multiple:
    """Return the damage multiple for a d100 roll from 1 to 100."""
    printed = MULTIPLES.at(roll)
    multiple = printed or MULTIPLES.at(MULTIPLES.gap_as[gap])
    if not multiple:
        raise InputError(f"The table has no row for {roll}.")
    show(f"Multiple roll {roll}: {multiple.name}, {multiple.effect}", None if printed else Standing.OURS)
    return multiple


@rule("zenfar.stun")
def stun_chance(hit_chance: Fraction) -> Fraction:
    stunning = sum(1 for roll in range(1, 101) if (multiple := MULTIPLES.at(roll)) and multiple.stuns)
    chance = hit_chance * stunning / 100
    show(f"{stunning} hits in 100 stun: {percent(hit_chance)} × {stunning}% = {figure(chance * 100)}%")
    return chance


@rule("zenfar.damage", Standing.OURS)
def damage_dealt(weapon: int, multiple: Multiple, armour: int, *, order: ArmourOrder) -> int:
    """Return the damage of one hit, given the totals rolled on the weapon's dice and the armour's."""
    first = order is ArmourOrder.BEFORE
    struck = _through(weapon, armour) if first else weapon
    if first and armour:
        show(f"Armour first: {weapon} − {armour} leaves {struck}")
    multiplied = _multiplied(struck, multiple.halves)
    rounding = ", rounded down" if struck * multiple.halves % 2 else ""
    show(f"{struck} × {figure(multiple.times)}{rounding} = {multiplied}", None if rounding else Standing.PRINTED)
    if first or not armour:
        return multiplied
    damage = _through(multiplied, armour)
    show(f"Armour after the multiple: {multiplied} − {armour} leaves {damage}")
    return damage


@rule("zenfar.damage", Standing.OURS)
def damage_odds(weapon_dice: int, armour_dice: int, *, gap: Roll74, order: ArmourOrder) -> Distribution:
    """Return the distribution of the damage of one hit."""
    with unshown():
        halves = dice(1, 100).map(lambda roll: multiple_for(roll, gap=gap).halves)
    weapon, armour = dice(weapon_dice, SIDES), dice(armour_dice, SIDES)
    steps = [f"times the multiple (mean {figure(halves.mean / 2, 3)}, halves rounded down)"]
    less = [f"less {armour_dice}d{SIDES} protection (never below 0)"] if armour_dice else []
    if order is ArmourOrder.AFTER:
        odds, steps = weapon.combine(halves, _multiplied).combine(armour, _through), steps + less
    else:
        odds, steps = weapon.combine(armour, _through).combine(halves, _multiplied), less + steps
    show(f"{weapon_dice}d{SIDES}, {', '.join(steps)}: {figure(odds.mean)} a hit on average")
    return odds


def _multiplied(damage: int, halves: int) -> int:
    return damage * halves // 2


def _through(damage: int, armour: int) -> int:
    return max(damage - armour, 0)
