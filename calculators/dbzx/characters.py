"""This calculator checks that a new character's points add up, and compares them with the book's chart."""

from typing import Annotated

from calculators import Answer, Grid, Quantity, Remark, Value, calculator
from calculators.dbzx.roll_fields import MOST_SCORE, score
from calculators.dbzx.units import POWER
from rules_core import Standing, counted, figure
from rules_core.dbzx import characters
from rules_core.dbzx.characters import (
    CHARACTERISTIC_POINTS,
    SKILL_POINTS,
    STARTING_POWER_LEVEL,
    Benchmark,
    exchanged_power_level,
    neighbours,
    points_left,
    sellable_hits,
)

_EXCHANGE = "Exchange Power Level"
_CAMPAIGN = "Campaign budgets"
_SELL = "A minus sells"


@calculator(
    "dbzx.build",
    "Points and starting values",
    opens={"mental": "7", "combat": "16", "physical": "13", "move": "4", "skills": "3, 8, 10, 12, 7, 10"},
    aliases=("character creation", "point buy", "budget", "exchange"),
)
def build(
    mental: Annotated[int, score("Mental")],
    combat: Annotated[int, score("Combat")],
    physical: Annotated[int, score("Physical")],
    move: Annotated[int, score("Move")],
    skills: Annotated[tuple[int, ...], score("Skill ratings", "Each one, or their sum")] = (),
    points_bought: Annotated[
        int, Quantity("Points bought", least=-MOST_SCORE, most=MOST_SCORE, hint=_SELL, group=_EXCHANGE)
    ] = 0,
    hits_bought: Annotated[int, Quantity("Hits bought", least=-(10**9), hint=_SELL, group=_EXCHANGE)] = 0,
    point_budget: Annotated[int, score("Characteristics", group=_CAMPAIGN)] = CHARACTERISTIC_POINTS,
    skill_budget: Annotated[int, score("Skills", group=_CAMPAIGN)] = SKILL_POINTS,
    power_budget: Annotated[
        int, Quantity("Power Level", most=10**12, units=POWER, group=_CAMPAIGN)
    ] = STARTING_POWER_LEVEL,
) -> Answer:
    spent = mental + combat + physical + move
    points = points_left("Characteristic points", point_budget + points_bought, spent)
    skill_points = points_left("Skill points", skill_budget, sum(skills))
    power_level = exchanged_power_level(points_bought, hits_bought, power_budget)
    yield Value("points_left", points, "Char. points left")
    yield Value("skill_points_left", skill_points, "Skill points left")
    yield Value("power_level", power_level, "Power Level")
    hits = characters.hits(physical) + hits_bought
    yield Value("hits", hits, "Hits", minor=True)
    yield Value("defense", characters.defense(physical), "Defense", minor=True)
    yield Value("power_up", characters.power_up(physical, mental), "Power Up", minor=True)

    if points < 0:
        price = figure(-points * characters.POWER_LEVEL_A_POINT)
        over = counted(-points, "characteristic point")
        yield Remark(f"You are {over} over. The exchange would ask {price} Power Level.", rule=exchanged_power_level)
    if skill_points < 0:
        yield Remark(f"You are {counted(-skill_points, 'skill point')} over.", rule=points_left)
    if power_level < 0:
        yield Remark("That takes more Power Level than you have.", rule=exchanged_power_level)
    if 0 in (mental, combat, physical, move):
        yield Remark("Give each characteristic at least 1.", Standing.OURS, points_left)
    if -hits_bought > (most := sellable_hits(physical, points_bought)):
        yield Remark(f"You have only {figure(most)} Hits that may be sold.", Standing.OURS, sellable_hits)
    elif hits_bought < 0 and not hits:
        yield Remark("That leaves you with no Hits at all.", Standing.OURS, sellable_hits)
    yield comparison(spent, sum(skills), power_level)


def comparison(points: int, skill_points: int, power_level: int) -> Grid:
    """Return a table of whom a character matches in the book's chart, and who is next above them."""
    rows = []
    for label, measure, mine in (
        ("Char. points", "characteristic_points", points),
        ("Skill points", "skill_points", skill_points),
        ("Power Level", "power_level", power_level),
    ):
        rows.append((f"{label} {figure(mine)}", *(_named(who, measure) for who in neighbours(measure, mine))))
    return Grid("How you compare", ("You", "A match for", "Next up"), rows)


def _named(who: Benchmark | None, measure: str) -> str:
    return f"{who.name} ({figure(getattr(who, measure))})" if who else "Nobody"
