"""The calculators that roll 3d6 share these fields, and the way to roll both sides of an opposed check."""

from collections.abc import Generator
from typing import Annotated

from calculators import Part, Quantity
from calculators.dice import REAL_DICE, roller_for, thrown
from rules_core import InputError, figure, show

MOST_SCORE = 10**6

OneDie = Annotated[int | None, Quantity("Die showed", least=1, most=6, hint="Or press Roll", real_dice=True)]
PoolTotal = Annotated[int | None, Quantity("Dice total", most=10**10, hint="Or each real die", sides=6)]


def score(label: str, hint: str = "", group: str = "") -> Quantity:
    """Return a field for a characteristic, a skill or their total."""
    return Quantity(label, most=MOST_SCORE, hint=hint, group=group)


def three_dice(label: str) -> Quantity:
    return Quantity(label, least=3, most=18, sides=6, group=REAL_DICE)


def opposed(seed: int | None, **sides: tuple[str, int, int | None]) -> Generator[Part, None, tuple[int, int] | None]:
    """Yield both sides' dice and return their finished totals, or None if nothing is rolled yet.

    Each keyword is the name of a side's 3d6 field, and gives its label, its total before the dice, and the roll typed.
    """
    roller = roller_for(seed)
    if not roller and all(typed is None for _, _, typed in sides.values()):
        return None
    totals = []
    for field, (label, base, typed) in sides.items():
        roll = yield from thrown(label, 3, typed, roller, field=field)
        if roll is None:
            raise InputError("Give this side's 3d6 too, or press Roll.", field=field, unfinished=True)
        show(f"{label}: {figure(base)} + {roll} = {figure(base + roll)}")
        totals.append(base + roll)
    return totals[0], totals[1]
