"""These rules cover rolling a pool of d8s against a target number."""

from collections.abc import Sequence
from fractions import Fraction

from rules_core import Reading, Ruling, Standing, counted, figure, percent, rule, show
from rules_core.dice import Distribution, Roller, exploding_chance, successes
from rules_core.megaman.rates import RATES

SIDES = 8
DEFAULTING = RATES.figure("Defaulting penalty")


class Beat(Ruling, id="megaman.beat"):
    """To beat a target number, is it enough to equal it?"""

    MEET = Reading(
        "Equal is enough",
        "Rolling an 8 again is said to be for targets above 8. If equalling failed, a target of 8 would need it too.",
    )
    EXCEED = Reading("Must exceed", "That is the everyday sense of “beat”, the only word that the notes use.")


def lowest_success(target: int, *, beat: Beat) -> int:
    """Return the lowest total that succeeds on one die. It is never 1."""
    return max(target if beat is Beat.MEET else target + 1, 2)


def is_success(total: int, needed: int) -> bool:
    """Return whether one die's total reaches what is needed."""
    if total % SIDES == 0:
        total += 1  # An 8 that nobody troubled to roll again would have gained at least 1.
    return total >= needed


def roll_pool(dice: int, roller: Roller) -> tuple[int, ...]:
    """Roll a pool and return each die's total, with every 8 rolled again and added."""
    totals = []
    for _ in range(dice):
        total = roller.die(SIDES)
        while total % SIDES == 0:
            total += roller.die(SIDES)
        totals.append(total)
    return tuple(totals)


@rule("megaman.pools")
def pool_odds(dice: int, target: int, *, beat: Beat) -> Distribution:
    """Return the distribution of the number of successes in a pool."""
    needed = lowest_success(target, beat=beat)
    each = exploding_chance(SIDES, needed)
    show(f"{counted(dice, 'die', 'dice')} at target {figure(target)}: each needs {needed} or more, {percent(each)}")
    return successes(dice, each)


@rule("megaman.pools")
def count_successes(totals: Sequence[int], target: int, *, beat: Beat) -> int:
    needed = lowest_success(target, beat=beat)
    count = sum(1 for total in totals if is_success(total, needed))
    show(f"Rolled {', '.join(map(str, totals))}, needing {needed} or more: {counted(count, 'success', 'successes')}")
    return count


def is_botch(totals: Sequence[int]) -> bool:
    return set(totals) == {1}


@rule("megaman.ones-and-eights")
def botch_chance(dice: int) -> Fraction:
    """Return the chance that every die shows 1, in a pool of one die or more."""
    chance = Fraction(1, SIDES**dice)
    power = f" to the power {dice}" if dice > 1 else ""
    show(f"Every die shows 1 with a chance of 1 in {SIDES}{power}: {percent(chance)}")
    return chance


@rule("megaman.defaulting")
def defaulted(target: int) -> int:
    """Return the target number for someone who lacks the skill, and rolls its attribute instead."""
    show(f"Defaulting: target {figure(target)} + {DEFAULTING} = {figure(target + DEFAULTING)}")
    return target + DEFAULTING


@rule("megaman.modifiers", Standing.OURS)
def modified(target: int, modifier: int) -> int:
    """Return the target that a modifier leaves. Adding to each die's total is the same as lowering the target."""
    if modifier:
        signed = f"{'+' if modifier > 0 else ''}{figure(modifier)}"
        show(f"{signed} on each die works as target {figure(target - modifier)} instead of {figure(target)}")
    return target - modifier


@rule("megaman.re-rolls", Standing.INFERRED)
def with_rerolls(chance: Fraction, rerolls: int) -> Fraction:
    """Return the chance of success when each failure is rolled again while the re-rolls last."""
    better: Fraction = 1 - (1 - chance) ** (rerolls + 1)
    if rerolls:
        show(f"With {counted(rerolls, 're-roll')} of the whole pool, {percent(chance)} becomes {percent(better)}")
    return better


@rule("megaman.opposed-tests")
def opposed_targets(rating: int, foe: int) -> tuple[int, int]:
    """Return the two target numbers of an opposed test: yours, then the foe's."""
    show(f"Your target is the foe's {foe} + 1 = {foe + 1}, and the foe's is your {rating} + 1 = {rating + 1}")
    return foe + 1, rating + 1
