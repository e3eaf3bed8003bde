"""What does it cost to be quicker, stronger, bigger, smaller or whole again?"""

from fractions import Fraction
from typing import Annotated

from calculators import Answer, Quantity, Remark, Units, Value
from calculators.dbzx.manifesting import MOST, Priced, power_calculator
from calculators.dbzx.units import METRES, SPEED
from rules_core import InputError, figure
from rules_core.dbzx import boosts
from rules_core.dbzx.maneuvers import signed

_Levels = Annotated[int, Quantity("Levels", most=MOST)]
_Physical = Annotated[int | None, Quantity("Your Physical", least=1, most=MOST)]


@power_calculator("dbzx.boost-actions", "Boost Actions", opens={"actions": "5", "base": "25"})
def boost_actions(actions: Annotated[int, Quantity("Extra actions", most=MOST)]) -> Priced:
    yield boosts.boost_actions(actions)


@power_calculator("dbzx.boost-move", "Boost Move", opens={"speed": "200", "base": "25"})
def boost_move(speed: Annotated[Fraction, Quantity("Extra speed", units=SPEED, hint="Move, or Mach 1")]) -> Priced:
    yield boosts.boost_move(speed)


@power_calculator("dbzx.boost-reaction", "Boost Reaction", opens={"initiative": "5", "base": "25"})
def boost_reaction(initiative: Annotated[int, Quantity("Initiative bonus", most=MOST)]) -> Priced:
    yield boosts.boost_reaction(initiative)


@power_calculator("dbzx.boost-senses", "Boost Senses", opens={"bonus": "5", "distance": "1 km", "base": "25"})
def boost_senses(
    bonus: Annotated[int, Quantity("Bonus to the roll", most=MOST)] = 0,
    distance: Annotated[Fraction, Quantity("Extra range", units=METRES)] = Fraction(0),
) -> Priced:
    yield boosts.boost_senses(bonus, distance)


@power_calculator("dbzx.boost-strength", "Boost Strength", opens={"added": "20", "physical": "20", "base": "26"})
def boost_strength(added: Annotated[int, Quantity("Added Physical", most=MOST)], physical: _Physical = None) -> Priced:
    yield boosts.boost_strength(added)
    yield from _doubling(added, physical, "added")


@power_calculator("dbzx.boost-size", "Boost Size", opens={"levels": "5", "physical": "20", "base": "26"})
def boost_size(levels: _Levels, physical: _Physical = None) -> Priced:
    yield boosts.boost_size(levels)
    yield from _doubling(levels, physical, "levels")
    yield _changes(boosts.grown(levels))


@power_calculator("dbzx.reduce-size", "Reduce Size", opens={"levels": "3", "base": "25"})
def reduce_size(
    levels: _Levels,
    physical: _Physical = None,
    move: Annotated[int | None, Quantity("Your Move", least=1, most=MOST)] = None,
) -> Priced:
    yield boosts.reduce_size(levels)
    yield _changes(boosts.shrunk(levels, physical, move))


@power_calculator("dbzx.stretching", "Stretching", opens={"reach": "10 m", "base": "25"})
def stretching(
    reach: Annotated[Fraction, Quantity("Extra reach", units=METRES)] = Fraction(0),
    move: Annotated[int, Quantity("Extra Move", most=MOST)] = 0,
) -> Priced:
    yield boosts.stretching(reach, move)


@power_calculator("dbzx.healing", "Healing", opens={"hits": "50", "base": "36"}, aliases=("regeneration",))
def healing(hits: Annotated[int, Quantity("Hits to restore", units=Units.named("Hits", "hit", "hp"))]) -> Priced:
    yield boosts.healing(hits)


def _doubling(added: int, physical: int | None, field: str) -> Answer:
    if physical is not None:
        if added > (most := boosts.most_added_physical(physical)):
            raise InputError(f"Physical can at most double: use {figure(most)} or less.", field=field)
        yield Value("physical", physical + added, "Physical becomes", minor=True)


def _changes(change: boosts.Resized) -> Remark:
    names = ("Physical", "Move", "m of reach", "dice taken from a hit", "to evade")
    changes = [f"{signed(by)} {name}" for by, name in zip(change, names, strict=True) if by]
    return Remark(f"{', '.join(changes) or 'No change'}.")
