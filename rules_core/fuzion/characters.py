"""Both Dragonball books share these characteristics, skills and starting figures.

The figures are those that Dragonball ZX prints or implies.
"""

from enum import Enum
from typing import NamedTuple

from rules_core import Standing

CHARACTERISTIC_POINTS = 40
SKILL_POINTS = 50
STARTING_POWER_LEVEL = 400
DEFENSE_A_PHYSICAL = 5
HITS_A_PHYSICAL = 10
POWER_UP_A_POINT = 10


def starting_rates(budgets: str, hits: str, defense: str, power_up: str) -> tuple[tuple[str, int, str], ...]:
    """Return the starting figures as rows for a book's Rates. Each argument is the anchor of a rule in that book."""
    return (
        ("Characteristic points", CHARACTERISTIC_POINTS, budgets),
        ("Skill points", SKILL_POINTS, budgets),
        ("Starting Power Level", STARTING_POWER_LEVEL, budgets),
        ("Hits per Physical", HITS_A_PHYSICAL, hits),
        ("Defense per Physical", DEFENSE_A_PHYSICAL, defense),
        ("Power Up per Physical and Mental", POWER_UP_A_POINT, power_up),
    )


class Characteristic(Enum):
    MENTAL = "Mental"
    COMBAT = "Combat"
    PHYSICAL = "Physical"
    MOVE = "Move"


class Characteristics(NamedTuple):
    mental: int
    combat: int
    physical: int
    move: int

    def of(self, characteristic: Characteristic) -> int:
        return self[list(Characteristic).index(characteristic)]


class Skill(NamedTuple):
    """A skill adds to a characteristic.

    No text says which: `standing` says whether a sample character shows the link.
    """

    name: str
    characteristic: Characteristic
    covers: str = ""
    standing: Standing = Standing.INFERRED


EVERY_SKILL = (
    Skill("Awareness", Characteristic.MENTAL, "Perceiving, observing and detecting"),
    Skill("Body", Characteristic.PHYSICAL, "Any athletic feat: climbs, jumps, runs"),
    Skill("Control", Characteristic.MENTAL, "Handling vehicles, aircraft and animals"),
    Skill("Evasion", Characteristic.COMBAT, "Dodging and evading attacks"),
    Skill("Fighting", Characteristic.COMBAT, "Brawling, blocks and martial arts"),
    Skill("Mind", Characteristic.MENTAL, "What you know: history, science, the news", Standing.OURS),
    Skill("Performance", Characteristic.MENTAL, "Singing, acting and disguises"),
    Skill("Power", Characteristic.COMBAT, "Using ki, or powers you were born with"),
    Skill("Ranged Weapon", Characteristic.COMBAT, "Bows, crossbows, guns, lasers and cannons", Standing.OURS),
    Skill("Social", Characteristic.MENTAL, "Etiquette, persuasion and bribes", Standing.OURS),
    Skill("Technical", Characteristic.MENTAL, "Computers, robots, engineering, fixing vehicles", Standing.OURS),
    Skill("Weapon", Characteristic.COMBAT, "Swords and knives"),
)
