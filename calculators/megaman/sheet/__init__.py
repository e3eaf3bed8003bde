"""This package holds the Megaman.EXE sheets. `declaration` puts the parts together."""

from calculators.megaman.sheet.declaration import NAVI, OPERATOR

__all__ = ["NAVI", "OPERATOR"]
