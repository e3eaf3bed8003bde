"""These fight actions resolve grabbing, squeezing, pinning and breaking free."""

from calculators import Remark
from calculators.dbzx.actions.body_effects import warn_of_the_unseen
from calculators.dbzx.actions.defence import Blow, lands
from calculators.dbzx.actions.figures import Stage, Who, contest, strike, total
from calculators.sheets import Caution
from rules_core import Standing
from rules_core.dbzx import blasts, grabs, stealth
from rules_core.dbzx.grabs import GrabSkill

HOLDING, HELD = ("Holding", "Pinning"), ("Held", "Pinned")


def partners(scene: Stage) -> list[Who]:
    """Return those whom the actor may be in a hold with. A hold that was noted by hand may name nobody."""
    own = scene.actor.fighter
    opposite = [who for who in scene.others if who.fighter.hold in (HELD if own.hold in HOLDING else HOLDING)]
    return [who for who in scene.others if who.name == own.hold_with] or opposite or scene.others


def _breaks_free(scene: Stage, held: Who, holder: Who, label: str) -> bool:
    own = ("Body", grabs.escape_base(total(scene, held, "Body"), pinned=held.fighter.hold == "Pinned"))
    return contest(scene, label, own, ("Body", total(scene, holder, "Body")), ("Free", "Held"), grabs.escape_base)


def _part(scene: Stage, held: Who, holder: Who) -> None:
    """End a hold, except for a fighter who has since been immobilized or taken into a hold with someone else."""
    for who, other, holds, words in ((held, holder, HELD, "is free"), (holder, held, HOLDING, "lets go")):
        rest = (each.name for each in scene.others if each is not other)
        if who.fighter.hold in holds and who.fighter.hold_with not in rest:
            scene.mark(who, words, hold=None, hold_with="")


def grab(scene: Stage) -> None:
    actor, target, reading = scene.actor, scene.target, scene.ruling(GrabSkill)
    if target.fighter.hold:
        scene.say(Caution(f"{target.name} is already {target.fighter.hold.lower()}. This would replace that."))
    if target.fighter.intangible:
        scene.say(Caution(f"{target.name} is intangible. These odds leave that out.", rule=stealth.intangibility))
    warn_of_the_unseen(scene)
    skill = "Evasion" if reading is GrabSkill.EVASION else "Fighting"
    score = total(scene, target, skill)
    resisting = (skill, grabs.grab_resistance(score, score, reading=reading))
    own = ("Grab", grabs.grab_base(total(scene, actor, "Fighting")))
    grabbed = contest(scene, "Grab", own, resisting, ("Grabbed", "Missed"), grabs.grab_base)
    if grabbed and not _breaks_free(scene, target, actor, "Free try to escape"):
        scene.mark(actor, f"holds {target.name}", hold="Holding", hold_with=target.name)
        scene.mark(target, "", hold="Held", hold_with=actor.name)


def squeeze(scene: Stage) -> None:
    scene.say(Remark("A hold or pin does its damage once a Phase.", Standing.OURS, grabs.drag_distance))
    lands(scene, scene.target, Blow(strike(scene, scene.actor), 0, False))


def pin(scene: Stage) -> None:
    actor, target = scene.actor, scene.target
    own = ("Pin", grabs.pin_base(total(scene, actor, "Fighting")))
    if contest(scene, "Pin", own, ("Fighting", total(scene, target, "Fighting")), ("Pinned", "Free"), grabs.pin_base):
        scene.mark(actor, f"pins {target.name}", hold="Pinning", hold_with=target.name)
        scene.mark(target, "", hold="Pinned", hold_with=actor.name)
        squeeze(scene)
    else:
        _part(scene, target, actor)


def let_go(scene: Stage) -> None:
    _part(scene, scene.target, scene.actor)


def escape(scene: Stage) -> None:
    if _breaks_free(scene, scene.actor, scene.target, "Escape"):
        _part(scene, scene.actor, scene.target)


def escape_bonds(scene: Stage) -> None:
    who = scene.actor
    scene.say(Remark("The bonds roll Strength + the bare Power skill.", Standing.OURS, blasts.damage_to_free))
    own, bonds = ("Body", total(scene, who, "Body")), ("the bonds'", scene.noted(who, "bonds", 0))
    if contest(scene, "Escape", own, bonds, ("Free", "Held"), blasts.damage_to_free):
        scene.mark(who, "is free", hold=None, bonds=None)
