"""These rules cover the energy duel, in which two blasts meet and the surplus carries from Phase to Phase."""

from collections.abc import Iterable
from typing import NamedTuple

from rules_core import Standing, figure, rule, show


class Clash(NamedTuple):
    """A clash is one Phase of a duel.

    A positive `surplus` heads for the defender, and a negative one for the attacker.
    """

    attacker: int
    defender: int
    surplus: int

    @property
    def ends_duel(self) -> bool:
        return not (self.attacker and self.defender and self.surplus)

    @property
    def heading_for(self) -> str:
        return "defender" if self.surplus > 0 else "attacker" if self.surplus else "nobody"

    @property
    def is_even(self) -> bool:
        """A clash is even when the two blasts are equal and nothing is carried."""
        return self.attacker == self.defender and not self.surplus

    def __str__(self) -> str:
        return f"{figure(abs(self.surplus))} at the {self.heading_for}" if self.surplus else "nothing left"


@rule("house.energy-duel", Standing.INFERRED)
def duel(bids: Iterable[tuple[int, int]]) -> list[Clash]:
    """Play the attacker's and defender's energy for each Phase, until the duel ends. To bid 0 is to give up."""
    clashes: list[Clash] = []
    surplus = 0
    for phase, (attacker, defender) in enumerate(bids, 1):
        ours = f"{figure(attacker)} + {figure(surplus)} carried" if surplus > 0 else figure(attacker)
        theirs = f"{figure(defender)} + {figure(-surplus)} carried" if surplus < 0 else figure(defender)
        standing = None if surplus else Standing.PRINTED
        surplus += attacker - defender
        clashes.append(clash := Clash(attacker, defender, surplus))
        show(f"Phase {phase}: {ours} against {theirs} = {clash}", standing)
        if clash.ends_duel:
            break
    return clashes
