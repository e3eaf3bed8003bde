"""This module declares the Megaman.EXE sheets, one for a Navi and one for an Operator. They fight in one order."""

from calculators.megaman.sheet.fight import FIGHT, joins
from calculators.megaman.sheet.fills import FILLS, HP
from calculators.megaman.sheet.record import VOLTMAN
from calculators.megaman.sheet.view import navi, operator, roll_hit_die
from calculators.sheets import Action, Sample, Sheet

NAVI = Sheet(
    "megaman.navi",
    "Navi",
    navi,
    samples=[Sample(VOLTMAN)],
    fills=[*FILLS, HP],
    actions=[Action("Roll the hit die", roll_hit_die, "hit_die")],
    fight=FIGHT,
    joins=joins,
)
OPERATOR = Sheet("megaman.operator", "Operator", operator, fills=FILLS, fight=FIGHT, joins=joins)
