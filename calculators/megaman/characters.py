"""These calculators help to make a character and to improve one: skills, freebies, HP and upgrades."""

from typing import Annotated

from calculators import Answer, Choice, Flag, Quantity, Remark, Seed, Units, Value, calculator
from rules_core import InputError, figure, unshown
from rules_core.dice import Roller
from rules_core.megaman.creation import freebie_budget
from rules_core.megaman.skills import Pricing
from rules_core.megaman.skills import skill_cost as cost_of_skill
from rules_core.megaman.types import TYPES, NaviType, hit_points, lift
from rules_core.megaman.upgrades import upgrade_price, upgrades_affordable, upgrades_cost

_ZENNI = Units.named("Zenni", "zenny", "z")

Owned = Annotated[int, Quantity("Upgrades so far", most=20)]


@calculator("megaman.skill-cost", "Skill cost", opens={"rating": "5", "attribute": "3"}, aliases=("skill points",))
def skill_cost(
    rating: Annotated[int, Quantity("Rating wanted", most=1000)],
    attribute: Annotated[int, Quantity("Linked attribute", most=1000)],
    pricing: Annotated[Pricing, Choice("Pricing")] = Pricing.NORMAL,
    start: Annotated[int, Quantity("Rating now", most=1000)] = 0,
) -> Answer:
    if start > rating:
        raise InputError(f"You already have {start}: choose a rating at least that high.", field="rating")
    yield Value("cost", cost_of_skill(rating, attribute, pricing, start=start), "Skill points")
    with unshown():
        following = cost_of_skill(rating + 1, attribute, pricing, start=rating)
    yield Value("next", following, "One rank more", text=f"+{figure(following)}", minor=True)


@calculator("megaman.freebies", "Freebies left", opens={"advantages": "4", "disadvantages": "2", "element": True})
def freebies(
    advantages: Annotated[int, Quantity("Advantages", most=100, hint="Their ratings, such as 3+1.")] = 0,
    disadvantages: Annotated[int, Quantity("Disadvantages", most=100, hint="Their ratings too.")] = 0,
    skill_points: Annotated[int, Quantity("Extra skill points", most=100)] = 0,
    element: Annotated[bool, Flag("An element")] = False,
) -> Answer:
    budget = freebie_budget(advantages, disadvantages, element=element, extra_points=skill_points)
    yield Value("left", budget.left, "Left")
    yield Value("spent", budget.spent, "Spent", text=f"{budget.spent} of {budget.total}")
    if budget.left < 0:
        yield Remark(f"That is {-budget.left} more than you have.", rule=freebie_budget)


@calculator("megaman.hp", "HP and lifting", opens={"type": "quick", "strength": "3"}, aliases=("hit points",))
def hp(
    type: Annotated[NaviType, Choice("Navi type", of=TYPES)],
    strength: Annotated[int, Quantity("Strength", most=1000, hint="With the type's modifier.")],
    die: Annotated[
        int | None, Quantity("Hit die, if rolled", least=1, most=max(kind.hit_die for kind in TYPES), real_dice=True)
    ] = None,
    seed: Seed = None,
) -> Answer:
    if die is None and seed is not None:
        die = Roller(seed).die(type.hit_die)
    if die is None:
        yield Value("lowest", hit_points(1, strength), "Lowest HP")
        yield Value("highest", hit_points(type.hit_die, strength), "Highest HP")
    elif die > type.hit_die:
        raise InputError(f"The {type.name} type rolls a d{type.hit_die}, which cannot show {die}.", field="die")
    else:
        yield Value("hp", hit_points(die, strength), "HP")
        yield Value("die", die, f"The d{type.hit_die}")
    yield Value("lift", lift(strength, type), "Lifting power", minor=True)


@calculator("megaman.upgrades", "Upgrade cost", opens={"count": "3"}, aliases=("xp", "level up"))
def upgrades(count: Annotated[int, Quantity("Upgrades wanted", most=20)], owned: Owned = 0) -> Answer:
    yield Value("cost", upgrades_cost(count, owned), "Cost", unit="Zenni")
    yield Value("next", upgrade_price(owned + count + 1), "The one after", unit="Zenni", minor=True)


@calculator("megaman.upgrade-reach", "Upgrades I can afford", opens={"zenni": "1,600"}, aliases=("xp", "zenni"))
def upgrade_reach(zenni: Annotated[int, Quantity("Zenni", most=10**12, units=_ZENNI)], owned: Owned = 0) -> Answer:
    count, left = upgrades_affordable(zenni, owned)
    yield Value("upgrades", count, "Upgrades")
    yield Value("left", left, "Left", unit="Zenni")
    yield Value("short", upgrade_price(owned + count + 1) - left, "Short of the next", unit="Zenni", minor=True)
