"""These fills say which of a character's figures go in which inputs of each calculator."""

from collections.abc import Sequence

from calculators import Calculator
from calculators.fuzion.sheet import CHARACTERISTICS, HITS, POWER_LEVEL, SKILLS
from calculators.house import blasts, defence, effects, experience, gravity, movement
from calculators.house.sheet.experience import ceiling, price_class_of, scores, unspent
from calculators.house.sheet.fight import Combatant
from calculators.house.sheet.record import Warrior
from calculators.sheets import Fill, Inputs, Typed
from rules_core import slug


def _totals(calculators: Sequence[Calculator], side: str, **skills: str) -> Fill[Warrior]:
    """Return a fill that sets each input to a skill's total, or to the character's Deflection or Move."""

    def inputs(who: Warrior, fighter: Combatant) -> Inputs:
        now, quick = scores(who), {"Power": fighter.attack, "Evasion": fighter.evasion}
        noted = {"Deflection": fighter.deflection or None, "Move": now["Move"]}
        return {name: noted[of] if of in noted else now.total(of) or quick[of] or 0 for name, of in skills.items()}

    return Fill(calculators, inputs, side)


def _ceiling(who: Warrior, name: str = "") -> int | None:
    """Return the ceiling of the blast with this name, or with no name that of the character's best blast."""
    return max((ceiling(who, blast) for blast in who.blasts if name in ("", blast.name)), default=None)


def _blasts(who: Warrior) -> list[str]:
    return list(dict.fromkeys(blast.name for blast in who.blasts if blast.name))


def _past_the_ceiling(who: Warrior, fighter: Combatant, variant: str) -> Inputs:
    """Fill the calculators for overcharging and multiplying, with a blast's ceiling and the character's Hits."""
    return {"ceiling": _ceiling(who, variant) or fighter.ceiling} | dict.fromkeys(
        ("hits", "max_hits"), scores(who)[HITS]
    )


def _firing(who: Warrior, fighter: Combatant, variant: str) -> Inputs:
    """Fill in the attack on a Deflection, as a blast fired at its ceiling."""
    return {"attack": _ceiling(who, variant) or fighter.ceiling}


def _raisable(who: Warrior) -> list[str]:
    return [*CHARACTERISTICS, *SKILLS]


def _raise(who: Warrior, typed: Typed, variant: str) -> dict[str, object]:
    """Fill in the rating that a raise starts from.

    The form's menu does not say which characteristic or skill is meant, so a variant names it.
    """
    now = scores(who)
    if variant:
        return {"trait": price_class_of(variant), "start": now[variant]}
    others = {"characteristic": now["Physical"], "skill": now["Power"], "blast-ceiling": _ceiling(who)}
    return {"start": ({slug(name): score for name, score in now.items()} | others).get(typed["trait"])}


def _reach(who: Warrior, typed: Typed, variant: str) -> Inputs:
    """Fill in the starting rating, and the XP that the character has left to spend."""
    return _raise(who, typed, variant) | {"xp": max(0, unspent(who)) or None}


FILLS: list[Fill[Warrior]] = [
    Fill([blasts.overcharge, blasts.multiply], _past_the_ceiling, variants=_blasts),
    Fill(defence.deflecting, _firing, "Attacker", variants=_blasts),
    _totals([defence.deflecting], "Defender", deflection="Deflection"),
    _totals([defence.reflecting], "You", defender="Power", deflection="Deflection"),
    _totals([defence.reflecting], "Attacker", attacker="Power"),
    _totals([effects.blast, effects.homing_odds, effects.rapid_fire], "Attacker", attack="Power"),
    _totals([effects.homing_odds, effects.rapid_fire], "Target", evasion="Evasion"),
    _totals([effects.blast], "Target", evasion="Evasion", target_move="Move"),
    Fill([movement.on_foot, movement.flying, movement.cheapest], lambda who: {"move": scores(who)["Move"]}),
    Fill([gravity.gravity, gravity.gravity_weeks], lambda who: {"body": scores(who)["Body"], "start": None}),
    Fill(experience.award, lambda who: {"power_level": scores(who)[POWER_LEVEL]}),
    Fill(experience.xp_cost, _raise, follows={"trait": "power-level"}, variants=_raisable),
    Fill(experience.xp_reach, _reach, follows={"trait": "power-level"}, variants=_raisable),
]
