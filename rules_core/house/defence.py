"""These rules cover deflecting a blast, and the gamble of reflecting it."""

from fractions import Fraction
from typing import NamedTuple

from rules_core import Standing, counted, figure, percent, rule, show
from rules_core.fuzion.checks import contest_chance


class Deflected(NamedTuple):
    """The fields count dice: those of the Deflection that counted, and those that got through and were reflected."""

    blocking: int
    through: int
    reflected: int


@rule("house.deflection")
def deflect(attack: int, deflection: int) -> Deflected:
    through = max(0, attack - deflection)
    if through:
        show(f"{figure(attack)} dice − {figure(deflection)} blocked = {counted(through, 'die', 'dice')} through")
    else:
        show(f"A Deflection of {figure(deflection)} blocks all of {counted(attack, 'die', 'dice')}")
    return Deflected(deflection, through, 0)


@rule("house.reflection")
def may_reflect(attack: int, deflection: int) -> bool:
    return deflection > attack


@rule("house.reflection")
def reflect(attack: int, deflection: int, *, won: bool) -> Deflected:
    """Return the result of trying to reflect a blast. A Deflection that is too weak to try acts as an ordinary one."""
    if not may_reflect(attack, deflection):
        return deflect(attack, deflection)
    if won:
        spare = deflection - attack
        reflected = min(spare, attack)
        capped = f", capped at the attack's {figure(attack)}" if spare > attack else ""
        show(f"On a win: {figure(deflection)} − {figure(attack)} = {figure(spare)} reflected{capped}")
        return Deflected(deflection, 0, reflected)
    half = deflection // 2
    rounded, standing = (", rounded down", Standing.OURS) if deflection % 2 else ("", None)
    show(f"On a loss: half of {figure(deflection)}{rounded} = {figure(half)} still blocks", standing)
    return deflect(attack, half)


@rule("house.reflection", Standing.OURS)
def reflection_chance(defender: int, attacker: int) -> Fraction:
    """Return the chance that the defender wins the contest to reflect, given each side's Combat + Power."""
    chance = contest_chance(defender, attacker, ties_succeed=False)
    show(f"{figure(defender)} + 3d6 must beat {figure(attacker)} + 3d6, and a tie fails: {percent(chance)}")
    return chance


@rule("house.reflection")
def wins_reflection(defender: int, attacker: int) -> bool:
    """Return whether the defender wins the contest to reflect, given each side's Combat + Power + 3d6."""
    if defender == attacker:
        show(f"{figure(defender)} against {figure(attacker)}: a tie fails", Standing.OURS)
    else:
        show(
            f"{figure(defender)} against {figure(attacker)}: the defender {'wins' if defender > attacker else 'loses'}"
        )
    return defender > attacker
