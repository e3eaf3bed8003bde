"""These rules make a character. The house rules leave that to the core book, so the figures are Dragonball ZX's."""

from enum import Enum

from rules_core import Standing, figure, rule, show
from rules_core.house.rates import RATES

CHARACTERISTIC_POINTS = RATES.figure("Characteristic points")
SKILL_POINTS = RATES.figure("Skill points")
STARTING_POWER_LEVEL = RATES.figure("Starting Power Level")
HITS_A_PHYSICAL = RATES.figure("Hits per Physical")
DEFENSE_A_PHYSICAL = RATES.figure("Defense per Physical")
POWER_UP_A_POINT = RATES.figure("Power Up per Physical and Mental")
NAMEK_HIDE_KI = RATES.figure("A Namek's Hide Ki")
REGENERATION_ENERGY = RATES.figure("Energy to regenerate")


class Race(Enum):
    HUMAN = "Human"
    NAMEK = "Namek"
    SAIYAN = "Saiyan"


@rule("house.making-a-character", Standing.OURS)
def points_left(what: str, budget: int, spent: int) -> int:
    """Return what is left of a budget, which is negative if it is overspent. `what` names it in the working."""
    show(f"{what}: {figure(budget)} − {figure(spent)} spent = {figure(budget - spent)} left")
    return budget - spent


@rule("house.making-a-character", Standing.OURS)
def starting_values(physical: int, mental: int) -> tuple[int, int, int]:
    """Return a new character's Hits, Defense and Power Up."""
    values = HITS_A_PHYSICAL * physical, DEFENSE_A_PHYSICAL * physical, POWER_UP_A_POINT * (physical + mental)
    hits, defense, power_up = map(figure, values)
    show(
        f"Physical {figure(physical)} and Mental {figure(mental)}: Hits {hits}, Defense {defense}, Power Up {power_up}"
    )
    return values


@rule("house.nameks")
def starting_hide_ki(race: Race) -> int:
    return NAMEK_HIDE_KI if race is Race.NAMEK else 0


@rule("house.saiyans")
def has_scouter(race: Race) -> bool:
    return race is Race.SAIYAN
