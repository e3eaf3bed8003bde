"""This package runs a book's data: its tables, and the calculators and generators that are written in its pages.

The build reads and checks all of these (site_build/pages/data), and hands them over as JSON. Nothing here parses a
formula or a page, and none of it is loaded for a book that has no such thing.
"""

from calculators.data.book_tables import book_table
from calculators.data.passages import Passage

__all__ = ["Passage", "book_table"]
