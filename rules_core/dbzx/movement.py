"""These rules cover Flight, long journeys and Teleportation."""

from fractions import Fraction
from math import ceil

from rules_core import Number, Reading, Ruling, Standing, figure, rule, show
from rules_core.dbzx import prices
from rules_core.dbzx.ki import Cost, cost_of
from rules_core.dbzx.measures import METRES_PER_HEX
from rules_core.dbzx.rates import RATES

TRAVEL_KPH = 100
MINUTES_PER_POWER = RATES.figure("Minutes of travel per Power")


class TeleportPrice(Ruling, id="dbzx.teleport-price"):
    """Does Teleportation cost 20 Power a kilometre, or 10?"""

    LISTED = Reading("20 a km", "The price is given twice, as 1 Power for 25 Move and as 20 for a kilometre.")
    FLIGHT = Reading(
        "10 a km, as Flight",
        "Bugaloo and Bugaboo both pay 30 to go 2 km through 5 m of wall, where the listed price makes 50. That fits "
        "the power's subtitle, Flight plus Intangibility.",
    )


class TravelPrice(Ruling, id="dbzx.travel-price"):
    """Is a long journey priced by its time, or by its distance?"""

    TIME = Reading("By time", "The printed price is 1 Power for 10 minutes, and its 16.6 km is for 100 kph only.")
    DISTANCE = Reading(
        "By distance",
        "Every 16⅔ km could cost 1 Power at any speed. Otherwise the faster you go, the less a journey costs.",
    )


@rule("dbzx.flight")
def flight(speed: Number) -> Cost:
    """Return the cost of flying at this speed for one Phase."""
    return cost_of(prices.FLIGHT.price(speed))


@rule("dbzx.travel")
def travel_minutes(distance: Number, kph: Number) -> Fraction:
    minutes = Fraction(distance * 60, kph * 1000)
    show(f"{figure(Fraction(distance, 1000))} km at {figure(kph)} kph takes {figure(minutes)} minutes")
    return minutes


@rule("dbzx.travel")
def travel_power(minutes: Number, kph: Number, *, price: TravelPrice) -> int:
    exact = Fraction(minutes, MINUTES_PER_POWER)
    if price is TravelPrice.DISTANCE and kph != TRAVEL_KPH:
        exact *= Fraction(kph, TRAVEL_KPH)
        show(f"At {figure(kph)} kph the price is × {figure(Fraction(kph, TRAVEL_KPH))}", Standing.OURS)
    rounded, standing = ("", None) if exact.denominator == 1 else (", rounded up", Standing.OURS)
    show(f"At 1 per {MINUTES_PER_POWER} minutes{rounded} = {figure(ceil(exact))} Power", standing)
    return ceil(exact)


@rule("dbzx.teleportation")
def teleportation(distance: Number, thickness: Number = 0, *, price: TeleportPrice) -> Cost:
    """Return the cost of teleporting a `distance` through a `thickness` of wall, both in metres."""
    move = Fraction(distance, METRES_PER_HEX)
    show(f"{figure(distance)} m = {figure(move)} Move")
    if price is TeleportPrice.LISTED:
        return cost_of(prices.TELEPORTATION.price(move, thickness))
    return cost_of(prices.FLIGHT.price(move) + prices.TELEPORTATION.price(0, thickness))
