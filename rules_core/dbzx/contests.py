"""This table lists what each side adds up in the book's opposed rolls."""

from typing import NamedTuple

from rules_core import Standing, Table
from rules_core.dbzx.grabs import GRAB_PENALTY, PIN_PENALTY, PINNED_ESCAPE_PENALTY
from rules_core.dbzx.rates import RATES


class Contest(NamedTuple):
    """A contest is one kind of opposed roll. If the acting side `must_beat` the other, a tie fails under any ruling."""

    name: str
    acting: str
    resisting: str
    standing: Standing = Standing.PRINTED
    must_beat: bool = False


CONTESTS = Table(
    "dbzx.contests",
    [
        Contest("Strike", "Combat + Fighting", "Combat + Evasion", Standing.INFERRED),
        Contest("Weapon", "Combat + Weapon", "Combat + Evasion", Standing.INFERRED),
        Contest("Energy Blast", "Combat + Power", "Combat + Evasion", Standing.INFERRED),
        Contest("Counter a blast", "Combat + Power", "Combat + Power", Standing.INFERRED),
        Contest("Thrown object", "Combat + Body", "Combat + Evasion"),
        Contest("Grab", f"Combat + Fighting − {GRAB_PENALTY}", "Combat + Fighting"),
        Contest("Grab an item", f"Combat + Fighting − {GRAB_PENALTY}", "Combat + Weapon"),
        Contest("Pin", f"Combat + Fighting − {PIN_PENALTY}", "Combat + Fighting"),
        Contest("Escape a hold", "Physical + Body", "Physical + Body"),
        Contest("Escape a pin", f"Physical + Body − {PINNED_ESCAPE_PENALTY}", "Physical + Body"),
        Contest("Escape Immobilizing", "Physical + Body", "its Strength + Power skill"),
        Contest("Find the invisible", "Mental + Mind", "Combat + Power", Standing.OURS),
        Contest("Break an illusion", "Mental + Mind", "Mental + Power", Standing.OURS),
        Contest("Read a mind", "Mental + Power", "Mental + Power"),
        Contest("Mind Control", "Mental + Power + bonus", "Mental + Power + bonus", must_beat=True),
    ],
    {"Contest": lambda row: row.name, "Acting": lambda row: row.acting, "Resisting": lambda row: row.resisting},
    drawn_from=[RATES],
)
