"""These rules list the advantages and disadvantages, and say what they do to a roll."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from rules_core import Standing, Table, rule
from rules_core.megaman.rates import RATES
from rules_core.megaman.skills import Skill
from rules_core.megaman.types import CHARM, QUICKNESS, TYPES, Attribute, NaviType, Scores

_SLOW = RATES.figure("Slow Reactions penalty")


class Trait(NamedTuple):
    """A trait is an advantage or a disadvantage.

    Its rating, from `least` to `most`, is the freebies it costs or gives.
    """

    name: str
    least: int
    most: int
    effect: str = ""
    repeatable: bool = False


def _columns(freebies: str) -> dict[str, Callable[[Trait], object]]:
    return {
        "Name": lambda trait: trait.name,
        freebies: lambda trait: trait.least if trait.least == trait.most else f"{trait.least}–{trait.most}",
        "Effect": lambda trait: f"{trait.effect} May be taken more than once." if trait.repeatable else trait.effect,
    }


ADVANTAGES = Table(
    "megaman.advantages",
    [
        Trait("Ally", 2, 3, "A friend, online or off: your equal at 2, a little stronger at 3."),
        Trait("Ambidextrous", 1, 1, "Either hand works as well as the other."),
        Trait("Chip Longevity", 2, 2, "The Navi keeps each chip for an extra turn."),
        Trait("Dedication", 1, 1, "You see things through: +1 on rolls in some gruelling tasks."),
        Trait("Easy Back-Up", 2, 2, "The Navi is simple to copy, so deletion holds little fear."),
        Trait("Empathic Bond", 1, 1, "+1 on rolls, for morale, while Navi and Operator cooperate."),
        Trait("Enhanced Senses", 1, 3, "Sharp hearing gives +1 to Listen, sharp sight +1 to Spot. Others are flavour."),
        Trait("Free Reign", 3, 3, "The Navi carries its own chips and can fight with no Operator."),
        Trait("Inner Power", 3, 3, "When the GM says so, usually in dire peril, the Navi's stats double for 3 rounds."),
        Trait("Keen Liar", 2, 2, "A gifted deceiver: +1 to every Charm skill."),
        Trait("Lucky", 3, 3, "Once a session, roll any one task over again."),
        Trait("Net Contact", 2, 2, "The Navi can call on a merchant, informant or other NPC you pick.", True),
        Trait("Net Hopping", 2, 2, "Three passed Quickness rolls take the Navi from one safe zone to another."),
        Trait("Net Passports", 2, 2, "The Navi holds the codes to a friend's or other NPC's computer.", True),
        Trait("Net Secrets", 3, 3, "You know some hidden workings of the net and the Under Net."),
        Trait("Premonitions", 3, 3, "Glimpses of the next few moments come to you unbidden."),
        Trait("Rank", 1, 3, "You have standing in the Net Battlers Association."),
        Trait("Wealth", 1, 3, "The Operator starts richer, by more at a higher rating."),
    ],
    _columns("Costs"),
)

DISADVANTAGES = Table(
    "megaman.disadvantages",
    [
        Trait("Amnesia", 2, 2, "Your past is a blank."),
        Trait("Blind", 3, 3, "No sight: no Spot checks, and −10 on Search and Tracking."),
        Trait("Brutally Honest", 2, 2, "You are unable to lie."),
        Trait("Clumsy", 2, 2, "−1 on every roll that rests on Quickness."),
        Trait("Code of Honor", 1, 3, "A code limits what you may do, more tightly at a higher rating."),
        Trait("Color Blind", 1, 1, "You see no colours."),
        Trait("Deaf", 2, 2, "No hearing: no Listen checks, and spoken orders do not reach you."),
        Trait("Decreased Memory", 2, 2, "10 MB less storage, so the Navi holds fewer e-mails and passports."),
        Trait("Detached", 1, 1, "A quiet loner, poor at teamwork."),
        Trait("Nemesis", 3, 3, "Someone mighty, or a whole crowd, is hunting you."),
        Trait("No Back-Up", 3, 3, "The Navi is almost too intricate to copy. Undoing a deletion is a major effort."),
        Trait("Notoriety", 1, 3, "You have a criminal's name, deserved or not."),
        Trait("Poor", 1, 3, "You start with less money: anything from hard up to destitute."),
        Trait("Power Loss", 3, 3, "The Navi loses one of: chips, its main weapon, jacking out. Role-play can cure it."),
        Trait("Rival", 2, 3, "Someone at least as strong as you competes with you."),
        Trait("Searching", 1, 1, "You lost something important, and finding it is a chief goal."),
        Trait("Shadow Self", 3, 3, "Your evil double turns up without warning."),
        Trait("Short Attention Span", 2, 2, "After five minutes you struggle to keep listening."),
        Trait("Slow Reactions", 3, 3, f"−{_SLOW} on initiative and on Evade rolls."),
    ],
    _columns("Gives"),
)

_OPPOSITES = (("Wealth", "Poor"), ("Easy Back-Up", "No Back-Up"), ("Keen Liar", "Brutally Honest"))


class Modifiers(NamedTuple):
    """Modifiers change the size of a pool, each die's total and the target number, or forbid the roll."""

    dice: int = 0
    roll: int = 0
    target: int = 0
    forbidden: bool = False


@rule("megaman.opposite-traits", Standing.OURS)
def opposite_traits(traits: Collection[Trait]) -> list[tuple[str, str]]:
    names = {trait.name for trait in traits}
    return [pair for pair in _OPPOSITES if names.issuperset(pair)]


@rule("megaman.modifiers", Standing.OURS)
def skill_modifiers(
    skill: Skill,
    link: Attribute,
    kind: NaviType | None,
    traits: Collection[Trait],
    *,
    senses: Collection[str] = (),
    together: bool = False,
    gruelling: bool = False,
) -> Modifiers:
    """Return what a character's type and traits do to a roll of this skill.

    `senses` names the senses that are enhanced. `together` says that a Navi and its Operator are cooperating.
    """
    has = {trait.name for trait in traits}
    sense = {"Listen": "hearing", "Spot": "sight"}.get(skill.name)
    on_rolls = (
        ("Empathic Bond", together, 1),
        ("Dedication", gruelling, 1),
        ("Enhanced Senses", sense in senses, 1),
        ("Clumsy", link is QUICKNESS, -1),
        ("Slow Reactions", skill.name == "Evade", -_SLOW if "Slow Reactions" in has else 0),
        ("Blind", skill.name in ("Search", "Tracking"), -10),
    )
    return Modifiers(
        dice=1 if "Keen Liar" in has and link is CHARM else 0,
        roll=sum(change for name, applies, change in on_rolls if applies and name in has),
        target=-2 if kind is TYPES["ninja"] and skill.name in ("Concealment", "Move Silently") else 0,
        forbidden={"Listen": "Deaf", "Spot": "Blind"}.get(skill.name) in has,
    )


@rule("megaman.re-rolls")
def rerolls_a_session(kind: NaviType | None, traits: Collection[Trait]) -> int:
    rerolls = 0
    if kind is TYPES["lucky"]:
        rerolls += 1
    if ADVANTAGES["lucky"] in traits:
        rerolls += 1
    return rerolls


@rule("megaman.advantages", Standing.INFERRED)
def with_inner_power(scores: Scores) -> dict[Attribute, int]:
    return {attribute: 2 * score for attribute, score in scores.items()}
