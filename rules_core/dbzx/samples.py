"""These are the six sample characters, with every figure as the book prints it, misprints included."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rules_core import Rule, slug
from rules_core.dbzx import prices
from rules_core.dbzx.barriers import both_barriers, deflection, maka_wara
from rules_core.dbzx.blasts import energy_blast, ki_maneuver
from rules_core.dbzx.boosts import boost_actions, boost_reaction, boost_strength, healing
from rules_core.dbzx.ki import Cost
from rules_core.dbzx.measures import MOVE_PER_MACH
from rules_core.dbzx.mind import telepathy
from rules_core.dbzx.movement import TeleportPrice, flight, teleportation
from rules_core.dbzx.prices import KiPower, SpecialEffect
from rules_core.dbzx.stealth import intangibility, invisibility
from rules_core.fuzion.characters import STARTING_POWER_LEVEL, Characteristics


class Technique(NamedTuple):
    """A technique fills one power slot. `sizes` are the arguments of `rule`, and the inputs of its `calculator`.

    `power` and `dv` are as printed. Some techniques have no name, and some have no printed DV.
    """

    name: str
    kind: KiPower | SpecialEffect
    rule: Rule[..., Cost]
    sizes: Mapping[str, Any]
    described: str
    power: int
    dv: int | None

    @property
    def calculator(self) -> str:
        return f"dbzx.{slug(self.rule.function.__name__)}"

    def cost(self, *, teleport_price: TeleportPrice) -> Cost:
        rulings = {"price": teleport_price} if self.rule is teleportation else {}
        return self.rule(**self.sizes, **rulings)


class Rated(NamedTuple):
    """The book prints a skill's rating, and its total with the characteristic added."""

    rating: int
    total: int


class Sample(NamedTuple):
    name: str
    characteristics: Characteristics
    power_up: int
    defense: int
    hits: int
    skills: Mapping[str, Rated]
    techniques: tuple[Technique, ...]
    power_level: int = STARTING_POWER_LEVEL


def _skills(**skills: tuple[int, int]) -> dict[str, Rated]:
    return {name.title(): Rated(*figures) for name, figures in skills.items()}


def _blast(name: str, dice: int, *, power: int, dv: int) -> Technique:
    return Technique(name, prices.ENERGY_BLAST, energy_blast, {"dice": dice}, f"{dice} dice", power, dv)


def _shield(name: str, dice: int, *, power: int, dv: int) -> Technique:
    return Technique(name, prices.DEFLECTION, deflection, {"dice": dice}, f"{dice} dice", power, dv)


def _skin(name: str, dice: int, *, power: int, dv: int | None) -> Technique:
    return Technique(name, prices.MAKA_WARA, maka_wara, {"dice": dice}, f"{dice} dice", power, dv)


def _flight(name: str, mach: int, *, power: int, dv: int | None) -> Technique:
    return Technique(name, prices.FLIGHT, flight, {"speed": mach * MOVE_PER_MACH}, f"Mach {mach}", power, dv)


def _shocker(dice: int, phases: int, *, dv: int) -> Technique:
    sizes = {"dice": 50, "after_dice": dice, "after_phases": phases}
    described = f"50 dice, then {dice} a Phase for {phases} Phases"
    return Technique("Electro-Shocker Tiger Strike", prices.AFTER_EFFECT, energy_blast, sizes, described, 50, dv)


def _transmission(*, dv: int | None) -> Technique:
    sizes, described = {"distance": 2000, "thickness": 5}, "2 km, through 5 m"
    return Technique("Electro-Transmission Method", prices.TELEPORTATION, teleportation, sizes, described, 30, dv)


def _therapy(*, dv: int | None) -> Technique:
    return Technique("Electro-Therapy", prices.HEALING, healing, {"hits": 50}, "50 Hits", 50, dv)


def _maneuver(name: str, dice: int, hit: int, initiative: int, *, power: int, dv: int) -> Technique:
    sizes = {"dice": dice, "hit": hit, "initiative": initiative}
    described = f"+{dice} dice, +{hit} to hit, +{initiative} Initiative; 1 Phase to prepare"
    return Technique(name, prices.KI_MANEUVER, ki_maneuver, sizes, described, power, dv)


LADY_NINJA = Sample(
    "Lady Ninja",
    Characteristics(mental=5, combat=15, physical=15, move=5),
    power_up=200,
    defense=75,
    hits=150,
    skills=_skills(awareness=(5, 10), evasion=(15, 30), fighting=(10, 25), power=(10, 25), weapon=(10, 25)),
    techniques=(
        _blast("Focused Chaos Beam", 25, power=25, dv=3),
        _shield("Chaos Shield", 50, power=50, dv=5),
        _flight("", 2, power=20, dv=2),
        Technique(
            "", prices.BOOST_REACTION, boost_reaction, {"initiative": 5}, "+5 Initiative (book: +5 Actions)", 50, 5
        ),
        Technique("Ninja Vanish", prices.INVISIBILITY, invisibility, {"phases": 1}, "each Phase", 10, 1),
    ),
)
TAK_EON = Sample(
    "Tak Eon",
    Characteristics(mental=5, combat=15, physical=10, move=10),
    power_up=150,
    defense=50,
    hits=100,
    skills=_skills(body=(5, 15), control=(5, 10), evasion=(10, 25), fighting=(15, 30), power=(10, 25), weapon=(5, 20)),
    techniques=(
        _shield("Temporal Shield", 50, power=50, dv=5),
        _blast("Temporal Disruptor Beam", 50, power=50, dv=5),
        Technique("Slow Time", prices.BOOST_ACTIONS, boost_actions, {"actions": 5}, "+5 actions", 50, 5),
        Technique("Temporal Phase", prices.INTANGIBILITY, intangibility, {"dice": 50}, "50 dice and 50 m", 50, 5),
        Technique("", prices.TELEPATHY, telepathy, {"distance": 2000}, "2 km", 20, 2),
    ),
)
BUGALOO = Sample(
    "Bugaloo",
    Characteristics(mental=3, combat=16, physical=14, move=7),
    power_up=280,
    defense=70,
    hits=140,
    skills=_skills(evasion=(10, 26), fighting=(20, 36), power=(20, 36)),
    techniques=(
        _shield("Electro-Static Tiger Shield", 50, power=50, dv=5),
        _blast("Electro-Tiger Strike", 50, power=50, dv=5),
        _shocker(50, 4, dv=45),
        _transmission(dv=3),
        _therapy(dv=5),
        _flight("Electro-Hyperflight", 4, power=40, dv=4),
        _maneuver("Electric Tiger Smash", 30, 10, 4, power=200, dv=20),
    ),
)
BUGABOO = Sample(
    "Bugaboo",
    Characteristics(mental=7, combat=14, physical=16, move=3),
    power_up=220,
    defense=80,
    hits=160,
    skills=_skills(evasion=(10, 24), fighting=(20, 34), power=(20, 34)),
    techniques=(
        _shield("Electro-Static Tiger Shield", 50, power=50, dv=5),
        _skin("Iron Tiger", 50, power=50, dv=None),
        _blast("Electro-Tiger Strike", 50, power=50, dv=5),
        _shocker(25, 2, dv=15),
        Technique(
            "Electro-Shocker Tiger Pounce",
            prices.IMMOBILIZING,
            energy_blast,
            {"dice": 50, "immobilize": 40},
            "50 dice, Strength 40",
            power=50,
            dv=45,
        ),
        _transmission(dv=None),
        _therapy(dv=None),
        _flight("Electro-Hyperflight", 4, power=40, dv=None),
        Technique(
            "Electro-Hyperfist",
            prices.KI_MANEUVER,
            ki_maneuver,
            {"actions": 5},
            "+5 actions; 1 Phase to prepare",
            power=50,
            dv=None,
        ),
    ),
)
SILVER = Sample(
    "Silver",
    Characteristics(mental=7, combat=16, physical=13, move=4),
    power_up=200,
    defense=65,
    hits=130,
    skills=_skills(
        awareness=(3, 10), evasion=(8, 24), fighting=(10, 26), performance=(12, 19), power=(7, 23), weapon=(10, 26)
    ),
    techniques=(
        _blast("Heavenly Thunder Strike", 100, power=100, dv=10),
        Technique(
            "Zig-Zag Hyper Blast", prices.BENDING, energy_blast, {"dice": 50, "bends": 5}, "50 dice, 5 bends", 50, 30
        ),
        Technique(
            "Silver Power Shield",
            prices.IMPROVED_DEFLECTION,
            deflection,
            {"dice": 100, "improved": True},
            "100 dice",
            power=100,
            dv=20,
        ),
        _flight("Rising Wind", 4, power=40, dv=4),
    ),
)
BIZARRE = Sample(
    "Bizarre",
    Characteristics(mental=5, combat=10, physical=20, move=5),
    power_up=250,
    defense=100,
    hits=200,
    skills=_skills(awareness=(4, 9), evasion=(5, 15), body=(5, 25), fighting=(20, 30), power=(16, 21)),
    techniques=(
        _blast("Bolt", 100, power=100, dv=10),
        Technique(
            "Heavenly Bolt",
            prices.DEADLY_EFFECT,
            energy_blast,
            {"dice": 100, "deadly": 100},
            "100 dice, ignoring 100 of Deflection",
            power=100,
            dv=20,
        ),
        Technique("Heavy Hands", prices.BOOST_STRENGTH, boost_strength, {"added": 20}, "+20 Physical", 100, None),
        _skin("Stone Skin", 100, power=100, dv=10),
        _shield("Bolt Barrier", 100, power=100, dv=10),
        Technique(
            "",
            prices.FULL_PROTECTION,
            both_barriers,
            {"deflection": 100, "maka_wara": 100, "full_protection": True},
            "both barriers, 100 dice each",
            power=200,
            dv=30,
        ),
        _maneuver("Steady Fist", 25, 25, 5, power=200, dv=20),
    ),
)

SAMPLES = (LADY_NINJA, TAK_EON, BUGALOO, BUGABOO, SILVER, BIZARRE)
