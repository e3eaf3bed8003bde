"""This module declares a fight under the house rules. The text has no turn order, so the GM sets it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from calculators import Calculator, Choice, Flag, Quantity
from calculators.fuzion.sheet import HITS, MOST, POWER_LEVEL
from calculators.house.blasts import multiply, overcharge
from calculators.house.defence import deflecting
from calculators.house.effects import blast
from calculators.house.movement import cheapest, flying
from calculators.house.sheet.experience import scores
from calculators.house.sheet.record import Warrior
from calculators.house.units import ENERGY
from calculators.sheets import PASSING, Counter, Fight, Fighter

_QUICK = "Quick figures, for an extra"


@dataclass(frozen=True)
class Combatant(Fighter):
    """A combatant holds what a fight notes about one fighter, other than their Hits and energy."""

    deflection: Annotated[int, Quantity("Deflection", units=ENERGY), PASSING] = 0
    hold: Annotated[str | None, Choice("Hold", of=("Holding", "Held")), PASSING] = None
    dead: Annotated[bool, Flag("Dead"), PASSING] = False
    attack: Annotated[int | None, Quantity("Attack", most=MOST, hint="Combat + Power", group=_QUICK)] = None
    ceiling: Annotated[int | None, Quantity("Blast's ceiling", units=ENERGY, group=_QUICK)] = None
    evasion: Annotated[int | None, Quantity("Evasion", most=MOST, hint="Combat + Evasion", group=_QUICK)] = None
    defense: Annotated[int | None, Quantity("Defense", group=_QUICK)] = None


def joins(who: Warrior) -> tuple[Combatant, Mapping[str, int]]:
    """Return the fighter that a character becomes on joining a fight, and their full Hits and energy."""
    now = scores(who)
    return Combatant(who.name), {"hits": now[HITS], "energy": now[POWER_LEVEL]}


_HURT: dict[Calculator | str, str] = {multiply: "hits_lost", overcharge: "damage"}

FIGHT = Fight(
    fighter=Combatant,
    counters=[
        Counter("hits", "Hits", results=_HURT, inputs=dict.fromkeys(_HURT, "hits")),
        Counter(
            "energy", "Energy", results={deflecting: "spent", blast: "energy", flying: "energy", cheapest: "energy"}
        ),
    ],
    round="Phase",
)
