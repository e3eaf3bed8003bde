"""These rules say what Experience Points buy."""

from collections.abc import Iterator
from enum import Enum
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rules_core import Number, Reading, Ruling, Standing, Table, counted, figure, rule, show, unshown
from rules_core.dbzx import characters
from rules_core.dbzx.rates import RATES

HIGHEST = 10**15
"""No score is counted beyond this.

Each 1,000 XP multiplies a tiered trait by ten, so counting has to stop somewhere.
"""
FUZION_XP_EACH = RATES.figure("Total Fuzion XP per XP")
_LAST_PRINTED_TIER = 100_000


class XpSteps(Ruling, id="dbzx.xp-steps"):
    """Can you buy part of a step of Hits, Power Level or Power Up?"""

    PRO_RATA = Reading(
        "Pay for the part",
        "Every price is listed in blocks of 10 or more, yet Yamcha buys just 2 points of a skill. "
        "Part of a step costs its share, and the total rounds up.",
    )
    WHOLE_STEPS = Reading(
        "Whole steps only",
        "The list prices only whole steps, and Tak Eon buys nothing else. A started step costs its full 10 XP.",
    )


class DerivedRise(Ruling, id="dbzx.derived-rise"):
    """Does buying Physical or Mental with XP also raise Hits, Defense and Power Up?"""

    NO = Reading(
        "They stay put",
        "All three have prices of their own. If they followed, 150 XP of Physical would bring 250 XP of them free.",
    )
    YES = Reading("They rise too", "At creation all three follow from Physical and Mental, and nothing cuts that link.")


class Trait(Enum):
    POWER_LEVEL = "Power Level"
    POWER_UP = "Power Up"
    HITS = "Hits"
    DEFENSE = "Defense"
    SKILL = "Skill"
    COMBAT = "Combat"
    PHYSICAL = "Physical"
    MENTAL = "Mental"
    MOVE = "Move"


class Price(NamedTuple):
    """A trait with a Price costs the same at any score: `ten_points` is the XP for +10."""

    trait: Trait
    ten_points: Number
    needs_permission: bool = False

    @property
    def a_point(self) -> Fraction:
        return Fraction(self.ten_points, 10)


PRICES = Table(
    "dbzx.xp-prices",
    [
        Price(Trait.COMBAT, 200, needs_permission=True),
        Price(Trait.PHYSICAL, 150, needs_permission=True),
        Price(Trait.MENTAL, 100, needs_permission=True),
        Price(Trait.MOVE, 50, needs_permission=True),
        Price(Trait.DEFENSE, 10),
        Price(Trait.SKILL, 10),
    ],
    {
        "Trait": lambda price: price.trait.value,
        "XP for +10": lambda price: price.ten_points,
        "XP for +1": lambda price: price.a_point,
        "Ask the GM": lambda price: price.needs_permission,
    },
)


class Ladder(NamedTuple):
    """A trait with a Ladder rises through tiers, at `step_xp` for each step and a `fee` at the top of each tier."""

    trait: Trait
    step_xp: Number
    fee: int


LADDERS = Table(
    "dbzx.xp-ladders",
    [Ladder(trait, 10, 100) for trait in (Trait.POWER_LEVEL, Trait.POWER_UP, Trait.HITS)],
    {
        "Trait": lambda ladder: ladder.trait.value,
        "XP a step": lambda ladder: ladder.step_xp,
        "Fee": lambda ladder: ladder.fee,
    },
)
# A trait that is struck out of one list may have been added to the other.
_ROWS: tuple[Price | Ladder, ...] = (*PRICES.struck, *LADDERS.struck, *PRICES.rows, *LADDERS.rows)
_PRICED = {row.trait: row for row in _ROWS}
FOR_SALE = tuple(trait for trait in Trait if _PRICED[trait] in (*PRICES, *LADDERS))


class Tier(NamedTuple):
    """In a tier, a trait climbs from `low` by a `step` at a time. Reaching `high` costs the fee."""

    low: int
    high: int
    step: int


def tier_of(score: int) -> Tier:
    high = 10 ** max(3, len(str(score)))
    return Tier(0 if high == 1000 else high // 10, high, high // 100)


TIERS = Table(
    "dbzx.xp-tiers",
    map(tier_of, (0, 1000, 10_000, 100_000)),
    {
        "From": lambda tier: tier.low,
        "To": lambda tier: tier.high,
        "A step is": lambda tier: f"+{figure(tier.step)}",
    },
    drawn_from=[LADDERS],
)


class Charge(NamedTuple):
    """A charge is one line of a bill: the XP for the points from `start` to `end`, and any fee for arriving there."""

    start: int
    end: int
    xp: Fraction
    fee: int = 0


def is_tiered(trait: Trait) -> bool:
    return isinstance(_PRICED[trait], Ladder)


def needs_permission(trait: Trait) -> bool:
    return isinstance(price := _PRICED[trait], Price) and price.needs_permission


@rule("dbzx.xp-costs")
def bill(trait: Trait, start: int, target: int, *, steps: XpSteps) -> list[Charge]:
    """Itemise the cost of a raise, with a line for each tier.

    The bill is empty unless the target is above the start.
    """
    if isinstance(price := _PRICED[trait], Ladder):
        return list(_tier_charges(price, start, target, steps))
    if target <= start:
        return []
    points = target - start
    xp = points * price.a_point
    show(
        f"{trait.value} +{figure(points)} at {figure(price.ten_points)} XP for each +10 = {figure(xp)} XP",
        Standing.INFERRED if points % 10 else None,
    )
    return [Charge(start, target, xp)]


def _tier_charges(ladder: Ladder, start: int, target: int, steps: XpSteps) -> Iterator[Charge]:
    while start < target:
        tier = tier_of(start)
        end = min(target, tier.high)
        exact = Fraction(end - start, tier.step)
        paid = Fraction(ceil(exact)) if steps is XpSteps.WHOLE_STEPS else exact
        xp = paid * ladder.step_xp
        standing = Standing.INFERRED if tier.high > _LAST_PRINTED_TIER else None
        show(
            f"{figure(start)} to {figure(end)}: {figure(paid, 4)} {'step' if paid == 1 else 'steps'} "
            f"of +{figure(tier.step)} × {figure(ladder.step_xp)} XP = {figure(xp, 3)} XP",
            standing if exact.denominator == 1 else Standing.OURS,
        )
        fee = ladder.fee if end == tier.high else 0
        if end == tier.high:
            show(f"Fee for reaching {figure(end)}: {fee} XP", standing)
        yield Charge(start, end, xp, fee)
        start = end


@rule("dbzx.xp-costs")
def xp_cost(trait: Trait, start: int, target: int, *, steps: XpSteps) -> int:
    charges = bill(trait, start, target, steps=steps)
    amounts = [amount for charge in charges for amount in (charge.xp, charge.fee) if amount]
    exact = sum(amounts, Fraction(0))
    if not charges:
        show(f"{trait.value} stays at {figure(start)}: 0 XP")
    if len(amounts) > 1:
        show(f"{' + '.join(figure(amount, 3) for amount in amounts)} = {figure(exact, 3)} XP")
    if exact.denominator != 1:
        show(f"Rounded up: {figure(ceil(exact))} XP", Standing.OURS)
    return ceil(exact)


@rule("dbzx.xp-costs")
def xp_reach(trait: Trait, start: int, xp: int, *, steps: XpSteps) -> int:
    """Return the highest score that the XP pays for, up to HIGHEST. Under whole steps, no step is left half bought."""
    if isinstance(price := _PRICED[trait], Price):
        return min(HIGHEST, start + xp // price.a_point) if price.ten_points else HIGHEST
    score, purse = start, Fraction(xp)
    while score < HIGHEST:
        tier = tier_of(score)
        with unshown():
            (rest,) = bill(trait, score, tier.high, steps=steps)
        if purse < rest.xp + rest.fee:
            grain = tier.step if steps is XpSteps.WHOLE_STEPS else 1
            points = min(floor(purse * tier.step / price.step_xp) if price.step_xp else HIGHEST, tier.high - 1 - score)
            return score + points // grain * grain
        score, purse = tier.high, purse - rest.xp - rest.fee
    return score


class Gains(NamedTuple):
    """These are the points of each derived trait that come free with a raise."""

    hits: int = 0
    defense: int = 0
    power_up: int = 0


@rule("dbzx.derived-rise", Standing.OURS)
def derived_gains(physical: int, mental: int, *, reading: DerivedRise) -> Gains:
    """Return the Hits, Defense and Power Up that come free when XP buys this much Physical and Mental."""
    if not (physical or mental):
        return Gains()
    if reading is DerivedRise.NO:
        show("Hits, Defense and Power Up do not rise with a characteristic: buy them separately")
        return Gains()
    with unshown():
        gains = Gains(characters.hits(physical), characters.defense(physical), characters.power_up(physical, mental))
    show(
        f"Physical +{figure(physical)} and Mental +{figure(mental)} also bring {counted(gains.hits, 'Hit')}, "
        f"{figure(gains.defense)} Defense and {figure(gains.power_up)} Power Up"
    )
    return gains


@rule("dbzx.total-fuzion")
def to_total_fuzion(xp: int) -> int:
    show(f"{figure(xp)} XP × {FUZION_XP_EACH} = {figure(xp * FUZION_XP_EACH)} Total Fuzion XP")
    return xp * FUZION_XP_EACH


@rule("dbzx.total-fuzion")
def from_total_fuzion(fuzion_xp: int) -> tuple[int, int]:
    """Convert Total Fuzion XP, and return this book's XP with the Total Fuzion XP left over."""
    xp, left = divmod(fuzion_xp, FUZION_XP_EACH)
    show(f"{figure(fuzion_xp)} Total Fuzion XP ÷ {FUZION_XP_EACH} = {figure(xp)} XP, with {left} over")
    return xp, left
