"""These functions read the faces of real dice, typed one by one in a box that also takes their total."""

import re
from typing import Self

from rules_core.errors import InputError


class Total(int):
    """A Total is the sum of some dice that remembers the faces that it was typed as."""

    faces: tuple[int, ...]

    def __new__(cls, faces: tuple[int, ...]) -> Self:
        total = super().__new__(cls, sum(faces))
        total.faces = faces
        return total

    def __getnewargs__(self) -> tuple[tuple[int, ...]]:  # type: ignore[override]
        return (self.faces,)


def each_die(typed: str) -> list[str]:
    """Split `4 5 6` or `4,5,6` into the text of each face, or return an empty list if the text is not several faces.

    `2,916` is one number, since no face has three digits.
    """
    words = re.split(r"[\s,;，、]+", typed.strip().rstrip(",;，、"))
    return words if len(words) > 1 and all(word.isdecimal() and len(word) < 3 for word in words) else []


def read_faces(words: list[str], sides: int) -> Total:
    """Add up the typed faces, and refuse one that the die cannot show. A d10's 0 counts as 10."""
    total = Total(tuple(10 if sides == 10 and not int(word) else int(word) for word in words))
    for face in total.faces:
        if not 1 <= face <= sides:
            # “2,91” is on its way to a total of 2,916.
            raise InputError(
                f"A d{sides} cannot show {face}.", unfinished=len(words) == 2 and face == total.faces[1] > 20
            )
    return total


def check_faces(total: int | None, count: int, *, field: str | None = None) -> None:
    """Refuse a total that was typed die by die, if the number of dice typed is not `count`."""
    if isinstance(total, Total) and (given := len(total.faces)) != count:
        message = f"That is {given:,} dice, and the roll has {count:,}. Type each die, or the total."
        raise InputError(message, field=field, unfinished=given < count)


def read_percentile(words: list[str]) -> int:
    """Read a d100 roll from its tens die and its units die: `70 4` or `7 4` is 74, and `00 0` is 100."""
    if len(words) == 2:
        tens, units = sorted(words, key=len, reverse=True)
        if len(units) == 1 and not int(tens[1:] or 0):
            return int(tens[0] + units) or 100
    raise InputError("Type the roll, or its tens die and then its units die: 70 4.")
