"""This module is the browser's door to a book's fences. Each is an attribute of the module, named by its id."""

from functools import cache, partial

from calculators.data.book_tables import shipped, shipped_table
from calculators.data.formulas import FormulaCalculator
from calculators.data.generators import Generator
from calculators.declare import Calculator

_fence = cache(partial(shipped, "fences"))


@cache
def __getattr__(id: str) -> Calculator:
    if "." not in id:
        raise AttributeError(id)
    written = _fence(id)
    return (
        Generator(written, shipped_table, _fence)
        if "template" in written
        else FormulaCalculator(written, shipped_table)
    )
