"""These rules cover the powers that change the body: its speed, senses, strength, size and wounds."""

from typing import NamedTuple

from rules_core import Number, Standing, figure, rule, show
from rules_core.dbzx import prices
from rules_core.dbzx.ki import Cost, cost_of
from rules_core.dbzx.rates import RATES

EVASION_PER_LEVEL_SHRUNK = RATES.figure("Evasion per level shrunk")


class Resized(NamedTuple):
    """Each field is what a change of size adds to that figure."""

    physical: int
    move: int
    reach: int
    dice_taken: int
    evasion: int


@rule("dbzx.boost-actions")
def boost_actions(actions: int) -> Cost:
    return cost_of(prices.BOOST_ACTIONS.price(actions))


@rule("dbzx.boost-move")
def boost_move(speed: Number) -> Cost:
    return cost_of(prices.BOOST_MOVE.price(speed))


@rule("dbzx.boost-reaction")
def boost_reaction(initiative: int) -> Cost:
    return cost_of(prices.BOOST_REACTION.price(initiative))


@rule("dbzx.boost-senses")
def boost_senses(bonus: int = 0, distance: Number = 0) -> Cost:
    return cost_of(prices.BOOST_SENSES.price(bonus, distance))


@rule("dbzx.boost-strength")
def boost_strength(added: int) -> Cost:
    return cost_of(prices.BOOST_STRENGTH.price(added))


@rule("dbzx.boost-strength")
def most_added_physical(physical: int) -> int:
    show(f"Physical {figure(physical)} can at most double, to {figure(2 * physical)}")
    return physical


@rule("dbzx.boost-size")
def boost_size(levels: int) -> Cost:
    return cost_of(prices.BOOST_SIZE.price(levels))


@rule("dbzx.boost-size")
def grown(levels: int) -> Resized:
    return Resized(physical=levels, move=levels, reach=levels, dice_taken=-levels, evasion=-levels)


@rule("dbzx.reduce-size")
def reduce_size(levels: int) -> Cost:
    return cost_of(prices.REDUCE_SIZE.price(levels))


@rule("dbzx.reduce-size")
def shrunk(levels: int, physical: int | None = None, move: int | None = None) -> Resized:
    """Return what shrinking does to each figure. If `physical` or `move` is given, its loss stops where 1 is left."""

    def loss(score: int | None) -> int:
        if score is None or score > levels:
            return -levels
        show(f"A score of {figure(score)} stops at 1", Standing.OURS)
        return 1 - score

    return Resized(loss(physical), loss(move), reach=0, dice_taken=levels, evasion=levels * EVASION_PER_LEVEL_SHRUNK)


@rule("dbzx.stretching")
def stretching(reach: Number = 0, move: int = 0) -> Cost:
    return cost_of(prices.STRETCHING.price(reach, move))


@rule("dbzx.healing")
def healing(hits: int) -> Cost:
    return cost_of(prices.HEALING.price(hits))
