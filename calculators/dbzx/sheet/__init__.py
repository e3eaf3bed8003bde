"""This package holds the Dragonball ZX character sheet. `declaration` puts the parts together."""

from calculators.dbzx.sheet.declaration import CHARACTER

__all__ = ["CHARACTER"]
