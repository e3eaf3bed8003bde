"""These rules cover grabbing, holding and pinning. A `total` is a characteristic + a skill, as a sheet lists it."""

from fractions import Fraction

from rules_core import Reading, Ruling, Standing, counted, figure, percent, rule, show
from rules_core.dbzx.rates import RATES

GRAB_PENALTY = RATES.figure("Grab penalty")
PIN_PENALTY = RATES.figure("Pin penalty")
PINNED_ESCAPE_PENALTY = RATES.figure("Penalty to escape a pin")
HELD_EVASION_PENALTY = RATES.figure("Evasion penalty in a hold")


class GrabSkill(Ruling, id="dbzx.grab-skill"):
    """Which skill resists a grab?"""

    FIGHTING = Reading("Fighting", "The rule sets Combat + Fighting against the grab, as it does against a pin.")
    EVASION = Reading("Evasion", "In the example, Lady Ninja resists Bizarre with Combat + Evasion.")


@rule("dbzx.grab")
def grab_base(fighting_total: int) -> int:
    base = fighting_total - GRAB_PENALTY
    show(f"Attacker: Combat + Fighting {figure(fighting_total)} − {GRAB_PENALTY} = {figure(base)}")
    return base


@rule("dbzx.grab")
def grab_resistance(fighting_total: int, evasion_total: int, *, reading: GrabSkill) -> int:
    if reading is GrabSkill.EVASION:
        show(f"Defender: Combat + Evasion = {figure(evasion_total)}", Standing.INFERRED)
        return evasion_total
    show(f"Defender: Combat + Fighting = {figure(fighting_total)}")
    return fighting_total


@rule("dbzx.grab")
def item_resistance(weapon_total: int) -> int:
    show(f"Defender, keeping hold of an item: Combat + Weapon = {figure(weapon_total)}")
    return weapon_total


@rule("dbzx.grab")
def held_chance(grab: Fraction, escape: Fraction) -> Fraction:
    """Return the chance that the grab lands and survives the free attempt to escape."""
    held = grab * (1 - escape)
    show(f"Grabbed ({percent(grab)}) and not free at once ({percent(1 - escape)}): {percent(held)}")
    return held


@rule("dbzx.escape")
def escape_base(body_total: int, *, pinned: bool) -> int:
    base = body_total - PINNED_ESCAPE_PENALTY if pinned else body_total
    penalty = f"{figure(body_total)} − {PINNED_ESCAPE_PENALTY} for the pin " if pinned else ""
    show(f"Breaking free: Physical + Body {penalty}= {figure(base)}")
    return base


@rule("dbzx.escape")
def free_within(chance: Fraction, tries: int) -> Fraction:
    """Return the chance of breaking free within this many tries, given the chance of one."""
    free = 1 - (1 - chance) ** tries
    show(f"At least one success in {counted(tries, 'try', 'tries')}: {percent(free)}")
    return free


@rule("dbzx.hold")
def drag_distance(holder_move: int, held_move: int) -> int:
    """Return how many hexes the holder can drag the one who is held."""
    hexes = holder_move - held_move
    show(f"Dragging: Move {figure(holder_move)} − Move {figure(held_move)} = {counted(hexes, 'hex', 'hexes')}")
    if hexes < 0:
        show("Nobody moves: the one who is held cannot drag the holder", Standing.OURS)
    return max(0, hexes)


@rule("dbzx.pin")
def pin_base(fighting_total: int) -> int:
    base = fighting_total - PIN_PENALTY
    show(f"Attacker: Combat + Fighting {figure(fighting_total)} − {PIN_PENALTY} = {figure(base)}")
    return base
