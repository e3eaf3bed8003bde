"""These are the units that Dragonball ZX's fields accept."""

from fractions import Fraction

from calculators import Units
from rules_core.dbzx.measures import METRES_PER_HEX, MOVE_PER_MACH, SECONDS_PER_PHASE

DICE = Units.named("dice", "die", "d", "d6")
XP = Units.named("XP", "exp")
POWER = Units.named("Power", "pl", "ki", "point", "points")
PHASES = Units.named("Phases", "phase")

_IN_METRES = {
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), 1),
    **dict.fromkeys(("km", "kms", "kilometre", "kilometres", "kilometer", "kilometers"), 1000),
    **dict.fromkeys(("hex", "hexes", "move", "moves"), METRES_PER_HEX),
}
_IN_HEXES = {word: Fraction(size, METRES_PER_HEX) for word, size in _IN_METRES.items()}
_MACH = dict.fromkeys(("mach", "m"), MOVE_PER_MACH)
_KPH = dict.fromkeys(("kph", "km/h", "kmh"), _IN_HEXES["km"] * SECONDS_PER_PHASE / 3600)
_SPEEDS = dict.fromkeys((*_MACH, *_KPH), "That is a speed. Give a distance, such as 500 m, 1 km or 250 hexes.")

METRES = Units("m", after={**_IN_METRES, "k": _IN_METRES["km"]}, refused=_SPEEDS, coarse=True)
HEXES = Units("hexes", after={**_IN_HEXES, "k": _IN_HEXES["km"]}, refused=_SPEEDS, coarse=True)
SPEED = Units(
    "Move a Phase",
    after={
        **{word + per: size for word, size in _IN_HEXES.items() for per in ("", "/phase", " a phase", " per phase")},
        **_KPH,
        "mach": MOVE_PER_MACH,
    },
    before=_MACH,
    coarse=True,
)
