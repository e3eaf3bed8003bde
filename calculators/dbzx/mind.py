"""These calculators price Telekinesis, Telepathy and Mind Control, and say how long a controlled target obeys."""

from fractions import Fraction
from typing import Annotated

from calculators import Answer, Chance, Choice, Grid, Quantity, Remark, Value, calculator
from calculators.dbzx.control_roll import MOST, ControlRoll, manifested, values_first
from calculators.dbzx.units import METRES, PHASES
from rules_core import counted, percent
from rules_core.dbzx import mind
from rules_core.dbzx.mind import TIERS, MindControlPhases, MindControlPrice, Tier

_Range = Annotated[Fraction, Quantity("Range", most=10**12, units=METRES)]
_CONTEST = "Odds in the contest"
_Controller = Annotated[int | None, Quantity("Your Mental + Power", most=MOST, group=_CONTEST)]
_Target = Annotated[
    int | None, Quantity("Their Mental + Power", most=MOST, hint="With their own bonus", group=_CONTEST)
]
_BOTH_SIDES = Remark("Give Mental + Power for both sides to see the odds.")


@calculator("dbzx.telekinesis", "Telekinesis", opens={"physical": "10", "move": "5", "base": "25"})
@values_first
def telekinesis(
    physical: Annotated[int, Quantity("Physical", most=MOST, hint="Needed to lift it")],
    move: Annotated[int, Quantity("Move", most=MOST, hint="How fast it goes")] = 0,
    *,
    control: ControlRoll,
) -> Answer:
    yield from manifested(mind.telekinesis(physical, move), control)
    dice = mind.missile_dice(physical, move)
    yield Value("dice", dice, "As a missile", text=counted(dice, "die", "dice"), minor=True)


@calculator("dbzx.telepathy", "Telepathy", opens={"distance": "2 km", "base": "25"})
def telepathy(distance: _Range, *, control: ControlRoll) -> Answer:
    yield from manifested(mind.telepathy(distance), control)


@calculator(
    "dbzx.mind-control", "Mind Control: how long", opens={"margin": "45"}, aliases=("mind control duration", "dominate")
)
def mind_control(
    margin: Annotated[int, Quantity("Won by", least=-MOST, most=MOST, hint="Yours minus theirs")],
    *,
    reading: MindControlPhases,
) -> Answer:
    lasts = {tier: mind.control_phases(margin, tier, reading=reading) for tier in reversed(TIERS.rows)}
    deepest = next((tier for tier, phases in lasts.items() if phases), None)
    for tier, phases in lasts.items():
        text = counted(phases, "Phase") if phases else f"Needs {tier.margin}"
        yield Value(f"phases_{tier.name.lower()}", phases, f"{tier.name}: {tier.attitude}", text=text)
    if deepest:
        yield Remark(f"Choose one tier. At most, the target does {deepest.deeds}.")
    else:
        yield Remark("The target resists: you must win by 1 or more.")


@calculator("dbzx.mind-control-margin", "Mind Control: margin needed", opens={"tier": "opposed", "phases": "10"})
def mind_control_margin(
    tier: Annotated[Tier, Choice("Tier", of=TIERS)],
    phases: Annotated[int, Quantity("Phases wanted", least=1, most=MOST, units=PHASES)],
    controller: _Controller = None,
    target: _Target = None,
    bonus: Annotated[int, Quantity("Bonus bought", most=MOST, group=_CONTEST)] = 0,
    *,
    reading: MindControlPhases,
) -> Answer:
    margin = mind.margin_needed(phases, tier, reading=reading)
    yield Value("margin", margin, "Win by")
    if controller is not None and target is not None:
        yield Chance("chance", mind.chance_of_margin(controller + bonus, target, margin), "Chance")
    elif controller is not None or target is not None or bonus:
        yield _BOTH_SIDES
    yield Remark(f"The target will do {tier.deeds}.")


@calculator(
    "dbzx.mind-control-cost",
    "Mind Control: price and odds",
    opens={"distance": "100 m", "bonus": "30", "base": "25", "controller": "15", "target": "14"},
)
def mind_control_cost(
    distance: _Range = Fraction(0),
    bonus: Annotated[int, Quantity("Bonus bought", most=MOST)] = 0,
    controller: _Controller = None,
    target: _Target = None,
    *,
    price: MindControlPrice,
    control: ControlRoll,
) -> Answer:
    yield from manifested(mind.mind_control_cost(distance, bonus, price=price), control)
    if controller is not None and target is not None:
        odds = [(tier.name, percent(mind.chance_of_margin(controller + bonus, target, tier.margin))) for tier in TIERS]
        yield Grid("Once the power works", ("Tier", "Chance to reach it"), odds)
    elif controller is not None or target is not None:
        yield _BOTH_SIDES
