"""This module throws dice that are written in notation: as the real dice that a player typed, or else from a seed."""

from rules_core import InputError
from rules_core.dice import Roller
from rules_core.dice.notation import Expression, Roll, read_roll, roll


def throw(dice: Expression, shown: str, roller: Roller | None, *, field: str) -> Roll | None:
    """Return the real dice that were `shown`, else a roll by the `roller`, else None if there are neither.

    A refusal names the `field` in which real dice are typed, since typing there mends it in either case.
    """
    try:
        if shown:
            return read_roll(dice, shown)
        return roll(dice, roller) if roller else None
    except InputError as error:
        if shown:
            error.field = field
            raise
        raise InputError(f"{error.message} Type a total.", field=field) from error
