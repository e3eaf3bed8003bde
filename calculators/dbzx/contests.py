"""Who wins an opposed roll?"""

from typing import Annotated

from calculators import Answer, Chance, Choice, Faces, Quantity, Remark, Seed, Value, calculator
from rules_core import InputError, figure
from rules_core.dbzx.checks import Ties, contest_chance, succeeds
from rules_core.dbzx.contests import CONTESTS, Contest
from rules_core.dice import Roller

_REAL_DICE = "What real dice showed"


@calculator(
    "dbzx.contest",
    "Opposed roll",
    opens={"attacker": "26", "defender": "24", "kind": "strike"},
    aliases=("contest", "opposed check", "chance to hit", "versus"),
)
def contest(
    attacker: Annotated[int, Quantity("Acting side", least=-(10**6), most=10**6, hint="Total before 3d6")],
    defender: Annotated[int, Quantity("Resisting side", least=-(10**6), most=10**6, hint="Total before 3d6")],
    kind: Annotated[Contest | None, Choice("Contest", of=CONTESTS, hint="Says what each side adds up")] = None,
    attacker_roll: Annotated[int | None, Quantity("Acting 3d6", least=3, most=18, group=_REAL_DICE)] = None,
    defender_roll: Annotated[int | None, Quantity("Resisting 3d6", least=3, most=18, group=_REAL_DICE)] = None,
    seed: Seed = None,
    *,
    ties: Ties,
) -> Answer:
    yield Chance("chance", contest_chance(attacker, defender, ties=ties), "Acting side wins")
    if kind:
        yield Remark(f"Type {kind.acting} for the acting side, and {kind.resisting} for the other.", kind.standing)
    rolls = {"Acting": attacker_roll, "Resisting": defender_roll}
    if seed is not None:
        roller = Roller(seed)
        for side, typed in rolls.items():
            faces = roller.dice(3, 6)
            if typed is None:
                rolls[side] = sum(faces)
                yield Faces(f"{side} side", [(face, True) for face in faces])
    acting, resisting = rolls.values()
    if acting is not None and resisting is not None:
        av, dv = attacker + acting, defender + resisting
        won = succeeds(av, dv, ties=ties)
        yield Value("won", won, f"{figure(av)} against {figure(dv)}", text="Wins" if won else "Loses")
        yield Value("margin", av - dv, "Margin", minor=True)
    elif acting or resisting:
        missing = "defender_roll" if acting else "attacker_roll"
        raise InputError("Give the other side's 3d6 too, or press Roll.", field=missing, unfinished=True)
