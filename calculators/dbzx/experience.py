"""These calculators say what raising a trait costs in XP, and what some XP can buy."""

from typing import Annotated, NamedTuple

from calculators import Answer, Choice, Flag, Grid, Quantity, Remark, Rows, Units, Value, calculator
from calculators.dbzx.units import POWER, XP
from rules_core import InputError, Standing, figure, show, unshown
from rules_core.dbzx.experience import (
    FOR_SALE,
    HIGHEST,
    DerivedRise,
    Trait,
    XpSteps,
    bill,
    derived_gains,
    from_total_fuzion,
    is_tiered,
    needs_permission,
    tier_of,
    to_total_fuzion,
    xp_cost,
    xp_reach,
)

_SCORE = Units(after={**POWER.after, "hits": 1, "hp": 1, "points": 1})
WhichTrait = Annotated[Trait, Choice("Trait")]
Start = Annotated[int, Quantity("From", most=HIGHEST, units=_SCORE)]
Target = Annotated[int, Quantity("To", most=HIGHEST, units=_SCORE)]
_PURSE = Quantity("XP to spend", most=HIGHEST, units=XP)


def _check_raise(start: int, target: int, field: str) -> None:
    if target < start:
        raise InputError(f"XP only raises a trait: give {figure(start)} or more.", field=field)


def _permission(*traits: Trait) -> Answer:
    if names := [trait.value for trait in Trait if trait in traits and needs_permission(trait)]:
        yield Remark(f"Raising {' and '.join(names)} needs the GM's permission.", rule=xp_cost)


@calculator(
    "dbzx.xp",
    "XP cost of a raise",
    opens={"trait": "power-level", "start": "400", "target": "1,500"},
    aliases=("xp", "experience", "exp", "level up", "advance"),
)
def xp(trait: WhichTrait, start: Start, target: Target, *, steps: XpSteps) -> Answer:
    _check_raise(start, target, "target")
    yield Value("xp", xp_cost(trait, start, target, steps=steps), "Cost", unit="XP")
    with unshown():
        charges = bill(trait, start, target, steps=steps)
    if fees := sum(charge.fee for charge in charges):
        yield Value("fees", fees, "Of which fees", unit="XP", minor=True)
        rows = [(figure(each.start), figure(each.end), figure(each.xp, 3), each.fee) for each in charges]
        yield Grid("Tier by tier", ("From", "To", "XP", "Fee"), rows)
    yield from _permission(trait)


@calculator(
    "dbzx.xp-reach",
    "How far your XP goes",
    opens={"trait": "power-level", "start": "400", "xp": "300"},
    aliases=("afford", "spend xp"),
)
def reach(trait: WhichTrait, start: Start, xp: Annotated[int, _PURSE], *, steps: XpSteps) -> Answer:
    score = xp_reach(trait, start, xp, steps=steps)
    cost = xp_cost(trait, start, score, steps=steps)
    show(f"{figure(xp)} − {figure(cost)} spent = {figure(xp - cost)} XP left")
    yield Value("reach", score, f"{trait.value} reaches")
    yield Value("left", xp - cost, "Left over", unit="XP")
    if score == HIGHEST:
        yield Remark("This calculator counts no higher. The book sets no limit.", Standing.OURS)
    elif is_tiered(trait) and score + tier_of(score).step >= (top := tier_of(score).high):
        with unshown():
            needed, fee = xp_cost(trait, start, top, steps=steps), bill(trait, start, top, steps=steps)[-1].fee
        yield Remark(
            f"Reaching {figure(top)} takes a {figure(fee)} XP fee as well: {figure(needed)} XP in all, "
            f"so you are {figure(needed - xp)} short.",
            rule=xp_cost,
        )
    yield from _permission(trait)


@calculator(
    "dbzx.xp-options",
    "What XP buys in every trait",
    opens={"xp": "300", "power_level": "400", "power_up": "200", "hits": "130"},
    aliases=("what can I buy", "compare raises"),
)
def options(
    xp: Annotated[int, _PURSE],
    power_level: Annotated[int, Quantity("Power Level now", most=HIGHEST, units=_SCORE)],
    power_up: Annotated[int, Quantity("Power Up now", most=HIGHEST, units=_SCORE)] = 0,
    hits: Annotated[int, Quantity("Hits now", most=HIGHEST, units=_SCORE)] = 0,
    *,
    steps: XpSteps,
) -> Answer:
    starts = {Trait.POWER_LEVEL: power_level, Trait.POWER_UP: power_up, Trait.HITS: hits}
    scores = {trait: xp_reach(trait, starts.get(trait, 0), xp, steps=steps) for trait in FOR_SALE}
    yield Value("reach", scores.get(Trait.POWER_LEVEL, power_level), "Power Level reaches")
    rows = []
    for trait, score in scores.items():
        start = starts.get(trait, 0)
        left = xp - xp_cost(trait, start, score, steps=steps)
        gain = f"+{figure(score - start)}" + (f", to {figure(score)}" if start else "")
        rows.append((trait.value + (" (ask the GM)" if needs_permission(trait) else ""), gain, left))
    yield Grid(f"All {figure(xp)} XP on one trait", ("Trait", "Gains", "XP left"), rows)
    if HIGHEST in scores.values():
        yield Remark(f"This calculator counts no higher than {figure(HIGHEST)}.", Standing.OURS)


class Raise(NamedTuple):
    trait: WhichTrait
    start: Start
    target: Target


@calculator(
    "dbzx.xp-basket",
    "Several raises at once",
    opens={
        "raises": [
            {"trait": "power-level", "start": "400", "target": "600"},
            {"trait": "physical", "start": "13", "target": "15"},
            {"trait": "skill", "start": "7", "target": "17"},
        ],
        "xp": "300",
    },
    aliases=("shopping list", "basket", "split xp"),
)
def basket(
    raises: Annotated[tuple[Raise, ...], Rows("Raises", each="Raise", most=30)],
    xp: Annotated[int | None, _PURSE] = None,
    *,
    steps: XpSteps,
    derived: DerivedRise,
) -> Answer:
    for place, each in enumerate(raises):
        _check_raise(each.start, each.target, f"raises.{place}.target")
    costs = [xp_cost(each.trait, each.start, each.target, steps=steps) for each in raises]
    total = sum(costs)
    if len(costs) > 1:
        show(f"All raises: {' + '.join(map(figure, costs))} = {figure(total)} XP")
    yield Value("xp", total, "Total cost", unit="XP")
    if xp is not None:
        yield Value(
            "left", xp - total, "Left over" if total <= xp else "Short by", text=f"{figure(abs(xp - total))} XP"
        )
    bought = {trait: sum(each.target - each.start for each in raises if each.trait is trait) for trait in Trait}
    gains = derived_gains(bought[Trait.PHYSICAL], bought[Trait.MENTAL], reading=derived)
    for (name, gain), trait in zip(gains._asdict().items(), (Trait.HITS, Trait.DEFENSE, Trait.POWER_UP), strict=True):
        if gain:
            yield Value(f"free_{name}", gain, f"Free {trait.value}", text=f"+{figure(gain)}", minor=True)
    rows = [
        (each.trait.value, f"{figure(each.start)} to {figure(each.target)}", cost)
        for each, cost in zip(raises, costs, strict=True)
    ]
    yield Grid("The bill", ("Trait", "Raise", "XP"), rows)
    yield from _permission(*(trait for trait, points in bought.items() if points))


@calculator("dbzx.total-fuzion", "XP in Total Fuzion", opens={"xp": "300"}, aliases=("convert xp",))
def total_fuzion(
    xp: Annotated[int, Quantity("XP", most=HIGHEST, units=XP)],
    back: Annotated[bool, Flag("From Total Fuzion")] = False,
) -> Answer:
    if back:
        ours, left = from_total_fuzion(xp)
        yield Value("xp", ours, "In this game", unit="XP")
        yield Value("left", left, "Left over", unit="Total Fuzion XP", minor=True)
    else:
        yield Value("xp", to_total_fuzion(xp), "In Total Fuzion", unit="XP")
