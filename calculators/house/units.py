"""Several of the house rules' forms share these units, and the largest total that they take."""

from calculators import Units
from rules_core import Number, figure


class _MachNumber(Units):
    def write(self, number: Number) -> str:
        return f"Mach {figure(number)}"


XP = Units.named("XP", "exp", "experience", "points")
POINTS = Units("", after=dict.fromkeys(("point", "points", "pt", "pts", "hp", "hits", "pl"), 1))
HITS = Units.named("Hits", "hit", "hp", "points")
# A point of energy is a die of damage, so players type either.
ENERGY = Units.named("energy", "power", "ki", "point", "points", "dice", "die", "d", "d6")
DICE = Units.named("dice", "die", "d", "d6", "energy", "point", "points")
MACH = _MachNumber(before={"mach": 1, "m": 1}, after={"mach": 1})
MOVE = Units(
    "Move",
    after=dict.fromkeys(("move", "moves", "movement", "hex", "hexes"), 1),
    refused={
        "mach": "Give this in Move. A Mach only multiplies your Move here.",
        **dict.fromkeys(
            ("m", "km", "metre", "metres", "meter", "meters"),
            "Give this in Move: the house rules never turn it into metres.",
        ),
    },
)

MOST_TOTAL = 10**6
