"""This package holds the Dragonball house rules' character sheet. `declaration` puts the parts together."""

from calculators.house.sheet.declaration import CHARACTER

__all__ = ["CHARACTER"]
