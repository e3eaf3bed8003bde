"""This module gives a book's calculator the total of some like dice, as a player typed it or else from a seed.

It reads no notation, so that a calculator which needs no more than this does not import the parser.
"""

from collections.abc import Generator

from calculators.parts import Faces, Part
from rules_core import InputError, counted, figure, show
from rules_core.dice import Roller
from rules_core.faces import Total, check_faces

_MOST_FACES = 30


def roller_for(seed: int | None) -> Roller | None:
    """Return the one roller for all of an answer's dice, or None until Roll is pressed."""
    return None if seed is None else Roller(seed)


def thrown(
    label: str, count: int, typed: int | None, roller: Roller | None, *, field: str, sides: int = 6
) -> Generator[Part, None, int | None]:
    """Return the total of `count` dice, or None if they are neither typed nor rolled.

    Yield their faces if they are few.
    """
    if typed is not None:
        if count:
            check_faces(typed, count, field=field)
        if not count <= typed <= sides * count:
            span = f"{figure(count)} to {figure(sides * count)}"
            message = f"A roll of {counted(count, 'die', 'dice')} comes to {span}."
            raise InputError(message if count else "There is nothing to roll: leave this blank.", field=field)
        if isinstance(typed, Total) and count <= _MOST_FACES:
            yield Faces(label, [(face, True) for face in typed.faces])
        return int(typed)
    if roller is None:
        return None
    try:
        faces = roller.dice(count, sides)
    except InputError as error:
        raise InputError(f"{error.message} Type a total instead.", field=field) from error
    if 0 < count <= _MOST_FACES:
        yield Faces(label, [(face, True) for face in faces])
    if count > 1:
        show(f"{label}: {figure(count)}d{sides} rolled {figure(sum(faces))}")
    return sum(faces)
