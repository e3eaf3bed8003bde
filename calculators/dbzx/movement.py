"""These calculators price Flight, long journeys and Teleportation."""

from fractions import Fraction
from typing import Annotated

from calculators import Answer, Quantity, Remark, Units, Value, calculator
from calculators.dbzx.control_roll import MOST, ControlRoll, manifested
from calculators.dbzx.units import METRES, SPEED
from rules_core import figure, round_half_up
from rules_core.dbzx import movement
from rules_core.dbzx.measures import METRES_PER_HEX
from rules_core.dbzx.movement import TRAVEL_KPH, TeleportPrice, TravelPrice

_Distance = Annotated[Fraction, Quantity("Distance", most=10**12, units=METRES)]


@calculator("dbzx.flight", "Flight", opens={"speed": "Mach 4", "base": "23"})
def flight(
    speed: Annotated[Fraction, Quantity("Speed", units=SPEED, hint="Move, or Mach 2")], *, control: ControlRoll
) -> Answer:
    yield from manifested(movement.flight(speed), control)
    yield Remark(f"Pay this in every Phase, to cover {figure(speed)} hexes ({figure(speed * METRES_PER_HEX)} m).")


@calculator("dbzx.travel", "Long journeys", opens={"distance": "250 km"})
def travel(
    distance: _Distance,
    kph: Annotated[
        int, Quantity("Speed", least=1, most=MOST, units=Units.named("kph", "km/h"), hint=f"{TRAVEL_KPH} kph if empty")
    ] = TRAVEL_KPH,
    *,
    price: TravelPrice,
) -> Answer:
    minutes = movement.travel_minutes(distance, kph)
    hours, rest = divmod(round_half_up(minutes), 60)
    yield Value("power", movement.travel_power(minutes, kph, price=price), "Power")
    yield Value(
        "minutes", minutes, "Time", text=f"{figure(hours)} h {rest} min" if hours else f"{figure(minutes, 1)} min"
    )


@calculator("dbzx.teleportation", "Teleportation", opens={"distance": "2 km", "thickness": "5 m", "base": "36"})
def teleportation(
    distance: _Distance,
    thickness: Annotated[Fraction, Quantity("Walls in the way", units=METRES, hint="Their thickness")] = Fraction(0),
    *,
    price: TeleportPrice,
    control: ControlRoll,
) -> Answer:
    yield from manifested(movement.teleportation(distance, thickness, price=price), control)
