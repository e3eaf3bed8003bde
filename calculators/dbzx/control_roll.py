"""Every ki power's calculator shares these parts: the control roll's fields, and the answer that a Cost gives."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Annotated, ParamSpec

from calculators import Answer, Chance, Grid, Quantity, Remark, Seed, Shared, Value
from calculators.dbzx.roll_fields import three_dice
from calculators.dbzx.units import DICE
from calculators.dice import roller_for, thrown
from rules_core import InputError, Standing, counted, figure
from rules_core.dbzx import ki
from rules_core.dbzx.checks import Ties
from rules_core.fuzion.checks import CHECK_DICE

MOST = 10**6
BASE = Quantity("Combat + Power", least=-MOST, most=MOST, hint="Total before 3d6")
Dice = Annotated[int, Quantity("Dice", units=DICE)]

P = ParamSpec("P")


@dataclass(frozen=True)
class ControlRoll(Shared):
    ties: Ties
    base: Annotated[int | None, BASE] = None
    roll: Annotated[int | None, three_dice("Your 3d6")] = None
    seed: Seed = None


def values_first(answer: Callable[P, Answer]) -> Callable[P, Answer]:
    """Keep all of a power's figures together, above its dice and remarks."""

    @wraps(answer)
    def ordered(*arguments: P.args, **keywords: P.kwargs) -> Answer:
        return sorted(answer(*arguments, **keywords), key=lambda part: not isinstance(part, Value))

    return ordered


def itemised(cost: ki.Cost) -> Answer:
    """Yield a table of what makes up the DV, if special effects add to it."""
    if any(cost.surcharges.values()):
        effects = [(effect.name, f"+{figure(dv)}") for effect, dv in cost.surcharges.items()]
        plain = cost.dv - sum(cost.surcharges.values())
        yield Grid("What makes the DV", ("Part", "DV"), [(f"{figure(cost.power)} Power", plain), *effects])


@values_first
def manifested(cost: ki.Cost, control: ControlRoll) -> Answer:
    """Yield a power's cost and backlash, with the odds and result of the control roll if its fields are filled in."""
    yield Value("power", cost.power, "Power")
    yield Value("dv", cost.dv, "DV")
    if control.base is None:
        if control.roll is not None or control.seed is not None:
            raise InputError("Fill in “Combat + Power” to judge a roll.", field="base")
        yield _backlash(cost)
    else:
        needed = ki.control_roll(control.base, cost.dv, ties=control.ties)
        chance = ki.chance_of_rolling(needed)
        rolled = list(_rolled(cost, needed, control))
        yield from rolled
        yield Chance("chance", chance, "Control chance", minor=bool(rolled))
        yield Value("needed", needed, "Roll needed", text=f"{figure(needed)} or more", minor=True)
        yield _backlash(cost)
        if needed == ki.BACKLASH_ROLL + 1:
            yield Remark("Only a natural 3 matters: any other roll succeeds.", Standing.OURS, ki.backlash_dice)
        elif needed > CHECK_DICE.max:
            yield Remark(f"Impossible: even an 18 falls {figure(needed - CHECK_DICE.max)} short.")
    yield from itemised(cost)


def _backlash(cost: ki.Cost) -> Value:
    dice = ki.backlash_dice(cost.power)
    return Value("backlash", dice, "Backlash on a 3", text=counted(dice, "die", "dice"), minor=True)


def _rolled(cost: ki.Cost, needed: int, control: ControlRoll) -> Answer:
    """Yield the control roll and its result, if one has been typed or rolled."""
    roll = yield from thrown("Control roll", 3, control.roll, roller_for(control.seed), field="roll")
    if roll is None:
        return
    verdict = "It works" if roll >= needed else "It fails"
    backfired = roll == ki.BACKLASH_ROLL
    yield Value("manifested", roll >= needed, f"Rolled {roll}", text="Backlash" if backfired else verdict)
    if backfired:
        yield Remark(f"The power turns on you: take {counted(cost.power, 'die', 'dice')}.", rule=ki.backlash_dice)
