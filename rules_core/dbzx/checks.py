"""These rules cover the basic roll: characteristic + skill + 3d6, against a DV or another roll."""

from fractions import Fraction

from rules_core import Reading, Ruling, Standing, figure, percent, rule, show
from rules_core.fuzion import checks


class Ties(Ruling, id="dbzx.ties"):
    """Does a total that only equals the DV, or the opponent's total, succeed?"""

    SUCCEED = Reading(
        "A tie succeeds",
        "No example has equal totals. The rear attack charges a failed test the difference, which a tie would leave "
        "at 0. So we let a tie go to whoever is acting.",
    )
    FAIL = Reading("A tie fails", "The grab and the pin ask the acting side to win, which may mean a higher total.")


@rule("dbzx.ties", Standing.OURS)
def _ties_succeed(ties: Ties) -> bool:
    show("An equal total succeeds" if ties is Ties.SUCCEED else "An equal total fails")
    return ties is Ties.SUCCEED


@rule("dbzx.checks", Standing.INFERRED)
def roll_needed(base: int, dv: int, *, ties: Ties) -> int:
    """Return the lowest roll that passes when added to `base`. It may lie outside what 3d6 can show."""
    needed = checks.roll_needed(base, dv, ties_succeed=_ties_succeed(ties))
    beat = "" if ties is Ties.SUCCEED else " + 1"
    show(f"DV {figure(dv)}{beat} − {figure(base)} = {figure(needed)} needed on 3d6")
    return needed


def check_chance(base: int, dv: int, *, ties: Ties) -> Fraction:
    return checks.CHECK_DICE.at_least(roll_needed(base, dv, ties=ties))


@rule("dbzx.contests")
def contest_chance(attacker: int, defender: int, *, ties: Ties) -> Fraction:
    """Return the chance that the acting side wins, given both totals before the dice."""
    chance = checks.contest_chance(attacker, defender, ties_succeed=_ties_succeed(ties))
    show(f"{figure(attacker)} + 3d6 against {figure(defender)} + 3d6 wins {percent(chance)} of the time")
    return chance


def succeeds(av: int, dv: int, *, ties: Ties) -> bool:
    """Return whether a finished total, `av`, passes a DV or beats the opponent's finished total."""
    return _ties_succeed(ties) if av == dv else av > dv
