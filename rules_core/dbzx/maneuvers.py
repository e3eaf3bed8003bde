"""These rules cover strikes, custom maneuvers and attacks from behind."""

from fractions import Fraction
from typing import NamedTuple

from rules_core import Standing, counted, figure, percent, rule, show, unshown
from rules_core.dbzx.checks import Ties, succeeds
from rules_core.fuzion.checks import CHECK_DICE


def signed(number: int) -> str:
    return f"+{figure(number)}" if number > 0 else figure(number)


@rule("dbzx.maneuvers")
def strike_dice(physical: int, fighting: int) -> int:
    """Return the dice of damage of a plain strike. `fighting` is the bare skill, without Combat."""
    dice = physical + fighting
    show(f"Physical {figure(physical)} + Fighting {figure(fighting)} = {counted(dice, 'die', 'dice')}")
    return dice


@rule("dbzx.custom-maneuvers", Standing.INFERRED)
def maneuver_balance(hit: int, initiative: int, dice: int) -> int:
    """Return how much more a custom maneuver takes than it gives up. A fair one comes to 0."""
    balance = hit + initiative + dice
    show(f"To hit {signed(hit)}, Initiative {signed(initiative)} and dice {signed(dice)} add up to {signed(balance)}")
    return balance


@rule("dbzx.custom-maneuvers")
def maneuver_dice(strike: int, change: int) -> int:
    if change:
        show(f"{figure(strike)} {'+' if change > 0 else '−'} {figure(abs(change))} = {figure(strike + change)} dice")
    if strike + change < 0:
        show("A maneuver cannot give up more dice than the strike has", Standing.OURS)
    return max(0, strike + change)


class Surprise(NamedTuple):
    """A Surprise is the result of an attack from behind. A defender who `noticed` the attack may abort."""

    noticed: bool
    evasion_penalty: int


@rule("dbzx.rear-attacks")
def surprise(attack: int, awareness: int, *, ties: Ties) -> Surprise:
    """Settle an attack from behind, given the finished totals of the attack and of the defender's Awareness test."""
    if succeeds(awareness, attack, ties=ties):
        show(f"Awareness {figure(awareness)} against {figure(attack)}: noticed, so no penalty")
        return Surprise(True, 0)
    show(f"Attack {figure(attack)} − Awareness {figure(awareness)} = {figure(attack - awareness)} off Evasion")
    return Surprise(False, attack - awareness)


@rule("dbzx.rear-attacks")
def rear_evade_chance(attack: int, awareness: int, evasion: int, *, rolled: int | None, ties: Ties) -> Fraction:
    """Return the chance of evading an attack from behind whose finished total is `attack`.

    `awareness` and `evasion` are totals before 3d6. `rolled` is the Awareness test's 3d6, once it is known.
    """
    rolls = list(CHECK_DICE.items()) if rolled is None else [(rolled, Fraction(1))]
    with unshown():
        penalties = [(surprise(attack, awareness + roll, ties=ties).evasion_penalty, odds) for roll, odds in rolls]
        evades = sum(
            (
                odds * dodge_odds
                for penalty, odds in penalties
                for dodge, dodge_odds in CHECK_DICE.items()
                if not succeeds(attack, evasion - penalty + dodge, ties=ties)
            ),
            Fraction(0),
        )
    show(f"Evasion {figure(evasion)} + 3d6, less the penalty, avoids {figure(attack)}: {percent(evades)}")
    return evades
