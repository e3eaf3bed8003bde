"""Megaman.EXE's calculators share this way to roll a pool from a seed, or to read the dice that a player typed in."""

from collections.abc import Sequence
from typing import Annotated

from calculators import Faces, Quantity, Remark, Units
from rules_core import InputError, counted
from rules_core.dice import Roller
from rules_core.megaman.pools import (
    SIDES,
    Beat,
    botch_chance,
    count_successes,
    is_botch,
    is_success,
    lowest_success,
    roll_pool,
)

DICE = Units.named("dice", "die", "d", "d8")
TARGET = Units(after={"tn": 1}, before={"tn": 1, "target": 1})

Totals = tuple[int, ...] | None
Modifier = Annotated[
    int, Quantity("Bonus on each die", least=-20, most=20, group="Modifiers", hint="Clumsy is −1, for instance.")
]


def dice_box(label: str, group: str = "") -> Quantity:
    return Quantity(
        label, least=1, most=999, group=group, hint="Such as 1, 12, 6. An 8 and then a 4 is 12.", real_dice=True
    )


def fallen(
    dice: int, target: int, typed: Totals, roller: Roller | None, *, field: str, label: str, beat: Beat
) -> tuple[list[Faces | Remark], int | None]:
    """Return the parts that show how a pool fell, and its successes.

    The successes are None if the pool was neither typed nor rolled.
    """
    # The pool is rolled even when it is typed, so that typing in one pool leaves the next as it was.
    rolled = roll_pool(dice, roller) if roller else None
    needed = lowest_success(target, beat=beat)
    totals = _read(typed, dice, needed, field) if typed else rolled
    if not totals:
        return [], None if dice else 0
    parts: list[Faces | Remark] = [Faces(label, [(total, is_success(total, needed)) for total in totals])]
    if is_botch(totals):
        parts.append(Remark("Every die shows 1: a disastrous mistake.", rule=botch_chance))
    return parts, count_successes(totals, target, beat=beat)


def _read(typed: Sequence[int], dice: int, needed: int, field: str) -> Sequence[int]:
    """Return one total for each die typed. With more numbers than dice, each 8 takes the number after it."""
    totals = list(typed)
    if len(typed) > dice:
        totals = []
        for number in typed:
            if totals and totals[-1] % SIDES == 0:
                totals[-1] += number
            else:
                totals.append(number)
    if len(totals) != dice:
        message = f"That is {counted(len(totals), 'die', 'dice')}, and the pool has {dice}."
        raise InputError(message, field=field, unfinished=len(totals) < dice)
    for total in totals:
        if total % SIDES == 0 and not is_success(total, needed):
            raise InputError(f"Roll the {total} again and add to it: it may yet reach {needed}.", field=field)
    return totals
