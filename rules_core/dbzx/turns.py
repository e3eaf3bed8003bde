"""These rules say who acts when: they cover initiative, extra actions, aborts and aiming."""

from collections.abc import Sequence
from enum import Enum
from itertools import groupby
from typing import NamedTuple

from rules_core import Standing, counted, figure, rule, show
from rules_core.dbzx.checks import Ties, succeeds


class Fighter(NamedTuple):
    """A Fighter holds what decides someone's place in the order, at the start of a Phase.

    A fighter `acts_first` after aiming, blocking, dodging or waiting last Phase. `forfeited` counts the actions that
    aborts have already spent, which are the earliest ones.
    """

    name: str
    mental: int
    combat: int
    bonus: int = 0
    acts_first: bool = False
    extra_actions: int = 0
    forfeited: int = 0

    @property
    def initiative(self) -> int:
        return self.mental + self.bonus

    @property
    def actions(self) -> range:
        """These are the numbers of the fighter's actions that are still to be taken, counted from 1."""
        return range(self.forfeited + 1, self.extra_actions + 2)


class Turn(NamedTuple):
    """In a turn, some fighters take their nth `action` at one moment. `places` are their indexes in the list given."""

    action: int
    places: tuple[int, ...]


@rule("dbzx.initiative")
def turn_order(fighters: Sequence[Fighter]) -> list[Turn]:
    """Return the turns of one Phase in order: everyone's first action, then everyone's second, and so on."""

    def rank(place: int) -> tuple[bool, int, int]:
        fighter = fighters[place]
        return not fighter.acts_first, -fighter.initiative, -fighter.combat

    ranked = sorted(range(len(fighters)), key=rank)
    for place in ranked:
        _show_standing(fighters[place])
    return [
        Turn(action, tuple(together))
        for action in range(1, max((fighter.actions.stop for fighter in fighters), default=1))
        for _, together in groupby((place for place in ranked if action in fighters[place].actions), key=rank)
    ]


def _show_standing(fighter: Fighter) -> None:
    facts = [f"Mental {figure(fighter.mental)}", f"Combat {figure(fighter.combat)}"]
    if fighter.bonus:
        facts[0] += f" {'+' if fighter.bonus > 0 else '−'} {figure(abs(fighter.bonus))} = {figure(fighter.initiative)}"
    if fighter.acts_first:
        facts.insert(0, "goes ahead after last Phase")
    if fighter.forfeited:
        facts.append(f"{counted(fighter.forfeited, 'action')} already spent on aborting")
    show(f"{fighter.name}: {', '.join(facts)}", Standing.OURS if fighter.bonus else None)


class Forfeit(Enum):
    THIS_PHASE = "the next action of this Phase"
    NEXT_PHASE = "the first action of next Phase"


@rule("dbzx.abort")
def abort_forfeit(actions_left: int) -> Forfeit:
    """Return which action an abort costs a fighter who has this many still to take in the Phase."""
    forfeit = Forfeit.THIS_PHASE if actions_left > 0 else Forfeit.NEXT_PHASE
    show(f"Aborting gives up {forfeit.value}")
    return forfeit


@rule("dbzx.counter-blast", Standing.INFERRED)
def counter_in_time(counter: int, attack: int, *, ties: Ties) -> bool:
    """Return whether a blast fired as an abort meets the incoming one, given both finished attack totals."""
    in_time = succeeds(counter, attack, ties=ties)
    show(f"{figure(counter)} against {figure(attack)}: {'the blasts meet' if in_time else 'the counter is too late'}")
    return in_time


@rule("dbzx.aiming")
def aim_bonus(phases: int, skill: int) -> int:
    """Return the bonus to hit from aiming.

    It is capped by `skill`, the bare attack skill without its characteristic.
    """
    show(f"{counted(phases, 'Phase')} of aiming: +{figure(phases)}")
    if phases > skill:
        show(f"Held to the attack skill alone: +{figure(skill)}", Standing.INFERRED)
    return min(phases, skill)
