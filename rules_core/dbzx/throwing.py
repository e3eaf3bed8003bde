"""These rules say how far a thrown or leaping body goes, how long it stays up, and how hard it falls.

The printed rows fit a launch at 45 degrees with no drag: the peak is a quarter of the distance d, the speed is sqrt(g
d) and the time is sqrt(2 d / g). Distances between rows are estimated from that.
"""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from math import floor, isqrt
from typing import NamedTuple

from rules_core import (
    Band,
    InputError,
    RangeTable,
    Reading,
    Ruling,
    Standing,
    Table,
    counted,
    figure,
    round_half_up,
    rule,
    show,
)
from rules_core.dbzx.measures import METRES_PER_HEX, SECONDS_PER_PHASE
from rules_core.dbzx.rates import RATES

GRAVITY = Fraction(49, 5)
HEXES_A_FALLING_DIE = RATES.figure("Hexes per falling die")


class FallDice(Ruling, id="dbzx.fall-dice"):
    """Do falling dice come from the distance thrown, or from the speed?"""

    HEXES = Reading(
        "Hexes ÷ 3",
        "The only fall in the text, after a throw of 5 km, divides that row's 2,500 hexes by 3 to get 833 dice.",
    )
    SPEED = Reading(
        "Speed ÷ 3",
        "A collision does a die for each 3 hexes a Phase, and a fall is a collision with the ground. "
        "At that row's 250 hexes a Phase, it does 83 dice.",
    )


def length(metres: Fraction | int) -> str:
    """Write a length in m, or from 1,000 m in km."""
    return f"{figure(Fraction(metres, 1000), 5)} km" if metres >= 1000 else f"{figure(metres)} m"


class Flight(NamedTuple):
    """A flight is a throw that comes down again: a row of the throwing table, or an estimate between two rows."""

    distance_m: Fraction | int
    height_m: int
    kph: int
    hexes: int
    hexes_a_phase: int
    seconds: int
    phases: int
    estimated: bool = False

    @property
    def name(self) -> str:
        return length(self.distance_m)


class Launch(NamedTuple):
    """A launch is a throw that leaves the planet. The farthest one has no height."""

    name: str
    height_m: int | None
    kph: int
    hexes: int
    hexes_a_phase: int
    ends_in: str


FLIGHTS = (
    Flight(5, 1, 25, 3, 3, 1, 0),
    Flight(10, 2, 40, 5, 5, 2, 1),
    Flight(40, 10, 75, 20, 20, 3, 1),
    Flight(80, 20, 100, 40, 30, 4, 1),
    Flight(100, 25, 110, 50, 30, 5, 2),
    Flight(500, 125, 250, 250, 75, 10, 3),
    Flight(1000, 250, 360, 500, 100, 14, 5),
    Flight(5000, 1250, 800, 2500, 250, 30, 10),
    Flight(10_000, 2500, 1150, 5000, 333, 45, 15),
    Flight(20_000, 5000, 1600, 10_000, 475, 64, 21),
    Flight(40_000, 10_000, 2250, 20_000, 666, 90, 30),
    Flight(80_000, 20_000, 3185, 40_000, 952, 127, 42),
    Flight(160_000, 40_000, 4500, 80_000, 1333, 180, 60),
    Flight(300_000, 75_000, 6175, 150_000, 1829, 247, 82),
)
LAUNCHES = (
    Launch("Into orbit", 250_000, 28_800, 5 * 10**6, 8530, "Orbits the planet"),
    Launch("Out of orbit", 250_000_000, 36_000, 5 * 10**9, 10_663, "Orbits the sun"),
    Launch("Out of the system", None, 360_000, 5 * 10**12, 106_630, "Between the stars"),
)
ROWS: tuple[Flight | Launch, ...] = (*FLIGHTS, *LAUNCHES)


def aloft(row: Flight | Launch) -> str:
    """Write how long a throw stays up, or where it ends if it never comes down."""
    return row.ends_in if isinstance(row, Launch) else f"{row.seconds} s, {counted(row.phases, 'Phase')}"


def peak(row: Flight | Launch) -> str:
    return "Infinite" if row.height_m is None else length(row.height_m)


def hexes_in_words(hexes: int) -> str:
    for size, word in ((10**12, "trillion"), (10**9, "billion"), (10**6, "million")):
        if hexes >= size:
            return f"{figure(Fraction(hexes, size))} {word}"
    return figure(hexes)


AIRTIMES = Table("dbzx.throwing", ROWS, {"Distance": lambda row: row.name, "Height": peak, "Aloft": aloft})
SPEEDS = Table(
    "dbzx.throwing-speeds",
    ROWS,
    {
        "Distance": lambda row: row.name,
        "Hexes": lambda row: hexes_in_words(row.hexes),
        "KPH": lambda row: row.kph,
        "Hexes a Phase": lambda row: row.hexes_a_phase,
    },
)

ESTIMATED_THRESHOLDS = tuple(range(2, 2 * len(ROWS) + 1, 2))
"""These are our estimates of the lowest Physical + 1d6 that reaches each row.

They fit the one known point, which is that 23 throws 40 km.
"""

ESTIMATED_TOTALS = RangeTable(
    "dbzx.throwing-totals",
    "Total",
    [Band(low, None if row is ROWS[-1] else low + 1, row) for low, row in zip(ESTIMATED_THRESHOLDS, ROWS, strict=True)],
    {"Estimated distance": lambda row: row.name},
)


def row_below(metres: Fraction | int) -> int:
    """Return the index of the last printed flight that is no longer than this distance."""
    if not FLIGHTS[0].distance_m <= metres <= FLIGHTS[-1].distance_m:
        raise InputError(f"The table runs from {FLIGHTS[0].name} to {FLIGHTS[-1].name}.", field="distance")
    return bisect_right([row.distance_m for row in FLIGHTS], metres) - 1


@rule("dbzx.throwing")
def flight(metres: Fraction | int) -> Flight:
    """Return the printed row for this distance, or an estimate if it lies between two rows."""
    place = row_below(metres)
    if (row := FLIGHTS[place]).distance_m != metres:
        return _estimate(Fraction(metres), row, FLIGHTS[place + 1])
    show(f"The row for {row.name}: {peak(row)} high, {figure(row.kph)} kph, {aloft(row)}")
    return row


@rule("dbzx.between-rows", Standing.OURS)
def _estimate(metres: Fraction, below: Flight, above: Flight) -> Flight:
    """Model a flight at 45 degrees, and keep each figure between those of the printed rows on either side."""
    speed_squared, time_squared = GRAVITY * metres, 2 * metres / GRAVITY
    level_speed_squared = speed_squared / 2 * Fraction(SECONDS_PER_PHASE, METRES_PER_HEX) ** 2
    d, g = figure(metres), figure(GRAVITY)
    show(f"{length(metres)} lies between the rows for {below.name} and {above.name}: estimated as a 45° flight")
    modelled = {
        "height_m": (f"Height in metres: {d} ÷ 4", round_half_up(metres / 4)),
        "kph": (f"KPH: 3.6 × √({g} × {d})", _root(speed_squared * Fraction(18, 5) ** 2)),
        "hexes": (f"Hexes: {d} ÷ {METRES_PER_HEX}", round_half_up(metres / METRES_PER_HEX)),
        "hexes_a_phase": (f"Hexes a Phase: 1.5 × √({g} × {d} ÷ 2)", _root(level_speed_squared)),
        "seconds": (f"Seconds: √(2 × {d} ÷ {g})", _root(time_squared)),
        "phases": (f"Phases: that time ÷ {SECONDS_PER_PHASE}", _root(time_squared / SECONDS_PER_PHASE**2)),
    }
    figures = []
    for name, (formula, nearest) in modelled.items():
        held = min(getattr(above, name), max(getattr(below, name), nearest))
        note = "" if held == nearest else f", held to {figure(held)} to stay between the rows"
        show(f"{formula} ≈ {figure(nearest)}{note}")
        figures.append(held)
    return Flight._make((metres, *figures, True))


def _root(square: Fraction) -> int:
    """Return the square root to the nearest whole number, halves up, with no float to blur a half."""
    return (isqrt(floor(4 * square)) + 1) // 2


@rule("dbzx.throw-weight", Standing.INFERRED)
def weighed_down(place: int, rows: int) -> int:
    """Return the index in ROWS that is `rows` nearer to the shortest throw, as a heavy object goes less far."""
    shifted = max(0, place - rows)
    if rows:
        stopped = ", where the table ends" if place < rows else ""
        show(f"{ROWS[place].name}, {counted(rows, 'row')} shorter for weight: {ROWS[shifted].name}{stopped}")
    return shifted


@rule("dbzx.throw-weight", Standing.OURS)
def weighted_flight(metres: Fraction | int, rows: int) -> Flight:
    """Return the flight of an object that falls `rows` short for its weight.

    `metres` is how far a baseball would go.
    """
    if not rows:
        return flight(metres)
    place = row_below(metres)
    if FLIGHTS[place].distance_m != metres:
        show(f"Counting from {FLIGHTS[place].name}, the printed row below {length(metres)}")
    return flight(FLIGHTS[weighed_down(place, rows)].distance_m)


@rule("dbzx.throw-distance", Standing.OURS)
def row_reached(total: int, thresholds: Sequence[int] = ESTIMATED_THRESHOLDS) -> int:
    """Return the index in ROWS that a total of Physical + 1d6 reaches.

    `thresholds` gives the lowest total for each row. Any throw reaches the first.
    """
    place = max(0, bisect_right(thresholds, total) - 1)
    source = "our estimate of two points a row" if thresholds is ESTIMATED_THRESHOLDS else "your own totals"
    show(f"By {source}, a total of {figure(total)} throws a baseball: {ROWS[place].name}")
    return place


@rule("dbzx.falling", Standing.INFERRED)
def fall_dice(flight: Flight, *, reading: FallDice) -> int:
    by_hexes = reading is FallDice.HEXES
    amount, unit = (flight.hexes, "hexes") if by_hexes else (flight.hexes_a_phase, "hexes a Phase")
    dice = amount // HEXES_A_FALLING_DIE
    show(
        f"Falling: {figure(amount)} {unit} ÷ {HEXES_A_FALLING_DIE}, rounded down = {counted(dice, 'die', 'dice')}",
        None if by_hexes else Standing.OURS,
    )
    return dice
