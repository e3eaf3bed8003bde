"""This module makes fair rolls from a seed.

The generator is SplitMix64 (Steele, Lea and Flood, 2014) on plain integers. Python promises no stable sequence from
`random.randrange`, and a shared link must show the same dice on every version and word size.
"""

from rules_core.dice import limits
from rules_core.errors import InputError

_RANGE = 1 << 64
_MASK = _RANGE - 1


class Roller:
    """A roller always gives the same rolls for one seed. It refuses to roll over `limits.MAX_ROLLED` dice in all."""

    __slots__ = ("_rolled", "_state")

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK
        self._rolled = 0

    def die(self, sides: int) -> int:
        return self.dice(1, sides)[0]

    def dice(self, count: int, sides: int) -> tuple[int, ...]:
        """Return what each die shows, in the order rolled."""
        limits.check_dice(count, sides)
        if self._rolled + count > limits.MAX_ROLLED:
            raise InputError(f"That is too many dice to roll: the limit is {limits.MAX_ROLLED:,}.")
        self._rolled += count
        fair = _RANGE - _RANGE % sides  # Draws from here up would favour the low faces.
        faces: list[int] = []
        while len(faces) < count:
            if (draw := self._draw()) < fair:
                faces.append(draw % sides + 1)
        return tuple(faces)

    def _draw(self) -> int:
        self._state = bits = (self._state + 0x9E3779B97F4A7C15) & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return bits ^ bits >> 31
