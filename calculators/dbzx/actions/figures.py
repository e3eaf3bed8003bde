"""These functions find a fighter's figures: on their sheet, or for an extra in the quick figures noted in the fight."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from calculators.dbzx.actions.body_effects import Stage as Stage
from calculators.dbzx.actions.body_effects import Who as Who
from calculators.dbzx.actions.body_effects import added_to_blows, resized
from calculators.dbzx.sheet.experience import scores
from calculators.dbzx.sheet.powers import Power
from calculators.fuzion.sheet import DEFENSE, Scores
from rules_core import Rule, figure
from rules_core.dbzx.checks import Ties, succeeds
from rules_core.dbzx.experience import DerivedRise
from rules_core.dbzx.maneuvers import strike_dice
from rules_core.dbzx.prices import POWERS, KiPower

_QUICK = {"Power": "attack", "Fighting": "attack", "Weapon": "attack", "Evasion": "evasion", "Body": "body"}


def sheet_scores(scene: Stage, who: Who) -> Scores | None:
    """Return the fighter's scores as they stand, or None for an extra, who has no sheet."""
    if not who.character:
        return None
    return _scores(who, scene.ruling(DerivedRise, who) if who.character.bought else DerivedRise.default())


@lru_cache(maxsize=16)
def _scores(who: Who, rise: DerivedRise) -> Scores:
    assert who.character
    return scores(who.character, rise)


def physical(scene: Stage, who: Who) -> int | None:
    now = sheet_scores(scene, who)
    return now["Physical"] if now else None


def total(scene: Stage, who: Who, skill: str) -> int:
    """Return what the fighter adds to 3d6 for a skill, allowing for their size."""
    now = sheet_scores(scene, who)
    usual = now.total(skill) if now else scene.noted(who, _QUICK[skill], 0)
    if skill not in ("Body", "Evasion"):
        return usual
    change = resized(scene, who, physical(scene, who))
    return usual + (change.physical if skill == "Body" else change.evasion)


def defense(scene: Stage, who: Who) -> int:
    now = sheet_scores(scene, who)
    return now[DEFENSE] if now else scene.noted(who, "defense", 0)


def strike(scene: Stage, who: Who) -> int:
    """Return the dice of damage of the fighter's plain strike."""
    now = sheet_scores(scene, who)
    added = added_to_blows(scene, who, physical(scene, who))
    if now:
        return strike_dice(now["Physical"] + added, now["Fighting"])
    return max(0, scene.noted(who, "attack_dice", 1) + added)


def powers(who: Who) -> list[Power]:
    return allowed(who.character.powers) if who.character else []


def allowed(known: Sequence[Power]) -> list[Power]:
    """Return the powers that no house rule has struck out."""
    listed = {kind.name for kind in POWERS}
    return [each for each in known if each.kind.name in listed]


def is_a(power: Power, *kinds: KiPower) -> bool:
    return any(power.kind.name == kind.name for kind in kinds)


def contest(
    scene: Stage,
    label: str,
    acting: tuple[str, int],
    resisting: tuple[str, int],
    words: Sequence[str],
    rule: Rule[..., Any],
) -> bool:
    """Roll an opposed 3d6 check, and return whether the acting side wins.

    Each side is given as the name of what it rolls, and its total before the dice.
    """
    ties = scene.ruling(Ties)
    own = acting[1] + scene.number(f"{label}: bonus", least=-(10**6), most=10**6, folded=True)
    dice = {f"{acting[0]} {figure(own)} +": "3d6", f"against {resisting[0]} {figure(resisting[1])} +": "3d6"}
    return scene.test(label, dice, lambda a, b: succeeds(own + a, resisting[1] + b, ties=ties), words=words, rule=rule)
