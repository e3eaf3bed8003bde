"""This module holds `Dialect`, which names the points on which books disagree about what their dice mean."""

from __future__ import annotations

from enum import Flag, auto

from rules_core.errors import InputError


class Dialect(Flag):
    """A dialect is a book's departures from the common notation. Combine them with `|`."""

    COMMON = 0
    PLUS_KEEPS_HIGHEST = auto()  # d8+d8 is the higher die, not the sum.
    D66_HAS_66_SIDES = auto()  # d66 and d666 have that many sides, not a die for each digit.
    DIGIT_DICE = auto()  # d44 and d36 are read as d66 is.
    K_KEEPS_LOWEST = auto()  # 2d20k1 keeps the lower die.
    X_EXPLODES = auto()  # 3d6x explodes, and x never multiplies.
    ROUND_UP = auto()  # 1d6/2 rounds up.
    R_REROLLS_ONCE = auto()  # 4d6r1 rolls a 1 again only once.
    # These name the book's own die, which `3d` means.
    D4 = auto()
    D6 = auto()
    D8 = auto()
    D10 = auto()
    D12 = auto()
    D20 = auto()

    @property
    def own_dice(self) -> list[int]:
        return [int(name[1:]) for name in self.names.split() if name[1:].isdecimal()]

    @property
    def names(self) -> str:
        return " ".join(str(member.name).lower().replace("_", "-") for member in self)

    @classmethod
    def named(cls, names: str) -> Dialect:
        """Read names such as `plus-keeps-highest, round-up`."""
        known = {member.names: member for member in cls}
        dialect = cls.COMMON
        for name in names.lower().replace(",", " ").split():
            if name not in known:
                raise InputError(f"There is no dice dialect “{name[:40]}”. Choose from: {', '.join(known)}.")
            dialect |= known[name]
        if len(dialect.own_dice) > 1:
            raise InputError("Name one die for 3d to mean, not several.")
        return dialect
