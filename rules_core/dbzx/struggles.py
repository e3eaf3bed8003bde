"""These rules cover the struggle of two Energy Blasts that meet. Positions are in hexes from the first fighter."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules_core import Standing, counted, figure, rule, show
from rules_core.dbzx.rates import RATES

BLAST_SPEED = RATES.figure("Speed of a blast")


class Clash(NamedTuple):
    """A clash is the `position` at which two steady streams meet, in the `gap` between those who fire them."""

    gap: Fraction
    position: Fraction

    @property
    def arrived(self) -> bool:
        return self.position in (0, self.gap)


@rule("dbzx.beam-struggle")
def surplus(first: int, second: int) -> int:
    """Return the dice left once the two blasts cancel, as a negative number if the second is the stronger."""
    show(f"{figure(max(first, second))} − {figure(min(first, second))} = {figure(abs(first - second))} dice left")
    return first - second


@rule("dbzx.beam-struggle", Standing.OURS)
def midway(gap: Fraction) -> Clash:
    show(f"The beams meet midway, {counted(gap / 2, 'hex', 'hexes')} from each fighter")
    return Clash(gap, gap / 2)


def creep(first: int, second: int) -> int:
    """Return how many hexes a Phase the clash moves toward the second fighter.

    A beam that nothing opposes flies at a blast's own speed.
    """
    if bool(first) != bool(second):
        return BLAST_SPEED if first else -BLAST_SPEED
    return first - second


@rule("dbzx.beam-struggle")
def push(clash: Clash, first: int, second: int) -> Clash:
    """Return the clash after one Phase in which the two beams have these dice. A dropped beam has 0."""
    hexes = creep(first, second)
    sides = f"{figure(first)} dice against {figure(second)}"
    if first and second:
        show(f"{sides}: the clash moves {counted(abs(hexes), 'hex', 'hexes')}")
    elif hexes:
        show(f"{sides}: unopposed, the beam flies up to {BLAST_SPEED} hexes", Standing.OURS)
    else:
        show("Both beams are dropped")
    return clash._replace(position=min(clash.gap, max(Fraction(0), clash.position + hexes)))


@rule("dbzx.beam-struggle")
def phases_to_arrive(clash: Clash, first: int, second: int) -> int | None:
    """Return how many more Phases pass until someone is hit, if the dice stay as they are, or None in a deadlock."""
    if not (hexes := creep(first, second)):
        return None
    to_go = clash.gap - clash.position if hexes > 0 else clash.position
    phases = ceil(to_go / abs(hexes))
    show(f"{figure(to_go)} hexes to go ÷ {figure(abs(hexes))} a Phase, rounded up = {counted(phases, 'Phase')}")
    return phases
