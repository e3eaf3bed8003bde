"""These calculators price the powers that make a fighter quicker, stronger, bigger, smaller or whole again."""

from fractions import Fraction
from typing import Annotated

from calculators import Answer, Quantity, Remark, Units, Value, calculator
from calculators.dbzx.control_roll import MOST, ControlRoll, manifested, values_first
from calculators.dbzx.units import METRES, SPEED
from rules_core import InputError, figure
from rules_core.dbzx import boosts
from rules_core.dbzx.maneuvers import signed

_Levels = Annotated[int, Quantity("Levels", most=MOST)]
_Physical = Annotated[int | None, Quantity("Your Physical", least=1, most=MOST)]


@calculator("dbzx.boost-actions", "Boost Actions", opens={"actions": "5", "base": "25"})
def boost_actions(actions: Annotated[int, Quantity("Extra actions", most=MOST)], *, control: ControlRoll) -> Answer:
    yield from manifested(boosts.boost_actions(actions), control)


@calculator("dbzx.boost-move", "Boost Move", opens={"speed": "200", "base": "25"})
def boost_move(
    speed: Annotated[Fraction, Quantity("Extra speed", units=SPEED, hint="Move, or Mach 1")], *, control: ControlRoll
) -> Answer:
    yield from manifested(boosts.boost_move(speed), control)


@calculator("dbzx.boost-reaction", "Boost Reaction", opens={"initiative": "5", "base": "25"})
def boost_reaction(
    initiative: Annotated[int, Quantity("Initiative bonus", most=MOST)], *, control: ControlRoll
) -> Answer:
    yield from manifested(boosts.boost_reaction(initiative), control)


@calculator("dbzx.boost-senses", "Boost Senses", opens={"bonus": "5", "distance": "1 km", "base": "25"})
def boost_senses(
    bonus: Annotated[int, Quantity("Bonus to the roll", most=MOST)] = 0,
    distance: Annotated[Fraction, Quantity("Extra range", units=METRES)] = Fraction(0),
    *,
    control: ControlRoll,
) -> Answer:
    yield from manifested(boosts.boost_senses(bonus, distance), control)


@calculator("dbzx.boost-strength", "Boost Strength", opens={"added": "20", "physical": "20", "base": "26"})
@values_first
def boost_strength(
    added: Annotated[int, Quantity("Added Physical", most=MOST)], physical: _Physical = None, *, control: ControlRoll
) -> Answer:
    yield from manifested(boosts.boost_strength(added), control)
    yield from _doubling(added, physical, "added")


@calculator("dbzx.boost-size", "Boost Size", opens={"levels": "5", "physical": "20", "base": "26"})
@values_first
def boost_size(levels: _Levels, physical: _Physical = None, *, control: ControlRoll) -> Answer:
    yield from manifested(boosts.boost_size(levels), control)
    yield from _doubling(levels, physical, "levels")
    yield _changes(boosts.grown(levels))


@calculator("dbzx.reduce-size", "Reduce Size", opens={"levels": "3", "base": "25"})
def reduce_size(
    levels: _Levels,
    physical: _Physical = None,
    move: Annotated[int | None, Quantity("Your Move", least=1, most=MOST)] = None,
    *,
    control: ControlRoll,
) -> Answer:
    yield from manifested(boosts.reduce_size(levels), control)
    yield _changes(boosts.shrunk(levels, physical, move))


@calculator("dbzx.stretching", "Stretching", opens={"reach": "10 m", "base": "25"})
def stretching(
    reach: Annotated[Fraction, Quantity("Extra reach", units=METRES)] = Fraction(0),
    move: Annotated[int, Quantity("Extra Move", most=MOST)] = 0,
    *,
    control: ControlRoll,
) -> Answer:
    yield from manifested(boosts.stretching(reach, move), control)


@calculator("dbzx.healing", "Healing", opens={"hits": "50", "base": "36"}, aliases=("regeneration",))
def healing(
    hits: Annotated[int, Quantity("Hits to restore", units=Units.named("Hits", "hit", "hp"))], *, control: ControlRoll
) -> Answer:
    yield from manifested(boosts.healing(hits), control)


def _doubling(added: int, physical: int | None, field: str) -> Answer:
    """Yield the boosted Physical, or refuse a boost that would more than double it."""
    if physical is not None:
        if added > (most := boosts.most_added_physical(physical)):
            raise InputError(f"Physical can at most double: use {figure(most)} or less.", field=field)
        yield Value("physical", physical + added, "Physical becomes", minor=True)


def _changes(change: boosts.Resized) -> Remark:
    names = ("Physical", "Move", "m of reach", "dice taken from a hit", "to evade")
    changes = [f"{signed(by)} {name}" for by, name in zip(change, names, strict=True) if by]
    return Remark(f"{', '.join(changes) or 'No change'}.")
