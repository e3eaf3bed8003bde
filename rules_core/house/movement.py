"""These rules cover moving on foot and in the air. Distances are in Move."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from rules_core import InputError, Reading, Ruling, Standing, Table, figure, rule, show, unshown
from rules_core.house.rates import RATES

MOVE_AN_ENERGY_ON_FOOT = RATES.figure("Move per energy on foot")
MOVE_AN_ENERGY_FLYING = RATES.figure("Move per energy in the air")
ALTITUDE_A_MACH = 15
TOP_UNSHIELDED_MACH = 4
ENERGY_A_SHIELDED_MACH = 100


class MachAltitude(Ruling, id="house.mach-altitude"):
    """How high must you be for Mach 11 and Mach 12?"""

    TABLE = Reading("175 and 200", "The table prints these. Two equal steps of 25 look deliberate.")
    RULE = Reading("165 and 180", "The rule asks for 15 Move of height a Mach, and the other ten rows obey it.")


class MachEnergy(Ruling, id="house.mach-energy"):
    """What does Mach 12 cost?"""

    TABLE = Reading("1,000 energy", "The table prints this, for the most that a body can stand.")
    RULE = Reading("800 energy", "The rule asks 100 for each Mach past 4, and the seven rows before this one obey it.")


class Mach(NamedTuple):
    number: int
    times: Fraction
    altitude: int
    energy: int


MACHS = Table(
    "house.machs",
    [
        Mach(0, Fraction(1), 0, 0),
        Mach(1, Fraction(3, 2), 15, 10),
        Mach(2, Fraction(2), 30, 20),
        Mach(3, Fraction(3), 45, 30),
        Mach(4, Fraction(4), 60, 40),
        Mach(5, Fraction(5), 75, 100),
        Mach(6, Fraction(6), 90, 200),
        Mach(7, Fraction(7), 105, 300),
        Mach(8, Fraction(8), 120, 400),
        Mach(9, Fraction(9), 135, 500),
        Mach(10, Fraction(10), 150, 600),
        Mach(11, Fraction(11), 175, 700),
        Mach(12, Fraction(12), 200, 1000),
    ],
    {
        "Mach": lambda mach: mach.number or "None",
        "Move": lambda mach: f"×{figure(mach.times)}",
        "Height": lambda mach: mach.altitude,
        "Energy": lambda mach: mach.energy,
    },
)
TOP_MACH = max(mach.number for mach in MACHS)


class Flight(NamedTuple):
    """A Flight is one Phase in the air. `energy` is all that it costs, including the `extra` spent on more Move."""

    mach: int
    extra: int
    speed: int
    altitude: int
    energy: int


@rule("house.moving")
def ground_speed(move: int, energy: int = 0, *, sprint: bool = False) -> int:
    if sprint:
        return _with_extra(_sprint(move), energy, MOVE_AN_ENERGY_ON_FOOT)
    show(f"{figure(move)} Move takes no action")
    return _with_extra(move, energy, MOVE_AN_ENERGY_ON_FOOT)


@rule("house.sprinting")
def _sprint(move: int) -> int:
    show(f"Sprint: {figure(move)} Move × 2 = {figure(2 * move)}, for your whole action")
    return 2 * move


@rule("house.extra-move")
def _with_extra(speed: int, energy: int, rate: int) -> int:
    if not energy:
        return speed
    total = speed + energy * rate
    show(f"{figure(speed)} + {figure(energy)} energy × {rate} = {figure(total)} Move")
    return total


@rule("house.flight")
def flight(mach: int, move: int, extra: int = 0, *, altitudes: MachAltitude, energies: MachEnergy) -> Flight:
    if not 0 <= mach <= TOP_MACH:
        raise InputError(f"No body withstands more than Mach {TOP_MACH}.", field="mach")
    if not (row := next((each for each in MACHS if each.number == mach), None)):
        raise InputError(f"The table has no Mach {mach}.", field="mach")
    speed = floor(move * row.times)
    rounded, standing = ("", None) if speed == move * row.times else (", rounded down", Standing.OURS)
    show(f"{figure(move)} Move × {figure(row.times)}{rounded} = {figure(speed)} Move a Phase", standing)
    altitude = mach * ALTITUDE_A_MACH if altitudes is MachAltitude.RULE and mach in (11, 12) else row.altitude
    by_rule = energies is MachEnergy.RULE and mach == 12
    energy = (mach - TOP_UNSHIELDED_MACH) * ENERGY_A_SHIELDED_MACH if by_rule else row.energy
    if mach:
        show(f"Mach {mach} needs {altitude} Move of height, and {figure(energy)} energy a Phase")
    else:
        show("Flight below Mach 1 is free", Standing.OURS)
    if extra and mach:
        show("Bought Move is added after multiplying", Standing.OURS)
    return Flight(mach, extra, _with_extra(speed, extra, MOVE_AN_ENERGY_FLYING), altitude, energy + extra)


def cheapest_flight(
    move: int, distance: int, height: int | None = None, *, altitudes: MachAltitude, energies: MachEnergy
) -> Flight:
    """Return the flight that covers a distance in one Phase for the least energy.

    It may need no more altitude than `height`. A tie goes to the lower Mach.
    """
    ways = []
    with unshown():
        for row in MACHS:
            plain = flight(row.number, move, altitudes=altitudes, energies=energies)
            if height is None or plain.altitude <= height:
                extra = -(-max(0, distance - plain.speed) // MOVE_AN_ENERGY_FLYING)
                ways.append((plain.energy + extra, row.number, extra))
    _, mach, extra = min(ways)
    return flight(mach, move, extra, altitudes=altitudes, energies=energies)
