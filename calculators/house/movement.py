"""These calculators say how far a fighter moves in a Phase, on foot or in the air, and what it costs."""

from typing import Annotated

from calculators import Answer, Flag, Quantity, Remark, Value, calculator
from calculators.house.units import ENERGY, MACH, MOVE
from rules_core import figure, unshown
from rules_core.house.movement import TOP_MACH, Flight, MachAltitude, MachEnergy, cheapest_flight, flight, ground_speed

Move = Annotated[int, Quantity("Your Move", units=MOVE)]


@calculator("house.move", "Moving on foot", opens={"move": "8", "energy": "5"}, aliases=("run", "sprint", "speed"))
def on_foot(
    move: Move,
    energy: Annotated[int, Quantity("Energy spent", units=ENERGY)] = 0,
    sprint: Annotated[bool, Flag("Sprint")] = False,
) -> Answer:
    yield Value("speed", ground_speed(move, energy, sprint=sprint), "This Phase", unit="Move")
    yield Value("can_act", not sprint, "You can still act")


@calculator("house.flight", "Flying at a Mach", opens={"mach": "Mach 5", "move": "30"}, aliases=("fly", "mach cost"))
def flying(
    mach: Annotated[int, Quantity("Mach", most=TOP_MACH, units=MACH, hint="0 for plain flight")],
    move: Move,
    extra: Annotated[int, Quantity("Extra energy", units=ENERGY, hint="Buys more Move")] = 0,
    *,
    altitudes: MachAltitude,
    energies: MachEnergy,
) -> Answer:
    flown = flight(mach, move, extra, altitudes=altitudes, energies=energies)
    yield Value("speed", flown.speed, "Each Phase", unit="Move")
    yield Value("energy", flown.energy, "Energy a Phase")
    yield Value("altitude", flown.altitude, "Least height", unit="Move")
    with unshown():
        best = cheapest_flight(move, flown.speed, flown.altitude, altitudes=altitudes, energies=energies)
    if best.energy < flown.energy:
        yield Remark(f"Cheaper: {_way(best)} goes as far for {figure(best.energy)} energy in all.")


@calculator(
    "house.cheapest-flight",
    "Cheapest way to fly a distance",
    opens={"move": "30", "distance": "130"},
    aliases=("which mach", "catch up"),
)
def cheapest(
    move: Move,
    distance: Annotated[int, Quantity("Distance", units=MOVE, hint="To cover in one Phase")],
    height: Annotated[int | None, Quantity("Your height", units=MOVE, hint="Blank if high enough")] = None,
    *,
    altitudes: MachAltitude,
    energies: MachEnergy,
) -> Answer:
    best = cheapest_flight(move, distance, height, altitudes=altitudes, energies=energies)
    yield Value("energy", best.energy, "Energy in all")
    yield Value("mach", best.mach, "Fly at", text=f"Mach {best.mach}" if best.mach else "No Mach")
    yield Value("extra", best.extra, "On extra Move", unit="energy")
    yield Value("speed", best.speed, "You cover", unit="Move", minor=True)
    yield Value("altitude", best.altitude, "Least height", unit="Move", minor=True)


def _way(way: Flight) -> str:
    """Write a way to fly in words, such as `Mach 3 with 20 extra energy`."""
    speed = f"Mach {way.mach}" if way.mach else "plain flight"
    return f"{speed} with {figure(way.extra)} extra energy" if way.extra else speed
