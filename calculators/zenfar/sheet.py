"""This module declares the Zenfar sheet, with its view, its fills and its fight.

The book has no creation rules, hit points or turn order, so nothing here is budgeted.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from calculators import Choice, Grid, Quantity, Rows, Units, Value
from calculators.sheets import (
    PASSING,
    Beside,
    Caution,
    Character,
    Counter,
    Fight,
    Fighter,
    Fill,
    Inputs,
    Sheet,
    Shortcut,
    Shortcuts,
    Typed,
    View,
)
from calculators.zenfar import checks, combat
from rules_core import figure, slug, unshown
from rules_core.zenfar.armour import BODY_ARMOUR, FIELDS, Protection, worn_together
from rules_core.zenfar.combat import Stance
from rules_core.zenfar.powers import number_of_powers
from rules_core.zenfar.skills import SKILLS, Attribute, Skill, endurance_score, skill_score
from rules_core.zenfar.weapons import WEAPONS, Weapon, swings_left

Score = Annotated[int, Quantity(most=10_000)]
_D5S = Units.named("dice", "die", "d5", "d5s")
_QUICK = "Quick figures, for an extra"
_POWER_SKILLS = (SKILLS["essence"], SKILLS["flux"])


@dataclass(frozen=True)
class Learnt:
    """A character has put these points into this skill."""

    skill: Annotated[Skill, Choice("Skill", of=SKILLS)]
    points: Score = 0


@dataclass(frozen=True)
class Carried:
    """A character carries this weapon."""

    weapon: Annotated[Weapon, Choice("Weapon", of=WEAPONS)]


@dataclass(frozen=True)
class Adventurer(Character):
    agility: Score = 0
    aim: Score = 0
    beauty: Score = 0
    endurance: Score = 0
    faith: Score = 0
    intellect: Score = 0
    perception: Score = 0
    strength: Score = 0
    willpower: Score = 0
    sphere: Annotated[int, Quantity(most=100)] = 0
    flux: Annotated[int | None, Quantity("Flux", most=10**6)] = None
    hits: Annotated[int | None, Quantity("Hits", most=10**6, hint="If your GM gives any")] = None
    skills: Annotated[tuple[Learnt, ...], Rows("Skills", each="Skill", most=40)] = ()
    weapons: Annotated[tuple[Carried, ...], Rows("Weapons", each="Weapon", most=20)] = ()
    armour: Annotated[Protection | None, Choice("Armour", of=BODY_ARMOUR)] = None
    field: Annotated[Protection | None, Choice("Field", of=FIELDS)] = None

    def points(self, skill: Skill) -> int:
        return max((each.points for each in self.skills if each.skill == skill), default=0)

    def roll(self, skill: Skill) -> dict[str, int]:
        """Return what a roll of this skill adds up, by the names of the calculators' inputs."""
        first, second = skill.pair({each: getattr(self, each.name.lower()) for each in Attribute})
        return {"attribute1": first, "attribute2": second, "skill": self.points(skill)}

    def score(self, skill: Skill, opposing: int = 0) -> int:
        with unshown():
            return skill_score(**self.roll(skill), opposing=opposing)


_NO_SHEET = Adventurer()
"""An extra has no sheet, so the fills are given this blank character."""


def view(who: Adventurer) -> View:
    worn = worn_together(who.armour, who.field)
    yield Value("endurance_score", endurance_score(who.endurance), "Endurance Roll")
    yield Value("protection", worn.dice, "Protection", text=f"{worn.dice}d5" if worn.dice else "None")
    yield Value("flux", who.flux or 0, "Flux", text="—" if who.flux is None else "")
    for each in Attribute:
        yield Value(each.name.lower(), getattr(who, each.name.lower()), each.value, minor=True)
    if who.hits is not None:
        yield Value("hits", who.hits, "Hits", minor=True)
    for skill in filter(who.points, _POWER_SKILLS):
        powers = number_of_powers(who.points(skill), who.sphere)
        yield Value(f"{slug(skill.name)}_powers", powers, f"{skill.name} powers", minor=True)
    for place, learnt in enumerate(who.skills):
        yield Beside(f"skills.{place}.skill", f"score {figure(who.score(learnt.skill))}: {learnt.skill.attributes}")
        if [each.skill for each in who.skills[:place]].count(learnt.skill) == 1:
            yield Caution(f"{learnt.skill.name} is listed twice. The higher counts.", rule=skill_score)
    yield Shortcuts("Weapons", [_armed(who, each.weapon) for each in who.weapons])
    if worn.name:
        yield Grid("Protection", ("Worn", "d5s", "Flux", "Essence"), [(worn.name, worn.dice, worn.flux, worn.essence)])
    rows = [(skill.name, who.points(skill), who.score(skill)) for skill in SKILLS]
    yield Grid("Skills: take off the difficulty, and roll d100", ("Skill", "Points", "Score"), rows)


def _armed(who: Adventurer, weapon: Weapon) -> Shortcut:
    """Return the shortcut that opens the attack calculator with one of the character's weapons."""
    says = f"score {figure(who.score(weapon.skill))}, {weapon.damage}"
    with unshown():
        if who.flux is not None and (swings := swings_left(who.flux, weapon)) is not None:
            says += f", Flux for {figure(swings)}"
    inputs = {**who.roll(weapon.skill), "weapon": weapon, "flux": who.flux, "opposing": 0}
    return Shortcut(weapon.name, combat.attack, inputs, says)


@dataclass(frozen=True)
class Combatant(Fighter):
    """A combatant holds what a fight notes about one fighter, other than their Hits and Flux."""

    stance: Annotated[Stance, Choice("Stance"), PASSING] = Stance.NONE
    field: Annotated[Protection | None, Choice("Field", of=FIELDS)] = None
    hold: Annotated[str | None, Choice("Held back", of=("Stunned", "Held")), PASSING] = None
    attack: Annotated[int | None, Quantity("Attack", most=10_000, hint="Attributes + skill", group=_QUICK)] = None
    attack_dice: Annotated[
        int | None, Quantity("Damage d5s", units=_D5S, most=100, hint="Or unarmed", group=_QUICK)
    ] = None
    agility: Annotated[int | None, Quantity("Agility", most=10_000, group=_QUICK)] = None
    protection: Annotated[int | None, Quantity("Armour d5s", units=_D5S, most=100, group=_QUICK)] = None


def joins(who: Adventurer) -> tuple[Combatant, Mapping[str, int]]:
    counters = {"hits": who.hits, "flux": who.flux}
    return Combatant(who.name, field=who.field), {name: start for name, start in counters.items() if start is not None}


def _weapon(who: Adventurer, typed: Typed) -> Weapon | None:
    """Return the weapon that the reader has chosen, or else the character's first."""
    return WEAPONS[typed["weapon"]] if "weapon" in typed else next((each.weapon for each in who.weapons), None)


def _attacker(who: Adventurer, typed: Typed, fighter: Combatant) -> Inputs:
    weapon = _weapon(who, typed)
    roll: Inputs = dict.fromkeys(("attribute1", "attribute2", "skill"))
    if who == _NO_SHEET:
        roll = roll if fighter.attack is None else {"attribute1": 0, "attribute2": 0, "skill": fighter.attack}
    elif weapon:
        roll = who.roll(weapon.skill)
    return {**roll, "weapon": weapon, "unarmed": fighter.attack_dice, "flux": who.flux, "stance": fighter.stance}


def _swings(who: Adventurer, typed: Typed) -> Inputs:
    return {"weapon": _weapon(who, typed), "flux": who.flux}


def _check(who: Adventurer, typed: Typed) -> Inputs:
    return who.roll(SKILLS[typed["using"]])


def _foe(who: Adventurer, fighter: Combatant) -> Inputs:
    field = fighter.field if fighter.name else who.field
    agility, other = (fighter.agility, fighter.protection) if who == _NO_SHEET else (who.agility, None)
    return {
        "opposing": agility,
        "armour": who.armour,
        "field": field,
        "protection": other,
        "foe_stance": fighter.stance,
    }


def _carried(who: Adventurer) -> list[str]:
    return list(dict.fromkeys(each.weapon.name for each in who.weapons))


def _squaring_up(side: str, whose: str) -> Fill[Adventurer]:
    """Return the fill for one side of the stance calculator, whose inputs' names start with `whose`."""

    def inputs(who: Adventurer, fighter: Combatant, variant: str) -> Inputs:
        """Use the weapon chosen, or else the best that they carry, or the best of all if they carry none."""
        weapons = [WEAPONS[name] for name in ([variant] if variant else _carried(who))] or WEAPONS.rows
        score = max(who.score(weapon.skill) for weapon in weapons)
        own = {"score": score or fighter.attack or 0, "agility": who.agility or fighter.agility or 0}
        return {whose + name: value for name, value in (own | {"stance": fighter.stance, "damage": None}).items()}

    return Fill(combat.stance, inputs, side, variants=_carried)


CHARACTER = Sheet(
    "zenfar.character",
    "Character",
    view,
    fills=[
        Fill(combat.attack, _attacker, "You", follows=["weapon"]),
        Fill(combat.attack, _foe, "Foe"),
        _squaring_up("You", ""),
        _squaring_up("Foe", "foe_"),
        Fill(combat.swings, _swings, follows=["weapon"]),
        Fill(checks.check, _check, follows={"using": "notice"}),
        Fill(checks.endurance, lambda who: {"endurance": who.endurance}),
        Fill(checks.powers, lambda who: {"skill": max(map(who.points, _POWER_SKILLS)), "sphere": who.sphere}),
    ],
    fight=Fight(
        fighter=Combatant,
        counters=[
            Counter("hits", "Hits", results={combat.attack: "damage"}),
            Counter(
                "flux",
                "Flux",
                results={combat.attack: "flux_spent"},
                inputs={combat.attack: "flux", combat.swings: "flux"},
            ),
        ],
    ),
    joins=joins,
)
