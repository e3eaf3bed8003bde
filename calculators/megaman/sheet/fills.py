"""These fills say which of a character's figures go in which inputs of each calculator."""

from calculators.megaman import characters
from calculators.megaman.attacks import attack, dodge
from calculators.megaman.pools import opposed, pool
from calculators.megaman.sheet.fight import Battler, joins
from calculators.megaman.sheet.record import Navi, Partner
from calculators.megaman.turns import initiative
from calculators.sheets import Fill, Inputs, Typed
from rules_core.megaman.skills import SKILLS, Skill, pricing_for
from rules_core.megaman.types import CHARM, STRENGTH, TYPES

_WEAPONS = {"ranged": ("busters", "cannon-chips"), "melee": ("melee-chips", "brawling"), "bomb": ("bomb-chips",)}


def _trained(who: Partner) -> list[str]:
    return list(dict.fromkeys(each.skill.name for each in who.skills if each.rating))


def _using(who: Partner, typed: Typed, variant: str) -> Skill:
    """Return the skill that the reader chose, or else the character's best for that kind of attack."""
    skills = [SKILLS[name] for name in ([variant] if variant else _WEAPONS[typed.get("kind", "ranged")])]
    return max(skills, key=lambda skill: (not who.pool(skill)[1], who.pool(skill)[0]))


def _rolling(who: Partner, skill: Skill, field: str, quick: int | None = None, whose: str = "") -> dict[str, object]:
    """Fill the inputs of one roll of a skill: its dice in `field`, and its defaulting and modifier.

    A lower target works as a bonus on each die. An extra has a `quick` figure for the dice.
    """
    dice, defaulting, modifiers = who.pool(skill)
    bonus = modifiers.roll - modifiers.target
    return {
        field: quick if quick and defaulting else dice,
        f"{whose}defaulting": defaulting and not quick,
        f"{whose}modifier": bonus or None,
    }


def _attacker(who: Partner, fighter: Battler, typed: Typed, variant: str) -> Inputs:
    skill = _using(who, typed, variant)
    special = who.kind is TYPES["special"] and skill.name.endswith("Chips")
    return _rolling(who, skill, "skill", fighter.skill) | {"special": special}


def _dodger(who: Partner, fighter: Battler, whose: str = "") -> Inputs:
    return _rolling(who, SKILLS["evade"], "evade", fighter.evade, whose) | {"quick": who.kind is TYPES["quick"]}


def _foe(who: Partner, fighter: Battler) -> Inputs:
    return _dodger(who, fighter, "foe_")


def _dodged(who: Partner, fighter: Battler, typed: Typed, variant: str) -> Inputs:
    """Fill in the skill of the attacker who is being dodged."""
    dice, defaulting, _ = who.pool(_using(who, typed, variant))
    return {"skill": (fighter.skill or 0) if defaulting else dice}


def _pool(who: Partner, typed: Typed, variant: str) -> Inputs:
    return _rolling(who, _using(who, typed, variant), "dice") | {"rerolls": None}


def _opposed(side: str, field: str) -> Fill[Partner]:
    def inputs(who: Partner, variant: str) -> Inputs:
        ratings = {each.value: max(0, score) for each, score in who.scores.items()}
        return {field: ratings[variant or CHARM.value] if variant in ("", *ratings) else who.pool(SKILLS[variant])[0]}

    return Fill(opposed, inputs, side, variants=lambda who: [each.value for each in who.scores] + _trained(who))


def _initiative(who: Partner, fighter: Battler) -> Inputs:
    noted = fighter if fighter.name else joins(who)[0]
    return {"quickness": noted.quickness, "intelligence": noted.intelligence, "slow": noted.slow}


def _freebies(who: Partner) -> Inputs:
    ratings = {name: sum(each.rating for each in getattr(who.build, name)) for name in ("advantages", "disadvantages")}
    return ratings | {"skill_points": who.extra_skill_points, "element": who.build.element}


def _skill_cost(who: Partner, typed: Typed, variant: str) -> Inputs:
    link = who.link(skill := _using(who, typed, variant))
    rating = max((each.rating for each in who.skills if each.skill == skill), default=None)
    return {"attribute": max(0, who.scores[link]), "pricing": pricing_for(who.kind, link), "start": rating}


FILLS: list[Fill[Partner]] = [
    Fill(attack, _attacker, "Attacker", follows=["kind"], variants=_trained),
    Fill(attack, _foe, "Foe"),
    Fill(dodge, _dodger, "You"),
    Fill(dodge, _dodged, "Attacker", follows=["kind"], variants=_trained),
    Fill(pool, _pool, variants=_trained),
    _opposed("You", "rating"),
    _opposed("Foe", "foe"),
    Fill(characters.skill_cost, _skill_cost, variants=_trained),
    Fill(initiative, _initiative),
    Fill(characters.freebies, _freebies),
    Fill(characters.upgrades, lambda who: {"owned": len(who.upgrades)}),
    Fill(characters.upgrade_reach, lambda who: {"owned": len(who.upgrades), "zenni": who.zenni or None}),
]
HP = Fill[Navi](characters.hp, lambda who: {"type": who.type, "strength": who.scores[STRENGTH], "die": who.hit_die})
