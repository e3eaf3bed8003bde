"""These fight actions let a Navi or an Operator attack with a chip or a weapon in a net battle."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from calculators import Remark
from calculators.actions import FightAction, Party, Scene, fight_actions
from calculators.megaman.sheet.fight import Battler
from calculators.megaman.sheet.record import Partner
from calculators.sheets import Caution
from rules_core import Standing, figure, unshown
from rules_core.megaman import attacks, pools
from rules_core.megaman.actions import ACTIONS, ActionMix, Effort, fits_in_turn
from rules_core.megaman.attacks import RANGES, Attack, DodgeResult, SpareSuccess
from rules_core.megaman.chips import CHIPS, Chip
from rules_core.megaman.pools import SIDES, Beat
from rules_core.megaman.skills import SKILLS
from rules_core.megaman.types import TYPES

Who = Party[Partner, Battler]
Stage = Scene[Partner, Battler]


class Weapon(NamedTuple):
    """A Weapon is anything to attack with.

    The notes give the damage of chips only. For the rest, `noted` names the fighter's field that holds the GM's figure.
    """

    name: str
    skill: str
    noted: str = ""
    chip: Chip | None = None

    @property
    def kind(self) -> Attack:
        return {"Melee Chips": Attack.MELEE, "Brawling": Attack.MELEE, "Bomb Chips": Attack.BOMB}.get(
            self.skill, Attack.RANGED
        )

    @property
    def is_chip(self) -> bool:
        return bool(self.chip) or self.skill.endswith("Chips")


_BUSTER, _BRAWL = Weapon("Buster", "Busters", "damage"), Weapon("Brawl", "Brawling", "brawl_damage")
_UNLISTED = Weapon("Melee chip", "Melee Chips", "melee_damage"), Weapon("Bomb chip", "Bomb Chips", "bomb_damage")


class Pool(NamedTuple):
    """A pool is the d8s that a fighter rolls for a skill, with a `bonus` on each die."""

    dice: int
    is_defaulting: bool = False
    bonus: int = 0

    def target(self, usual: int) -> int:
        return pools.modified(pools.defaulted(usual) if self.is_defaulting else usual, self.bonus)


@fight_actions("megaman.actions", harms="hp")
def actions(scene: Stage) -> Iterator[FightAction]:
    who = scene.actor.character
    if not who:
        weapons = [_BUSTER._replace(name="Shoot"), _BRAWL._replace(name="Melee", noted="damage")]
    elif who.kind:
        chips = [Weapon(chip.name, chip.skill, chip=chip) for chip in CHIPS]
        weapons = [_BUSTER, *chips, *(each for each in _UNLISTED if not who.pool(SKILLS[each.skill])[1]), _BRAWL]
    else:
        weapons = [_BRAWL]
    for each in weapons:
        says = ""
        if who:
            pool = _pool(scene, scene.actor, each.skill)
            says = f"{pool.dice}d{SIDES}, defaulting" if pool.is_defaulting else f"{pool.dice}d{SIDES}"
        yield FightAction(each.name, partial(attack, each), says=says, ends_turn=False)


def _pool(scene: Stage, who: Who, skill: str) -> Pool:
    if not who.character:
        return Pool(scene.noted(who, "evade" if skill == "Evade" else "skill", 1))
    dice, is_defaulting, modifiers = who.character.pool(SKILLS[skill])
    return Pool(dice, is_defaulting, modifiers.roll)


def _is_a(who: Who, kind: str) -> bool:
    return bool(who.character and who.character.kind and who.character.kind.name == TYPES[kind].name)


def attack(weapon: Weapon, scene: Stage) -> None:
    actor, foe = scene.actor, scene.target
    pool = _pool(scene, actor, weapon.skill)
    damage = weapon.chip.damage if weapon.chip else scene.noted(actor, weapon.noted, "1")
    target = pool.target(_target(scene, weapon))
    dodges = scene.ask(f"{foe.name} dodges", True)
    left = _successes(scene, "Attack", pool.dice, target)
    if left and dodges:
        evade = _pool(scene, foe, "Evade")
        target = attacks.dodge_target(0 if pool.is_defaulting else pool.dice, weapon.kind, quick=_is_a(foe, "quick"))
        dodge = scene.ruling(DodgeResult)
        left = attacks.after_dodge(left, _successes(scene, "Dodge", evade.dice, evade.target(target)), dodge=dodge)
    if left:
        special, spare = weapon.is_chip and _is_a(actor, "special"), scene.ruling(SpareSuccess)
        dealt = partial(attacks.damage_dealt, left, special=special, spare=spare)
        scene.say(Remark("Damage is rolled once, and multiplied.", Standing.OURS, attacks.damage_dealt))
        scene.harm(foe, "Damage", damage, dealt, rule=attacks.damage_dealt)
    _spends(scene, ACTIONS["Use Manifested Battle-Chip (Navi)" if weapon.is_chip else "Standard Attack"].effort)


def _target(scene: Stage, weapon: Weapon) -> int:
    if weapon.chip:
        scene.say(Remark("A chip's own target replaces the range's.", Standing.OURS, attacks.attack_target))
        return attacks.attack_target(weapon.kind, weapon.chip.target, None)
    if weapon.kind is Attack.MELEE:
        target = attacks.attack_target(weapon.kind, None, None)
        scene.say(Remark(f"Melee has no printed target, so we use {target}.", Standing.OURS, attacks.attack_target))
        return target
    metres = scene.choose("Range", {f"{band} m": band.low for band in RANGES if band.row})
    return attacks.attack_target(weapon.kind, None, metres)


def _successes(scene: Stage, label: str, dice: int, target: int) -> int:
    target = pools.modified(target, scene.number(f"{label}: bonus on each die", least=-20, most=20, folded=True))
    needed = pools.lowest_success(target, beat=scene.ruling(Beat))
    pool = {f"Target {figure(target)}:": f"{dice}d{SIDES}!>={needed}" if dice else "0"}
    successes = scene.roll(f"{label} successes", pool, int, skipped=0, rule=pools.pool_odds)
    if pools.is_botch(scene.faces()):
        scene.say(Caution(f"{label}: every die shows 1, a disastrous mistake.", rule=pools.botch_chance))
    return successes


def _spends(scene: Stage, effort: Effort) -> None:
    """Spend one of the actor's actions. A turn holds several, and ends when no other would fit."""
    who, mix = scene.actor, scene.ruling(ActionMix)
    if not scene.ask(f"Uses a {effort.label.lower()} action", True):
        return
    spent = [Effort.SIMPLE] * who.fighter.simple + [Effort.STANDARD] * who.fighter.standard
    if effort is not Effort.FREE:
        spent.append(effort)
    if not fits_in_turn(spent, mix=mix):
        scene.say(Caution(f"That is more than {who.name}'s turn holds.", Standing.OURS, fits_in_turn))
    with unshown():
        has_more = any(fits_in_turn([*spent, each], mix=mix) for each in Effort if each.cost)
    simple, standard = spent.count(Effort.SIMPLE), spent.count(Effort.STANDARD)
    scene.mark(who, "", simple=simple, standard=standard, acted=who.fighter.acted if has_more else 1)
