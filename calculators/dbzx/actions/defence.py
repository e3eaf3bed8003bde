"""These functions resolve the target's side of an attack: an abort, Evasion, barriers, Negate Damage and Defense."""

from typing import NamedTuple

from calculators import Remark
from calculators.dbzx.actions.body_effects import dice_taken
from calculators.dbzx.actions.figures import Stage, Who, contest, defense, is_a, physical, powers, total
from calculators.dbzx.actions.ki import manifests, raise_barrier
from calculators.dbzx.sheet.fight import abort
from calculators.dbzx.sheet.powers import Power
from calculators.fuzion.actions import damage_dice
from rules_core import Standing, figure
from rules_core.dbzx import barriers, grabs, prices
from rules_core.dbzx.checks import contest_chance
from rules_core.dbzx.damage import hits_lost, meet_barrier
from rules_core.dbzx.turns import abort_forfeit

_BARRIERS = {"deflection": "Deflection", "maka_wara": "Maka Wara"}


class Blow(NamedTuple):
    """A blow is one attack. `to_hit` is its total before the dice, and `deadly` is the barrier dice that it ignores."""

    dice: int
    to_hit: int
    is_energy: bool
    deadly: int = 0


def at(scene: Stage, who: Who, label: str) -> str:
    """Return a step's label, with the target's name added if there are several targets."""
    return f"{label}: {who.name}" if len(scene.targets) > 1 else label


def aborts(scene: Stage, who: Who, blow: Blow) -> int:
    """Offer the target an abort, before any dice are rolled, and return what a Dodge or Block adds to their roll."""
    if who.fighter.hold == "Immobilized":
        return 0
    kind = prices.DEFLECTION if blow.is_energy else prices.MAKA_WARA
    known = [each for each in powers(who) if is_a(each, kind) or (each.maka_wara and not blow.is_energy)]
    options: dict[str, str | Power] = {"No": "", "Dodge": "Dodge"}
    if not blow.is_energy:
        options["Block"] = "Block"
    for each in known if who.character else [Power(kind, blow.dice)]:
        name = "Both barriers" if each.maka_wara else each.name or kind.name
        options[f"{name} {figure(each.dice)}" if who.character else name] = each
    if not (chosen := scene.choose(f"{who.name} aborts", options)):
        return 0
    paid, words = abort(who.fighter)
    scene.mark(who, words, acted=paid.acted, owed=paid.owed)
    if isinstance(chosen, Power):
        raise_barrier(scene, who, chosen, f"{who.name}'s barrier")
        return 0
    scene.mark(who, "acts first next Phase", next_first=True)
    gap = f"Not in the book: what a {chosen} does. Give the core book's bonus, or set the roll to hit by hand."
    scene.say(Remark(gap, rule=abort_forfeit))
    return scene.number(at(scene, who, f"{chosen} adds"), most=10**6)


def is_hit(scene: Stage, who: Who, blow: Blow, bonus: int) -> bool:
    """Roll to hit against the target's Evasion plus `bonus`, and return whether the blow hits."""
    hold = who.fighter.hold
    if hold == "Immobilized":
        scene.say(
            Remark(f"{who.name} cannot defend, so there is no roll to hit.", Standing.OURS, prices.IMMOBILIZING.rule)
        )
        bonds = "The bonds take this damage too, and the fight does not count it. The GM notes when they break."
        scene.say(Remark(bonds, rule=prices.IMMOBILIZING.rule))
        return True
    if hold in ("Pinning", "Pinned") or (hold and who.fighter.hold_with != scene.actor.name):
        bonus -= grabs.HELD_EVASION_PENALTY
        scene.say(
            Remark(f"In a hold, {who.name} is at −{grabs.HELD_EVASION_PENALTY} to evade.", rule=grabs.drag_distance)
        )
    evasion = ("Evasion", total(scene, who, "Evasion") + bonus)
    return contest(scene, at(scene, who, "To hit"), ("Attack", blow.to_hit), evasion, ("Hit", "Miss"), contest_chance)


def lands(scene: Stage, who: Who, blow: Blow) -> bool:
    """Resolve a blow that has hit, through barriers to damage, and return whether any dice got past the barrier."""
    own, other = _BARRIERS if blow.is_energy else reversed(_BARRIERS)
    barrier = _facing(scene, who, own)
    barred = meet_barrier(blow.dice, barrier, blow.deadly)
    if barrier:
        text = "A barrier does not wear down, but falls if breached. Dice return once, with no roll to hit."
        scene.say(Remark(text, Standing.OURS, barriers.deflection))
    if barrier and barred.through:
        _falls(scene, who, own)
    is_fragile = getattr(who.fighter, other) and not getattr(who.fighter, f"improved_{other}")
    unsettled = f"A hit that is stopped still fells {who.name}'s {_BARRIERS[other]}"
    if is_fragile and (barred.through or scene.ask(unsettled, False)):
        _falls(scene, who, other)
    if barred.reflected:
        back = meet_barrier(barred.reflected, _facing(scene, scene.actor, own)).through
        _struck(scene, scene.actor, blow, back, at(scene, who, "Reflected"))
    _struck(scene, who, blow, barred.through, at(scene, who, "Damage"))
    return bool(barred.through)


def _struck(scene: Stage, who: Who, blow: Blow, dice: int, label: str) -> None:
    """Deal the dice that got past any barrier to a fighter, allowing for their size and intangibility."""
    takes(scene, who, dice_taken(scene, who, physical(scene, who), dice, is_energy=blow.is_energy), label)


def _facing(scene: Stage, who: Who, field: str) -> int:
    """Return the dice of the barrier noted in `field`, or 0 if it is down or does not face the attack."""
    if not (dice := getattr(who.fighter, field)):
        return 0
    label = f"{who.name}'s {_BARRIERS[field]}"
    if not (getattr(who.fighter, f"full_{field}") or scene.ask(f"{label} faces it", True)):
        return 0
    return scene.amount(label, dice, rule=meet_barrier)


def _falls(scene: Stage, who: Who, field: str) -> None:
    """Take down the fighter's barrier that is noted in `field`."""
    scene.mark(who, f"loses the {_BARRIERS[field]}", **{field: 0, f"improved_{field}": False, f"full_{field}": False})


def takes(scene: Stage, who: Who, dice: int, label: str) -> None:
    """Roll dice of damage against a fighter, less their Defense and any points that they choose to negate."""
    if not dice:
        scene.harm(who, label, 0, rule=hits_lost)
        return
    may_negate = any(is_a(each, prices.NEGATE_DAMAGE) for each in powers(who))
    negates = may_negate and scene.ask(f"{who.name} uses Negate Damage", False)
    less = scene.number(f"{who.name}'s Defense", defense(scene, who), folded=True)
    if not negates:
        scene.harm(who, label, damage_dice(dice, less), lambda points: hits_lost(points, 0, less), rule=hits_lost)
        return
    points = scene.roll(label, f"{dice}d6", int, skipped=0, rule=hits_lost)
    negated, in_hand = max(0, points - less), who.left("power")
    if negated := negated if in_hand is None else min(negated, max(0, in_hand)):
        negated = scene.number(f"Points that {who.name} negates", negated, folded=True)
        scene.say(Remark("Negate Damage needs a control roll, like any power.", Standing.OURS, barriers.negate_damage))
        if not manifests(scene, who, barriers.negate_damage(negated), f"{who.name}'s Negate"):
            negated = 0
    scene.harm(who, f"{who.name} loses", hits_lost(points, negated, less), rule=hits_lost)
