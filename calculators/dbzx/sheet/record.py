"""These records hold what a player writes on a Dragonball ZX sheet."""

from dataclasses import dataclass
from typing import Annotated

from calculators import Choice, Flag, Quantity, Record, Rows, Text
from calculators.dbzx.sheet.powers import Power
from calculators.dbzx.sheet.skills import EVERY_SKILL, Skills
from calculators.dbzx.units import DICE, POWER
from calculators.fuzion.sheet import BOUGHT, CAMPAIGN, EXPERIENCE, MOST, MOST_POINTS, TRAITS, XP, Person
from rules_core.dbzx.characters import CHARACTERISTIC_POINTS, SKILL_POINTS, SKILLS, STARTING_POWER_LEVEL

_EXCHANGE = "Exchange Power Level"
_WEAPON = "Weapon"
_SELL = "A minus sells"


@dataclass(frozen=True)
class Raise:
    """A raise is waiting in the basket, and is not yet paid for."""

    trait: Annotated[str, Choice("Trait", of=tuple(dict.fromkeys((*TRAITS, *(skill.name for skill in SKILLS)))))]
    points: Annotated[int, Quantity("Raise by", least=1, most=MOST_POINTS)]


@dataclass(frozen=True)
class Bought(Raise):
    """This raise has been paid for. `basket` numbers the spending that it was part of, so that it can be undone."""

    xp: Annotated[int, Quantity("XP paid", most=MOST_POINTS, units=XP)] = 0
    basket: Annotated[int, Quantity("Basket no.", most=MOST)] = 0


@dataclass(frozen=True)
class Warrior(Person):
    """A warrior is a whole Dragonball ZX character."""

    skills: Annotated[Skills, Record("Skills")] = Skills()  # noqa: RUF009 (it is frozen)
    powers: Annotated[tuple[Power, ...], Rows("Ki powers", each="Power", most=60)] = ()
    weapon: Annotated[str, Text("Its name", longest=80, group=_WEAPON)] = ""
    weapon_dice: Annotated[int, Quantity("Its bonus dice", most=MOST, units=DICE, group=_WEAPON)] = 0
    points_bought: Annotated[int, Quantity("Points bought", least=-MOST, most=MOST, hint=_SELL, group=_EXCHANGE)] = 0
    hits_bought: Annotated[int, Quantity("Hits bought", least=-(10**9), hint=_SELL, group=_EXCHANGE)] = 0
    point_budget: Annotated[int, Quantity("Characteristics", most=MOST, group=CAMPAIGN)] = CHARACTERISTIC_POINTS
    skill_budget: Annotated[int, Quantity("Skills", most=MOST, group=CAMPAIGN)] = SKILL_POINTS
    power_budget: Annotated[int, Quantity("Power Level", most=10**12, units=POWER, group=CAMPAIGN)] = (
        STARTING_POWER_LEVEL
    )
    power_with_mental: Annotated[
        bool, Flag("Power skill adds to Mental", hint="As Bizarre's is printed", group=CAMPAIGN)
    ] = False
    xp: Annotated[
        int, Quantity("XP earned", most=MOST_POINTS, units=XP, hint="In all: 300+150 will do", group=EXPERIENCE)
    ] = 0
    basket: Annotated[tuple[Raise, ...], Rows("Basket", each="Raise", most=60, group=EXPERIENCE)] = ()
    bought: Annotated[tuple[Bought, ...], Rows("Raises", each="Raise", most=1000, group=BOUGHT)] = ()

    @property
    def pairs(self) -> dict[str, str]:
        usual = {skill.name: skill.characteristic.value for skill in EVERY_SKILL}
        return usual | {"Power": "Mental"} if self.power_with_mental else usual
