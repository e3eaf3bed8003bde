"""These calculators serve any ki power: how many one can know, its price and control roll, and building it up."""

from fractions import Fraction
from itertools import accumulate
from typing import Annotated

from calculators import Answer, Chance, Choice, Grid, Quantity, Remark, Value, calculator
from calculators.dbzx.control_roll import BASE, MOST, ControlRoll, manifested
from calculators.dbzx.units import DICE, PHASES, POWER
from rules_core import InputError, counted, figure, percent, show, unshown
from rules_core.dbzx import ki
from rules_core.dbzx.checks import Ties
from rules_core.dbzx.prices import (
    ENERGY_BLAST,
    KI_MANEUVER,
    MIND_CONTROL,
    POWERS,
    SPECIAL_EFFECTS,
    KiPower,
    SpecialEffect,
)

_MOST_PHASES = 50
_MORE = "Phases and effects"
_Surcharge = Annotated[int, Quantity("DV for effects", most=MOST)]


@calculator("dbzx.power-slots", "Power slots", opens={"mental": "7", "skill": "7"}, aliases=("powers known",))
def power_slots(
    mental: Annotated[int, Quantity("Mental", most=MOST)],
    skill: Annotated[int, Quantity("Power skill", most=MOST, hint="Without Combat")],
) -> Answer:
    slots = ki.power_slots(mental, skill)
    needed = ki.skill_for_slots(mental, slots + 1)
    yield Value("slots", slots, "Slots")
    yield Value("next_skill", needed, "Skill for one more", text=f"{figure(needed)} (+{needed - skill})")


@calculator(
    "dbzx.power-control",
    "DV of any power",
    opens={"power": "300", "base": "23"},
    aliases=("difficulty", "control roll", "manifest"),
)
def power_control(
    power: Annotated[int, Quantity("Power spent", units=POWER)], surcharge: _Surcharge = 0, *, control: ControlRoll
) -> Answer:
    cost = ki.cost_of(power)
    if surcharge:
        show(f"{figure(cost.dv)} + {figure(surcharge)} for special effects = DV {figure(cost.dv + surcharge)}")
    yield from manifested(cost._replace(dv=cost.dv + surcharge), control)


@calculator("dbzx.listed-price", "Price from the list", opens={"kind": "boost-size", "amount": "3", "base": "23"})
def listed_price(
    kind: Annotated[KiPower, Choice("Ki power", of=POWERS)],
    amount: Annotated[Fraction, Quantity("How many", hint="Of what its price is per")],
    second: Annotated[Fraction, Quantity("For its second price", group=_MORE)] = Fraction(0),
    phases: Annotated[int, Quantity("Phases", least=1, most=MOST, units=PHASES, group=_MORE)] = 1,
    effect: Annotated[SpecialEffect | None, Choice("Special effect", of=SPECIAL_EFFECTS, group=_MORE)] = None,
    effect_amount: Annotated[Fraction, Quantity("How many of it", group=_MORE)] = Fraction(1),
    *,
    control: ControlRoll,
) -> Answer:
    if kind is KI_MANEUVER:
        raise InputError("A ki maneuver has four prices: use its own calculator.", field="kind")
    if second and not kind.second_unit:
        raise InputError(f"{kind.name} has only one price.", field="second")
    if effect and kind not in effect.of:
        raise InputError(f"{effect.name} is not for {kind.name}.", field="effect")
    if effect is MIND_CONTROL:
        raise InputError("The price of Mind Control depends on a ruling: use its own calculator.", field="effect")
    cost = ki.listed_cost(kind, amount, second, phases)
    yield from manifested(ki.with_effect(cost, effect, effect_amount, phases) if effect else cost, control)
    yield Remark(f"{kind.name} costs {kind.terms}.", rule=kind.rule)


@calculator(
    "dbzx.build-up",
    "Build up or fire at once",
    opens={"dice": "400", "phases": "2", "base": "23"},
    aliases=("charge", "charging"),
)
def build_up(
    dice: Annotated[int, Quantity("Dice in all", least=1, units=DICE)],
    phases: Annotated[int, Quantity("Phases", least=1, most=_MOST_PHASES, units=PHASES)],
    base: Annotated[int, BASE],
    surcharge: _Surcharge = 0,
    *,
    ties: Ties,
) -> Answer:
    with unshown():
        power = ENERGY_BLAST.price(dice)
    useful = max(1, ki.most_lots(power))
    if phases > useful:
        message = f"Use at most {counted(useful, 'Phase')}: under {ki.POWER_PER_DV} Power a Phase, no roll gets easier."
        raise InputError(message, field="phases")
    lots = ki.build_up(power, phases, surcharge)
    chance = ki.chance_of_all(base, [dv for _, dv in lots], ties=ties)
    with unshown():
        by_length = {
            length: ki.chance_of_all(base, [dv for _, dv in ki.build_up(power, length, surcharge)], ties=ties)
            for length in range(1, min(useful, _MOST_PHASES) + 1)
        }
        needed = {dv: ki.control_roll(base, dv, ties=ties) for dv in {dv for _, dv in lots}}
    yield Chance("chance", chance, f"Over {counted(phases, 'Phase')}")
    yield Chance("chance_at_once", by_length[1], "At once")
    best = max(by_length, key=by_length.__getitem__)
    if by_length[best]:
        yield Value("best_phases", best, f"Best split ({percent(by_length[best])})", text=counted(best, "Phase"))
    else:
        yield Remark(f"No build-up of {_MOST_PHASES} Phases or fewer can control this.")
    stored = [dice if paid == power else ENERGY_BLAST.bought(paid) for paid in accumulate(added for added, _ in lots)]
    yield Grid(
        "Each Phase in turn. A failed roll deals you the dice stored.",
        ("Add", "DV", "Roll", "Stored"),
        [(added, dv, f"{figure(needed[dv])}+", held) for (added, dv), held in zip(lots, stored, strict=True)],
    )
