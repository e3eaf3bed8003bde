"""This optional rule says where a missed blast lands, and whom it knocks back."""

from fractions import Fraction
from math import floor

from rules_core import Band, RangeTable, Standing, counted, figure, rule, show
from rules_core.dbzx.rates import RATES

DICE_A_MOVE = RATES.figure("Dice per Move of knockback")

_DIRECTIONS = ("Front left", "Left", "Back left", "Back right", "Right", "Front right")
SCATTER = RangeTable(
    "dbzx.scatter",
    "d6",
    [Band(face, face, direction) for face, direction in enumerate(_DIRECTIONS, start=1)],
    {"Lands to the target's": str},
)


@rule("dbzx.shockwaves")
def knockback(dice: int, hexes: Fraction | int) -> int:
    """Return the knockback in Move at this many hexes from the impact, before the victim resists."""
    centre, faded = dice // DICE_A_MOVE, floor(hexes)
    show(
        f"{counted(dice, 'die', 'dice')} ÷ {DICE_A_MOVE}{', rounded down' if dice % DICE_A_MOVE else ''} "
        f"= {figure(centre)} Move at the impact",
        Standing.OURS if dice % DICE_A_MOVE else None,
    )
    left = max(0, centre - faded)
    if faded:
        show(f"Less 1 for each of {counted(faded, 'full hex', 'full hexes')} away: {figure(left)} Move")
    return left


@rule("dbzx.shockwaves", Standing.INFERRED)
def knocked_back(knockback: int, physical: int, die: int) -> int:
    """Return how many Move the victim is knocked back, after resisting with Physical and one die."""
    moved = max(0, knockback - physical - die)
    show(f"{figure(knockback)} − (Physical {figure(physical)} + die {die}) leaves {figure(moved)} Move")
    return moved


@rule("dbzx.scatter")
def miss_distance(av: int, dv: int) -> int:
    """Return how many hexes from the target a missed blast lands."""
    hexes = max(0, dv - av)
    if hexes:
        show(f"DV {figure(dv)} − AV {figure(av)} = {counted(hexes, 'hex', 'hexes')} wide")
    else:
        show(f"AV {figure(av)} is not below DV {figure(dv)}: it lands on the target's hex")
    return hexes


@rule("dbzx.scatter")
def miss_direction(die: int) -> str:
    direction = SCATTER.at(die) or "GM's choice"
    show(f"A {die} sends it to the {direction.lower()}")
    return direction
