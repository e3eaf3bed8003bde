"""This module holds the tracker of a book that has creatures and no sheet.

Initiative is typed or rolled, and the highest acts first.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated

from calculators.browser import language_of
from calculators.door import Json
from calculators.fields import Quantity
from calculators.sheets.declare import Character, Sheet
from calculators.sheets.door import answer
from calculators.sheets.fights import PASSING, Fight, Fighter, Move, Turn
from calculators.sheets.parts import View
from rules_core.dice import Roller, notation
from rules_core.names import book_of

_MOST = 10_000


@dataclass(frozen=True)
class Rival(Fighter):
    initiative: Annotated[
        float | None, Quantity("Initiative", least=-_MOST, most=_MOST, hint="Highest first"), PASSING
    ] = None
    initiative_bonus: Annotated[
        int, Quantity("Initiative bonus", least=-_MOST, most=_MOST, hint="Added when rolled")
    ] = 0


def order(rivals: Sequence[Rival]) -> Iterator[Turn]:
    """Yield the turns by initiative. Those who have none come last, and ties go in the order of joining."""
    waiting = [(place, each.initiative) for place, each in enumerate(rivals) if not each.acted]
    for place, initiative in sorted(waiting, key=lambda pair: (pair[1] is None, -(pair[1] or 0))):
        yield Turn([place], "" if initiative is None else f"at {float(initiative):g}")


@cache
def tracker(book: str, dice: str) -> Sheet:
    """Make a book's tracker, as a sheet that shows nothing and whose fight rolls these dice for initiative."""

    def roll(who: Rival, seed: int) -> tuple[Rival, str]:
        rolled = notation.roll(notation.parse(dice), Roller(seed)).total
        bonus = who.initiative_bonus
        added = f" {'+' if bonus > 0 else '−'} {abs(bonus)} = {rolled + bonus}" if bonus else ""
        return replace(who, initiative=rolled + bonus), f"rolls {dice}: {rolled}{added}"

    def roll_if_blank(who: Rival, seed: int) -> tuple[Rival, str]:
        return roll(who, seed) if who.initiative is None else (who, f"keeps {float(who.initiative):g}")

    moves = [
        Move("Roll initiative for all", roll, for_everyone=True),
        Move("Roll for those with none", roll_if_blank, for_everyone=True),
        Move(f"Roll initiative ({dice})", roll),
    ]
    return Sheet(f"{book}.plain-tracker", "Fighter", _nothing, fight=Fight(fighter=Rival, order=order, moves=moves))


def handle(sent: Json) -> Json:
    book = book_of(sent["sheet"])
    return answer(tracker(book, sent["initiative"]), sent, language_of(book))


def _nothing(character: Character) -> View:
    return ()
