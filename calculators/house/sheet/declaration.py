"""This module declares the house rules' sheet, which adds prices, races and blast ceilings to the shared one."""

from calculators.house.sheet import experience
from calculators.house.sheet.fight import FIGHT, joins
from calculators.house.sheet.fills import FILLS
from calculators.house.sheet.view import view
from calculators.sheets import Action, Sheet

CHARACTER = Sheet(
    "house.character",
    "Character",
    view,
    fills=FILLS,
    actions=[Action("Spend XP", experience.spend, "basket"), Action("Undo last spending", experience.undo, "basket")],
    fight=FIGHT,
    joins=joins,
)
