"""These calculators say how far, how high and how long a throw goes, and how hard the landing is."""

from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from calculators import Answer, Grid, Quantity, Remark, Seed, Sketch, Units, Value, calculator
from calculators.dbzx.roll_fields import MOST_SCORE, OneDie, score
from calculators.dbzx.units import METRES
from calculators.dice import roller_for, thrown
from rules_core import InputError, Standing, counted, figure, show, unshown
from rules_core.dbzx.throwing import (
    ESTIMATED_THRESHOLDS,
    FLIGHTS,
    ROWS,
    FallDice,
    Flight,
    Launch,
    aloft,
    fall_dice,
    flight,
    hexes_in_words,
    peak,
    row_below,
    row_reached,
    weighed_down,
    weighted_flight,
)

_MIDDLING_DIE = 3
_ARC = [(0.05 + 0.9 * step / 24, 4 * step / 24 * (1 - step / 24)) for step in range(25)]

Weight = Annotated[
    int, Quantity("Rows for weight", most=100, units=Units.named("rows", "row"), hint="A grown woman is 3")
]


@calculator(
    "dbzx.throw",
    "Throw or leap",
    opens={"distance": "1 km"},
    aliases=("airtime", "hang time", "toss", "jump", "falling damage"),
)
def throw(
    distance: Annotated[
        Fraction, Quantity("Distance", least=FLIGHTS[0].distance_m, most=FLIGHTS[-1].distance_m, units=METRES)
    ],
    rows: Weight = 0,
    *,
    falling: FallDice,
) -> Answer:
    path = weighted_flight(distance, rows)
    yield from _figures(path, falling, distance_is_news=bool(rows), guessed=path.estimated)
    yield Value("estimated", path.estimated, "Estimate", minor=True)
    if path.estimated:
        yield Remark("An estimate: the book prints no row for this distance.", Standing.OURS, flight)
        place = row_below(distance)
        near = (FLIGHTS[place], path, FLIGHTS[place + 1])
        cells = [(row.name + (" (estimate)" if row.estimated else ""), peak(row), aloft(row)) for row in near]
        yield Grid("Between two printed rows", ("Distance", "Height", "Aloft"), cells, 1)
    yield from _landing(path, falling)


@calculator(
    "dbzx.throw-roll",
    "Throw from a roll",
    opens={"physical": "20", "rows": "3"},
    aliases=("how far can I throw", "throwing distance"),
)
def throw_roll(
    physical: Annotated[int | None, score("Physical")] = None,
    die: OneDie = None,
    total: Annotated[
        int | None, Quantity("Or the total", least=1, most=MOST_SCORE, hint="Overrides those two", real_dice=True)
    ] = None,
    rows: Weight = 0,
    thresholds: Annotated[
        tuple[int, ...],
        Quantity(
            "Lowest totals",
            most=MOST_SCORE,
            hint=f"One for each row from 5 m up: {len(FLIGHTS)} numbers, or {len(ROWS)} with space",
            group="Use the core book's table",
            kept=True,
        ),
    ] = (),
    seed: Seed = None,
    *,
    falling: FallDice,
) -> Answer:
    lowest = _checked(thresholds) if thresholds else ESTIMATED_THRESHOLDS
    unrolled = None
    if total is None:
        if physical is None:
            raise InputError("Give Physical, or the total.", field="total", unfinished=True)
        face = yield from thrown("Throw", 1, die, roller_for(seed), field="die")
        unrolled = None if face else physical
        total = physical + (face or _MIDDLING_DIE)
        show(f"Physical {figure(physical)} + die {total - physical} = {figure(total)}")
    row = ROWS[weighed_down(row_reached(total, lowest), rows)]
    if isinstance(row, Launch):
        yield from _launch(row)
    else:
        yield from _figures(flight(row.distance_m), falling, distance_is_news=True, guessed=not thresholds)
        yield Value("space", False, "Reaches space", minor=True)
    yield Value("estimated", not thresholds, "Estimate", minor=True)
    if not thresholds:
        yield Remark("An estimate: the table of totals is in the core book.", Standing.OURS, row_reached)
    if unrolled is not None:
        with unshown():
            reached = [ROWS[weighed_down(row_reached(unrolled + face, lowest), rows)] for face in range(1, 7)]
        cells = [(face, each.name, aloft(each)) for face, each in enumerate(reached, start=1)]
        caption = f"Not rolled yet, so shown for a {_MIDDLING_DIE}"
        yield Grid(caption, ("Die", "Distance", "Aloft"), cells, _MIDDLING_DIE - 1)
    if isinstance(row, Flight):
        yield from _landing(row, falling)


def _checked(thresholds: tuple[int, ...]) -> tuple[int, ...]:
    """Return the reader's own totals for the rows, or refuse a list that is of the wrong length or does not rise."""
    if not len(FLIGHTS) <= len(thresholds) <= len(ROWS):
        raise InputError(
            f"Give {len(FLIGHTS)} to {len(ROWS)} totals, one for each row. You have {len(thresholds)}.",
            field="thresholds",
            unfinished=len(thresholds) < len(FLIGHTS),
        )
    for before, after in pairwise(thresholds):
        if after <= before:
            message = f"Each total must be above the last, but {figure(after)} follows {figure(before)}."
            raise InputError(message, field="thresholds")
    return thresholds


def _figures(path: Flight, falling: FallDice, *, distance_is_news: bool, guessed: bool) -> Answer:
    dice = fall_dice(path, reading=falling)
    yield Value(
        "distance_m",
        path.distance_m,
        "Est. distance" if guessed and distance_is_news else "Distance",
        text=path.name,
        minor=not distance_is_news,
    )
    yield Value("phases", path.phases, "Est. time aloft" if guessed else "Aloft", text=counted(path.phases, "Phase"))
    yield Value("height_m", path.height_m, "Height", text=peak(path), minor=distance_is_news)
    yield Value("fall_dice", dice, "Falling damage", text=counted(dice, "die", "dice"))
    yield Value("seconds", path.seconds, "Time", text=counted(path.seconds, "second"), minor=True)
    yield from _speeds(path)


def _launch(row: Launch) -> Answer:
    yield Value("space", True, row.name, text=row.ends_in)
    if row.height_m is not None:
        yield Value("height_m", row.height_m, "Height", text=peak(row))
    yield from _speeds(row)


def _speeds(row: Flight | Launch) -> Answer:
    yield Value("kph", row.kph, "Speed", unit="kph", minor=True)
    yield Value("hexes", row.hexes, "Hexes", text=hexes_in_words(row.hexes), minor=True)
    yield Value("hexes_a_phase", row.hexes_a_phase, "Hexes a Phase", minor=True)


def _landing(path: Flight, falling: FallDice) -> Answer:
    """Yield a sketch of the flight, and its falling damage under both readings."""
    yield Sketch(
        f"An arc {path.name} long and {peak(path)} high",
        [_ARC, [(0.0, 0.0), (1.0, 0.0)]],
        [((0.5, 1.0), f"{peak(path)} high"), ((0.5, 0.3), aloft(path)), ((0.5, 0.0), path.name)],
    )
    with unshown():
        rows = [(reading.label, fall_dice(path, reading=reading)) for reading in FallDice]
    yield Grid("Falling damage, both readings", ("Reading", "Dice"), rows, list(FallDice).index(falling))
