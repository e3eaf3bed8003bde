"""These calculators price the powers that stop an attack: Deflection, Maka Wara and Negate Damage."""

from typing import Annotated

from calculators import Answer, Flag, Quantity, Remark, calculator
from calculators.dbzx.control_roll import ControlRoll, Dice, manifested
from calculators.dbzx.units import DICE
from rules_core import counted, figure
from rules_core.dbzx import barriers

_FullProtection = Annotated[bool, Flag("Full Protection", hint="Covers every side")]


def _stops(dice: int, kind: str) -> Remark:
    """Return a remark on how big an attack a barrier of these dice stops, and how big a one it sends back."""
    return Remark(
        f"Stops {kind} attack of up to {counted(dice, 'die', 'dice')}, and sends back the whole of one up to "
        f"{figure(dice // 2)}."
    )


@calculator("dbzx.deflection", "Deflection", opens={"dice": "100", "base": "23"}, aliases=("force field",))
def deflection(
    dice: Dice,
    improved: Annotated[bool, Flag("Improved", hint="Survives a physical hit")] = False,
    full_protection: _FullProtection = False,
    *,
    control: ControlRoll,
) -> Answer:
    yield from manifested(barriers.deflection(dice, improved, full_protection), control)
    yield _stops(dice, "an energy")


@calculator("dbzx.maka-wara", "Maka Wara", opens={"dice": "100", "base": "26"})
def maka_wara(
    dice: Dice,
    improved: Annotated[bool, Flag("Improved", hint="Survives an energy hit")] = False,
    full_protection: _FullProtection = False,
    *,
    control: ControlRoll,
) -> Answer:
    yield from manifested(barriers.maka_wara(dice, improved, full_protection), control)
    yield _stops(dice, "a physical")


@calculator(
    "dbzx.both-barriers",
    "Both barriers at once",
    opens={"deflection": "100", "maka_wara": "100", "full_protection": "true", "base": "26"},
)
def both_barriers(
    deflection: Annotated[int, Quantity("Deflection", units=DICE)],
    maka_wara: Annotated[int, Quantity("Maka Wara", units=DICE)],
    improved_deflection: Annotated[bool, Flag("Improved Deflection")] = False,
    improved_maka_wara: Annotated[bool, Flag("Improved Maka Wara")] = False,
    full_protection: _FullProtection = False,
    *,
    control: ControlRoll,
) -> Answer:
    yield from manifested(
        barriers.both_barriers(deflection, maka_wara, improved_deflection, improved_maka_wara, full_protection), control
    )


@calculator("dbzx.negate-damage", "Negate Damage", opens={"points": "75", "base": "23"})
def negate_damage(points: Annotated[int, Quantity("Points of damage")], *, control: ControlRoll) -> Answer:
    yield from manifested(barriers.negate_damage(points), control)
