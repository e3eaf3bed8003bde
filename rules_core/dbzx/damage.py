"""These rules turn dice of damage into Hits lost, by way of the barrier, the roll, Negate Damage and Defense."""

from fractions import Fraction
from math import erfc, exp, sqrt, tau
from typing import NamedTuple

from rules_core import InputError, Standing, counted, figure, percent, round_half_up, rule, show
from rules_core.dice import chance_at_least, mean_excess

SIDES = 6
_UNLIKELY = 1e-15


class Barred(NamedTuple):
    """The fields count the dice of an attack that a barrier blocks, lets through and reflects."""

    blocked: int
    through: int
    reflected: int


@rule("dbzx.reflection")
def meet_barrier(dice: int, barrier: int, ignored: int = 0) -> Barred:
    """Return what a barrier does with an attack's dice.

    `barrier` is the dice of Deflection against energy, or of Maka Wara against blows. `ignored` is how many of them
    Deadly Effect ignores.
    """
    if barrier and ignored:
        left = max(0, barrier - ignored)
        show(f"Barrier {figure(barrier)}, less {figure(ignored)} for Deadly Effect, leaves {figure(left)}")
        barrier = left
    blocked = min(dice, barrier)
    barred = Barred(blocked, dice - blocked, min(dice, barrier - blocked))
    if barrier:
        show(f"{counted(dice, 'die', 'dice')} − {figure(blocked)} blocked = {figure(barred.through)} through")
    if barred.reflected:
        capped = f", held to the attack's {figure(dice)}" if barrier - dice > dice else ""
        show(f"Barrier {figure(barrier)} − {figure(dice)}{capped}: {figure(barred.reflected)} reflected")
    return barred


@rule("dbzx.damage", Standing.OURS)
def average_roll(dice: int) -> int:
    """Return the average of this many dice, to use in place of rolling a big pool."""
    exact = Fraction(dice * (SIDES + 1), 2)
    points = round_half_up(exact)
    rounded = "" if points == exact else ", rounded up"
    show(f"Average roll: {counted(dice, 'die', 'dice')} × 3.5{rounded} = {figure(points)} points")
    return points


@rule("dbzx.damage")
def hits_lost(points: int, negate: int, defense: int) -> int:
    """Return the Hits lost after Negate Damage and Defense, given the points rolled on the dice that got through."""
    for name, less, standing in (("Negate Damage", negate, None), ("Defense", defense, Standing.INFERRED)):
        if less:
            left = max(0, points - less)
            show(f"{figure(points)} − {name} {figure(less)} leaves {figure(left)}", standing)
            points = left
    return points


@rule("dbzx.damage")
def hits_left(hits: int, lost: int) -> int:
    """Return the Hits that remain. They may be 0 or less: the book does not say what happens then."""
    show(f"Hits {figure(hits)} − {figure(lost)} = {figure(hits - lost)}")
    return hits - lost


class Odds(NamedTuple):
    mean: Fraction
    chance_to_hurt: Fraction
    exact: bool = True


@rule("dbzx.damage", Standing.INFERRED)
def damage_odds(dice: int, negate: int, defense: int) -> Odds:
    """Return the mean Hits lost, and the chance of losing any. Both are exact, unless that is too much work."""
    stopped = negate + defense
    try:
        odds = Odds(mean_excess(dice, SIDES, stopped), chance_at_least(dice, SIDES, stopped + 1))
    except InputError:
        odds = bell_curve_odds(dice, stopped)
    show(f"To hurt, {counted(dice, 'die', 'dice')} must roll over {figure(stopped)}: {percent(odds.chance_to_hurt)}")
    return odds


def bell_curve_odds(dice: int, stopped: int) -> Odds:
    """Estimate the odds by the normal approximation, when `stopped` points come off the roll.

    On pools too big to count exactly, the chance is right to within a thousandth of a percent.
    """
    spread = sqrt(dice * (SIDES**2 - 1) / 12)
    lead = dice * (SIDES + 1) / 2 - stopped

    def share_below(points: float) -> float:
        return erfc(-points / spread / sqrt(2)) / 2

    mean = lead * share_below(lead) + spread * exp(-((lead / spread) ** 2) / 2) / sqrt(tau)
    # A float's tails round to 0 and 1, which would read as impossible and certain.
    chance = min(max(share_below(lead - 0.5), _UNLIKELY), 1 - _UNLIKELY)
    return Odds(Fraction(max(mean, 0)), Fraction(chance), exact=False)
