"""These rules list the Battle Chips, and say how long one lasts."""

from operator import itemgetter
from typing import NamedTuple

from rules_core import Standing, Table, counted, figure, rule, show
from rules_core.megaman.skills import SKILLS, Skill


class Chip(NamedTuple):
    """A Chip is a Battle Chip that attacks, with the skill that it `uses`."""

    name: str
    damage: str
    target: int
    family: str = "Cannon"
    duration: int = 1
    recoil: int = 0
    zenni: int = 0
    uses: Skill = SKILLS["Cannon Chips"]

    @property
    def skill(self) -> str:
        return self.uses.name


CHIPS = Table(
    "megaman.chips",
    [Chip("Cannon", "1d6", target=5, recoil=2, zenni=100)],
    {
        "Chip": lambda chip: chip.name,
        "Type": lambda chip: chip.family,
        "Skill": lambda chip: chip.skill,
        "Damage": lambda chip: chip.damage,
        "Target number": lambda chip: chip.target,
        "Duration": lambda chip: counted(chip.duration, "turn"),
        "Recoil": lambda chip: chip.recoil,
        "Cost": lambda chip: f"{figure(chip.zenni)} Zenni",
    },
)
CANNON = CHIPS["Cannon"]

# One chip with many figures reads better on a phone as a column.
CANNON_FIGURES = Table(
    "megaman.cannon",
    list(zip(CHIPS.columns, *CHIPS.cells(), strict=True))[1:],
    {heading: itemgetter(place) for place, heading in enumerate(["Chip", *(chip.name for chip in CHIPS)])},
    drawn_from=[CHIPS],
)


@rule("megaman.using-chips", Standing.INFERRED)
def chip_turns(sent: int, duration: int, *, navi_has_acted: bool, longevity: bool = False) -> range:
    """Return a chip's turns, if the Operator sends it in turn `sent` and the Navi manifests it at once."""
    first = sent + 1 if navi_has_acted else sent
    lasts = duration + 1 if longevity else duration
    turns = range(first, first + lasts)
    show(f"It manifests in turn {first} and lasts {counted(len(turns), 'turn')}")
    return turns
