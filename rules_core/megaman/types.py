"""These rules cover the attributes, and the nine types of Navi."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from rules_core import Standing, Table, figure, rule, show
from rules_core.megaman.rates import RATES


class Attribute(Enum):
    STRENGTH = "Strength"
    QUICKNESS = "Quickness"
    DEFENSE = "Defense"
    SPECIAL = "Special"
    WILL_POWER = "Will Power"
    INTELLIGENCE = "Intelligence"
    CHARM = "Charm"


STRENGTH, QUICKNESS, DEFENSE, SPECIAL, WILL_POWER, INTELLIGENCE, CHARM = Attribute
NAVI_ATTRIBUTES = (STRENGTH, QUICKNESS, DEFENSE, SPECIAL, INTELLIGENCE, CHARM)
OPERATOR_ATTRIBUTES = (STRENGTH, QUICKNESS, WILL_POWER, INTELLIGENCE, CHARM)

Scores = Mapping[Attribute, int]


class NaviType(NamedTuple):
    """A Navi's type changes its attributes. Skills linked to the `favoured` attribute cost no extra above it."""

    name: str
    modifiers: Scores
    hit_die: int
    favoured: Attribute | None = None
    needs_consent: bool = False


TYPES = Table(
    "megaman.types",
    [
        NaviType("Charming", {CHARM: 3, SPECIAL: 1}, 6, CHARM),
        NaviType("Strong", {STRENGTH: 3, DEFENSE: 1}, 10, STRENGTH),
        NaviType("Quick", {QUICKNESS: 3, SPECIAL: 1}, 8, QUICKNESS),
        NaviType("Special", {SPECIAL: 4, QUICKNESS: 1, DEFENSE: -1}, 6, SPECIAL),
        NaviType("Defense", {DEFENSE: 4}, 12),
        NaviType("Balance", {STRENGTH: 1, QUICKNESS: 1, INTELLIGENCE: 1, DEFENSE: 1}, 8),
        NaviType("Intelligent", {INTELLIGENCE: 2, SPECIAL: 2}, 6, INTELLIGENCE),
        NaviType("Lucky", {SPECIAL: 2}, 8, needs_consent=True),
        NaviType("Ninja", {QUICKNESS: 3, SPECIAL: 3, STRENGTH: -2}, 6),
    ],
    {
        "Type": lambda kind: kind.name,
        "Attributes": lambda kind: ", ".join(
            f"{attribute.value}\N{NO-BREAK SPACE}{'+' if change > 0 else ''}{figure(change)}"
            for attribute, change in kind.modifiers.items()
        ),
        "Hit die": lambda kind: f"1d{kind.hit_die}",
    },
)


@rule("megaman.attributes", Standing.OURS)
def final_attributes(bought: Scores, kind: NaviType | None) -> dict[Attribute, int]:
    """Return the attributes that were bought, with the type's modifiers on top. An Operator has no type."""
    if kind is None:
        return {attribute: bought.get(attribute, 0) for attribute in OPERATOR_ATTRIBUTES}
    return {attribute: bought.get(attribute, 0) + kind.modifiers.get(attribute, 0) for attribute in NAVI_ATTRIBUTES}


@rule("megaman.hit-points")
def hit_points(die: int, strength: int) -> int:
    """Return a Navi's Hit Points. `die` is what its type's hit die showed."""
    show(f"Hit die {die} + Strength {strength} = {die + strength} HP")
    return die + strength


@rule("megaman.lifting")
def lift(strength: int, kind: NaviType) -> int:
    times = RATES.figure("Strong type's lifting multiple" if kind is TYPES["strong"] else "Lifting multiple")
    show(f"Lifting power: Strength {strength} × {times} = {strength * times}")
    return strength * times


@rule("megaman.defense-type", Standing.INFERRED)
def guarding_defense(defense: int) -> int:
    """Return the Defense that a Defense type has for three turns, after it spends a whole turn guarding."""
    show(f"Defense {defense}, raised by twice itself = {3 * defense}")
    return 3 * defense
