"""This module makes the sheet's skills, with a field for each row of the book's list."""

from collections.abc import Iterator
from dataclasses import make_dataclass
from typing import Annotated, Any

from calculators import Quantity
from calculators.fuzion import sheet
from calculators.fuzion.sheet import MOST, Scores, field_of
from calculators.sheets import Caution
from rules_core import Standing
from rules_core.dbzx.characters import SKILLS, skill_total

EVERY_SKILL = (*SKILLS, *SKILLS.struck)
"""Skills that a house rule has struck out are included, since a character keeps them."""

Skills: Any = make_dataclass(
    "Skills",
    [
        (field_of(skill.name), Annotated[int, Quantity(skill.name, most=MOST)], 0)
        for skill in SKILLS
        if skill.name not in sheet.SKILLS
    ],
    bases=(sheet.Skills,),
    frozen=True,
)


def struck_skills(now: Scores) -> Iterator[Caution]:
    for skill in (skill for skill in SKILLS.struck if now[skill.name]):
        yield Caution(
            f"{skill.name} is struck out by a house rule. It stays on this sheet.", Standing.HOUSE, skill_total
        )
