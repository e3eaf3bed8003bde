"""These calculators give the turn order, the odds that a counter-blast is in time, and the bonus from aiming."""

from typing import Annotated, NamedTuple

from calculators import Answer, Chance, Flag, Grid, Quantity, Remark, Rows, Seed, Text, Value, calculator
from calculators.dbzx.roll_fields import MOST_SCORE, opposed, score, three_dice
from calculators.dbzx.units import PHASES
from rules_core import InputError
from rules_core.dbzx.checks import Ties, contest_chance
from rules_core.dbzx.turns import Fighter, abort_forfeit, aim_bonus, counter_in_time, turn_order

_BOOSTS = "Boosts and aborts"


class Entrant(NamedTuple):
    """An entrant is one fighter's row in the turn-order form."""

    name: Annotated[str, Text("Name", longest=40)]
    mental: Annotated[int, score("Mental")]
    combat: Annotated[int, score("Combat")] = 0
    acts_first: Annotated[bool, Flag("Aimed, blocked, dodged or waited", hint="Last Phase", group=_BOOSTS)] = False
    bonus: Annotated[int, Quantity("Initiative bonus", least=-MOST_SCORE, most=MOST_SCORE, group=_BOOSTS)] = 0
    extra_actions: Annotated[int, Quantity("Extra actions", most=100, group=_BOOSTS)] = 0
    forfeited: Annotated[int, Quantity("Actions aborted", most=101, hint="Spent in advance", group=_BOOSTS)] = 0


@calculator(
    "dbzx.turn-order",
    "Turn order",
    opens={
        "fighters": [
            {"name": "Bizarre", "mental": "5", "combat": "10"},
            {"name": "Lady Ninja", "mental": "5", "combat": "15"},
            {"name": "Silver", "mental": "7", "combat": "16"},
        ]
    },
    aliases=("initiative", "who goes first"),
)
def order(fighters: Annotated[tuple[Entrant, ...], Rows("Fighters", each="Fighter", most=20)]) -> Answer:
    turns = turn_order([Fighter(**entrant._asdict()) for entrant in fighters])
    names = [" and ".join(fighters[place].name for place in turn.places) for turn in turns]
    if not turns:
        raise InputError("Every action has gone on an abort, so nobody acts this Phase.", field="fighters")
    yield Value("first", turns[0].places[0] + 1, "Goes first", text=names[0])
    yield Value("actions", sum(len(turn.places) for turn in turns), "Actions in all", minor=True)
    rows = [
        (number, who + (", together" if len(turn.places) > 1 else ""), turn.action)
        for number, (who, turn) in enumerate(zip(names, turns, strict=True), start=1)
    ]
    yield Grid("This Phase", ("Turn", "Who", "Their action"), rows)
    acting = {place for turn in turns for place in turn.places}
    if idle := [entrant.name for place, entrant in enumerate(fighters) if place not in acting]:
        yield Remark(f"No action left after aborting: {', '.join(idle)}.", rule=abort_forfeit)


@calculator(
    "dbzx.counter-blast",
    "Counter a blast in time",
    opens={"counter": "36", "attacker": "25"},
    aliases=("abort to blast", "intercept"),
)
def counter_blast(
    counter: Annotated[int, score("Your total", "Combat + Power")],
    attacker: Annotated[int, score("Attacker's total", "Combat + Power")],
    acted: Annotated[bool, Flag("I have already acted this Phase")] = False,
    counter_roll: Annotated[int | None, three_dice("Your 3d6")] = None,
    attacker_roll: Annotated[int | None, three_dice("Attacker's 3d6")] = None,
    seed: Seed = None,
    *,
    ties: Ties,
) -> Answer:
    yield Chance("chance", contest_chance(counter, attacker, ties=ties), "The blasts meet")
    totals = yield from opposed(
        seed, counter_roll=("You", counter, counter_roll), attacker_roll=("Attacker", attacker, attacker_roll)
    )
    if totals:
        in_time = counter_in_time(*totals, ties=ties)
        yield Value("in_time", in_time, "This roll", text="In time" if in_time else "Too late")
        yield Value("av", totals[0], "Your AV", minor=True)
        yield Value("dv", totals[1], "Attacker's AV", minor=True)
    yield Remark(f"Win or lose, you give up {abort_forfeit(0 if acted else 1).value}.", rule=abort_forfeit)


@calculator("dbzx.aim", "Aiming bonus", opens={"phases": "3", "skill": "7"}, aliases=("aim",))
def aim(
    phases: Annotated[int, Quantity("Phases aimed", most=MOST_SCORE, units=PHASES, hint="In a row, and not hit")],
    skill: Annotated[int, score("Attack skill", "Without Combat")],
) -> Answer:
    bonus = aim_bonus(phases, skill)
    yield Value("bonus", bonus, "To hit", text=f"+{bonus:,}")
    if phases >= skill:
        yield Remark("More aiming adds nothing.", rule=aim_bonus)
