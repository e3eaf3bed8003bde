"""These fight actions resolve attacks: blasts, strikes, weapons and maneuvers."""

from dataclasses import replace

from calculators import Remark
from calculators.dbzx.actions.body_effects import added_to_blows, warn_of_the_unseen
from calculators.dbzx.actions.defence import Blow, aborts, is_hit, lands, takes
from calculators.dbzx.actions.figures import Stage, Who, powers, sheet_scores, strike, total
from calculators.dbzx.actions.ki import boost_next_phase, controls, cost_of, pay
from calculators.dbzx.sheet.powers import Power
from calculators.sheets import Caution
from rules_core import Standing, counted, figure
from rules_core.dbzx import blasts, maneuvers, prices


def _attack(scene: Stage, blow: Blow, power: Power | None = None) -> None:
    """Pay for any power, let the targets abort, make the control roll, and then roll against each target."""
    if scene.actor.fighter.hold == "Immobilized":
        scene.say(Caution(f"{scene.actor.name} is immobilized, and cannot attack.", rule=prices.IMMOBILIZING.rule))
    warn_of_the_unseen(scene)
    cost = power and cost_of(scene, power)
    if cost:
        pay(scene, scene.actor, cost)
    bonuses = [aborts(scene, who, blow) for who in scene.targets]
    if cost and not controls(scene, scene.actor, cost):
        return
    for who, bonus in zip(scene.targets, bonuses, strict=True):
        if is_hit(scene, who, blow, bonus):
            is_through = lands(scene, who, blow)
            if power:
                _lingers(scene, who, power, is_through)
    if power:
        boost_next_phase(scene, power.actions, 0)


def _lingers(scene: Stage, who: Who, power: Power, is_through: bool) -> None:
    """Note the power's After Effect and Immobilizing on a target that it has hit."""
    lasts = power.after_dice and power.after_phases
    if not (lasts or power.immobilize):
        return
    if not (is_through or scene.ask(f"Its effects reach {who.name} through the barrier", False)):
        return
    if lasts:
        words = f"faces {counted(power.after_dice, 'die', 'dice')} a Phase for {counted(power.after_phases, 'Phase')}"
        scene.mark(who, words, after_dice=power.after_dice, after_phases=power.after_phases)
        scene.say(Remark("The odds leave out the After Effect, which comes later.", rule=prices.AFTER_EFFECT.rule))
    if power.immobilize and (now := sheet_scores(scene, scene.actor)):
        scene.mark(who, "is immobilized", hold="Immobilized", hold_with="", bonds=power.immobilize + now["Power"])


def _aimed(scene: Stage, power: Power) -> Power:
    """Return the power as it is used this time: at the size that the GM chooses, and priced for the targets chosen."""
    power = replace(power, dice=scene.number("Dice bought", power.dice, folded=True))
    if power.delay:
        later = f"Its damage comes {counted(power.delay, 'Phase')} later: skip that step for now."
        scene.say(Caution(later, rule=prices.DELAYED.rule))
    if power.radius or len(scene.targets) == 1:
        return power
    rule = prices.MULTIPLE_TARGET.rule
    scene.say(Remark("Every target faces the full dice, and is rolled against apart.", Standing.OURS, rule))
    if scene.actor.character and not any(each.extra_targets for each in powers(scene.actor)):
        scene.say(Caution(f"{scene.actor.name}'s sheet has no Multiple Target.", rule=rule))
    return replace(power, extra_targets=len(scene.targets) - 1)


def blast(power: Power | None, scene: Stage) -> None:
    power = _aimed(scene, power or Power(prices.ENERGY_BLAST, scene.noted(scene.actor, "attack_dice", 1)))
    _attack(scene, Blow(power.dice, total(scene, scene.actor, "Power") + power.homing, True, power.deadly), power)


def ki_maneuver(power: Power, scene: Stage) -> None:
    power = _aimed(scene, power)
    if blasts.phases_to_prepare(power.initiative, power.actions):
        scene.say(Caution("This takes a Phase to prepare.", rule=blasts.phases_to_prepare))
    dice = maneuvers.maneuver_dice(strike(scene, scene.actor), power.dice)
    to_hit = total(scene, scene.actor, "Fighting") + power.hit + power.homing
    _attack(scene, Blow(dice, to_hit, False, power.deadly), power)


def plain_strike(scene: Stage) -> None:
    _attack(scene, Blow(strike(scene, scene.actor), total(scene, scene.actor, "Fighting"), False))


def maneuver(scene: Stage) -> None:
    hit = scene.number("Change to hit", least=-(10**6), most=10**6)
    initiative = scene.number("Change to Initiative", least=-(10**6), most=10**6)
    scene.say(Remark("Dice balance the trade, one for one.", Standing.INFERRED, maneuvers.maneuver_balance))
    if initiative:
        scene.say(Caution("The turn order does not follow this: note the Initiative bonus on the fighter."))
    dice = maneuvers.maneuver_dice(strike(scene, scene.actor), -hit - initiative)
    _attack(scene, Blow(dice, total(scene, scene.actor, "Fighting") + hit, False))


def weapon(scene: Stage) -> None:
    who, now = scene.actor.character, sheet_scores(scene, scene.actor)
    assert who and now
    gap = "The book leaves a weapon's damage to the core book. This is Physical + Weapon + its bonus."
    scene.say(Remark(gap, Standing.OURS, maneuvers.strike_dice))
    physical = now["Physical"] + added_to_blows(scene, scene.actor, now["Physical"])
    dice = physical + now["Weapon"] + scene.number("Weapon's bonus dice", who.weapon_dice)
    _attack(scene, Blow(dice, now.total("Weapon"), False))


def after_effect(scene: Stage) -> None:
    """Deal this Phase's After Effect to the actor, and count one Phase off it."""
    who = scene.actor
    gap = "Not in the book: whether a barrier stops an After Effect. None is counted."
    scene.say(Remark(gap, rule=prices.AFTER_EFFECT.rule))
    takes(scene, who, who.fighter.after_dice, "After Effect")
    left = who.fighter.after_phases - 1
    words = f"has {figure(left)} more to come" if left else "is rid of it"
    scene.mark(who, words, after_phases=left, after_dice=who.fighter.after_dice if left else 0)
