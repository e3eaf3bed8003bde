"""These rules cover experience: the half of an award that is forced into Power Level, and the two price lists."""

from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules_core import (
    Band,
    InputError,
    Number,
    RangeTable,
    Reading,
    Ruling,
    Standing,
    Table,
    counted,
    figure,
    rule,
    show,
    unshown,
)


class PriceList(Ruling, id="house.price-list"):
    """Which of the two price lists does your table use?"""

    TIERED = Reading(
        "Tiered",
        "A characteristic point starts at 10 XP and a skill point at 5. Only this list deals with high ratings, "
        "so we take it for advancement. Nothing in the text settles it: ask your GM.",
    )
    FLAT = Reading(
        "Flat",
        "A characteristic point is 5 XP and a skill point 2, at any rating. This list comes right after the date, "
        "so it may be a later update. It may also be meant for new characters only.",
    )


class Trait(Enum):
    CHARACTERISTIC = "Characteristic"
    MOVE = "Move"
    SKILL = "Skill"
    HITS = "Hits"
    POWER_UP = "Power Up"
    DEFENSE = "Defense"
    POWER_LEVEL = "Power Level"
    BLAST_CEILING = "Blast ceiling"
    SPECIAL_ATTACK = "Special attack dice"


class Tier(NamedTuple):
    """A tier gives the XP for a point.

    In a `scaled` tier, a point costs that much for each full hundred of the rating.
    """

    characteristic: Number
    skill: Number
    scaled: bool = False

    def price(self, trait: Trait) -> Number:
        return self.skill if trait is Trait.SKILL else self.characteristic

    def written(self, trait: Trait) -> str:
        return f"{figure(self.price(trait))} XP{' per full 100' if self.scaled else ''}"


TIERS = RangeTable(
    "house.tiered-prices",
    "Rating",
    [Band(0, 99, Tier(10, 5)), Band(100, 199, Tier(30, 20)), Band(200, None, Tier(250, 100, scaled=True))],
    {
        "Characteristic": lambda tier: tier.written(Trait.CHARACTERISTIC),
        "Skill": lambda tier: tier.written(Trait.SKILL),
    },
)

BLOCK_XP = 10


class Price(NamedTuple):
    trait: Trait
    xp: Number


FLAT_PRICES = Table(
    "house.flat-prices",
    [Price(Trait.CHARACTERISTIC, 5), Price(Trait.MOVE, 2), Price(Trait.SKILL, 2)],
    {
        "Trait": lambda price: price.trait.value,
        f"{BLOCK_XP} XP buys": lambda price: counted(Fraction(BLOCK_XP, price.xp), "point") if price.xp else None,
        "XP a point": lambda price: price.xp,
    },
)
COMMON_PRICES = Table(
    "house.common-prices",
    [
        Price(Trait.HITS, 5),
        Price(Trait.POWER_UP, 5),
        Price(Trait.DEFENSE, 20),
        Price(Trait.POWER_LEVEL, 1),
        Price(Trait.BLAST_CEILING, 1),
        Price(Trait.SPECIAL_ATTACK, 0),
    ],
    {"Trait": lambda price: price.trait.value, "XP a point": lambda price: price.xp},
)
_COMMON = {price.trait: price.xp for price in COMMON_PRICES.by_name.values()}
_MOST_POINTS = 10**12


class Award(NamedTuple):
    forced: int
    free: int


@rule("house.forced-half")
def split_award(xp: int) -> Award:
    forced = (xp + 1) // 2
    if xp % 2:
        show(f"Half of {figure(xp)} XP, rounded up = {figure(forced)} XP into Power Level", Standing.OURS)
    else:
        show(f"Half of {figure(xp)} XP = {figure(forced)} XP into Power Level")
    show(f"{figure(xp)} − {figure(forced)} = {figure(xp - forced)} XP to spend freely")
    return Award(forced, xp - forced)


@rule("house.forced-half")
def power_level_for(forced: int) -> int:
    price = _COMMON[Trait.POWER_LEVEL]
    return forced // price if forced and price else 0


@rule("house.forced-half")
def award_leaving(free: int) -> int:
    """Return the smallest award that leaves this much XP to spend freely."""
    show(f"Half of each award is forced, so earn 2 × {figure(free)} = {figure(2 * free)} XP")
    return 2 * free


def raise_cost(trait: Trait, start: int, target: int, *, prices: PriceList) -> int:
    if target < start:
        raise InputError(f"XP only raises a trait: give {figure(start)} or more.", field="target")
    if trait in _COMMON:
        cost = _common_cost(trait, start, target)
    else:
        cost = (_flat_cost if prices is PriceList.FLAT else _tiered_cost)(trait, start, target)
    if cost != ceil(cost):
        show(f"Rounded up: {figure(ceil(cost))} XP", Standing.OURS)
    return ceil(cost)


def reach(trait: Trait, start: int, xp: int, *, prices: PriceList) -> int:
    """Return the highest rating that this much XP buys."""

    def cost(points: int) -> int:
        return raise_cost(trait, start, start + points, prices=prices)

    with unshown():
        too_many = 1
        while cost(too_many) <= xp:
            if (too_many := 2 * too_many) > _MOST_POINTS:
                raise InputError(f"{trait.value}: the points are free, so XP sets no limit on them.", field="trait")
        return start + bisect_right(range(1, too_many), xp, key=cost)


def _at_one_price(start: int, target: int, price: Number) -> Number:
    cost = (target - start) * price
    show(
        f"{figure(start)} to {figure(target)}: {counted(target - start, 'point')} × {figure(price)} = {figure(cost)} XP"
    )
    return cost


@rule("house.common-prices")
def _common_cost(trait: Trait, start: int, target: int) -> Number:
    return _at_one_price(start, target, _COMMON[trait])


@rule("house.flat-prices")
def _flat_cost(trait: Trait, start: int, target: int) -> Number:
    cost = _at_one_price(start, target, FLAT_PRICES[trait.value].xp)
    if cost % BLOCK_XP:
        show(f"The list sells what {BLOCK_XP} XP buys; we allow single points", Standing.OURS)
    return cost


@rule("house.tiered-prices")
def _tiered_cost(trait: Trait, start: int, target: int) -> Number:
    if trait is Trait.MOVE:
        show("This list has no price for Move, so it costs as a characteristic", Standing.OURS)
    if start < target and target > 300:
        show("The book prices the 200s; each further hundred continues its pattern", Standing.INFERRED)
    costs = []
    for low, high in _stretches(start, target):
        if not (tier := TIERS.at(low)):
            raise InputError(f"The list has no price for a rating of {figure(low)}.", field="start")
        first, last = (tier.price(trait) * (rating // 100 if tier.scaled else 1) for rating in (low, high - 1))
        costs.append(_at_one_price(low, high, first) if first == last else _at_rising_prices(low, high, first, last))
    if len(costs) > 1:
        show(f"{' + '.join(map(figure, costs))} = {figure(sum(costs))} XP")
    return sum(costs)


def _at_rising_prices(start: int, target: int, first: Number, last: Number) -> Number:
    """Price a raise over whole hundreds. Their prices are an arithmetic series, so its mean stands for them all."""
    mean = Fraction(first + last, 2)
    cost = (target - start) * mean
    show(
        f"{figure(start)} to {figure(target)}: {counted(target - start, 'point')} at {figure(first)} to "
        f"{figure(last)} each, {figure(mean)} on average = {figure(cost)} XP"
    )
    return cost


def _stretches(start: int, target: int) -> Iterator[tuple[int, int]]:
    """Yield the stretches of a raise, cut where a tier begins and on either side of its whole hundreds.

    There are five at most, however long the raise is.
    """
    cuts = {
        *(end for band in TIERS for end in (band.low, (band.high or -1) + 1)),
        -(-start // 100) * 100,
        target // 100 * 100,
    }
    low = start
    for high in (*sorted(cut for cut in cuts if start < cut < target), target):
        yield low, high
        low = high
