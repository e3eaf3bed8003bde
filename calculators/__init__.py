"""The questions that players ask, composed from rules_core. Standard library only."""

from calculators.declare import calculator
from calculators.fields import Choice, Flag, Quantity, Record, Rows, Seed, Text
from calculators.parts import Answer, Bars, Chance, Faces, Grid, Remark, Sketch, Value
from calculators.units import PERCENT, Units

__all__ = [
    "PERCENT",
    "Answer",
    "Bars",
    "Chance",
    "Choice",
    "Faces",
    "Flag",
    "Grid",
    "Quantity",
    "Record",
    "Remark",
    "Rows",
    "Seed",
    "Sketch",
    "Text",
    "Units",
    "Value",
    "calculator",
]
