"""This is Zenfar's one kind of fight action: attacking with a weapon or with bare hands."""

from collections.abc import Iterator
from functools import partial

from calculators import Remark
from calculators.actions import FightAction, Party, Scene, fight_actions
from calculators.sheets import Caution
from calculators.zenfar.combat import cautions
from calculators.zenfar.sheet import Adventurer, Combatant
from rules_core import Standing, figure, unshown
from rules_core.zenfar import armour, combat, skills, weapons
from rules_core.zenfar.armour import Protection
from rules_core.zenfar.combat import SIDES, ArmourOrder, Roll74, Stance
from rules_core.zenfar.weapons import Kind, Weapon

Who = Party[Adventurer, Combatant]
Stage = Scene[Adventurer, Combatant]


@fight_actions("zenfar.actions", harms="hits")
def actions(scene: Stage) -> Iterator[FightAction]:
    who = scene.actor.character
    if who:
        for weapon in dict.fromkeys(each.weapon for each in who.weapons):
            says = weapon.damage + (f", {weapon.flux} Flux" if weapon.flux else "")
            yield FightAction(weapon.name, partial(attack, weapon), says=says)
    yield FightAction("Bare hands" if who else "Attack", partial(attack, None))


def attack(weapon: Weapon | None, scene: Stage) -> None:
    actor, foe = scene.actor, scene.target
    if actor.fighter.hold:
        scene.say(Caution(f"{actor.name} is {actor.fighter.hold.lower()}. These odds leave that out."))
    dice = _draws(scene, weapon) if weapon else scene.noted(actor, "attack_dice", 1)
    opposing = foe.character.agility if foe.character else scene.noted(foe, "agility", 0)
    if actor.character:
        skill = weapon.skill if weapon else skills.SKILLS[Kind.UNARMED.value]
        score = combat.combat_score(**actor.character.roll(skill), opposing=opposing)
    else:
        score = combat.opposed_score(scene.noted(actor, "attack", 0), opposing)
    score = combat.with_stances(score, _stance(scene, actor), _stance(scene, foe))
    score += scene.number("Bonus to the score", least=-10_000, most=10_000, folded=True)
    equal = scene.ruling(skills.EqualRoll)
    to_hit = {f"Score {figure(score)}:": "d100"}
    passes = partial(skills.succeeds, score=score, equal=equal)
    if scene.test("To hit", to_hit, passes, words=("Hit", "Miss"), rule=combat.combat_score):
        _wounds(scene, foe, dice)


def _draws(scene: Stage, weapon: Weapon) -> int:
    """Pay the weapon's Flux, and return how many d5s it rolls."""
    flux = scene.actor.left("flux")
    for remark in cautions(weapon, flux):
        scene.say(remark if weapons.can_power(weapon, flux) else Caution(*remark))
    if weapon.flux and weapons.can_power(weapon, flux):
        scene.say(Remark("Flux is paid for each attack, hit or miss.", Standing.OURS, weapons.flux_after_attack))
        scene.pay(scene.actor, "flux", weapon.flux, rule=weapons.flux_after_attack)
    bare = 0
    if weapon.kind is Kind.UNARMED:
        bare = scene.number("Bare-hand d5s, if the GM gives any", scene.actor.fighter.attack_dice or 0, most=20)
    return weapons.weapon_dice(weapon, flux=flux, unarmed=bare)


def _stance(scene: Stage, who: Who) -> Stance:
    stance = scene.choose(f"{who.name}'s stance", {each.label: each for each in Stance}, who.fighter.stance.label)
    scene.mark(who, "takes no stance" if stance is Stance.NONE else f"turns {stance.label}", stance=stance)
    return stance


def _wounds(scene: Stage, foe: Who, dice: int) -> None:
    """Resolve a hit: roll its multiple, then the weapon's dice against the foe's protection."""
    gap, order = scene.ruling(Roll74), scene.ruling(ArmourOrder)
    with unshown():
        plain = combat.multiple_for(1, gap=gap)
    read = partial(combat.multiple_for, gap=gap)
    multiple = scene.roll(
        "Multiple", "d100", read, skipped=plain, name=lambda each: each.effect, rule=combat.multiple_for
    )
    if multiple.stuns:
        scene.mark(foe, "is stunned", hold="Stunned")
        scene.say(Remark("Not in the book: what a stun does, and for how long.", rule=combat.stun_chance))
    suit, field = _powered(scene, foe, _suit(foe)), _powered(scene, foe, foe.fighter.field)
    worn = armour.worn_together(suit, field).dice + (0 if foe.character else scene.noted(foe, "protection", 0))
    pools = {"Weapon": f"{dice}d{SIDES}" if dice else "0"} | ({"less protection": f"{worn}d{SIDES}"} if worn else {})

    def dealt(weapon: int, protection: int = 0) -> int:
        return combat.damage_dealt(weapon, multiple, protection, order=order)

    scene.harm(foe, "Damage", pools, dealt, rule=combat.damage_dealt)


def _suit(who: Who) -> Protection | None:
    return who.character.armour if who.character else None


def _powered(scene: Stage, who: Who, gear: Protection | None) -> Protection | None:
    """Have the wearer pay for the gear against this hit, and return it, or None if it goes unpaid."""
    if not (gear and (gear.flux or gear.essence)):
        return gear
    text = "Gear is paid for at each hit taken, and does nothing unpaid."
    scene.say(Remark(text, Standing.OURS, armour.worn_together))
    # The fight has no counter for Essence.
    if gear.essence and not scene.ask(f"{who.name} pays {gear.essence}d{SIDES} Essence for {gear.name}", True):
        return None
    if not gear.flux:
        return gear
    label, cost, flux = f"{gear.name}'s Flux", f"{gear.flux}d{SIDES}", who.left("flux")
    most = SIDES * sum(each.flux for each in (_suit(who), who.fighter.field) if each)
    if flux is None or flux >= most:
        scene.pay(who, "flux", cost, label, rule=armour.worn_together)
        return gear
    if (rolled := scene.roll(label, cost, int, skipped=0, rule=armour.worn_together)) > flux:
        scene.say(Caution(f"{who.name} may be short of Flux for {gear.name}, which then does nothing."))
        return None
    scene.pay(who, "flux", rolled, f"Paid for {gear.name}", rule=armour.worn_together)
    return gear
