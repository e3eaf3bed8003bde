"""These rules build a character: its budgets, the Power Level exchange, derived values and skills."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from rules_core import Number, Reading, Ruling, Standing, Table, counted, figure, rule, show
from rules_core.dbzx.rates import RATES
from rules_core.fuzion.characters import EVERY_SKILL, Characteristics, Skill

CHARACTERISTIC_POINTS = RATES.figure("Characteristic points")
SKILL_POINTS = RATES.figure("Skill points")
STARTING_POWER_LEVEL = RATES.figure("Starting Power Level")
HITS_A_PHYSICAL = RATES.figure("Hits per Physical")
DEFENSE_A_PHYSICAL = RATES.figure("Defense per Physical")
POWER_UP_A_POINT = RATES.figure("Power Up per Physical and Mental")


class Worth(NamedTuple):
    """A row of the exchange says how much Power Level one characteristic point or Hit is worth."""

    name: str
    power_level: Number


EXCHANGE = Table(
    "dbzx.exchange",
    [Worth("Characteristic point", Fraction(15, 2)), Worth("Hit", 1)],
    {"One": lambda worth: f"[{worth.name}](rule:dbzx.exchange)", "Power Level": lambda worth: worth.power_level},
)
POWER_LEVEL_A_POINT, POWER_LEVEL_A_HIT = EXCHANGE["Characteristic point"].power_level, EXCHANGE["Hit"].power_level

SKILLS = Table(
    "dbzx.skills",
    EVERY_SKILL,
    {
        "Skill": lambda skill: skill.name,
        "Adds to": lambda skill: skill.characteristic.value + (" (ours)" if skill.standing is Standing.OURS else ""),
        "Covers": lambda skill: skill.covers,
    },
)


class SamplePowerUp(Ruling, id="dbzx.sample-power-up"):
    """Do Bugaloo and Bugaboo keep the Power Up that the book prints?"""

    PRINTED = Reading("As printed", "Their sheets say 280 and 220, and the text has no rule for them to break.")
    FORMULA = Reading(
        "By the formula",
        "The other four characters have 10 × (Physical + Mental), which gives them 170 and 230. No exchange of "
        "Power Level explains the difference.",
    )


class NinjaBoost(Ruling, id="dbzx.ninja-boost"):
    """Does Lady Ninja's Boost Reaction, printed as “+5 Actions”, give Initiative or actions?"""

    INITIATIVE = Reading("+5 Initiative", "That is what Boost Reaction does. Both cost 50 Power, so we cannot be sure.")
    ACTIONS = Reading("+5 actions", "The effect is as printed, and the slip is in the name: it is Boost Actions.")


class Benchmark(NamedTuple):
    """A benchmark is a well-known character in the book's chart, for comparing one's own with."""

    name: str
    characteristic_points: int
    skill_points: int
    power_level: int


BENCHMARKS = Table(
    "dbzx.comparison",
    [
        Benchmark("Bulma", 23, 39, 16),
        Benchmark("Chiaotzu", 31, 56, 530),
        Benchmark("Chi Chi", 36, 38, 0),
        Benchmark("Master Roshi", 39, 71, 350),
        Benchmark("Yamcha", 46, 57, 1600),
        Benchmark("Gohan", 48, 47, 2800),
        Benchmark("Krillin", 56, 82, 1770),
        Benchmark("Yajirobe", 57, 64, 500),
        Benchmark("Tien", 58, 78, 1830),
        Benchmark("Piccolo, before fusion", 75, 102, 3400),
        Benchmark("Vegeta", 79, 154, 7500),
        Benchmark("Frieza", 87, 197, 500_000),
        Benchmark("Goku", 92, 160, 8000),
        Benchmark("Radditz", 95, 57, 1250),
        Benchmark("Trunks", 100, 632, 7_000_000),
    ],
    {
        "Who": lambda who: who.name,
        "Char. points": lambda who: who.characteristic_points,
        "Skill points": lambda who: who.skill_points,
        "Power Level": lambda who: who.power_level,
    },
)


@rule("dbzx.budgets")
def points_left(what: str, budget: int, spent: int) -> int:
    """Return what is left of a budget, which is negative if it is overspent. `what` names it in the working."""
    show(f"{what}: {figure(budget)} − {figure(spent)} spent = {figure(budget - spent)} left")
    return budget - spent


@rule("dbzx.exchange")
def exchanged_power_level(points_bought: int, hits_bought: int, start: int = STARTING_POWER_LEVEL) -> int:
    """Return the Power Level after buying characteristic points and Hits. To sell, buy a negative number."""
    exact: Number = start
    for bought, words, price in (
        (points_bought, counted(abs(points_bought), "characteristic point"), POWER_LEVEL_A_POINT),
        (hits_bought, counted(abs(hits_bought), "Hit"), POWER_LEVEL_A_HIT),
    ):
        if bought:
            exact -= bought * price
            verb, sign = ("Buying", "−") if bought > 0 else ("Selling", "+")
            show(f"{verb} {words} at {figure(price)} each: {sign}{figure(abs(bought) * price)} Power Level")
    if points_bought or hits_bought:
        show(f"Power Level {figure(start)} becomes {figure(exact)}")
    if exact != floor(exact):
        show(f"Rounded down: {figure(floor(exact))}", Standing.OURS)
    return floor(exact)


@rule("dbzx.exchange", Standing.OURS)
def sellable_hits(physical: int, points_bought: int) -> int:
    """Return how many Hits may be sold for Power Level.

    Those that came from bought points may not, or 7.5 Power Level would buy Hits that sell for 10.
    """
    return HITS_A_PHYSICAL * max(0, physical - max(0, points_bought))


@rule("dbzx.defense", Standing.INFERRED)
def defense(physical: int) -> int:
    points = DEFENSE_A_PHYSICAL * physical
    show(f"Defense: {DEFENSE_A_PHYSICAL} × Physical {figure(physical)} = {figure(points)}")
    return points


@rule("dbzx.hits", Standing.INFERRED)
def hits(physical: int) -> int:
    points = HITS_A_PHYSICAL * physical
    show(f"Hits: {HITS_A_PHYSICAL} × Physical {figure(physical)} = {figure(points)}")
    return points


@rule("dbzx.power-up", Standing.INFERRED)
def power_up(physical: int, mental: int) -> int:
    points = POWER_UP_A_POINT * (physical + mental)
    show(f"Power Up: {POWER_UP_A_POINT} × (Physical {figure(physical)} + Mental {figure(mental)}) = {figure(points)}")
    return points


@rule("dbzx.skills", Standing.INFERRED)
def skill_total(skill: Skill, rating: int, characteristics: Characteristics) -> int:
    """Return what a character adds to 3d6 when using the skill."""
    score = characteristics.of(skill.characteristic)
    show(
        f"{skill.name}: {skill.characteristic.value} {figure(score)} + {figure(rating)} = {figure(score + rating)}",
        skill.standing,
    )
    return score + rating


@rule("dbzx.comparison")
def neighbours(measure: str, score: int) -> tuple[Benchmark | None, Benchmark | None]:
    """Return the best character in the chart whom the score equals or beats, and the next one above.

    `measure` names the field of Benchmark to compare. Past either end of the chart, the neighbour is None.
    """
    ranked = sorted(BENCHMARKS, key=lambda who: getattr(who, measure))
    matched = sum(1 for who in ranked if getattr(who, measure) <= score)
    return ranked[matched - 1] if matched else None, ranked[matched] if matched < len(ranked) else None
