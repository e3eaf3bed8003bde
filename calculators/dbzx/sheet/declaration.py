"""This module declares the Dragonball ZX character sheet, from the parts beside it."""

from calculators.dbzx.sheet import experience, fight
from calculators.dbzx.sheet.fills import FILLS
from calculators.dbzx.sheet.samples import SAMPLES
from calculators.dbzx.sheet.view import view
from calculators.sheets import Action, Sheet

CHARACTER = Sheet(
    "dbzx.character",
    "Character",
    view,
    samples=SAMPLES,
    fills=FILLS,
    actions=[Action("Spend XP", experience.spend, "basket"), Action("Undo last spending", experience.undo, "basket")],
    fight=fight.FIGHT,
    joins=fight.joins,
)
