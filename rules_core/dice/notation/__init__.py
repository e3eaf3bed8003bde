"""This package reads dice as people write them. Text becomes a tree once, for odds, rolls and printing."""

from rules_core.dice.notation.chart import Bar, Chart, chart
from rules_core.dice.notation.dialect import Dialect
from rules_core.dice.notation.grammar import parse
from rules_core.dice.notation.odds import Figure, chance, distribution, mean
from rules_core.dice.notation.printing import write, write_roll
from rules_core.dice.notation.rolling import Roll, read_roll, roll
from rules_core.dice.notation.tree import Expression, bounds, groups

__all__ = [
    "Bar",
    "Chart",
    "Dialect",
    "Expression",
    "Figure",
    "Roll",
    "bounds",
    "chance",
    "chart",
    "distribution",
    "groups",
    "mean",
    "parse",
    "read_roll",
    "roll",
    "write",
    "write_roll",
]
