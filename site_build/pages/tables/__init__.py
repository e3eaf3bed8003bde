"""This package reads each table of a book, once, into the `Table` of table.py, which every later step uses.

A table's tokens become a grid of cells (cells.py), and the words round it are kept with it (surroundings.py). The rolls
that its keys make are found in that grid (rolls.py), and so are its header and rows as data (layouts.py). A table that
has no tokens, or that house rules have changed, is given new ones by drawing.py.
"""
