"""This package holds the Dice book's calculators, and lists the names with which any calculator rolls or takes dice."""

from calculators.dice.totals import roller_for, thrown
from calculators.fields import REAL_DICE
from rules_core.faces import check_faces

__all__ = ["REAL_DICE", "check_faces", "roller_for", "thrown"]
