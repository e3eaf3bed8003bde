"""These rules cover an attack's range, the dodge against it, and its damage."""

from enum import Enum
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules_core import Band, InputError, RangeTable, Reading, Ruling, Standing, counted, figure, rule, show
from rules_core.dice import Distribution
from rules_core.megaman.rates import RATES

MELEE_TARGET = RATES.figure("Melee target")
RANGED_DODGE = RATES.figure("Penalty to dodge a shot")
SPECIAL_PERCENT = RATES.figure("Special type's extra percent")


class Attack(Enum):
    RANGED = "Ranged"
    MELEE = "Melee"
    BOMB = "Bomb or grenade"


class Range(NamedTuple):
    name: str
    target: int


RANGES = RangeTable(
    "megaman.ranges",
    "Metres",
    [
        Band(0, 20, Range("Short", 3)),
        Band(21, 50, Range("Medium", 5)),
        Band(51, 90, Range("Long", 7)),
        Band(91, 120, Range("Very long", 10)),
    ],
    {"Range": lambda band: band.name, "Target": lambda band: band.target},
)


class SpareSuccess(Ruling, id="megaman.spare-success"):
    """Does a third or fifth success add half damage?"""

    IGNORED = Reading("No, pairs only", "Damage is given for each two successes, and the half only for a lone one.")
    HALF = Reading(
        "Yes, a half",
        "If one success is worth a half, any odd one might be. A Cannon at skill 4 then averages 3.63, not 3.13.",
    )


class DodgeResult(Ruling, id="megaman.dodge-result"):
    """What does a successful dodge do?"""

    CANCELS = Reading(
        "Cancels one for one", "The notes give only its target. Cancelling suits damage that grows with successes."
    )
    NEGATES = Reading(
        "Avoids it all",
        "One success could simply avoid the attack. Against Evade 4, a Cannon at skill 4 then averages 0.48, not 1.41.",
    )


@rule("megaman.range")
def range_band(metres: int | Fraction) -> Range:
    band = RANGES.at(ceil(metres))
    if band is None:
        raise InputError(f"That is out of range: the last band ends at {RANGES.rows[-1].high} m.", field="range")
    show(
        f"{figure(metres)} m is {band.name.lower()} range: target {band.target}",
        None if metres == ceil(metres) else Standing.OURS,
    )
    return band


@rule("megaman.attack-target", Standing.OURS)
def attack_target(kind: Attack, own: int | None, metres: int | Fraction | None) -> int:
    """Return the target number of an attack. `own` is the weapon's own target number, if it has one."""
    band = None if metres is None or kind is Attack.MELEE else range_band(metres)
    if own is not None:
        if band:
            show(f"The weapon's own target of {own} replaces the range's")
        return own
    if band:
        return band.target
    if kind is not Attack.MELEE:
        raise InputError("Give the range, or the weapon's own target.", field="range", unfinished=True)
    show(f"Melee has no printed target: we use {MELEE_TARGET}, as at short range")
    return MELEE_TARGET


@rule("megaman.dodging")
def dodge_target(skill: int, kind: Attack, *, quick: bool) -> int:
    """Return the target number of a dodge.

    `skill` is the attacker's skill with the weapon, and `quick` says that the dodger is a Quick type.
    """
    if kind is Attack.RANGED and not quick:
        show(f"Dodge target: attacker's skill {skill} + {RANGED_DODGE} for a shot = {skill + RANGED_DODGE}")
        return skill + RANGED_DODGE
    why = {Attack.RANGED: " (a Quick type adds nothing for a shot)", Attack.BOMB: " (a bomb adds nothing)"}
    show(f"Dodge target: attacker's skill {skill}{why.get(kind, '')}")
    return skill


@rule("megaman.dodging", Standing.OURS)
def after_dodge(hits: int, dodges: int, *, dodge: DodgeResult) -> int:
    left = _undodged(hits, dodges, dodge)
    show(f"{counted(hits, 'success', 'successes')} against {dodges} on the dodge leaves {left}")
    return left


@rule("megaman.dodging", Standing.OURS)
def odds_after_dodge(hits: Distribution, dodges: Distribution, *, dodge: DodgeResult) -> Distribution:
    left = hits.combine(dodges, lambda hit, dodged: _undodged(hit, dodged, dodge))
    show(f"The dodge cuts the mean successes from {figure(hits.mean)} to {figure(left.mean)}")
    return left


def damage_multiple(successes: int, *, spare: SpareSuccess) -> Fraction:
    """Return how many times the weapon's damage this many successes deal."""
    return Fraction(successes, 2) if successes == 1 or spare is SpareSuccess.HALF else Fraction(successes // 2)


@rule("megaman.damage")
def damage_dealt(successes: int, rolled: int, *, special: bool, spare: SpareSuccess) -> int:
    """Return the damage of an attack with this many successes.

    `rolled` is one roll of the weapon's damage. `special` says that a Special type is using a chip.
    """
    multiple = damage_multiple(successes, spare=spare)
    damage = _scaled(rolled, int(2 * multiple))
    rounded = damage > max(rolled, 0) * multiple
    show(
        f"{counted(successes, 'success', 'successes')}: {figure(rolled)} × {figure(multiple)}"
        f"{', rounded up' if rounded else ''} = {damage}",
        Standing.OURS if rounded or multiple > 1 else None,
    )
    return special_damage(damage) if special else damage


@rule("megaman.special-type")
def special_damage(damage: int) -> int:
    show(f"Special type: {damage} + {SPECIAL_PERCENT}%, rounded up = {_boosted(damage)}")
    return _boosted(damage)


@rule("megaman.damage")
def mean_damage(successes: Distribution, rolled: Distribution, *, special: bool, spare: SpareSuccess) -> Fraction:
    # The mean is summed here, as a big pool's weights are too long for `combine` to multiply for every damage roll.
    total = 0
    for halves, ways in successes.map(lambda count: int(2 * damage_multiple(count, spare=spare))).weights():
        dealt = ((_scaled(roll, halves), weight) for roll, weight in rolled.weights())
        total += ways * sum((_boosted(damage) if special else damage) * weight for damage, weight in dealt)
    mean = Fraction(total, successes.total * rolled.total)
    bonus = f", +{SPECIAL_PERCENT}% rounded up" if special else ""
    show(f"Half damage (rounded up) for one success, full for each two{bonus}: {figure(mean)} on average")
    return mean


def _undodged(hits: int, dodges: int, dodge: DodgeResult) -> int:
    return 0 if dodges and dodge is DodgeResult.NEGATES else max(hits - dodges, 0)


def _scaled(rolled: int, halves: int) -> int:
    return (max(rolled, 0) * halves + 1) // 2


def _boosted(damage: int) -> int:
    return (damage * (100 + SPECIAL_PERCENT) + 99) // 100
