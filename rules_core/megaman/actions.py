"""These rules list what a character can do, and say which actions fit in one turn."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from rules_core import Reading, Ruling, Standing, Table, rule, show

BUDGET = 6


class Effort(Enum):
    """An effort is a kind of action. Its value is how many the notes allow in a turn, and 0 means no limit."""

    FREE = 0
    SIMPLE = 3
    STANDARD = 2
    COMPLEX = 1

    @property
    def label(self) -> str:
        return self.name.title()

    @property
    def cost(self) -> int:
        """The cost is our share of BUDGET for one action, chosen so that each printed allowance just fills a turn."""
        return BUDGET // self.value if self.value else 0


class Action(NamedTuple):
    name: str
    effort: Effort


class ActionMix(Ruling, id="megaman.action-mix"):
    """Can a turn mix simple, standard and complex actions?"""

    SHARED = Reading(
        "Share one budget",
        "Costs of 2, 3 and 6 out of 6 keep each printed limit and add one mix, a standard with a simple action: "
        "charging your weapon and then firing it, for instance.",
    )
    ONE_KIND = Reading("One kind only", "The limits of 3, 2 and 1 may be alternatives: no word joins them.")
    ALL = Reading("All six", "They may add up instead, though a heavy action then costs you no lighter one.")


_NAMES = {
    Effort.FREE: (
        "Activate an Item",
        "Delay",
        "Drop an Item",
        "Drop to the Ground",
        "Manifest Main Weapon",
        "Speak",
    ),
    Effort.SIMPLE: (
        "Aim",
        "Charged Main Weapon Attack",
        "Feint",
        "Grapple",
        "Regroup",
        "Standard Attack",
        "Standard Move",
        "Strike an Object",
        "Taunt",
        "Trip",
    ),
    Effort.STANDARD: (
        "Brace a Firearm",
        "Burst-Fire",
        "Charge Main Weapon",
        "Manifest Battle-Chip (Navi)",
        "Move Heavy Object",
        "Open Door",
        "Retrieve a Stored Item",
        "Run",
        "Stand Up",
        "Use Battle-Chip (Operator)",
        "Use Manifested Battle-Chip (Navi)",
    ),
    Effort.COMPLEX: (
        "Autofire",
        "Cover Fire",
        "Move an Extremely Heavy Object",
        "Program Advance",
        "Rush",
        "Suppressive Fire",
        "Total Defense",
    ),
}

ACTIONS = Table(
    "megaman.actions",
    (Action(name, effort) for effort, names in _NAMES.items() for name in names),
    {"Action": lambda action: action.name, "Kind": lambda action: action.effort.label},
)

ALLOWANCES = Table(
    "megaman.allowances",
    Effort,
    {
        "Kind": lambda effort: effort.label,
        "In a turn": lambda effort: effort.value or "Any number",
        "Our cost": lambda effort: effort.cost,
    },
)


@rule("megaman.action-budget", Standing.OURS)
def fits_in_turn(efforts: Sequence[Effort], *, mix: ActionMix) -> bool:
    counts = {effort: efforts.count(effort) for effort in Effort if effort.cost and effort in efforts}
    if not counts:
        show("Free actions have no limit", Standing.PRINTED)
        return True
    if mix is ActionMix.SHARED:
        spent = sum(effort.cost for effort in efforts)
        terms = " + ".join(f"{count} {effort.label.lower()} × {effort.cost}" for effort, count in counts.items())
        show(f"{terms} = {spent} of {BUDGET}")
        return spent <= BUDGET
    show(", ".join(f"{count} of {effort.value} {effort.label.lower()}" for effort, count in counts.items()))
    if mix is ActionMix.ONE_KIND and len(counts) > 1:
        show("A turn holds only one kind")
        return False
    return all(count <= effort.value for effort, count in counts.items())
