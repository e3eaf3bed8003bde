"""These fills say which of a character's figures go in which inputs of each calculator."""

from calculators import Calculator
from calculators.dbzx import blasts, boosts, characters, experience, grabs, ki, maneuvers, mind, turns
from calculators.dbzx.contests import contest
from calculators.dbzx.damage import damage
from calculators.dbzx.sheet.experience import as_ruled, scores, unspent
from calculators.dbzx.sheet.fight import SPENDING, Combatant, joins
from calculators.dbzx.sheet.record import Warrior
from calculators.dbzx.shockwaves import shockwave
from calculators.dbzx.slams import slam
from calculators.dbzx.stealth import invisible_foe
from calculators.dbzx.struggles import beam_struggle
from calculators.dbzx.throwing import throw_roll
from calculators.fuzion.sheet import USUAL_PAIRS, Scores
from calculators.sheets import Fill, Inputs, Typed
from rules_core import InputError, figure, slug
from rules_core.dbzx.characters import SamplePowerUp
from rules_core.dbzx.contests import CONTESTS
from rules_core.dbzx.experience import DerivedRise, Trait

_CONTROL, _MIND, _FIGHTING, _BODY = "Combat + Power", "Mental + Power", "Combat + Fighting", "Physical + Body"
_EVASION = "Combat + Evasion"


def added_up(formula: str, now: Scores) -> int:
    """Add up a sum as the book writes it, such as `Combat + Fighting − 2`. A term that no sheet holds counts as 0."""
    terms = formula.replace("− ", "+ -").split(" + ")
    # This is a skill's total, so it takes whichever characteristic the sheet pairs with the skill.
    if len(terms) > 1 and USUAL_PAIRS.get(terms[1]) == terms[0]:
        terms[0] = now.pairs[terms[1]]
    return sum(int(term) if term.lstrip("-").isdigit() else now.get(term.removesuffix(" skill"), 0) for term in terms)


def _total(formula: str, now: Scores, fighter: Combatant) -> int:
    """Add up a formula. Where the sheet gives 0 for a skill's total, as an extra's does, the quick figure counts."""
    quick = {_CONTROL: fighter.attack, _FIGHTING: fighter.attack, _EVASION: fighter.evasion, _BODY: fighter.body}
    noted = (total for skill, total in quick.items() if formula.startswith(skill) and not added_up(skill, now))
    return added_up(formula, now) + (next(noted, 0) or 0)


def _sums(*calculators: Calculator | str, side: str = "", **formulas: str | None) -> Fill[Warrior]:
    """Return a fill that sets each input to its formula.

    An input with no formula is as noted in the fight, or blank.
    """

    def inputs(who: Warrior, rise: DerivedRise, fighter: Combatant) -> Inputs:
        noted = {"acted": fighter.acted > 0, "pinned": fighter.hold == "Pinned"}
        totals = {each: _total(each, scores(who, rise), fighter) for each in formulas.values() if each}
        return {name: totals[formula] if formula else noted.get(name) for name, formula in formulas.items()}

    return Fill(calculators, inputs, side)


def _contest(side: str, field: str) -> Fill[Warrior]:
    """Return the fill for one side of the opposed roll, by the sum that the chosen contest gives that side."""

    def inputs(who: Warrior, rise: DerivedRise, typed: Typed, fighter: Combatant) -> Inputs:
        return {field: _total(getattr(CONTESTS[typed["kind"]], side.lower()), scores(who, rise), fighter)}

    return Fill(contest, inputs, side, follows={"kind": "strike"})


def _named(side: str, field: str) -> Fill[Warrior]:
    """Return the fill that puts the fighter's name on one side of a beam struggle."""

    def inputs(who: Warrior, fighter: Combatant) -> Inputs:
        return {field: (fighter.name or who.name)[:40]}

    return Fill(beam_struggle, inputs, side)


def _barriers(_: Warrior, fighter: Combatant) -> dict[str, int]:
    """Return the dice of each raised barrier by its label, with "No barrier" too if any is raised.

    They are offered as a choice, because whether one counts depends on the kind of attack and on where it comes from.
    """
    barriers = {"Deflection": fighter.deflection, "Maka Wara": fighter.maka_wara}
    raised = {f"{name} {figure(dice)}": dice for name, dice in barriers.items() if dice}
    return raised | {"No barrier": 0} if raised else {}


def _struck(who: Warrior, rise: DerivedRise, fighter: Combatant, variant: str) -> Inputs:
    """Fill the damage calculator for a target. If both barriers are up, neither counts until the reader chooses."""
    now = scores(who, rise)
    unchosen = 0 if fighter.deflection and fighter.maka_wara else fighter.deflection + fighter.maka_wara
    barrier = _barriers(who, fighter).get(variant, unchosen)
    defense = now["Defense"] or fighter.defense or 0
    return {"defense": defense, "hits": now["Hits"], "barrier": barrier or None, "negate": None}


def _starts(who: Warrior, rise: DerivedRise, power_up: SamplePowerUp, typed: Typed) -> dict[str, object]:
    """Fill the starting score beside each trait that the form has chosen.

    The form does not say which skill is meant. All cost the same, so the Power skill's rating is used.
    """
    now = scores(as_ruled(who, power_up), rise)
    ratings = {slug(each.name): now.get(each.value, now["Power"]) for each in Trait}
    return {f"{path[:-5]}start": ratings.get(key) for path, key in typed.items() if path.endswith("trait")}


def _reach(who: Warrior, rise: DerivedRise, power_up: SamplePowerUp, typed: Typed) -> Inputs:
    """Fill in the starting scores, and the XP that the character has left to spend."""
    return _starts(who, rise, power_up, typed) | {"xp": max(0, unspent(who)) or None}


def _options(who: Warrior, rise: DerivedRise, power_up: SamplePowerUp) -> Inputs:
    """Fill the calculator of what XP buys in every trait."""
    now, xp = scores(as_ruled(who, power_up), rise), max(0, unspent(who)) or None
    return {"xp": xp, "power_level": now["Power Level"], "power_up": now["Power Up"], "hits": now["Hits"]}


def _build(who: Warrior) -> Inputs:
    """Fill the calculator for new characters, leaving blank each exchange and budget that is at its default."""
    names = "mental combat physical move points_bought hits_bought point_budget skill_budget power_budget".split()  # noqa: SIM905
    changed = {name: getattr(who, name) for name in names[4:] if getattr(who, name) != getattr(Warrior(), name)}
    ratings = [rating for name, rating in who.bought_with_points().items() if name in who.pairs and rating]
    return dict.fromkeys(names) | {name: getattr(who, name) for name in names[:4]} | changed | {"skills": ratings}


def _entrant(who: Warrior, rise: DerivedRise, typed: Typed, fighter: Combatant) -> Inputs:
    """Put the fighter in the turn-order row that has their name, or else in a new row."""
    own, noted = joins(who, rise=rise)[0], ("mental", "combat", "acts_first", "bonus", "extra_actions")
    row = {name: getattr(fighter, name) or getattr(own, name) or None for name in noted}
    row["name"] = (fighter.name or who.name)[:40] or "Unnamed"
    names = {int(path.split(".")[1]): typed.get(f"fighters.{path.split('.')[1]}.name") for path in typed}
    place = next((place for place, there in names.items() if there == row["name"]), max(names, default=-1) + 1)
    if place >= 20:
        raise InputError("The list is full. The fight tracker holds more.")
    return {f"fighters.{place}": row}


_WITH_MORE = [
    _sums(boosts.boost_strength, boosts.boost_size, base=_CONTROL, physical="Physical"),
    _sums(boosts.reduce_size, base=_CONTROL, physical="Physical", move="Move"),
    _sums(blasts.ki_maneuver, base=_CONTROL, strike="Physical + Fighting"),
    _sums(mind.mind_control_cost, side="Controller", base=_CONTROL, controller=_MIND),
]
_TAKEN = {each.id for fill in _WITH_MORE for each in fill.named if isinstance(each, Calculator)}

FILLS: list[Fill[Warrior]] = [
    *_WITH_MORE,
    _sums(*(each for each in SPENDING if each not in _TAKEN), ki.build_up, base=_CONTROL),
    _sums(blasts.biggest_blast, base=_CONTROL, power="Power Level"),
    _sums(ki.power_slots, mental="Mental", skill="Power"),
    _sums(maneuvers.maneuver, physical="Physical", fighting="Fighting"),
    _sums(slam, throw_roll, shockwave, physical="Physical"),
    _sums(turns.aim, skill="Power"),
    _sums(invisible_foe, base=_FIGHTING),
    _sums(maneuvers.rear_attack, awareness="Mental + Awareness", evasion=_EVASION),
    _sums(mind.mind_control_margin, side="Controller", controller=_MIND),
    _sums(mind.mind_control_cost, mind.mind_control_margin, side="Target", target=_MIND),
    _sums(turns.counter_blast, side="You", counter=_CONTROL, acted=None),
    _sums(turns.counter_blast, side="Attacker", attacker=_CONTROL),
    _sums(grabs.grab, side="Attacker", attacker=_FIGHTING, attacker_body=_BODY),
    _sums(grabs.grab, side="Defender", defender=_FIGHTING, evasion=_EVASION, defender_body=_BODY, weapon=None),
    _sums(grabs.pin, side="Attacker", attacker=_FIGHTING),
    _sums(grabs.pin, side="Defender", defender=_FIGHTING),
    _sums(grabs.escape, side="Held", held=_BODY, pinned=None),
    _sums(grabs.escape, side="Holder", holder=_BODY),
    _sums(grabs.hold, side="Holder", physical="Physical", fighting="Fighting", move="Move"),
    _sums(grabs.hold, side="Victim", held_move="Move"),
    Fill(damage, _struck, variants=_barriers),
    _contest("Acting", "attacker"),
    _contest("Resisting", "defender"),
    _named("Side A", "first_name"),
    _named("Side B", "second_name"),
    Fill(experience.xp, _starts, follows={"trait": "power-level"}),
    Fill(experience.reach, _reach, follows={"trait": "power-level"}),
    Fill(experience.options, _options),
    Fill(experience.basket, _reach, follows=["raises"]),
    Fill(characters.build, _build),
    Fill(turns.order, _entrant),
]
