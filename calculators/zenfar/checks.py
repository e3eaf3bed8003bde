"""These calculators give the odds of a skill roll and an Endurance Roll, and count a character's powers."""

from typing import Annotated

from calculators import Answer, Chance, Choice, Quantity, Remark, Seed, Units, Value, calculator
from rules_core import figure
from rules_core.dice import Roller
from rules_core.zenfar.powers import number_of_powers, skill_for_next_power
from rules_core.zenfar.skills import (
    DIFFICULTIES,
    SKILLS,
    Difficulty,
    EqualRoll,
    Skill,
    endurance_score,
    skill_score,
    succeeds,
    success_chance,
)

MOST = 10_000
_ORDINAL = Units(after=dict.fromkeys(("st", "nd", "rd", "th"), 1))

FirstAttribute = Annotated[int, Quantity("First attribute", most=MOST)]
SecondAttribute = Annotated[int, Quantity("Second attribute", most=MOST)]
SkillPoints = Annotated[int, Quantity("Skill points", least=-MOST, most=MOST)]
OwnRoll = Annotated[
    int | None,
    Quantity("Your d100", least=1, most=100, percentile=True, hint="If you rolled it. 00 is 100.", real_dice=True),
]


@calculator(
    "zenfar.check",
    "Skill roll",
    opens={"attribute1": "20", "attribute2": "18", "skill": "25", "difficulty": "average", "using": "stealth"},
    aliases=("skill check", "difficulty"),
)
def check(
    *,
    using: Annotated[Skill | None, Choice("Skill", of=SKILLS, hint="To see its attributes.")] = None,
    attribute1: FirstAttribute,
    attribute2: SecondAttribute,
    skill: SkillPoints,
    difficulty: Annotated[Difficulty | None, Choice("Difficulty", of=DIFFICULTIES)] = None,
    opposing: Annotated[int | None, Quantity("Or foe's attribute", most=MOST, hint="Replaces the difficulty.")] = None,
    roll: OwnRoll = None,
    seed: Seed = None,
    equal: EqualRoll,
) -> Answer:
    if opposing is None:
        opposing = difficulty.rating if difficulty else 0
    yield from _percentile(skill_score(attribute1, attribute2, skill, opposing), roll, seed, equal)
    if using:
        yield Remark(f"{using.name} uses {using.attributes}.")


@calculator("zenfar.endurance", "Endurance Roll", opens={"endurance": "18"}, aliases=("poison", "radiation", "save"))
def endurance(
    endurance: Annotated[int, Quantity("Endurance", most=MOST)], roll: OwnRoll = None, seed: Seed = None
) -> Answer:
    yield from _percentile(endurance_score(endurance), roll, seed, EqualRoll.HITS, ("unharmed", "full damage"))


@calculator("zenfar.powers", "Number of powers", opens={"skill": "32", "sphere": "2"}, aliases=("spells", "sphere"))
def powers(
    skill: Annotated[int, Quantity("Skill points", most=MOST, hint="In Flux, or in Essence.")],
    sphere: Annotated[int, Quantity("Sphere", most=1000, units=_ORDINAL)],
) -> Answer:
    yield Value("powers", number_of_powers(skill, sphere), "Powers")
    yield Value("next", skill_for_next_power(skill), "One more at", unit="skill points", minor=True)


def _percentile(
    score: int, roll: int | None, seed: int | None, equal: EqualRoll, words: tuple[str, str] = ("success", "failure")
) -> Answer:
    """Yield the chance of a d100 roll against a score, and its result if it has been typed or rolled."""
    yield Value("score", score, "Score")
    yield Chance("chance", success_chance(score, equal=equal), "Chance")
    if roll is None and seed is not None:
        roll = Roller(seed).die(100)
    if roll is not None:
        success = succeeds(roll, score, equal=equal)
        yield Value("success", success, "Result", text=f"{figure(roll)}: {words[0] if success else words[1]}")
