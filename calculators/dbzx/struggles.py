"""This calculator follows a beam struggle: where the clash is now, when it reaches someone, and what would hold it."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from calculators import Answer, Grid, Quantity, Remark, Rows, Sketch, Text, Value, calculator
from calculators.dbzx.units import DICE, HEXES
from rules_core import InputError, Standing, counted, figure, unshown
from rules_core.dbzx.prices import ENERGY_BLAST
from rules_core.dbzx.struggles import Clash, creep, midway, phases_to_arrive, push, surplus

_SET_UP = "Names and starting point"


class Beams(NamedTuple):
    first: Annotated[int, Quantity("A's dice", units=DICE)]
    second: Annotated[int, Quantity("B's dice", units=DICE)]


def _hexes(number: Fraction) -> str:
    return counted(number, "hex", "hexes")


@calculator(
    "dbzx.beam-struggle",
    "Beam struggle",
    opens={"gap": "60", "phases": [{"first": "100", "second": "80"}]},
    aliases=("clash", "duel", "dueling blasts"),
)
def beam_struggle(
    gap: Annotated[Fraction, Quantity("Hexes apart", least=1, units=HEXES)],
    phases: Annotated[tuple[Beams, ...], Rows("Phases", each="Phase", hint="Fighters A and B. 0 dice drops a beam")],
    first_name: Annotated[str, Text("A's name", longest=30, group=_SET_UP)] = "",
    second_name: Annotated[str, Text("B's name", longest=30, group=_SET_UP)] = "",
    start: Annotated[
        Fraction | None, Quantity("Beams meet at", units=HEXES, hint="Hexes from A", group=_SET_UP)
    ] = None,
) -> Answer:
    names = (first_name or "A", second_name or "B")
    if start is not None and not 0 < start < gap:
        raise InputError(f"The beams meet between the fighters: over 0 and under {_hexes(gap)}.", field="start")
    path = [midway(gap) if start is None else Clash(gap, start)]
    for beams in phases:
        path.append(push(path[-1], *beams))
        if path[-1].arrived or not any(beams):
            break
    played = phases[: len(path) - 1]
    clash, last = path[-1], played[-1]
    yield Value("from_first", clash.position, f"From {names[0]}", text=_hexes(clash.position))
    yield Value("from_second", gap - clash.position, f"From {names[1]}", text=_hexes(gap - clash.position))
    yield from _outlook(clash, last, names)
    for place, side in enumerate(Beams._fields):
        with unshown():
            spent = sum(ENERGY_BLAST.price(beams[place]) for beams in played)
        yield Value(f"{side}_power", spent, f"Spent by {names[place]}", unit="Power", minor=True)
    if len(played) < len(phases):
        yield Remark(f"The struggle ends in Phase {len(played)}, so later Phases are not counted.")
    yield _sketch(clash, names)
    rows = [
        (number, f"{figure(beams.first)} : {figure(beams.second)}", each.position, gap - each.position)
        for number, (beams, each) in enumerate(zip(played, path[1:], strict=True), start=1)
    ]
    yield Grid("Phase by Phase", ("Phase", "Dice", f"From {names[0]}", f"From {names[1]}"), rows, len(rows) - 1)


def _outlook(clash: Clash, beams: Beams, names: tuple[str, str]) -> Answer:
    """Yield whom the clash has hit, or when it will if the dice stay as they are."""
    loser = names[1] if creep(*beams) > 0 else names[0]
    if clash.arrived:
        dice = abs(surplus(*beams))
        yield Value("dice", dice, f"Hits {loser} with", text=counted(dice, "die", "dice"))
    elif phases := phases_to_arrive(clash, *beams):
        yield Value("arrives_in", phases, f"Reaches {loser} in", text=counted(phases, "Phase"))
        yield Value("to_hold", max(beams), f"To hold it, {loser} needs", unit="dice", minor=True)
    elif any(beams):
        yield Remark("Deadlock: the clash stays put while the dice are equal.", rule=push)
    else:
        yield Remark("Both beams are dropped, and nobody is hit.", Standing.OURS, push)


def _sketch(clash: Clash, names: tuple[str, str]) -> Sketch:
    x = 0.1 + 0.8 * float(clash.position / clash.gap)
    return Sketch(
        f"The beams meet {_hexes(clash.position)} from {names[0]}, of {figure(clash.gap)}",
        [
            [(0.1, 0.0), (0.1, 1.0)],
            [(0.1, 0.5), (x, 0.8), (x, 0.2), (0.1, 0.5)],
            [(0.9, 0.5), (x, 0.8), (x, 0.2), (0.9, 0.5)],
            [(0.9, 0.0), (0.9, 1.0)],
        ],
        [((0.1, 0.0), names[0]), ((x, 1.0), "Clash"), ((0.9, 0.0), names[1])],
    )
