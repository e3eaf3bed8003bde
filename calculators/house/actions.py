"""This is the house rules' one fight action: firing a blast, which its target takes, deflects or reflects."""

from collections.abc import Iterator
from functools import partial

from calculators import Remark
from calculators.actions import FightAction, Party, Scene, fight_actions
from calculators.fuzion.actions import damage_dice
from calculators.fuzion.sheet import DEFENSE
from calculators.house.sheet.experience import ceiling, scores
from calculators.house.sheet.fight import Combatant
from calculators.house.sheet.record import Warrior
from calculators.sheets import Caution
from rules_core import InputError, Standing, figure
from rules_core.house import blasts, defence, effects

Who = Party[Warrior, Combatant]
Stage = Scene[Warrior, Combatant]
_MOST_TARGETS = 12


@fight_actions("house.actions", harms="hits", drops_at=-1)
def actions(scene: Stage) -> Iterator[FightAction]:
    """Yield an action for each of the actor's blasts. The text has no rules for anything but blasts."""
    who = scene.actor.character
    if not (who and who.blasts):
        yield FightAction("Blast", partial(blast, None), most=_MOST_TARGETS)
        return
    for each in who.blasts:
        most = ceiling(who, each)
        yield FightAction(
            each.name or "Blast", partial(blast, most), says=f"Ceiling {figure(most)}", most=_MOST_TARGETS
        )


def blast(most: int | None, scene: Stage) -> None:
    """Resolve a blast whose ceiling is `most`. If that is None, the ceiling noted on the fighter is used."""
    actor = scene.actor
    most = scene.noted(actor, "ceiling", 1) if most is None else most
    multipliers = {blasts.MULTIPLIERS.name(row): row for row in blasts.MULTIPLIERS}
    multiplier = scene.choose(f"Ceiling {figure(most)}", {"As it is": None, **multipliers})
    most = blasts.multiplied_ceiling(most, multiplier) if multiplier else most
    dice = scene.number("Energy put in", most)
    homing = scene.ask("Homing", False, folded=True)
    energy = effects.blast_energy(dice, homing=homing, extra_targets=len(scene.targets) - 1)
    scene.pay(actor, "energy", energy, rule=effects.blast_energy)
    if multiplier:
        _multiply(scene, multiplier)
    if over := blasts.overcharge_dice(dice, most):
        scene.say(Remark("Defense does not reduce an overcharge.", Standing.OURS, blasts.overcharge_dice))
        scene.harm(actor, "Overcharge", f"{over}d6", rule=blasts.overcharge_dice)
    if len(scene.targets) > 1:
        scene.say(Remark("Every target faces the full dice.", Standing.OURS, effects.blast_energy))
    for who in scene.targets:
        at = f": {who.name}" if len(scene.targets) > 1 else ""
        answered = _answer(scene, who, dice, at)
        if answered.reflected and scene.ask(f"{who.name} sends it back at {actor.name}", True):
            _strikes(scene, who, actor, answered.reflected, f", reflected{at}")
        if answered.through and answered.blocking:
            scene.say(Remark("What gets past a Deflection must still hit.", Standing.OURS, defence.deflect))
        if answered.through:
            _strikes(scene, actor, who, answered.through, at, homing=homing)


def _multiply(scene: Stage, multiplier: blasts.Multiplier) -> None:
    actor = scene.actor
    if (full := actor.full("hits")) is None:
        raise InputError(f"Multiplying costs a share of {actor.name}'s Hits. Set them first.")
    cost = blasts.multiplying_cost(full, multiplier)
    if cost is None:
        scene.say(Caution(f"{actor.name} dies once the attack is made.", rule=blasts.multiplying_cost))
        scene.mark(actor, "dies", dead=True)
    else:
        scene.pay(actor, "hits", cost, "Multiplying", rule=blasts.multiplying_cost)


def _answer(scene: Stage, who: Who, dice: int, at: str) -> defence.Deflected:
    """Let a target take, deflect or reflect the blast, and return what becomes of its dice."""
    noted, ways = who.fighter.deflection, ("Takes it", "Deflects", "Reflects")
    way = scene.choose(who.name, {each: each for each in ways}, "Deflects" if noted else "")
    if way == "Takes it":
        return defence.Deflected(0, dice, 0)
    # Bids are secret. Until the GM types this one, it is the least that is safe.
    energy = scene.number(f"{who.name}'s Deflection", noted or dice * (2 if way == "Reflects" else 1))
    scene.pay(who, "energy", energy, f"{who.name} pays", rule=defence.deflect)
    if way == "Deflects":
        return defence.deflect(dice, energy)
    if not defence.may_reflect(dice, energy):
        too_weak = f"A Reflection takes more than {figure(dice)} energy, so this only deflects."
        scene.say(Caution(too_weak, rule=defence.may_reflect))
        return defence.deflect(dice, energy)
    scene.say(Remark("A tied Reflection fails.", Standing.OURS, defence.wins_reflection))
    own, theirs = _total(scene, who, "Power"), _total(scene, scene.actor, "Power")
    won = scene.test(
        f"Reflection{at}",
        {f"Power {figure(own)} +": "3d6", f"against {figure(theirs)} +": "3d6"},
        lambda mine, other: defence.wins_reflection(own + mine, theirs + other),
        words=("Reflected", "Not reflected"),
        rule=defence.reflect,
    )
    return defence.reflect(dice, energy, won=won)


def _strikes(scene: Stage, source: Who, who: Who, dice: int, at: str, *, homing: bool = False) -> None:
    """Roll for `source` to hit `who`, and on a hit roll the damage. `at` is added to each step's label."""
    scene.say(Remark("To hit is Combat + Power against Combat + Evasion; a tie hits.", Standing.OURS, effects.hits))
    attack, evasion = _total(scene, source, "Power"), _total(scene, who, "Evasion")
    attack += scene.number(f"To hit{at}: bonus", least=-(10**6), most=10**6, folded=True)
    if not scene.test(
        f"To hit{at}",
        {f"Attack {figure(attack)} +": effects.attack_dice(homing), f"against Evasion {figure(evasion)} +": "3d6"},
        lambda own, theirs: effects.hits(attack + own, evasion + theirs),
        words=("Hit", "Miss"),
        rule=effects.hits,
    ):
        return
    gap = "Not in the text: how Defense works. It comes off the points, as in Dragonball ZX, unless you set it to 0."
    scene.say(Remark(gap, Standing.OURS))
    usual = scores(who.character)[DEFENSE] if who.character else scene.noted(who, "defense", 0)
    less = scene.number(f"{who.name}'s Defense", usual, folded=True)
    scene.harm(
        who, f"Damage{at}", damage_dice(dice, less), lambda total: max(0, total - less), rule=effects.blast_energy
    )


def _total(scene: Stage, who: Who, skill: str) -> int:
    if who.character:
        return scores(who.character).total(skill)
    return scene.noted(who, "attack" if skill == "Power" else "evasion", 0)
