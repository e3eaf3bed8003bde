"""This module holds the party, which is someone in a fight as an action sees them."""

from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from calculators.sheets import Character, Fighter

C = TypeVar("C", bound=Character)
F = TypeVar("F", bound=Fighter)


class Count(NamedTuple):
    """A count is where one counter stands. `full` is None for a counter that was never set."""

    now: int
    full: int | None


class Party(Generic[C, F]):
    """A party's `fighter` is what the fight notes.

    Their `character` is their sheet, which an extra or a bystander lacks.
    """

    def __init__(
        self, id: str, fighter: F, character: C | None, counts: Mapping[str, Count], readings: Mapping[str, str]
    ) -> None:
        self.id = id
        self.name = fighter.name or "Unnamed"
        self.fighter = self.arrived = fighter
        self.character = character
        self.counts = counts
        self.readings = readings
        self.paid: dict[str, int] = {}

    def counted(self, counter: str) -> int | None:
        """Return the counter as the action found it, or None if nobody is counting it."""
        now, full = self.counts.get(counter, (0, None))
        # Losses from a counter that was never set are only a tally.
        return None if full is None and now <= 0 else now

    def left(self, counter: str) -> int | None:
        """Return what is left of the counter after all that the action has so far paid, lost or gained without dice."""
        now = self.counted(counter)
        return None if now is None else now - self.paid.get(counter, 0)

    def full(self, counter: str) -> int | None:
        return self.counts[counter].full if counter in self.counts else None

    def restore(self) -> None:
        """Undo what the last pass did to them, so that the action can be played again."""
        self.fighter, self.paid = self.arrived, {}
