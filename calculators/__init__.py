"""This package holds the questions that players ask, and lists the names with which a book declares a calculator.

It runs in the browser too, so it imports only rules_core and the standard library.
"""

from calculators.declare import Calculator, calculator
from calculators.fields import Choice, Flag, Quantity, Record, Rows, Seed, Text
from calculators.parts import Answer, Bars, Chance, Faces, Grid, Part, Remark, Sketch, Value
from calculators.signatures import Shared
from calculators.units import PERCENT, Units

__all__ = [
    "PERCENT",
    "Answer",
    "Bars",
    "Calculator",
    "Chance",
    "Choice",
    "Faces",
    "Flag",
    "Grid",
    "Part",
    "Quantity",
    "Record",
    "Remark",
    "Rows",
    "Seed",
    "Shared",
    "Sketch",
    "Text",
    "Units",
    "Value",
    "calculator",
]
