"""This package amends the rows of a table as it is declared. Only a site with house rules loads it."""

from calculators.layers.amendments import Amendment, AmendmentError, Edit, How, matched
from calculators.layers.layer import Layer

__all__ = ["Amendment", "AmendmentError", "Edit", "How", "Layer", "matched"]
