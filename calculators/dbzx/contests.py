"""This calculator gives the odds of an opposed roll, and says who wins it."""

from typing import Annotated

from calculators import Answer, Chance, Choice, Quantity, Remark, Seed, Value, calculator
from calculators.dbzx.roll_fields import MOST_SCORE, opposed, three_dice
from rules_core import figure
from rules_core.dbzx.checks import Ties, contest_chance, succeeds
from rules_core.dbzx.contests import CONTESTS, Contest
from rules_core.dbzx.mind import chance_of_margin, takes_control


@calculator(
    "dbzx.contest",
    "Opposed roll",
    opens={"attacker": "26", "defender": "24", "kind": "strike"},
    aliases=("contest", "opposed check", "chance to hit", "versus"),
)
def contest(
    attacker: Annotated[int, Quantity("Acting side", least=-MOST_SCORE, most=MOST_SCORE, hint="Total before 3d6")],
    defender: Annotated[int, Quantity("Resisting side", least=-MOST_SCORE, most=MOST_SCORE, hint="Total before 3d6")],
    kind: Annotated[Contest | None, Choice("Contest", of=CONTESTS, hint="Says what each side adds up")] = None,
    attacker_roll: Annotated[int | None, three_dice("Acting 3d6")] = None,
    defender_roll: Annotated[int | None, three_dice("Resisting 3d6")] = None,
    seed: Seed = None,
    *,
    ties: Ties,
) -> Answer:
    must_beat = kind is not None and kind.must_beat
    chance = chance_of_margin(attacker, defender, 1) if must_beat else contest_chance(attacker, defender, ties=ties)
    yield Chance("chance", chance, "Acting side wins")
    if kind:
        yield Remark(f"Type {kind.acting} for the acting side, and {kind.resisting} for the other.", kind.standing)
    if must_beat:
        yield Remark("This needs a higher total, however ties are ruled.", rule=takes_control)
    totals = yield from opposed(
        seed,
        attacker_roll=("Acting side", attacker, attacker_roll),
        defender_roll=("Resisting side", defender, defender_roll),
    )
    if totals:
        av, dv = totals
        won = takes_control(av, dv) if must_beat else succeeds(av, dv, ties=ties)
        yield Value("won", won, f"{figure(av)} against {figure(dv)}", text="Wins" if won else "Loses")
        yield Value("margin", av - dv, "Margin", minor=True)
