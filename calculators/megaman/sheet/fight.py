"""This module declares a net battle.

Initiative is rolled, falls after each turn, and is rolled afresh when nobody has any.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated

from calculators import Flag, Quantity, Remark, Text
from calculators.megaman.attacks import attack
from calculators.megaman.sheet.record import Navi, Partner, Rank
from calculators.sheets import PASSING, Counter, Fight, Fighter, Move, Turn
from rules_core import round_half_up
from rules_core.dice import Roller
from rules_core.megaman import turns
from rules_core.megaman.pools import SIDES
from rules_core.megaman.turns import FALL, acting_order, initiative_score
from rules_core.megaman.types import INTELLIGENCE, QUICKNESS, STRENGTH, hit_points

_ORDER = "Turn order"
_DAMAGE = "Damage dice that the notes leave out"
_QUICK = "Quick figures, for an extra"


@dataclass(frozen=True)
class Battler(Fighter):
    """A battler holds what a net battle notes about one fighter, other than their HP."""

    initiative: Annotated[
        int, Quantity("Initiative", least=-10_000, most=10_000, hint="What is left of it"), PASSING
    ] = 0
    chip: Annotated[str, Text("Chip in hand", longest=80)] = ""
    quickness: Rank = 0
    intelligence: Rank = 0
    slow: Annotated[bool, Flag("Slow Reactions", group=_ORDER)] = False
    roll_off: Annotated[int, Quantity("Roll for a tie", most=100, group=_ORDER), PASSING] = 0
    simple: Annotated[int, Quantity("Simple actions used", most=1000, group=_ORDER), PASSING] = 0
    standard: Annotated[int, Quantity("Standard actions used", most=1000, group=_ORDER), PASSING] = 0
    skill: Annotated[int | None, Quantity("Attack skill", most=100, group=_QUICK)] = None
    evade: Annotated[int | None, Quantity("Evade", most=100, group=_QUICK)] = None
    damage: Annotated[str, Text("Weapon's damage", longest=40, hint="Such as 1d6", group=_DAMAGE)] = ""
    brawl_damage: Annotated[str, Text("Brawling damage", longest=40, hint="Such as 1d6", group=_DAMAGE)] = ""
    melee_damage: Annotated[str, Text("Melee chip's damage", longest=40, hint="Such as 1d6", group=_DAMAGE)] = ""
    bomb_damage: Annotated[str, Text("Bomb chip's damage", longest=40, hint="Such as 1d6", group=_DAMAGE)] = ""


def order(fighters: Sequence[Battler]) -> Iterator[Turn | Remark]:
    waiting = [
        turns.Fighter(str(place), each.initiative, each.quickness, each.roll_off)
        for place, each in enumerate(fighters)
        if not each.acted
    ]
    for each in acting_order(waiting, 1):
        yield Turn([int(each.name)], f"at {each.initiative}")
    if fighters and all(each.initiative <= 0 for each in fighters):
        yield Remark("Nobody has initiative left, so everyone rolls.", rule=initiative_score)


def renew(who: Battler) -> Battler:
    """Return the fighter as a new turn starts, with every action to spend and less initiative."""
    return replace(who, acted=0, simple=0, standard=0, initiative=max(0, who.initiative - FALL))


def roll(who: Battler, seed: int) -> tuple[Battler, str]:
    """Roll the fighter's initiative and their die for ties, and return them with words for the log."""
    roller = Roller(seed)
    score = initiative_score(who.quickness, who.intelligence, die := roller.die(SIDES), slow=who.slow)
    return replace(renew(who), initiative=score, roll_off=roller.die(SIDES)), f"rolls {die}, for initiative {score}"


def joins(who: Partner) -> tuple[Battler, Mapping[str, int]]:
    """Return the fighter that a character becomes on joining a battle, and their full HP.

    An Operator has no HP. A Navi whose hit die is not yet rolled is given its average.
    """
    scores = who.scores
    battler = Battler(
        who.name, quickness=max(0, scores[QUICKNESS]), intelligence=scores[INTELLIGENCE], slow=who.is_slow
    )
    if not isinstance(who, Navi):
        return battler, {}
    die = who.hit_die or round_half_up(Fraction(who.type.hit_die + 1, 2))
    note = "" if who.hit_die else "Average HP: the hit die is not rolled"
    return replace(battler, note=note), {"hp": hit_points(die, scores[STRENGTH])}


FIGHT = Fight(
    fighter=Battler,
    counters=[Counter("hp", "HP", results={attack: "damage"})],
    order=order,
    renew=renew,
    moves=[Move("Roll initiative for all", roll, for_everyone=True), Move("Roll initiative", roll)],
    round="Turn",
)
