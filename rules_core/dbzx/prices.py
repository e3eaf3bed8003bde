"""These are the book's price lists. A ki power is paid for in Power, and a special effect in DV."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import ceil, floor
from typing import Any, ClassVar, NamedTuple

from rules_core import InputError, Number, Rule, Standing, Table, counted, figure, rule, show, slug

ONE_USE = "use"


@dataclass(frozen=True)
class Rate:
    """A rate charges `price` for every `per` of a unit, whose singular name is `one` and whose plural is `many`."""

    price: Number
    one: str
    many: str = ""
    per: int = 1

    def __str__(self) -> str:
        return f"{figure(self.price)} per {self.one if self.per == 1 else counted(self.per, self.one, self.many)}"

    def charge(self, amount: Number, currency: str) -> int:
        """Return the price of this amount, rounded up, and show the sum."""
        if not amount or (self.one == ONE_USE and not self.price):
            return 0
        exact = Fraction(amount * self.price, self.per)
        times = f" × {figure(self.price)}" if self.price != 1 or self.per == 1 else ""
        sum_ = counted(amount, self.one, self.many) + times + (f" ÷ {self.per}" if self.per != 1 else "")
        if exact.denominator == 1:
            show(f"{sum_} = {figure(exact)} {currency}")
        else:
            show(f"{sum_}, rounded up = {figure(ceil(exact))} {currency}", Standing.OURS)
        return ceil(exact)


@dataclass(frozen=True, eq=False, repr=False)
class _Priced:
    """A ki power or a special effect takes a power slot, and costs `cost` for every `per` of its `unit`.

    It may have a second price as well, in a second unit. `each_phase` marks a price that is paid again for every Phase.
    """

    currency: ClassVar[str]

    name: str
    cost: Number
    unit: str = ONE_USE
    plural: str = ""
    per: int = 1
    each_phase: bool = False
    second_cost: Number = 0
    second_unit: str = ""
    second_per: int = 1
    anchor: str = field(default="power-list", repr=False)

    def __post_init__(self) -> None:
        if min(self.per, self.second_per) < 1:
            raise ValueError("a price is per 1 or more")
        if self.second_cost and not self.second_unit:
            raise ValueError("a second cost needs a second unit")

    def __repr__(self) -> str:
        return f"<{self.name}>"

    @cached_property
    def id(self) -> str:
        return f"dbzx.{self.anchor}"

    @cached_property
    def rule(self) -> Rule[[tuple[Number, ...], int], int]:
        return rule(self.id)(self._total)

    @property
    def link(self) -> str:
        return f"[{self.name}](rule:{self.id})"

    @property
    def rates(self) -> tuple[Rate, ...]:
        first = Rate(self.cost, self.unit, self.plural, self.per)
        if not self.second_unit:
            return (first,)
        return first, Rate(self.second_cost, self.second_unit, self.second_unit, self.second_per)

    @property
    def terms(self) -> str:
        """The terms are the price in words, as the price list shows it."""
        return "; ".join(map(str, self.rates)) + (", each Phase" if self.each_phase else "")

    def price(self, *amounts: Number, phases: int = 1) -> int:
        """Return the total price, given an amount for each rate. Each price is rounded up before Phases multiply it."""
        return self.rule(amounts, phases) if phases and any(amounts) else 0

    def bought(self, paid: int) -> int:
        """Return the most of its unit that this much pays for."""
        if not self.cost:
            raise InputError(f"{self.name} is free, so its price sets no limit.")
        return floor(Fraction(paid * self.per, self.cost))

    def _total(self, amounts: tuple[Number, ...], phases: int) -> int:
        once = sum(rate.charge(amount, self.currency) for rate, amount in zip(self.rates, amounts, strict=False))
        if not (once and phases != 1 and self.each_phase):
            return once
        show(f"{figure(once)} × {counted(phases, 'Phase')} = {figure(once * phases)} {self.currency}")
        return once * phases


class KiPower(_Priced):
    currency = "Power"


class Bonus(NamedTuple):
    """A bonus is something that a ki maneuver can buy, with its price in Power."""

    name: str
    power: Number


MANEUVER_PRICES = Table(
    "dbzx.ki-maneuver-prices",
    [Bonus("+1 die of damage", 5), Bonus("+1 Initiative", 10), Bonus("+1 to hit", 1), Bonus("+1 to evade or block", 1)],
    {"Bonus": lambda bonus: bonus.name, "Power": lambda bonus: bonus.power},
)
MANEUVER_RATES = (
    Rate(MANEUVER_PRICES["+1 die of damage"].power, "die", "dice"),
    Rate(MANEUVER_PRICES["+1 Initiative"].power, "Initiative", "Initiative"),
    Rate(MANEUVER_PRICES["+1 to hit"].power, "point to hit", "points to hit"),
    Rate(MANEUVER_PRICES["+1 to evade or block"].power, "point to evade", "points to evade"),
)


def _power(name: str, cost: int, unit: str, plural: str = "", anchor: str = "", **terms: Any) -> KiPower:
    return KiPower(name, cost, unit, plural, anchor=anchor or slug(name), **terms)


def _power_terms(power: KiPower) -> str:
    if power.name != "Ki maneuver":
        return power.terms
    rates = (*MANEUVER_RATES, *power.rates) if power.cost else MANEUVER_RATES
    return "; ".join(map(str, rates))


POWERS = Table(
    "dbzx.powers",
    [
        _power("Boost Actions", 10, "action"),
        _power("Boost Move", 1, "Move", "Move", per=50, each_phase=True),
        _power("Boost Reaction", 10, "Initiative", "Initiative"),
        _power("Boost Senses", 1, "point of bonus", "points of bonus", second_cost=1, second_unit="m", second_per=100),
        _power("Boost Size", 10, "level"),
        _power("Boost Strength", 5, "Physical", "Physical"),
        _power("Deflection", 1, "die", "dice"),
        _power("Energy Blast", 1, "die", "dice"),
        _power("Flight", 1, "Move", "Move", per=50, each_phase=True),
        _power("Illusion", 10, "image", each_phase=True),
        _power("Intangibility", 2, "die", "dice"),
        _power("Invisibility", 10, "Phase"),
        _power("Ki maneuver", 0, ONE_USE, anchor="ki-maneuvers"),
        _power("Maka Wara", 1, "die", "dice"),
        _power("Negate Damage", 1, "point"),
        _power("Reduce Size", 10, "level"),
        _power("Regeneration/Healing", 1, "Hit", anchor="healing"),
        _power("Stretching", 1, "m", "m", second_cost=1, second_unit="Move"),
        _power("Telekinesis", 10, "Physical", "Physical", second_cost=10, second_unit="Move"),
        _power("Telepathy", 1, "m", "m", per=100),
        _power("Teleportation", 1, "Move", "Move", per=25, second_cost=2, second_unit="m of wall"),
    ],
    {"Ki power": lambda power: power.link, "Power": _power_terms},
)
BOOST_ACTIONS = POWERS["Boost Actions"]
BOOST_MOVE = POWERS["Boost Move"]
BOOST_REACTION = POWERS["Boost Reaction"]
BOOST_SENSES = POWERS["Boost Senses"]
BOOST_SIZE = POWERS["Boost Size"]
BOOST_STRENGTH = POWERS["Boost Strength"]
DEFLECTION = POWERS["Deflection"]
ENERGY_BLAST = POWERS["Energy Blast"]
FLIGHT = POWERS["Flight"]
ILLUSION = POWERS["Illusion"]
INTANGIBILITY = POWERS["Intangibility"]
INVISIBILITY = POWERS["Invisibility"]
KI_MANEUVER = POWERS["Ki maneuver"]
MAKA_WARA = POWERS["Maka Wara"]
NEGATE_DAMAGE = POWERS["Negate Damage"]
REDUCE_SIZE = POWERS["Reduce Size"]
HEALING = POWERS["Regeneration/Healing"]
STRETCHING = POWERS["Stretching"]
TELEKINESIS = POWERS["Telekinesis"]
TELEPATHY = POWERS["Telepathy"]
TELEPORTATION = POWERS["Teleportation"]

_ATTACKS = (ENERGY_BLAST, KI_MANEUVER)


@dataclass(frozen=True, eq=False, repr=False)
class SpecialEffect(_Priced):
    """A special effect is paid for in DV, and can be added to the powers listed in `of`."""

    currency = "DV"

    anchor: str = field(default="special-effects", repr=False)
    of: tuple[KiPower, ...] = _ATTACKS


def _effect(name: str, cost: int, unit: str, plural: str = "", **terms: Any) -> SpecialEffect:
    return SpecialEffect(name, cost, unit, plural, anchor=slug(name), **terms)


SPECIAL_EFFECTS = Table(
    "dbzx.special-effects",
    [
        _effect("After Effect", 1, "die", "dice", per=5, each_phase=True),
        _effect("Area Effect", 5, "m of radius", "m of radius"),
        _effect("Bending", 5, "bend"),
        _effect("Deadly Effect", 1, "die", "dice", per=10),
        _effect("Delayed", 2, "Phase"),
        _effect("Homing", 1, "AV", "AV"),
        _effect("Immobilizing", 1, "Strength", "Strength"),
        _effect("Multiple Target", 10, "extra target"),
        _effect("Improved Deflection", 1, "die", "dice", per=10, of=(DEFLECTION,)),
        _effect("Improved Maka Wara", 1, "die", "dice", per=10, of=(MAKA_WARA,)),
        _effect("Full Protection", 1, "die", "dice", per=10, of=(DEFLECTION, MAKA_WARA)),
        _effect(
            "Independent Image",
            1,
            "Physical",
            "Physical",
            second_cost=1,
            second_unit="Move",
            each_phase=True,
            of=(ILLUSION,),
        ),
        _effect("Realistic Illusion", 9, "Phase", of=(ILLUSION,)),
        _effect("Mind Control", 1, "point of bonus", "points of bonus", of=(TELEPATHY,)),
    ],
    {
        "Effect": lambda effect: effect.link,
        "For": lambda effect: ", ".join(
            power.name for power in effect.of if effect.of != _ATTACKS or power is ENERGY_BLAST
        ),
        "Added DV": lambda effect: effect.terms,
    },
)
AFTER_EFFECT = SPECIAL_EFFECTS["After Effect"]
AREA_EFFECT = SPECIAL_EFFECTS["Area Effect"]
BENDING = SPECIAL_EFFECTS["Bending"]
DEADLY_EFFECT = SPECIAL_EFFECTS["Deadly Effect"]
DELAYED = SPECIAL_EFFECTS["Delayed"]
HOMING = SPECIAL_EFFECTS["Homing"]
IMMOBILIZING = SPECIAL_EFFECTS["Immobilizing"]
MULTIPLE_TARGET = SPECIAL_EFFECTS["Multiple Target"]
IMPROVED_DEFLECTION = SPECIAL_EFFECTS["Improved Deflection"]
IMPROVED_MAKA_WARA = SPECIAL_EFFECTS["Improved Maka Wara"]
FULL_PROTECTION = SPECIAL_EFFECTS["Full Protection"]
INDEPENDENT_IMAGE = SPECIAL_EFFECTS["Independent Image"]
REALISTIC_ILLUSION = SPECIAL_EFFECTS["Realistic Illusion"]
MIND_CONTROL = SPECIAL_EFFECTS["Mind Control"]

# Each price's rule is bound to a name here, so that the build finds its heading and links its working to it.
_RULES = tuple(priced.rule for table in (POWERS, SPECIAL_EFFECTS) for priced in table.by_name.values())
