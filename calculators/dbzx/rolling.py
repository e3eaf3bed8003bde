"""Dice that a player may roll here, or roll for real and type in. What is typed wins."""

from collections.abc import Generator
from typing import Annotated

from calculators import Faces, Quantity
from calculators.parts import Part
from rules_core import InputError, counted, figure, show
from rules_core.dice import Roller

REAL_DICE = "What real dice showed"
MOST_SCORE = 10**6
_MOST_FACES = 30

OneDie = Annotated[int | None, Quantity("Die showed", least=1, most=6, hint="Or press Roll")]
PoolTotal = Annotated[int | None, Quantity("Dice total", most=10**10, hint="If you rolled real dice")]


def score(label: str, hint: str = "", group: str = "") -> Quantity:
    """A field for a characteristic, a skill or their total."""
    return Quantity(label, most=MOST_SCORE, hint=hint, group=group)


def three_dice(label: str) -> Quantity:
    return Quantity(label, least=3, most=18, group=REAL_DICE)


def roller_for(seed: int | None) -> Roller | None:
    return None if seed is None else Roller(seed)


def thrown(
    label: str, count: int, typed: int | None, roller: Roller | None, *, field: str
) -> Generator[Part, None, int | None]:
    """The total of `count` d6, showing the faces of a few. None if they are neither typed nor rolled."""
    if typed is not None:
        if not count <= typed <= 6 * count:
            span = f"{figure(count)} to {figure(6 * count)}"
            raise InputError(f"A roll of {counted(count, 'die', 'dice')} comes to {span}.", field=field)
        return typed
    if roller is None:
        return None
    try:
        faces = roller.dice(count, 6)
    except InputError as error:
        raise InputError(f"{error.message} Use the average, or type a total.", field=field) from error
    if 0 < count <= _MOST_FACES:
        yield Faces(label, [(face, True) for face in faces])
    if count > 1:
        show(f"{label}: {figure(count)}d6 rolled {figure(sum(faces))}")
    return sum(faces)


def opposed(seed: int | None, **sides: tuple[str, int, int | None]) -> Generator[Part, None, tuple[int, int] | None]:
    """Two sides' finished totals, or None before any roll. Each is named for its 3d6 field: label, base, typed."""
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
