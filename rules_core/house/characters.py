"""A character. The house rules leave creation to the core book, so the figures are borrowed from Dragonball ZX."""

from enum import Enum

from rules_core import Standing, figure, rule, show
from rules_core.fuzion.characters import DEFENSE_A_PHYSICAL, HITS_A_PHYSICAL, POWER_UP_A_POINT

NAMEK_HIDE_KI = 10
REGENERATION_ENERGY = 100


class Race(Enum):
    HUMAN = "Human"
    NAMEK = "Namek"
    SAIYAN = "Saiyan"


@rule("house.making-a-character", Standing.OURS)
def points_left(what: str, budget: int, spent: int) -> int:
    """Negative when overspent."""
    show(f"{what}: {figure(budget)} − {figure(spent)} spent = {figure(budget - spent)} left")
    return budget - spent


@rule("house.making-a-character", Standing.OURS)
def starting_values(physical: int, mental: int) -> tuple[int, int, int]:
    """Hits, Defense and Power Up."""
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
