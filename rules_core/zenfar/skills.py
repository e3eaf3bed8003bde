"""These rules cover skill rolls and Endurance rolls, which succeed by rolling low on a d100."""

from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from rules_core import Reading, Ruling, Standing, Table, figure, percent, rule, show
from rules_core.zenfar.rates import RATES

ENDURANCE_MULTIPLE = RATES.figure("Endurance multiple")


class Attribute(Enum):
    AGILITY = "Agility"
    AIM = "Aim"
    BEAUTY = "Beauty"
    ENDURANCE = "Endurance"
    FAITH = "Faith"
    INTELLECT = "Intellect"
    PERCEPTION = "Perception"
    STRENGTH = "Strength"
    WILLPOWER = "Willpower"


class Skill(NamedTuple):
    name: str
    first: Attribute
    second: Attribute

    @property
    def attributes(self) -> str:
        return f"{self.first.value} twice" if self.first is self.second else f"{self.first.value} + {self.second.value}"

    def pair(self, scores: Mapping[Attribute, int]) -> tuple[int, int]:
        """Return a character's scores in this skill's two attributes."""
        return scores[self.first], scores[self.second]


class Difficulty(NamedTuple):
    name: str
    rating: int


SKILLS = Table(
    "zenfar.skills",
    [
        Skill("Unarmed Combat", Attribute.STRENGTH, Attribute.AGILITY),
        Skill("Melee Combat", Attribute.AGILITY, Attribute.STRENGTH),
        Skill("Ranged (Missile) Combat", Attribute.AIM, Attribute.AGILITY),
        Skill("Ranged (Fired) Combat", Attribute.AIM, Attribute.AIM),
        Skill("Impress", Attribute.BEAUTY, Attribute.STRENGTH),
        Skill("Notice", Attribute.PERCEPTION, Attribute.PERCEPTION),
        Skill("Interaction", Attribute.BEAUTY, Attribute.PERCEPTION),
        Skill("Lore - Creature/Planar", Attribute.INTELLECT, Attribute.INTELLECT),
        Skill("Essence", Attribute.FAITH, Attribute.WILLPOWER),
        Skill("Flux", Attribute.INTELLECT, Attribute.WILLPOWER),
        Skill("Resist Essence", Attribute.FAITH, Attribute.WILLPOWER),
        Skill("Resist Flux", Attribute.WILLPOWER, Attribute.WILLPOWER),
        Skill("Stealth", Attribute.AGILITY, Attribute.PERCEPTION),
        Skill("Security Systems", Attribute.AGILITY, Attribute.INTELLECT),
        Skill("Healing", Attribute.INTELLECT, Attribute.INTELLECT),
        Skill("Morphonics", Attribute.INTELLECT, Attribute.INTELLECT),
        Skill("Ancient Ways", Attribute.INTELLECT, Attribute.FAITH),
        Skill("Fields", Attribute.AGILITY, Attribute.WILLPOWER),
    ],
    {"Skill": lambda skill: skill.name, "Attributes": lambda skill: skill.attributes},
)

DIFFICULTIES = Table(
    "zenfar.difficulties",
    [
        Difficulty("Easy", 5),
        Difficulty("Average", 15),
        Difficulty("Difficult", 25),
        Difficulty("Hard", 30),
        Difficulty("Impossible", 50),
    ],
    {"Task": lambda task: task.name, "Rating": lambda task: task.rating},
)


class EqualRoll(Ruling, id="zenfar.equal-roll"):
    """Does a roll exactly equal to your score succeed?"""

    HITS = Reading("Succeeds", "The to-hit formula has ≤, and so does the Endurance Roll, where a tie plainly passes.")
    MISSES = Reading("Fails", "The paragraph on attacks wants a roll below the score. That costs one point in 100.")


@rule("zenfar.skill-rolls", Standing.INFERRED)
def skill_score(attribute1: int, attribute2: int, skill: int, opposing: int) -> int:
    """Return the score of a skill roll. `opposing` is a difficulty rating, or one of an opponent's attributes."""
    score = attribute1 + attribute2 + skill - opposing
    show(f"Attributes {attribute1} + {attribute2}, skill {figure(skill)}, less {opposing} = score {figure(score)}")
    return score


def highest_success(score: int, *, equal: EqualRoll) -> int:
    """Return the highest d100 roll that succeeds, or 0 if none does."""
    return min(max(score if equal is EqualRoll.HITS else score - 1, 0), 100)


@rule("zenfar.rolling-low")
def success_chance(score: int, *, equal: EqualRoll) -> Fraction:
    highest = highest_success(score, equal=equal)
    chance = Fraction(highest, 100)
    if 0 < highest < 100:
        show(f"A d100 roll of {highest} or less succeeds: {percent(chance)}")
    else:
        show(f"{'Every' if highest else 'No'} d100 roll succeeds: there is no automatic result", Standing.INFERRED)
    return chance


@rule("zenfar.rolling-low")
def succeeds(roll: int, score: int, *, equal: EqualRoll) -> bool:
    success = roll <= highest_success(score, equal=equal)
    show(f"Rolled {roll} against {figure(score)}: {'success' if success else 'failure'}")
    return success


@rule("zenfar.endurance-rolls")
def endurance_score(endurance: int) -> int:
    """Return the score of an Endurance roll.

    A roll equal to it always passes: the book says so, whatever the ruling on attacks.
    """
    score = endurance * ENDURANCE_MULTIPLE
    show(f"Endurance {endurance} × {ENDURANCE_MULTIPLE} = score {score}")
    return score
