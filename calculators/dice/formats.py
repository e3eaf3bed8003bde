"""This module gives the types of the JSON in which a table's roll goes from the build to the page and on to Python.

The browser never imports it: only the type checker and the build do.
"""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

Rows = Sequence[Sequence[Sequence[int | None]]]
"""Each row is a list of ranges, and each range is its two ends. None is an open end."""


class RuledJson(TypedDict):
    """A ruling says what a roll counts as in the rows that are `gaps`. Each reading has a number and a label."""

    id: str
    default: str
    gaps: list[int]
    readings: dict[str, tuple[int, str]]


class RollJson(TypedDict):
    """This is one roll of a table. It is `modified` if something is added to it, so that any total may come up."""

    id: str
    dice: str
    title: str
    dialect: str
    modified: bool
    rows: Rows
    note: str
    offers: NotRequired[list[str]]
    """These are the likely dice, if the reader must choose."""
    columns: NotRequired[list[str]]
    """These are the labels of the columns of results, if there are several. They may `each` have a roll."""
    each: NotRequired[bool]
    ruled: NotRequired[RuledJson]


class ChoiceJson(TypedDict, total=False):
    """A reader may choose other `dice`, `keep` the higher or lower of two, add a `bonus`, or roll `each` column."""

    dice: str
    keep: str
    bonus: str
    each: bool


class LookUpJson(RollJson, total=False):
    """The page sends a roll with a `seed`, or with what real dice have `shown`, or with neither for its odds."""

    seed: str
    shown: str
    choice: ChoiceJson
    numbers: dict[str, str]
    reading: str
    depth: int
    chained: int
