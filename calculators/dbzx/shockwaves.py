"""These calculators say where a missed blast lands, and how far its shockwave throws someone."""

from fractions import Fraction
from typing import Annotated

from calculators import Answer, Quantity, Remark, Seed, Value, calculator
from calculators.dbzx.roll_fields import OneDie, score
from calculators.dbzx.units import DICE, HEXES
from calculators.dice import roller_for, thrown
from rules_core import InputError, counted, figure, unshown
from rules_core.dbzx.measures import METRES_PER_HEX
from rules_core.dbzx.shockwaves import knockback, knocked_back, miss_direction, miss_distance

_BLAST = Quantity("Blast dice", units=DICE)


@calculator(
    "dbzx.shockwave",
    "Shockwave knockback",
    opens={"dice": "250", "hexes": "6", "physical": "13"},
    aliases=("knockback", "explosion"),
)
def shockwave(
    dice: Annotated[int, _BLAST],
    hexes: Annotated[Fraction, Quantity("Hexes from impact", units=HEXES)],
    physical: Annotated[int | None, score("Victim's Physical")] = None,
    die: OneDie = None,
    seed: Seed = None,
) -> Answer:
    force = knockback(dice, hexes)
    yield Value("knockback", force, "Knockback", unit="Move")
    rolled = yield from thrown("Resisting", 1, die, roller_for(seed), field="die")
    if physical is None:
        if rolled:
            raise InputError("Give the Physical that the die adds to.", field="physical", unfinished=True)
        yield Remark("The victim takes Physical + 1d6 off this.", rule=knocked_back)
    elif rolled:
        yield Value("moved", knocked_back(force, physical, rolled), "Thrown back", unit="Move")
    else:
        with unshown():
            least, most = (knocked_back(force, physical, face) for face in (6, 1))
        moved = f"is thrown {figure(least)} to {figure(most)} Move" if most else "stays put on any roll"
        yield Remark(f"With Physical {figure(physical)} + 1d6 against it, the victim {moved}.", rule=knocked_back)


@calculator(
    "dbzx.scatter",
    "Where a miss lands",
    opens={"av": "30", "dv": "36", "dice": "100"},
    aliases=("miss", "deviation", "stray shot"),
)
def scatter(
    av: Annotated[int, score("Attack's AV", "With its 3d6")],
    dv: Annotated[int, score("Target's DV", "With its 3d6")],
    dice: Annotated[int | None, _BLAST] = None,
    die: OneDie = None,
    seed: Seed = None,
) -> Answer:
    hexes = miss_distance(av, dv)
    yield Value(
        "hexes", hexes, "Wide by", text=f"{counted(hexes, 'hex', 'hexes')} ({figure(hexes * METRES_PER_HEX)} m)"
    )
    if hexes and (face := (yield from thrown("Direction", 1, die, roller_for(seed), field="die"))):
        yield Value("direction", face, "Direction", text=miss_direction(face))
    if dice is not None:
        yield Value("knockback", knockback(dice, hexes), "Target's knockback", unit="Move")
