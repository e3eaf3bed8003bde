"""These records hold what a player writes on a house-rules sheet."""

from dataclasses import dataclass
from typing import Annotated

from calculators import Choice, Quantity, Rows, Text
from calculators.fuzion.sheet import BOUGHT, CAMPAIGN, EXPERIENCE, MOST, TRAITS, XP, Person
from calculators.house.units import ENERGY, POINTS
from rules_core.house.characters import CHARACTERISTIC_POINTS, SKILL_POINTS, STARTING_POWER_LEVEL, Race

HIDE_KI, CEILING = "Hide Ki", "Blast ceiling"


@dataclass(frozen=True)
class Blast:
    name: Annotated[str, Text("Its name", longest=80)] = ""
    ceiling: Annotated[int, Quantity("First ceiling", units=ENERGY, hint="Ask your GM")] = 0


@dataclass(frozen=True)
class Award:
    xp: Annotated[int, Quantity("XP", units=XP)]
    reason: Annotated[str, Text("For", longest=80)] = ""


@dataclass(frozen=True)
class Raise:
    """A raise is waiting in the basket, and is not yet paid for."""

    trait: Annotated[str, Choice("Trait", of=(*TRAITS, HIDE_KI, CEILING))]
    points: Annotated[int, Quantity("Raise by", least=1, units=POINTS)]
    blast: Annotated[str, Text("Blast's name", longest=80, shown_for=("blast-ceiling",))] = ""


@dataclass(frozen=True)
class Bought(Raise):
    """This raise has been paid for. `basket` numbers the spending that it was part of, so that it can be undone."""

    xp: Annotated[int, Quantity("XP paid", most=10**20, units=XP)] = 0
    basket: Annotated[int, Quantity("Basket no.", most=MOST)] = 0


@dataclass(frozen=True)
class Warrior(Person):
    """A warrior is a whole character under the house rules."""

    race: Annotated[Race, Choice("Race")] = Race.HUMAN
    blasts: Annotated[tuple[Blast, ...], Rows("Blasts", each="Blast", most=30)] = ()
    point_budget: Annotated[int, Quantity("Characteristics", most=MOST, group=CAMPAIGN)] = CHARACTERISTIC_POINTS
    skill_budget: Annotated[int, Quantity("Skills", most=MOST, group=CAMPAIGN)] = SKILL_POINTS
    power_budget: Annotated[int, Quantity("Power Level", units=POINTS, group=CAMPAIGN)] = STARTING_POWER_LEVEL
    awards: Annotated[tuple[Award, ...], Rows("Awards", each="Award", most=500, group=EXPERIENCE)] = ()
    basket: Annotated[tuple[Raise, ...], Rows("Basket", each="Raise", most=60, group=EXPERIENCE)] = ()
    bought: Annotated[tuple[Bought, ...], Rows("Raises", each="Raise", most=1000, group=BOUGHT)] = ()
