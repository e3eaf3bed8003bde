"""These are the book's units of distance, speed and time.

A hex and a Move are one length, and speed is Move a Phase.
"""

from rules_core import Table

METRES_PER_HEX = 2
MOVE_PER_MACH = 500
SECONDS_PER_PHASE = 3
"""The book never states the length of a Phase, but every row of the throwing table fits this one."""

MEASURES = Table(
    "dbzx.measures",
    [
        ("1 hex", f"1 Move, or {METRES_PER_HEX} m"),
        ("1 km", f"{1000 // METRES_PER_HEX} hexes"),
        ("Mach 1", f"{MOVE_PER_MACH} Move a Phase"),
        ("1 Phase", f"about {SECONDS_PER_PHASE} seconds"),
        ("1 die", "one six-sided die"),
    ],
    {"Measure": lambda row: row[0], "Is": lambda row: row[1]},
    drawn_from=(),
)
