"""This module lets the books be imported again under house rules. The first import keeps the printed figures."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from calculators.layers import AmendmentError, Layer
from site_build.faults import BuildError, nearest
from site_build.project.settings import Settings


@contextmanager
def under(layer: Layer, settings: Settings) -> Iterator[None]:
    """Put house rules in force while the amended books are imported again.

    Our own books are imported by name, so their modules are put back afterwards for the next site that is built.
    """
    packages = [module for book in settings.books if book.id in settings.amended for module in book.modules]

    def taken_out() -> dict[str, ModuleType]:
        names = [name for name in sys.modules if ".".join(name.split(".")[:2]) in packages]
        return {name: sys.modules.pop(name) for name in names}

    before = taken_out()
    try:
        with blaming(layer), layer.in_force():
            yield
    finally:
        taken_out()
        sys.modules.update(before)
        for package in (package for package in packages if isinstance(package, str)):
            parent, _, name = package.partition(".")
            setattr(sys.modules[parent], name, before[package])


@contextmanager
def blaming(layer: Layer) -> Iterator[None]:
    """Report a failure at the house rule that is likeliest to blame. Use it around what works without house rules."""
    try:
        yield
    except (BuildError, AmendmentError) as error:
        if isinstance(wrong := error if isinstance(error, AmendmentError) else error.__cause__, AmendmentError):
            suggestion = nearest(wrong.wanted, wrong.known) if wrong.wanted else ""
            raise BuildError(f"{wrong.amendment.place}: {wrong}{suggestion}") from error
        if not layer.latest:
            raise
        # What a table says of a gap is advice to its author.
        why = str(error).partition(". If the book has none")[0]
        raise BuildError(f"{layer.latest.place}: the book's rules cannot work with this change: {why}") from error
