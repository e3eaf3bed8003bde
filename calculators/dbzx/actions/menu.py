"""This menu lists what a fighter can do in Dragonball ZX, and ties each entry to the function that resolves it."""

from collections.abc import Iterator
from functools import partial

from calculators.actions import FightAction, fight_actions
from calculators.dbzx.actions import attacks, holds, ki
from calculators.dbzx.actions.figures import Stage, allowed, is_a, sheet_scores, strike
from calculators.dbzx.sheet.powers import Power
from calculators.dbzx.sheet.samples import has_ninja_boost, ruled_powers
from rules_core import counted, figure
from rules_core.dbzx import prices
from rules_core.dbzx.characters import NinjaBoost

_MOST_TARGETS = 12


@fight_actions("dbzx.actions", harms="hits")
def actions(scene: Stage) -> Iterator[FightAction]:
    """Yield the actor's choices in order: what the moment calls for, then attacks, then the rest."""
    who, now = scene.actor, sheet_scores(scene, scene.actor)
    yield from _pressing(scene)
    known = [_power(scene, power) for power in _ruled_powers(scene) if not power.struck_parts(ki.cost_of(scene, power))]
    yield from (each for each in known if each.hurts)
    if not who.character:
        yield FightAction("Blast", partial(attacks.blast, None), most=_MOST_TARGETS)
    yield FightAction("Strike", attacks.plain_strike, says=counted(strike(scene, who), "die", "dice") if now else "")
    if who.character and now and (who.character.weapon or now["Weapon"]):
        says = "Weapon" if who.character.weapon else ""
        yield FightAction(who.character.weapon or "Weapon", attacks.weapon, says=says)
    if not who.fighter.hold:
        yield FightAction("Grab", holds.grab, hurts=False)
    yield from (each for each in known if not each.hurts)
    yield FightAction("Custom maneuver", attacks.maneuver)


def _ruled_powers(scene: Stage) -> list[Power]:
    """Return the actor's powers, as the rulings read them and less any that a house rule has struck out."""
    who = scene.actor.character
    if not who:
        return []
    boost = scene.ruling(NinjaBoost, scene.actor) if has_ninja_boost(who) else NinjaBoost.default()
    return allowed(ruled_powers(who, boost))


def _pressing(scene: Stage) -> Iterator[FightAction]:
    """Yield the actions that the actor's state calls for: taking an After Effect, and those of bonds and holds."""
    who, partners = scene.actor.fighter, holds.partners(scene)
    if who.after_phases:
        says = counted(who.after_dice, "die", "dice")
        yield FightAction("Take After Effect", attacks.after_effect, says=says, most=0, hurts=False, ends_turn=False)
    if who.hold == "Immobilized":
        yield FightAction(
            "Break the bonds", holds.escape_bonds, says="As the Phase ends", most=0, hurts=False, ends_turn=False
        )
    if who.hold in holds.HELD:
        yield FightAction("Escape", holds.escape, targets=partners, hurts=False)
    if who.hold in holds.HOLDING:
        yield FightAction("Squeeze", holds.squeeze, targets=partners)
        if who.hold == "Holding":
            yield FightAction("Pin", holds.pin, targets=partners)
        yield FightAction("Let go", holds.let_go, targets=partners, hurts=False, ends_turn=False)


def _power(scene: Stage, power: Power) -> FightAction:
    """Return the menu's entry for one of the actor's powers."""
    label = power.name or ("Both barriers" if power.maka_wara else power.kind.name)
    says = f"{figure(ki.cost_of(scene, power).power)} Power"
    if is_a(power, prices.ENERGY_BLAST):
        return FightAction(label, partial(attacks.blast, power), says=f"Blast, {says}", most=_MOST_TARGETS)
    if is_a(power, prices.KI_MANEUVER) and (power.dice or power.hit or not power.actions):
        most = _MOST_TARGETS if power.radius or power.extra_targets else 1
        return FightAction(label, partial(attacks.ki_maneuver, power), says=f"Maneuver, {says}", most=most)
    if is_a(power, prices.HEALING):
        everyone = [scene.actor, *scene.others]
        return FightAction(label, partial(ki.heal, power), says=f"Healing, {says}", targets=everyone, hurts=False)
    is_barrier = is_a(power, prices.DEFLECTION, prices.MAKA_WARA)
    says = f"{power.kind.name}, {says}" if power.name else says
    resolve = partial(ki.barrier if is_barrier else ki.use, power)
    return FightAction(label, resolve, says=says, most=0, hurts=False, ends_turn=not is_a(power, prices.NEGATE_DAMAGE))
