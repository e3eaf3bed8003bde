"""These rules say how many Flux and Essence powers a character has."""

from fractions import Fraction

from rules_core import Standing, counted, figure, round_half_up, rule, show
from rules_core.zenfar.rates import RATES

POINTS_A_POWER = RATES.figure("Skill points per power")


@rule("zenfar.number-of-powers")
def number_of_powers(skill: int, sphere: int) -> int:
    """Return how many powers one skill, Flux or Essence, gives in a Sphere. `skill` is its skill points alone."""
    share = Fraction(skill, POINTS_A_POWER)
    earned = round_half_up(share)
    if share.denominator == 2:
        show(
            f"{skill} skill points ÷ {POINTS_A_POWER} = {figure(share)}, and a half rounds up to {earned}",
            Standing.OURS,
        )
    else:
        show(f"{skill} skill points ÷ {POINTS_A_POWER}, to the nearest whole number = {earned}")
    show(f"{earned} + Sphere {sphere} = {counted(earned + sphere, 'power')}")
    return earned + sphere


def skill_for_next_power(skill: int) -> int:
    """Return the fewest skill points that give one power more, in the same Sphere."""
    return POINTS_A_POWER * round_half_up(Fraction(skill, POINTS_A_POWER)) + (POINTS_A_POWER + 1) // 2
