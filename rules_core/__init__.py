"""This package holds the rules, as pure functions and tables. It uses only the standard library, and does no I/O."""

from rules_core.errors import InputError
from rules_core.examples import Example
from rules_core.figures import Number, counted, figure, percent, round_half_up
from rules_core.names import slug
from rules_core.rulings import Reading, Ruling
from rules_core.tables import Band, RangeTable, Rates, Table
from rules_core.working import Rule, Standing, rule, show, unshown

__all__ = [
    "Band",
    "Example",
    "InputError",
    "Number",
    "RangeTable",
    "Rates",
    "Reading",
    "Rule",
    "Ruling",
    "Standing",
    "Table",
    "counted",
    "figure",
    "percent",
    "round_half_up",
    "rule",
    "show",
    "slug",
    "unshown",
]
