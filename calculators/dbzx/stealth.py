"""What does it cost to go unseen or untouched, and what is left of a foe's attack?"""

from typing import Annotated

from calculators import Answer, Flag, Quantity, Value, calculator
from calculators.dbzx.manifesting import MOST, Priced, power_calculator
from calculators.dbzx.units import DICE, PHASES
from rules_core.dbzx import stealth

_Phases = Annotated[int, Quantity("Phases", least=1, most=MOST, units=PHASES)]
_EFFECTS = "Special effects"


@power_calculator("dbzx.illusion", "Illusion", opens={"images": "3", "phases": "2", "base": "25"})
def illusion(
    images: Annotated[int, Quantity("Images", least=1, most=MOST)],
    phases: _Phases,
    physical: Annotated[int, Quantity("Image's Physical", most=MOST, hint="Independent Image", group=_EFFECTS)] = 0,
    move: Annotated[int, Quantity("Image's Move", most=MOST, hint="Independent Image", group=_EFFECTS)] = 0,
    realistic: Annotated[bool, Flag("Realistic Illusion", group=_EFFECTS)] = False,
) -> Priced:
    yield stealth.illusion(images, phases, physical, move, realistic)


@power_calculator("dbzx.intangibility", "Intangibility", opens={"dice": "50", "base": "25"})
def intangibility(dice: Annotated[int, Quantity("Dice", units=DICE, hint="Or metres of wall, if more")]) -> Priced:
    yield stealth.intangibility(dice)


@power_calculator("dbzx.invisibility", "Invisibility", opens={"phases": "3", "base": "25"})
def invisibility(phases: _Phases) -> Priced:
    yield stealth.invisibility(phases)


@calculator("dbzx.invisible-foe", "Attacking the invisible", opens={"base": "26"})
def invisible_foe(
    base: Annotated[int, Quantity("Combat + skill", most=MOST, hint="The attacker's, before 3d6")],
    found: Annotated[bool, Flag("Found them", hint="Won the opposed roll")] = False,
    attacking: Annotated[bool, Flag("They attack visibly")] = False,
) -> Answer:
    for name, label, ranged in (("melee", "Hand to hand", False), ("ranged", "At range", True)):
        yield Value(name, stealth.against_invisible(base, found=found, ranged=ranged, attacking=attacking), label)
