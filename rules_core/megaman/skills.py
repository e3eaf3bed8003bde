"""These rules list the skills, and say what they cost."""

from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from rules_core import Standing, Table, counted, figure, rule, show
from rules_core.megaman.rates import RATES
from rules_core.megaman.types import (
    CHARM,
    INTELLIGENCE,
    QUICKNESS,
    SPECIAL,
    STRENGTH,
    TYPES,
    WILL_POWER,
    Attribute,
    NaviType,
    Scores,
)

POINTS_PER_INTELLIGENCE = RATES.figure("Skill points per Intelligence")


class Skill(NamedTuple):
    """A skill is linked to an attribute. One with two `links` takes one of them when it is bought."""

    name: str
    links: tuple[Attribute, ...]


class Pricing(Enum):
    """A pricing is one of the three ways in which skill ranks are priced.

    Its value is the printed price of a rank up to the linked attribute, and of one above it. Rules take the prices from
    PRICES instead, which a house rule can amend.
    """

    NORMAL = (Fraction(1), Fraction(2))
    FAVOURED = (Fraction(1), Fraction(1))
    BALANCE = (Fraction(1, 2), Fraction(3, 2))

    @property
    def label(self) -> str:
        return {"FAVOURED": "Favoured by type", "BALANCE": "Balance type"}.get(self.name, "Normal")


_NAMES: dict[tuple[Attribute, ...], tuple[str, ...]] = {
    (STRENGTH,): ("Brawling", "Cannon Chips", "Climbing", "Melee Chips"),
    (QUICKNESS,): ("Acrobatics", "Athletics", "Bomb Chips", "Busters", "Evade", "Move Silently", "Sleight of Hand"),
    (SPECIAL,): ("Concealment", "Concentration", "Data Tracking", "Miscellaneous Chips", "Tracking"),
    (INTELLIGENCE,): (
        "Analyze",
        "Chip Knowledge",
        "Cryptology",
        "Deduction",
        "Demolitions",
        "Hacking",
        "Listen",
        "Net Smarts",
        "Read Data",
        "Search",
        "Security Systems",
        "Spot",
        "Under Net Knowledge",
        "Virus Identification",
    ),
    (CHARM,): ("Acting", "Bribery", "Etiquette", "Musicianship", "Persuasion", "Seduction"),
    (CHARM, STRENGTH): ("Interrogation",),
}

SKILLS = Table(
    "megaman.skills",
    sorted((Skill(name, links) for links, names in _NAMES.items() for name in names), key=lambda skill: skill.name),
    {"Skill": lambda skill: skill.name, "Attribute": lambda skill: " or ".join(link.value for link in skill.links)},
)


class Price(NamedTuple):
    name: str
    within: Fraction
    above: Fraction


PRICES = Table(
    "megaman.skill-prices",
    [Price(pricing.label, *pricing.value) for pricing in Pricing],
    {
        "A rank costs": lambda price: price.name,
        "Up to attribute": lambda price: price.within,
        "Above it": lambda price: price.above,
    },
)


def linked_attribute(skill: Skill, scores: Scores, chosen: Attribute | None = None) -> Attribute:
    """Return the attribute that a skill is linked to: the `chosen` one if the skill offers it, or else the higher.

    An Operator's Will Power stands in for Special.
    """
    if chosen is not None and chosen in skill.links:
        links: tuple[Attribute, ...] = (chosen,)
    else:
        links = skill.links
    usable = (WILL_POWER if link is SPECIAL and SPECIAL not in scores else link for link in links)
    return max(usable, key=lambda link: scores[link])


def pricing_for(kind: NaviType | None, link: Attribute) -> Pricing:
    if kind is TYPES["balance"]:
        return Pricing.BALANCE
    return Pricing.FAVOURED if kind and kind.favoured is link else Pricing.NORMAL


@rule("megaman.skill-points")
def skill_points(intelligence: int, extra: int = 0) -> int:
    """Return the skill points that a character has to spend. `extra` counts those bought with freebies."""
    points = intelligence * POINTS_PER_INTELLIGENCE + extra
    bought = f" + {extra} bought" if extra else ""
    show(f"Intelligence {intelligence} × {POINTS_PER_INTELLIGENCE}{bought} = {counted(points, 'skill point')}")
    return points


@rule("megaman.skill-costs")
def skill_cost(rating: int, attribute: int, pricing: Pricing, *, start: int = 0) -> Fraction:
    """Return the skill points that it costs to go from `start` up to `rating`."""
    _, low, high = PRICES[pricing.label]
    above = max(rating - max(attribute, start), 0)
    within = rating - start - above
    if within or not above:
        show(f"{counted(within, 'rank')} up to the attribute of {attribute} × {figure(low)} = {figure(within * low)}")
    if above:
        standing = Standing.INFERRED if pricing is Pricing.FAVOURED else None
        show(f"{counted(above, 'rank')} above the attribute × {figure(high)} = {figure(above * high)}", standing)
    return (within * low if within else Fraction(0)) + (above * high if above else 0)
