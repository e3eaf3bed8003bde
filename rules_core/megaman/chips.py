"""Battle Chips."""

from typing import NamedTuple

from rules_core import Standing, Table, counted, rule, show


class Chip(NamedTuple):
    name: str
    family: str
    damage: str
    target: int
    duration: int
    recoil: int
    zenni: int


CANNON = Chip("Cannon", "Cannon", "1d6", target=5, duration=1, recoil=2, zenni=100)

# One chip with six figures reads better on a phone as rows.
CANNON_FIGURES = Table(
    "megaman.cannon",
    [
        ("Type", CANNON.family),
        ("Damage", CANNON.damage),
        ("Target number", CANNON.target),
        ("Duration", counted(CANNON.duration, "turn")),
        ("Recoil", CANNON.recoil),
        ("Cost", f"{CANNON.zenni} Zenni"),
    ],
    {"Chip": lambda row: row[0], CANNON.name: lambda row: row[1]},
)


@rule("megaman.using-chips", Standing.INFERRED)
def chip_turns(sent: int, duration: int, *, navi_has_acted: bool, longevity: bool = False) -> range:
    """The turns in which a chip is there, if the Operator sends it in turn `sent` and the Navi manifests it at once."""
    first = sent + navi_has_acted
    turns = range(first, first + duration + longevity)
    show(f"It manifests in turn {first} and lasts {counted(len(turns), 'turn')}")
    return turns
