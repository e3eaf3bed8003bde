"""These rules cover slams: flying or running into someone. A speed is in hexes a Phase."""

from enum import Enum
from fractions import Fraction
from math import floor
from typing import NamedTuple

from rules_core import Reading, Ruling, Standing, Table, counted, figure, round_half_up, rule, show, slug
from rules_core.dbzx.rates import RATES


class MoveThru(Ruling, id="dbzx.move-thru"):
    """In a Move Thru, do the dice for speed add to Physical, or multiply it?"""

    ADDS = Reading(
        "Speed adds",
        "The rule adds a die for each 2.5 hexes a Phase. Move By is worded alike, and its examples add. "
        "Silver's two rams then do 17 and 1,013 dice.",
    )
    MULTIPLIES = Reading(
        "Speed multiplies", "Both examples multiply Physical + 1 by the speed ÷ 2.5, and get 56 and 14,000 dice."
    )


class Slam(Enum):
    COLLISION = "Collision"
    MOVE_BY = "Move By"
    MOVE_THRU = "Move Thru"


class Terms(NamedTuple):
    """In a slam, `hexes_a_die` of speed add one die, and the attacker takes a `recoil` share of the damage."""

    slam: Slam
    hexes_a_die: Fraction
    attack_penalty: int
    evasion_penalty: int
    recoil: Fraction


HEXES_A_PENALTY = RATES.figure("Hexes per Move Thru penalty")
SLAMS = Table(
    "dbzx.slams",
    [
        Terms(Slam.COLLISION, Fraction(3), 0, 0, Fraction(1)),
        Terms(Slam.MOVE_BY, Fraction(5), 2, 2, Fraction(1, 3)),
        Terms(Slam.MOVE_THRU, Fraction(5, 2), 0, 3, Fraction(1, 2)),
    ],
    {
        "Slam": lambda terms: f"[{terms.slam.value}](rule:dbzx.{slug(terms.slam.value)})",
        "Attack": lambda terms: (
            f"−1 per {HEXES_A_PENALTY} hexes" if terms.slam is Slam.MOVE_THRU else -terms.attack_penalty
        ),
        "Evasion": lambda terms: -terms.evasion_penalty,
        "You take": lambda terms: "All" if terms.recoil == 1 else str(terms.recoil),
    },
)
_TERMS = {slam: SLAMS[slam.value] for slam in Slam}


def _speed_dice(slam: Slam, speed: Fraction | int) -> int:
    each = _TERMS[slam].hexes_a_die
    dice = floor(speed / each)
    rounded = "" if dice * each == speed else ", rounded down"
    show(f"Speed {figure(speed)} ÷ {figure(each)}{rounded} = {counted(dice, 'die', 'dice')}")
    return dice


@rule("dbzx.collision")
def collision_dice(speed: Fraction | int) -> int:
    return _speed_dice(Slam.COLLISION, speed)


@rule("dbzx.move-by")
def move_by_dice(physical: int, speed: Fraction | int) -> int:
    half = round_half_up(Fraction(physical, 2))
    show(f"Physical {figure(physical)} ÷ 2{', rounded up' if physical % 2 else ''} = {figure(half)}")
    for_speed = _speed_dice(Slam.MOVE_BY, speed)
    show(f"{figure(half)} + {figure(for_speed)} = {counted(half + for_speed, 'die', 'dice')}")
    return half + for_speed


@rule("dbzx.move-thru")
def move_thru_dice(physical: int, speed: Fraction | int, *, reading: MoveThru) -> int:
    for_speed = _speed_dice(Slam.MOVE_THRU, speed)
    if reading is MoveThru.ADDS:
        dice = physical + for_speed
        show(f"Physical {figure(physical)} + {figure(for_speed)} = {counted(dice, 'die', 'dice')}")
    else:
        dice = (physical + 1) * for_speed
        show(f"(Physical {figure(physical)} + 1) × {figure(for_speed)} = {figure(dice)} dice", Standing.INFERRED)
    return dice


def slam_dice(slam: Slam, physical: int, speed: Fraction | int, *, reading: MoveThru) -> int:
    match slam:
        case Slam.COLLISION:
            return collision_dice(speed)
        case Slam.MOVE_BY:
            return move_by_dice(physical, speed)
        case Slam.MOVE_THRU:
            return move_thru_dice(physical, speed, reading=reading)


@rule("dbzx.slams")
def attack_penalty(slam: Slam, hexes: Fraction | int) -> int:
    """Return the slam's penalty to hit. `hexes` is how far the attacker comes."""
    if slam is not Slam.MOVE_THRU:
        return _TERMS[slam].attack_penalty
    penalty = floor(hexes) // HEXES_A_PENALTY
    show(f"{counted(hexes, 'hex', 'hexes')} covered, at −1 for each full {HEXES_A_PENALTY}: {figure(-penalty)} to hit")
    return penalty + _TERMS[slam].attack_penalty


def evasion_penalty(slam: Slam) -> int:
    return _TERMS[slam].evasion_penalty


@rule("dbzx.slams")
def recoil(slam: Slam, damage: int) -> int:
    """Return the points that come back on the attacker, given the points rolled and before anyone's Defense."""
    share = _TERMS[slam].recoil
    exact = damage * share
    points = round_half_up(exact)
    rounded = "" if points == exact else ", to the nearest point"
    show(f"The attacker takes {'all' if share == 1 else share} of {figure(damage)}{rounded}: {figure(points)}")
    return points
