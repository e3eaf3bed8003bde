"""What every ki power's calculator shares: the control roll's fields, and the answer from a Cost."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, TypeVar

from calculators import Answer, Chance, Grid, Quantity, Remark, Seed, Value, calculator
from calculators.dbzx.rolling import three_dice
from calculators.dbzx.units import DICE
from calculators.declare import Calculator
from calculators.dice.rolling import roller_for, thrown
from calculators.parts import Part
from rules_core import InputError, Standing, counted, figure
from rules_core.dbzx import ki
from rules_core.dbzx.checks import Ties
from rules_core.fuzion.checks import CHECK_DICE

MOST = 10**6
BASE = Quantity("Combat + Power", least=-MOST, most=MOST, hint="Total before 3d6")
Dice = Annotated[int, Quantity("Dice", units=DICE)]

Priced = Iterable[ki.Cost | Part]
Function = TypeVar("Function", bound=Callable[..., object])


@dataclass(frozen=True)
class _ControlRoll:
    ties: Ties
    base: Annotated[int | None, BASE] = None
    roll: Annotated[int | None, three_dice("Your 3d6")] = None
    seed: Seed = None


def with_fields_of(form: Callable[..., object]) -> Callable[[Function], Function]:
    """Put the parameters of `form` in place of a function's `**keywords`, so that many forms can share fields."""

    def spliced(function: Any) -> Any:
        parameters = [
            parameter.replace(kind=Parameter.KEYWORD_ONLY)
            for each in (function, form)
            for parameter in signature(each).parameters.values()
            if parameter.kind is not Parameter.VAR_KEYWORD
        ]
        function.__signature__ = Signature(parameters)
        function.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return function

    return spliced


def power_calculator(
    id: str, title: str, *, opens: Mapping[str, object], aliases: Sequence[str] = ()
) -> Callable[[Callable[..., Priced]], Calculator]:
    """Declare a calculator that yields a Cost. It gains the control roll's fields, and the answer for that Cost."""

    def declare(priced: Callable[..., Priced]) -> Calculator:
        @with_fields_of(_ControlRoll)
        @wraps(priced)
        def answer(*, base: int | None, roll: int | None, seed: int | None, ties: Ties, **sizes: object) -> Answer:
            control = _ControlRoll(ties, base, roll, seed)
            parts: list[Part] = []
            for part in priced(**sizes):
                parts += _manifested(part, control) if isinstance(part, ki.Cost) else [part]
            return sorted(parts, key=lambda part: not isinstance(part, Value))

        return calculator(id, title, opens=opens, aliases=aliases)(answer)

    return declare


def itemised(cost: ki.Cost) -> Answer:
    if cost.surcharges:
        effects = [(effect.name, f"+{figure(dv)}") for effect, dv in cost.surcharges.items()]
        plain = cost.dv - sum(cost.surcharges.values())
        yield Grid("What makes the DV", ("Part", "DV"), [(f"{figure(cost.power)} Power", plain), *effects])


def _manifested(cost: ki.Cost, control: _ControlRoll) -> Answer:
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


def _rolled(cost: ki.Cost, needed: int, control: _ControlRoll) -> Answer:
    roll = yield from thrown("Control roll", 3, control.roll, roller_for(control.seed), field="roll")
    if roll is None:
        return
    verdict = "It works" if roll >= needed else "It fails"
    backfired = roll == ki.BACKLASH_ROLL
    yield Value("manifested", roll >= needed, f"Rolled {roll}", text="Backlash" if backfired else verdict)
    if backfired:
        yield Remark(f"The power turns on you: take {counted(cost.power, 'die', 'dice')}.", rule=ki.backlash_dice)
