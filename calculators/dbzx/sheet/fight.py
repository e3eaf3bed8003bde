"""This module declares a Dragonball ZX fight: what is noted on a fighter, who acts when, and what an abort costs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from calculators import Calculator, Choice, Flag, Quantity, Text
from calculators.dbzx.barriers import both_barriers
from calculators.dbzx.blasts import biggest_blast
from calculators.dbzx.damage import damage
from calculators.dbzx.ki import listed_price, power_control
from calculators.dbzx.mind import telepathy
from calculators.dbzx.sheet.experience import scores
from calculators.dbzx.sheet.powers import RULES, calculator_of
from calculators.dbzx.sheet.record import Warrior
from calculators.dbzx.units import DICE
from calculators.fuzion.sheet import HITS, MOST, POWER_LEVEL, Score
from calculators.sheets import PASSING, Counter, Fight, Fighter, Move, Turn
from rules_core.dbzx import turns
from rules_core.dbzx.experience import DerivedRise
from rules_core.dbzx.turns import Forfeit, abort_forfeit, turn_order

_NOW = "Turn order"
_NEXT = "Next Phase"
_EFFECTS = "Effects of barriers, holds and blasts"
_BODY = "Strength, size and stealth"
_QUICK = "Quick figures, for an extra"
_MOST_ACTIONS = 100


@dataclass(frozen=True)
class Combatant(Fighter):
    """A combatant holds what a fight notes about one fighter, other than their Hits and Power."""

    mental: Score = 0
    combat: Score = 0
    deflection: Annotated[int, Quantity("Deflection", units=DICE), PASSING] = 0
    maka_wara: Annotated[int, Quantity("Maka Wara", units=DICE), PASSING] = 0
    facing: Annotated[str, Text("Barrier faces", longest=80), PASSING] = ""
    hold: Annotated[str | None, Choice("Hold", of=("Holding", "Held", "Pinning", "Pinned", "Immobilized")), PASSING] = (
        None
    )
    stream: Annotated[int, Quantity("Stream", units=DICE), PASSING] = 0
    attack: Annotated[int | None, Quantity("Attack", most=MOST, hint="Combat + skill", group=_QUICK)] = None
    attack_dice: Annotated[int | None, Quantity("Damage dice", units=DICE, group=_QUICK)] = None
    evasion: Annotated[int | None, Quantity("Evasion", most=MOST, hint="Combat + Evasion", group=_QUICK)] = None
    defense: Annotated[int | None, Quantity("Defense", group=_QUICK)] = None
    body: Annotated[int | None, Quantity("Body", most=MOST, hint="Physical + Body", group=_QUICK)] = None
    improved_deflection: Annotated[bool, Flag("Improved Deflection", group=_EFFECTS), PASSING] = False
    full_deflection: Annotated[bool, Flag("Deflection all round", group=_EFFECTS), PASSING] = False
    improved_maka_wara: Annotated[bool, Flag("Improved Maka Wara", group=_EFFECTS), PASSING] = False
    full_maka_wara: Annotated[bool, Flag("Maka Wara all round", group=_EFFECTS), PASSING] = False
    hold_with: Annotated[str, Text("With", longest=80, hint="The other in the hold", group=_EFFECTS), PASSING] = ""
    bonds: Annotated[int | None, Quantity("Bonds", hint="Strength + Power skill", group=_EFFECTS), PASSING] = None
    after_dice: Annotated[int, Quantity("After Effect", units=DICE, group=_EFFECTS), PASSING] = 0
    after_phases: Annotated[int, Quantity("Phases left", most=MOST, group=_EFFECTS), PASSING] = 0
    strength: Annotated[int, Quantity("Added Physical", most=MOST, hint="Boost Strength", group=_BODY), PASSING] = 0
    size: Annotated[
        int, Quantity("Size", least=-MOST, most=MOST, hint="Levels; minus if shrunk", group=_BODY), PASSING
    ] = 0
    intangible: Annotated[int, Quantity("Intangible", units=DICE, hint="Dice ignored", group=_BODY), PASSING] = 0
    invisible: Annotated[int, Quantity("Phases invisible", most=MOST, group=_BODY), PASSING] = 0
    acts_first: Annotated[bool, Flag("Acts first", group=_NOW), PASSING] = False
    bonus: Annotated[int, Quantity("Initiative bonus", least=-MOST, most=MOST, group=_NOW), PASSING] = 0
    extra_actions: Annotated[int, Quantity("Extra actions", most=_MOST_ACTIONS, group=_NOW), PASSING] = 0
    next_first: Annotated[bool, Flag("First next Phase", group=_NEXT), PASSING] = False
    next_bonus: Annotated[
        int, Quantity("Bonus next Phase", least=-MOST, most=MOST, hint="Boost Reaction", group=_NEXT), PASSING
    ] = 0
    next_actions: Annotated[
        int, Quantity("Extra next Phase", most=_MOST_ACTIONS, hint="Boost Actions", group=_NEXT), PASSING
    ] = 0
    next_strength: Annotated[int, Quantity("Added Physical next", most=MOST, group=_NEXT), PASSING] = 0
    next_size: Annotated[int, Quantity("Size next", least=-MOST, most=MOST, group=_NEXT), PASSING] = 0
    next_intangible: Annotated[int, Quantity("Intangible next", units=DICE, group=_NEXT), PASSING] = 0
    next_invisible: Annotated[int, Quantity("Invisible next", most=MOST, hint="Phases", group=_NEXT), PASSING] = 0
    owed: Annotated[int, Quantity("Actions owed", most=1000, hint="For aborts", group=_NEXT), PASSING] = 0

    @property
    def ranked(self) -> turns.Fighter:
        return turns.Fighter(
            self.name, self.mental, self.combat, self.bonus, self.acts_first, self.extra_actions, self.acted
        )


def order(fighters: Sequence[Combatant]) -> Iterator[Turn]:
    for turn in turn_order([each.ranked for each in fighters]):
        yield Turn(turn.places, f"action {turn.action}" if turn.action > 1 else "")


def renew(who: Combatant) -> Combatant:
    """Return the fighter as a new Phase starts: what was bought for it arrives, and aborts are paid for.

    A debt of actions too big for one Phase carries on to the next.
    """
    paid = min(who.owed, 1 + who.next_actions)
    arrived = replace(who, acts_first=who.next_first, bonus=who.next_bonus, extra_actions=who.next_actions)
    arrived = replace(arrived, strength=who.next_strength, size=who.next_size, intangible=who.next_intangible)
    arrived = replace(arrived, invisible=max(who.invisible - 1, who.next_invisible, 0))
    arrived = replace(arrived, next_strength=0, next_size=0, next_intangible=0, next_invisible=0)
    return replace(arrived, acted=paid, owed=who.owed - paid, next_first=False, next_bonus=0, next_actions=0)


def abort(who: Combatant) -> tuple[Combatant, str]:
    forfeit = abort_forfeit(len(who.ranked.actions))
    paid = replace(who, acted=who.acted + 1) if forfeit is Forfeit.THIS_PHASE else replace(who, owed=who.owed + 1)
    return paid, f"aborts, giving up {forfeit.value}"


def earn_first_place(who: Combatant) -> tuple[Combatant, str]:
    return replace(who, next_first=True), "aims, blocks, dodges or waits, and so acts first next Phase"


def joins(who: Warrior, *, rise: DerivedRise) -> tuple[Combatant, Mapping[str, int]]:
    """Return the fighter that a character becomes on joining a fight, and their full Hits and Power."""
    now = scores(who, rise)
    counters = {"hits": now[HITS], "power": now[POWER_LEVEL]}
    return Combatant(who.name, mental=now["Mental"], combat=now["Combat"]), counters


SPENDING: list[Calculator | str] = [
    *map(calculator_of, RULES.values()),
    both_barriers,
    telepathy,
    power_control,
    listed_price,
]
"""These calculators give a cost in Power, which can be taken off a fighter's counter."""

FIGHT = Fight(
    fighter=Combatant,
    counters=[
        Counter("hits", "Hits", results={damage: "hits_lost"}, inputs={damage: "hits"}),
        Counter(
            "power", "Power", results=dict.fromkeys(SPENDING, "power"), inputs={biggest_blast: "power"}, lasting=False
        ),
    ],
    order=order,
    renew=renew,
    moves=[Move("Abort", abort), Move("Aim, block, dodge or wait", earn_first_place)],
    round="Phase",
)
