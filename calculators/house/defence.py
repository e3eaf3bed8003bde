"""These calculators say what gets past a Deflection, and whether a Reflection is worth the risk."""

from enum import Enum
from typing import Annotated

from calculators import Answer, Chance, Choice, Quantity, Remark, Seed, Value, calculator
from calculators.dice import REAL_DICE, roller_for, thrown
from calculators.house.units import DICE, ENERGY, MOST_TOTAL
from rules_core import InputError, counted, figure
from rules_core.house.defence import deflect, may_reflect, reflect, reflection_chance, wins_reflection


class Attempt(Enum):
    """An attempt says whether a Reflection was tried, and how its contest went."""

    NO = "Not tried"
    WON = "Won"
    LOST = "Lost"


Attack = Annotated[int, Quantity("Attack dice", units=DICE)]
Deflection = Annotated[int, Quantity("Deflection energy", units=ENERGY)]


@calculator(
    "house.deflect",
    "Deflecting a blast",
    opens={"attack": "100", "deflection": "150", "reflect": "won"},
    aliases=("shield", "block"),
)
def deflecting(
    attack: Attack, deflection: Deflection, reflect: Annotated[Attempt, Choice("Reflection")] = Attempt.NO
) -> Answer:
    yield from _result(attack, deflection, reflect)


@calculator(
    "house.reflect",
    "Should I reflect?",
    opens={"attack": "100", "deflection": "150", "defender": "25", "attacker": "23"},
    aliases=("reflection odds", "reflection contest"),
)
def reflecting(
    attack: Attack,
    deflection: Deflection,
    defender: Annotated[int, Quantity("Your total", most=MOST_TOTAL, hint="Combat + Power")],
    attacker: Annotated[int, Quantity("Their total", most=MOST_TOTAL, hint="Combat + Power")],
    defender_roll: Annotated[int | None, Quantity("Your 3d6", least=3, most=18, sides=6, group=REAL_DICE)] = None,
    attacker_roll: Annotated[int | None, Quantity("Their 3d6", least=3, most=18, sides=6, group=REAL_DICE)] = None,
    seed: Seed = None,
) -> Answer:
    if not may_reflect(attack, deflection):
        yield Chance("chance", 0, "Chance to win")
        yield from _result(attack, deflection, Attempt.LOST)
        return
    chance = reflection_chance(defender, attacker)
    if seed is None and defender_roll is None and attacker_roll is None:
        won, lost = reflect(attack, deflection, won=True), reflect(attack, deflection, won=False)
        yield Chance("chance", chance, "Chance to win")
        yield _dice("reflected_if_won", won.reflected, "Win: reflect")
        yield _dice("through_if_lost", lost.through, "Lose: take")
        if lost.through:
            yield Remark(
                f"If you only deflect, nothing gets through. With {figure(2 * attack)} energy, reflecting is safe too."
            )
        else:
            yield Remark("There is no risk: half of your Deflection still blocks it all.")
        return
    roller = roller_for(seed)
    own = yield from thrown("Your dice", 3, defender_roll, roller, field="defender_roll")
    theirs = yield from thrown("Their dice", 3, attacker_roll, roller, field="attacker_roll")
    if own is None or theirs is None:
        missing = "defender_roll" if own is None else "attacker_roll"
        raise InputError("Give both rolls, or press Roll.", field=missing, unfinished=True)
    wins = wins_reflection(defender + own, attacker + theirs)
    yield Value("won", wins, "Contest", text="Won" if wins else "Lost")
    yield from _result(attack, deflection, Attempt.WON if wins else Attempt.LOST)
    yield Chance("chance", chance, "Chance was", minor=True)


def _result(attack: int, deflection: int, attempt: Attempt) -> Answer:
    tried = attempt is not Attempt.NO
    result = reflect(attack, deflection, won=attempt is Attempt.WON) if tried else deflect(attack, deflection)
    yield _dice("through", result.through, "Gets through")
    yield _dice("reflected", result.reflected, "Reflected")
    yield Value("blocking", result.blocking, "Blocks up to", minor=True)
    yield Value("spent", deflection, "Spent", unit="energy", minor=True)
    if result.reflected:
        yield Remark("The reflected blast rolls to hit, and the attacker cannot deflect it.", rule=reflect)
    elif tried and not may_reflect(attack, deflection):
        yield Remark(f"A Reflection takes more than {figure(attack)} energy, so this only deflects.", rule=may_reflect)
    elif not tried and may_reflect(attack, deflection):
        yield Remark("Your Deflection is the stronger, so you may try a Reflection.", rule=may_reflect)


def _dice(name: str, dice: int, label: str) -> Value:
    return Value(name, dice, label, text=counted(dice, "die", "dice"))
