"""These calculators check that a custom maneuver is fair, and settle an attack from behind."""

from typing import Annotated

from calculators import Answer, Chance, Quantity, Remark, Seed, Value, calculator
from calculators.dbzx.roll_fields import MOST_SCORE, score, three_dice
from calculators.dbzx.units import DICE
from calculators.dice import roller_for, thrown
from rules_core import Standing, counted, figure
from rules_core.dbzx.checks import Ties, check_chance
from rules_core.dbzx.maneuvers import maneuver_balance, maneuver_dice, rear_evade_chance, signed, strike_dice, surprise


@calculator(
    "dbzx.maneuver",
    "Strike or custom maneuver",
    opens={"physical": "13", "fighting": "10", "hit": "-1", "initiative": "-1"},
    aliases=("punch", "kick", "martial arts"),
)
def maneuver(
    physical: Annotated[int, score("Physical")],
    fighting: Annotated[int, score("Fighting skill", "Without Combat")],
    hit: Annotated[int, Quantity("To hit", least=-MOST_SCORE, most=MOST_SCORE)] = 0,
    initiative: Annotated[int, Quantity("Initiative", least=-MOST_SCORE, most=MOST_SCORE)] = 0,
    change: Annotated[
        int | None,
        Quantity("Change in dice", least=-MOST_SCORE, most=MOST_SCORE, units=DICE, hint="Leave empty to balance it"),
    ] = None,
) -> Answer:
    strike = strike_dice(physical, fighting)
    change = -(hit + initiative) if change is None else change
    balance = maneuver_balance(hit, initiative, change)
    yield Value("dice", (dice := maneuver_dice(strike, change)), "Damage", text=counted(dice, "die", "dice"))
    yield Value("change", change, "Change in dice", text=signed(change))
    yield Value("fair", balance <= 0 <= strike + change, "Allowed")
    if strike + change < 0:
        yield Remark(f"You have only {counted(strike, 'die', 'dice')} to trade.", Standing.OURS, maneuver_dice)
    if balance:
        advice = f"Give up {figure(balance)} more" if balance > 0 else f"You may add {figure(-balance)} more"
        yield Remark(f"{advice}, in any of the three.", Standing.INFERRED, maneuver_balance)


@calculator(
    "dbzx.rear-attack",
    "Attacked from behind",
    opens={"attack": "28", "awareness": "15", "evasion": "20"},
    aliases=("backstab", "surprise", "blindside"),
)
def rear_attack(
    attack: Annotated[int, score("Attack's AV", "With its 3d6")],
    awareness: Annotated[int, score("Awareness total", "Mental + Awareness")],
    evasion: Annotated[int | None, score("Evasion total", "Combat + Evasion")] = None,
    roll: Annotated[int | None, three_dice("Awareness 3d6")] = None,
    seed: Seed = None,
    *,
    ties: Ties,
) -> Answer:
    chance = check_chance(awareness, attack, ties=ties)
    rolled = yield from thrown("Awareness", 3, roll, roller_for(seed), field="roll")
    result = None if rolled is None else surprise(attack, awareness + rolled, ties=ties)
    if result:
        yield Value("penalty", -result.evasion_penalty, "To Evasion")
        yield Value("may_abort", result.noticed, "May abort")
    yield Chance("chance", chance, "Notices it", minor=bool(result))
    if evasion is not None:
        evades = rear_evade_chance(attack, awareness, evasion, rolled=rolled, ties=ties)
        yield Chance("chance_to_evade", evades, "Evades it")
