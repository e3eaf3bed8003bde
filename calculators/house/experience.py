"""These calculators say what a raise costs, what some XP buys, and how much of an award is free to spend."""

from typing import Annotated

from calculators import Answer, Choice, Quantity, Remark, Value, calculator
from calculators.house.units import POINTS, XP
from rules_core import counted, figure, unshown
from rules_core.house.experience import PriceList, Trait, award_leaving, power_level_for, raise_cost, reach, split_award

Raised = Annotated[Trait, Choice("Trait")]
Start = Annotated[int, Quantity("From", units=POINTS)]


@calculator(
    "house.xp",
    "XP cost of a raise",
    opens={"trait": "characteristic", "start": "14", "target": "16"},
    aliases=("xp", "exp", "experience", "level up"),
)
def xp_cost(
    trait: Raised, start: Start, target: Annotated[int, Quantity("To", units=POINTS)], prices: PriceList
) -> Answer:
    cost = raise_cost(trait, start, target, prices=prices)
    yield Value("xp", cost, "Cost", unit="XP")
    if trait is Trait.POWER_LEVEL:
        yield Remark("The forced half of each award counts towards this.", rule=split_award)
    elif cost:
        yield Value("award", award_leaving(cost), "To earn, as half is forced", unit="XP")
    for other in PriceList:
        with unshown():
            there = raise_cost(trait, start, target, prices=other)
        if there != cost:
            yield Remark(
                f"That is on the {prices.label.lower()} list. "
                f"On the {other.label.lower()} list it costs {figure(there)} XP."
            )


@calculator(
    "house.xp-reach",
    "What my XP buys",
    opens={"trait": "skill", "start": "90", "xp": "150"},
    aliases=("spend exp", "afford"),
)
def xp_reach(
    trait: Raised,
    start: Start,
    xp: Annotated[int, Quantity("XP to spend", units=XP, hint="After the forced half")],
    prices: PriceList,
) -> Answer:
    rating = reach(trait, start, xp, prices=prices)
    left = xp - raise_cost(trait, start, rating, prices=prices)
    with unshown():
        next_point = raise_cost(trait, rating, rating + 1, prices=prices)
    yield Value("reach", rating, "You reach")
    yield Value("left", left, "Left over", unit="XP")
    yield Remark(
        f"That is {counted(rating - start, 'point')} more. "
        f"The next costs {figure(next_point)} XP, so you are {figure(next_point - left)} short of it."
    )


@calculator("house.award", "Splitting an award", opens={"xp": "390"}, aliases=("forced half", "payday"))
def award(
    xp: Annotated[int, Quantity("XP earned", units=XP)],
    power_level: Annotated[int | None, Quantity("Power Level now", units=POINTS)] = None,
) -> Answer:
    forced, free = split_award(xp)
    yield Value("forced", forced, "To Power Level", unit="XP")
    yield Value("free", free, "Free to spend", unit="XP")
    if power_level is not None:
        yield Value("power_level", power_level + power_level_for(forced), "New Power Level")
