"""Dice in a calculator, rolled here or for real; and the calculators of the Dice book."""

from calculators.dice.totals import roller_for, thrown
from calculators.fields import REAL_DICE
from rules_core.faces import check_faces

__all__ = ["REAL_DICE", "check_faces", "roller_for", "thrown"]
