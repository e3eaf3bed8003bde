"""This module resolves one swing, from the dice that a player typed in and a seed for any that are missing."""

from collections.abc import Iterator
from typing import NamedTuple

from calculators import Faces, Remark, Value
from calculators.dice import check_faces, roller_for
from rules_core import InputError, Standing, figure
from rules_core.dice import Roller
from rules_core.zenfar.armour import Protection, worn_together
from rules_core.zenfar.combat import MULTIPLES, SIDES, ArmourOrder, Roll74, damage_dealt, multiple_for
from rules_core.zenfar.skills import EqualRoll, succeeds


class Shown(NamedTuple):
    """These are the totals that real dice showed. None stands for a roll not yet made."""

    hit: int | None
    multiple: int | None
    weapon: int | None
    armour: int | None


def resolve(
    score: int,
    dice: int,
    worn: Protection,
    shown: Shown,
    seed: int | None,
    *,
    equal: EqualRoll,
    gap: Roll74,
    order: ArmourOrder,
) -> Iterator[Value | Remark | Faces]:
    """Resolve the swing as far as the dice allow, then ask for the next roll.

    Real damage dice with no hit roll are taken as a hit. With a seed, from the Roll button, there is always a roll to
    hit.
    """
    _check_total(shown.weapon, dice, "weapon_total")
    if worn.dice:
        _check_total(shown.armour, worn.dice, "armour_total")
    hit, multiple_roll, weapon, armour = shown
    roller = roller_for(seed)
    if roller:
        # Both are always drawn, so that typing one in does not change the other.
        first, second = roller.dice(2, 100)
        hit = hit or first
        multiple_roll = multiple_roll or second
    if hit is not None:
        landed = succeeds(hit, score, equal=equal)
        verdict = f"{hit}: {'hit' if landed else 'miss'}"
        yield Value("hit", landed, "Hit roll", text=verdict, minor=landed and multiple_roll is not None)
        if not landed:
            yield Value("damage", 0, "Damage", minor=True)
            return
    if multiple_roll is None:
        yield Remark("Next, roll d100 for the damage multiple.", rule=multiple_for)
        return

    multiple = multiple_for(multiple_roll, gap=gap)
    is_waiting = not roller and ((weapon is None and dice) or (armour is None and worn.dice))
    text = f"{multiple_roll}: {multiple.name}, {multiple.effect}"
    yield Value("multiple", multiple.times, "Multiple", text=text, minor=not is_waiting)
    yield Value("stunned", multiple.stuns, "Foe stunned", minor=True)
    if MULTIPLES.at(multiple_roll) is None:
        yield Remark(f"The table has no row for 74. It counts as a {multiple.name}.", Standing.OURS, multiple_for)

    if roller:
        weapon_faces, armour_faces = roller.dice(dice, SIDES), roller.dice(worn.dice, SIDES)
        if weapon is None and dice:
            weapon = sum(weapon_faces)
            yield Faces(f"Weapon dice, total {weapon}", [(face, True) for face in weapon_faces])
        if armour is None and worn.dice:
            armour = sum(armour_faces)
            yield Faces(f"Armour dice, total {armour}", [(face, True) for face in armour_faces])
    if weapon is None and dice:
        yield Remark(f"Next, roll {dice}d5 for the weapon.", rule=damage_dealt)
    elif armour is None and worn.dice:
        yield Remark(f"Next, roll {worn.dice}d5 for the foe's protection.", rule=damage_dealt)
    else:
        damage = damage_dealt(weapon or 0, multiple, armour or 0, order=order)
        text = f"{figure(damage)}, stun" if multiple.stuns else figure(damage)
        yield Value("damage", damage, f"{multiple.name} damage", text=text)
        if armour:
            yield Remark(f"Armour comes off {order.key} the multiple.", Standing.OURS, damage_dealt)
        yield from _upkeep(worn, roller)


def _upkeep(worn: Protection, roller: Roller | None) -> Iterator[Remark]:
    """Yield a remark on the Flux and Essence that the foe pays for their protection."""
    costs = [
        f"{sum(roller.dice(count, SIDES))} {energy} ({count}d5)" if roller else f"{count}d5 {energy}"
        for energy, count in (("Flux", worn.flux), ("Essence", worn.essence))
        if count
    ]
    if costs:
        yield Remark(f"The foe pays {' and '.join(costs)} for {worn.name}.", Standing.OURS, worn_together)


def _check_total(total: int | None, dice: int, field: str) -> None:
    check_faces(total, dice, field=field)
    if total is not None and not dice <= total <= dice * SIDES:
        if not dice:
            raise InputError("Without its Flux this weapon rolls no dice: leave this empty.", field=field)
        # A 1 may be the start of 18.
        unfinished = total < dice and 0 < total * 10 <= dice * SIDES
        message = f"{dice}d5 totals {dice} to {dice * SIDES}, not {total}."
        raise InputError(message, field=field, unfinished=unfinished)
