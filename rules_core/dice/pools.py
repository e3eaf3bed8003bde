"""Dice that are judged one by one."""

from fractions import Fraction

from rules_core.dice import limits
from rules_core.dice.distribution import Distribution
from rules_core.errors import InputError


def successes(count: int, chance: Fraction) -> Distribution:
    """How many of `count` dice succeed, when each does so with `chance`."""
    limits.check_dice(count, 1)
    if not 0 <= chance <= 1:
        raise InputError("A chance runs from 0 to 1.")
    hit, miss = chance.numerator, chance.denominator - chance.numerator
    if not hit or not miss:
        return Distribution({count * hit: 1})
    bits = limits.power_bits(chance.denominator, count)
    limits.check_table(count + 1, bits)
    limits.check_steps(limits.steps(2 * count, bits, chance.denominator.bit_length()) + limits.steps(4, bits, bits))
    weights = {0: miss**count}
    for hits in range(count):
        weights[hits + 1] = weights[hits] * ((count - hits) * hit) // ((hits + 1) * miss)
    return Distribution(weights)


def exploding_chance(sides: int, target: int) -> Fraction:
    """The chance of `target` or more on one die that is rolled again, and added, each time it shows its top face."""
    limits.check_dice(1, sides)
    if sides == 1:
        raise InputError("A one-sided die would explode for ever.")
    explosions, misses = divmod(max(target, 1) - 1, sides)
    bits = limits.power_bits(sides, explosions + 1)
    limits.check_steps(limits.steps(4, bits, bits))
    return Fraction(sides - misses, sides ** (explosions + 1))
