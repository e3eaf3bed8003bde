"""This package holds character sheets and fights. No calculator imports it, so its start-up does not pay for them."""

from calculators.sheets.declare import Action, Character, Sample, Sheet
from calculators.sheets.fights import PASSING, Counter, Fight, Fighter, Move, Turn
from calculators.sheets.fills import Fill, Typed
from calculators.sheets.functions import Inputs
from calculators.sheets.parts import Beside, Caution, Shortcut, Shortcuts, View

__all__ = [
    "PASSING",
    "Action",
    "Beside",
    "Caution",
    "Character",
    "Counter",
    "Fight",
    "Fighter",
    "Fill",
    "Inputs",
    "Move",
    "Sample",
    "Sheet",
    "Shortcut",
    "Shortcuts",
    "Turn",
    "Typed",
    "View",
]
