"""Flux and Essence powers."""

from fractions import Fraction

from rules_core import Standing, counted, figure, round_half_up, rule, show


@rule("zenfar.number-of-powers")
def number_of_powers(skill: int, sphere: int) -> int:
    """For one power skill, Flux or Essence, from its skill points alone."""
    tenth = Fraction(skill, 10)
    earned = round_half_up(tenth)
    if tenth.denominator == 2:
        show(f"{skill} skill points ÷ 10 = {figure(tenth)}, and a half rounds up to {earned}", Standing.OURS)
    else:
        show(f"{skill} skill points ÷ 10, to the nearest whole number = {earned}")
    show(f"{earned} + Sphere {sphere} = {counted(earned + sphere, 'power')}")
    return earned + sphere


def skill_for_next_power(skill: int) -> int:
    """The fewest skill points that give one power more, in the same Sphere."""
    return 10 * round_half_up(Fraction(skill, 10)) + 5
