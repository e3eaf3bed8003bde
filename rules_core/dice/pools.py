"""This module gives the odds of dice that are judged one by one: counted, kept or exploded."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb

from rules_core.dice import limits
from rules_core.dice.distribution import Distribution
from rules_core.errors import InputError


def successes(count: int, chance: Fraction) -> Distribution:
    """Return the odds of how many of `count` dice succeed, when each does so with `chance`."""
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
    """Return the chance of `target` or more on one die that is rolled again, and added, on each top face."""
    limits.check_dice(1, sides)
    if sides == 1:
        raise InputError("A one-sided die would explode for ever.")
    explosions, misses = divmod(max(target, 1) - 1, sides)
    bits = limits.power_bits(sides, explosions + 1)
    limits.check_steps(limits.steps(4, bits, bits))
    return Fraction(sides - misses, sides ** (explosions + 1))


def explosions(count: int, sides: int, depth: int) -> Distribution:
    """Return the odds of how often `count` dice explode in all. Every number past `depth` counts as `depth`."""
    total = rest = sides ** (count + depth)
    ways = total * (sides - 1) ** count // sides**count
    weights = {}
    for times in range(depth):
        weights[times] = ways
        rest -= ways
        ways = ways * (count + times) // ((times + 1) * sides)
    return Distribution(weights | {depth: rest})


def keep_highest(count: int, die: Distribution, kept: int) -> Distribution:
    """Return the total of the highest `kept` of `count` dice, where `kept` is at least 1.

    Rolls are grouped by the lowest face kept and by how many dice beat it. Only those dice vary within a group.
    """
    faces = list(die.weights())
    weights: dict[int, int] = {}
    below = 0
    for index, (lowest, weight) in enumerate(faces):
        better = {0: 1}
        for beating in range(kept):
            if beating:
                better = _add_die(better, faces[index + 1 :])
            ways = comb(count, beating) * _ways_to_tie(count - beating, kept - beating, weight, below)
            for subtotal, subtotal_ways in better.items():
                total = subtotal + (kept - beating) * lowest
                weights[total] = weights.get(total, 0) + ways * subtotal_ways
        below += weight
    return Distribution(weights)


def keep_middle(count: int, die: Distribution, skipped: int, kept: int) -> Distribution:
    """Return the total of the `kept` dice after the highest `skipped`. Dice are dealt to faces from the top down."""
    dealt = {(0, 0): 1}
    for face, weight in reversed(list(die.weights())):
        after: dict[tuple[int, int], int] = {}
        for (placed, total), ways in dealt.items():
            for showing in range(count - placed + 1):
                counting = max(0, min(placed + showing, skipped + kept) - max(placed, skipped))
                state = placed + showing, total + counting * face
                after[state] = after.get(state, 0) + ways * comb(count - placed, showing) * weight**showing
        dealt = after
    return Distribution({total: ways for (placed, total), ways in dealt.items() if placed == count})


def keep_best(rolls: Sequence[Distribution], kept: int, *, highest: bool) -> Distribution:
    """Return the total of the highest or lowest `kept` of unlike rolls."""
    hands: dict[tuple[int, ...], int] = {(): 1}
    for roll in rolls:
        after: dict[tuple[int, ...], int] = {}
        for hand, ways in hands.items():
            for result, weight in roll.weights():
                best = tuple(sorted((*hand, result), reverse=highest)[:kept])
                after[best] = after.get(best, 0) + ways * weight
        hands = after
    weights: dict[int, int] = {}
    for hand, ways in hands.items():
        weights[sum(hand)] = weights.get(sum(hand), 0) + ways
    return Distribution(weights)


def mean_of_highest_exploding(count: int, sides: int, kept: int) -> Fraction:
    """Return the mean total of the highest `kept` of `count` exploding dice.

    By inclusion and exclusion it is a weighted sum of the mean lowest of 1, 2, ... dice, each a geometric series.
    """
    mean = Fraction(0)
    for size in range(1, count + 1):
        times = sum((-1) ** (size - rank) * comb(size - 1, rank - 1) for rank in range(1, min(kept, size) + 1))
        lowest = Fraction(sum(face**size for face in range(1, sides + 1)), sides**size - 1)
        mean += times * comb(count, size) * lowest
    return mean


def exploding_mean_steps(count: int, sides: int) -> int:
    bits = limits.power_bits(sides, count)
    return limits.steps(2 * count * (sides + count), bits, bits) + limits.steps(4 * count, count * bits, bits)


def _add_die(totals: dict[int, int], faces: list[tuple[int, int]]) -> dict[int, int]:
    added: dict[int, int] = {}
    for total, ways in totals.items():
        for face, weight in faces:
            added[total + face] = added.get(total + face, 0) + ways * weight
    return added


def _ways_to_tie(count: int, needed: int, equal: int, below: int) -> int:
    """Count the ways for `needed` or more of `count` dice to show a face, and the rest to fall below it."""

    def ways(numbers: range) -> int:
        return sum(comb(count, tied) * equal**tied * below ** (count - tied) for tied in numbers)

    if count - needed < needed:
        return ways(range(needed, count + 1))
    every: int = (equal + below) ** count
    return every - ways(range(needed))
