"""This module holds `Term`, which is what the build knows of a part of a formula."""

from collections.abc import Sequence
from dataclasses import dataclass

from calculators.data.formats import CellJson, Tree
from site_build.pages.amounts import slashed
from site_build.pages.data.table_data import TableData


@dataclass(frozen=True)
class Term:
    """A term is part of a formula, with what is known of it before it is worked out."""

    tree: Tree
    row_of: TableData | None = None
    table: TableData | None = None
    words: frozenset[str] | None = None
    """These are all the texts that it can be, if it is chosen from a menu or a column."""
    is_dice: bool = False
    """This says whether it may be dice that are not yet rolled."""
    mentions: tuple[tuple[str, str], ...] = ()
    """These are the inputs and cells that hold those dice, each as a key and as it was written."""
    fraction: str = ""
    """This is a figure such as `3/4` that it can be. It is read as one number, so it has no ends."""


def fraction_among(cells: Sequence[CellJson]) -> str:
    """Return a cell with a slash that is read as one number, unless the ranges beside it are written another way."""
    if any("range" in cell for cell in cells):
        return ""
    return next((cell["text"] for cell in cells if "number" in cell and slashed(cell["text"])), "")
