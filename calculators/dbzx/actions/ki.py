"""These functions use a ki power in a fight: they pay for it, make the control roll and deal any backlash.

The actions of the powers that are not attacks are here too.
"""

from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from calculators import Remark
from calculators.dbzx.actions.figures import Stage, Who, defense, is_a, total
from calculators.dbzx.sheet.powers import Power
from calculators.fuzion.actions import damage_dice
from calculators.fuzion.sheet import MOST
from rules_core import Standing, counted, figure
from rules_core.dbzx import barriers, boosts, ki, prices
from rules_core.dbzx.blasts import FirstTarget
from rules_core.dbzx.checks import Ties
from rules_core.dbzx.damage import hits_lost
from rules_core.dbzx.mind import MindControlPrice
from rules_core.dbzx.movement import TeleportPrice


class Control(Enum):
    """A control roll has one of these results."""

    WORKS = "Works"
    FAILS = "Fails"
    BACKLASH = "Backlash"


def cost_of(scene: Stage, power: Power) -> ki.Cost:
    """Return the power's cost. Only the rulings that bear on it are consulted, so the action names no others."""
    price = scene.ruling(TeleportPrice) if is_a(power, prices.TELEPORTATION) else TeleportPrice.default()
    bonus = is_a(power, prices.TELEPATHY) and power.bonus
    control = scene.ruling(MindControlPrice) if bonus else MindControlPrice.default()
    return power.cost(price, control, scene.ruling(FirstTarget) if power.extra_targets else FirstTarget.default())


def pay(scene: Stage, who: Who, cost: ki.Cost, whose: str = "") -> None:
    scene.pay(who, "power", cost.power, _titled(whose, "cost"), rule=ki.cost_of)


def controls(scene: Stage, who: Who, cost: ki.Cost, whose: str = "") -> bool:
    """Make the control roll, deal any backlash, and return whether the power works.

    `whose` goes before each step's label, to name a power that is used out of turn.
    """
    base = total(scene, who, "Power")
    needed = ki.control_roll(base, cost.dv, ties=scene.ruling(Ties))
    scene.say(Remark("A natural 3 always fails, and Power spent on a failure is gone.", Standing.OURS, ki.control_roll))

    def read(roll: int) -> Control:
        return Control.BACKLASH if roll == ki.BACKLASH_ROLL else Control.WORKS if roll >= needed else Control.FAILS

    dice = {f"DV {figure(cost.dv)}: {figure(base)} +": "3d6"}
    result = scene.roll(
        _titled(whose, "control"), dice, read, skipped=Control.WORKS, name=lambda each: each.value, rule=ki.cost_of
    )
    if result is Control.BACKLASH:
        label = _titled(whose, "backlash")
        less = scene.number(f"{label}: Defense, if the GM counts it", defense(scene, who), folded=True)
        pool = damage_dice(ki.backlash_dice(cost.power), less)
        scene.harm(who, label, pool, lambda points: hits_lost(points, 0, less), rule=ki.backlash_dice)
    return result is Control.WORKS


def manifests(scene: Stage, who: Who, cost: ki.Cost, whose: str = "") -> bool:
    """Pay for a power and roll to control it, and return whether it works."""
    pay(scene, who, cost, whose)
    return controls(scene, who, cost, whose)


def _titled(whose: str, step: str) -> str:
    return f"{whose}: {step}" if whose else step.capitalize()


def raise_barrier(scene: Stage, who: Who, power: Power, whose: str = "") -> None:
    power = replace(power, dice=scene.number(_titled(whose, "dice"), power.dice, folded=True))
    if not manifests(scene, who, cost_of(scene, power), whose):
        return
    is_deflection = is_a(power, prices.DEFLECTION)
    for field, name, dice in (
        ("deflection", "Deflection", power.dice if is_deflection else 0),
        ("maka_wara", "Maka Wara", power.maka_wara if is_deflection else power.dice),
    ):
        if dice:
            fields = {field: dice, f"improved_{field}": power.improved, f"full_{field}": power.full_protection}
            scene.mark(who, f"raises {name} {figure(dice)}", **fields)


def barrier(power: Power, scene: Stage) -> None:
    raise_barrier(scene, scene.actor, power)
    scene.say(Remark("The GM decides which way it faces.", rule=barriers.deflection))


def heal(power: Power, scene: Stage) -> None:
    who = scene.target
    now, full = who.left("hits"), who.full("hits")
    lost = power.hits if now is None or full is None else max(0, full - now)
    hits = scene.number("Hits to heal", min(power.hits, lost))
    if not lost:
        scene.say(Remark(f"{who.name} has no Hits to win back.", rule=boosts.healing))
    if who is not scene.actor:
        scene.say(Remark("You must touch someone to heal them.", Standing.OURS, boosts.healing))
    if manifests(scene, scene.actor, boosts.healing(hits)):
        scene.gain(who, "hits", hits if full is None else min(hits, lost), "Healed", rule=boosts.healing)


def boost_next_phase(scene: Stage, actions: int, initiative: int) -> None:
    """Note extra actions and an Initiative bonus on the actor, for their next Phase."""
    who = scene.actor
    if actions:
        more = counted(actions, "extra action")
        scene.mark(who, f"has {more} next Phase", next_actions=who.fighter.next_actions + actions)
    if initiative:
        more = f"+{figure(initiative)} Initiative"
        scene.mark(who, f"has {more} next Phase", next_bonus=who.fighter.next_bonus + initiative)


def use(power: Power, scene: Stage) -> None:
    """Use a power that has no action of its own. The GM may change any of its sizes that is a plain count."""
    sizes = {name: scene.number(label, getattr(power, name), most=MOST, folded=True) for name, label in power.counts}
    power = replace(power, **sizes)  # type: ignore[arg-type]
    change = _change(power)
    is_now = False
    if change and change.may_start_now:
        is_now = scene.choose("It counts in", {"Next Phase": False, "This Phase": True})
        scene.say(Remark("It lasts one Phase: the text gives no start or duration.", Standing.OURS, power.kind.rule))
    elif not (change or power.actions or power.initiative):
        text = f"{power.described}. The GM notes what it does: no later action allows for it."
        scene.say(Remark(text, rule=power.kind.rule))
    if not manifests(scene, scene.actor, cost_of(scene, power)):
        return
    boost_next_phase(scene, power.actions, power.initiative)
    if change:
        field = change.field if is_now else f"next_{change.field}"
        amount = max(-MOST, min(MOST, getattr(scene.actor.fighter, field) + change.amount))
        scene.mark(scene.actor, f"{change.words} {'this' if is_now else 'next'} Phase", **{field: amount})


class _Change(NamedTuple):
    """A power adds `amount` to one `field` of the fighter, and `words` tell of it in the log."""

    field: str
    amount: int
    words: str
    may_start_now: bool = True


def _change(power: Power) -> _Change | None:
    """Return what the power does to its user's strength, size or stealth, or None if it does nothing to them."""
    levels, dice = counted(power.levels, "level"), counted(power.dice, "die", "dice")
    changes = {
        prices.BOOST_STRENGTH: _Change("strength", power.added, f"has +{figure(power.added)} Physical"),
        prices.BOOST_SIZE: _Change("size", power.levels, f"is {levels} bigger"),
        prices.REDUCE_SIZE: _Change("size", -power.levels, f"is {levels} smaller"),
        prices.INTANGIBILITY: _Change("intangible", power.dice, f"ignores {dice} of each blow", False),
        prices.INVISIBILITY: _Change("invisible", power.phases, "is invisible from", False),
    }
    return next((change for kind, change in changes.items() if is_a(power, kind)), None)
