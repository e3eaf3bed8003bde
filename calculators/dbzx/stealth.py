"""These calculators price going unseen or untouched, and say what is left of an attack on someone invisible."""

from typing import Annotated

from calculators import Answer, Flag, Quantity, Value, calculator
from calculators.dbzx.control_roll import MOST, ControlRoll, manifested
from calculators.dbzx.units import DICE, PHASES
from rules_core.dbzx import stealth

_Phases = Annotated[int, Quantity("Phases", least=1, most=MOST, units=PHASES)]
_EFFECTS = "Special effects"


@calculator("dbzx.illusion", "Illusion", opens={"images": "3", "phases": "2", "base": "25"})
def illusion(
    images: Annotated[int, Quantity("Images", least=1, most=MOST)],
    phases: _Phases,
    physical: Annotated[int, Quantity("Image's Physical", most=MOST, hint="Independent Image", group=_EFFECTS)] = 0,
    move: Annotated[int, Quantity("Image's Move", most=MOST, hint="Independent Image", group=_EFFECTS)] = 0,
    realistic: Annotated[bool, Flag("Realistic Illusion", group=_EFFECTS)] = False,
    *,
    control: ControlRoll,
) -> Answer:
    yield from manifested(stealth.illusion(images, phases, physical, move, realistic), control)


@calculator("dbzx.intangibility", "Intangibility", opens={"dice": "50", "base": "25"})
def intangibility(
    dice: Annotated[int, Quantity("Dice", units=DICE, hint="Or metres of wall, if more")], *, control: ControlRoll
) -> Answer:
    yield from manifested(stealth.intangibility(dice), control)


@calculator("dbzx.invisibility", "Invisibility", opens={"phases": "3", "base": "25"})
def invisibility(phases: _Phases, *, control: ControlRoll) -> Answer:
    yield from manifested(stealth.invisibility(phases), control)


@calculator("dbzx.invisible-foe", "Attacking the invisible", opens={"base": "26"})
def invisible_foe(
    base: Annotated[int, Quantity("Combat + skill", most=MOST, hint="The attacker's, before 3d6")],
    found: Annotated[bool, Flag("Found them", hint="Won the opposed roll")] = False,
    attacking: Annotated[bool, Flag("They attack visibly")] = False,
) -> Answer:
    for name, label, ranged in (("melee", "Hand to hand", False), ("ranged", "At range", True)):
        yield Value(name, stealth.against_invisible(base, found=found, ranged=ranged, attacking=attacking), label)
