"""These rules cover weapons, and the Flux that they draw."""

from enum import Enum
from typing import NamedTuple

from rules_core import Standing, Table, counted, rule, show
from rules_core.zenfar.skills import SKILLS, Skill


class Kind(Enum):
    """Each kind of weapon has as its value the name of the combat skill that it takes."""

    UNARMED = "Unarmed Combat"
    MELEE = "Melee Combat"
    MISSILE = "Ranged (Missile) Combat"
    FIRED = "Ranged (Fired) Combat"


class Weapon(NamedTuple):
    """A weapon rolls `dice` d5s, or `drained` d5s when its `flux` cannot be paid.

    If it is not `printed`, its figures are ours.
    """

    name: str
    dice: int
    flux: int
    kind: Kind
    drained: int = 0
    printed: bool = True

    @property
    def damage(self) -> str:
        return f"{'+' if self.kind is Kind.UNARMED else ''}{self.dice}d5"

    @property
    def skill(self) -> Skill:
        return SKILLS[self.kind.value]


WEAPONS = Table(
    "zenfar.weapons",
    [
        Weapon("KNStunner", 1, 0, Kind.FIRED),
        Weapon("KNSuit", 1, 0, Kind.UNARMED),
        Weapon("OptiStunner", 2, 0, Kind.FIRED),
        Weapon("KNSaber", 2, 0, Kind.MELEE),
        Weapon("OptiSuit", 2, 0, Kind.UNARMED),
        Weapon("FluxStunner", 3, 5, Kind.FIRED, drained=1),
        Weapon("OptiSpear", 3, 0, Kind.MELEE),
        Weapon("EssBow", 3, 2, Kind.MISSILE),
        Weapon("EssBlaster", 4, 2, Kind.FIRED),
        Weapon("EssSaber", 4, 2, Kind.MELEE),
        Weapon("FEBow", 4, 3, Kind.MISSILE),
        Weapon("FluxSpear", 5, 5, Kind.MELEE),
        Weapon("FEBlaster", 5, 3, Kind.FIRED),
        Weapon("FluxBow", 5, 5, Kind.MISSILE),
        Weapon("FluxSaber", 6, 5, Kind.MELEE),
        Weapon("AethBow", 6, 1, Kind.MISSILE),
        Weapon("AethSaber", 7, 1, Kind.MELEE),
        Weapon("OptiBlaster", 3, 0, Kind.FIRED, printed=False),
    ],
    {
        "Weapon": lambda weapon: weapon.name,
        "Damage": lambda weapon: weapon.damage if weapon.printed else None,
        "Flux": lambda weapon: weapon.flux if weapon.printed else None,
        "Type": lambda weapon: weapon.kind.name.title() if weapon.printed else None,
    },
)


def can_power(weapon: Weapon, flux: int | None) -> bool:
    """Return whether there is enough Flux for one attack. `flux` is None when nobody is counting it."""
    return flux is None or flux >= weapon.flux


@rule("zenfar.weapon-table")
def weapon_dice(weapon: Weapon, *, flux: int | None = None, unarmed: int = 0) -> int:
    """Return how many d5s one hit rolls. `unarmed` is the dice of a bare hand, to which a suit adds."""
    if not can_power(weapon, flux):
        show(f"{weapon.name} needs {weapon.flux} Flux: on {flux} it rolls {weapon.drained}d5", Standing.OURS)
        return weapon.drained
    if weapon.kind is Kind.UNARMED:
        show(f"Bare hands {unarmed}d5, {weapon.name} {weapon.damage} = {unarmed + weapon.dice}d5", Standing.OURS)
        return unarmed + weapon.dice
    show(f"{weapon.name} rolls {weapon.damage}", None if weapon.printed else Standing.OURS)
    return weapon.dice


@rule("zenfar.flux-cost", Standing.OURS)
def flux_after_attack(flux: int, weapon: Weapon) -> int:
    """Return the Flux left after an attack, hit or miss. A cost that cannot be paid in full is not paid at all."""
    if not (weapon.flux and can_power(weapon, flux)):
        return flux
    show(f"Each attack costs its Flux, hit or miss: {flux} − {weapon.flux} = {flux - weapon.flux}")
    return flux - weapon.flux


@rule("zenfar.flux-cost", Standing.OURS)
def swings_left(flux: int, weapon: Weapon) -> int | None:
    """Return how many attacks at full strength the Flux pays for, or None if the weapon draws no Flux."""
    if not weapon.flux:
        show(f"{weapon.name} draws no Flux", Standing.PRINTED if weapon.printed else None)
        return None
    swings = flux // weapon.flux
    show(f"{flux} Flux ÷ {weapon.flux} an attack, rounded down = {counted(swings, 'attack')}")
    return swings
