"""These functions work out a character's scores as they stand, and what a basket of raises costs."""

from dataclasses import replace

from calculators.dbzx.sheet.record import Bought, Raise, Warrior
from calculators.fuzion.sheet import DEFENSE, HITS, POWER_LEVEL, POWER_UP, Scores, refunded, spent
from rules_core import Rule, unshown
from rules_core.dbzx import characters
from rules_core.dbzx.characters import SamplePowerUp
from rules_core.dbzx.experience import DerivedRise, Trait, XpSteps, derived_gains, xp_cost
from rules_core.dbzx.samples import SAMPLES

FORMULAS: dict[str, Rule[..., int]] = {
    HITS: characters.hits,
    DEFENSE: characters.defense,
    POWER_UP: characters.power_up,
}


def usual_start(who: Warrior) -> dict[str, int]:
    """Return the starting Hits, Defense and Power Up that the formulas give."""
    with unshown():
        return {
            HITS: characters.hits(who.physical) + who.hits_bought,
            DEFENSE: characters.defense(who.physical),
            POWER_UP: characters.power_up(who.physical, who.mental),
        }


def as_ruled(who: Warrior, reading: SamplePowerUp) -> Warrior:
    """Return the character without a sample's printed Power Up, if the ruling prefers the formula.

    A sample is recognised by its Power Up, Physical and Mental together, since a copy may be renamed.
    """
    made = who.power_up, who.physical, who.mental
    printed = [(each.power_up, each.characteristics.physical, each.characteristics.mental) for each in SAMPLES]
    return replace(who, power_up=None) if reading is SamplePowerUp.FORMULA and made in printed else who


def scores(who: Warrior, rise: DerivedRise) -> Scores:
    """Return the character's scores as they stand, with every raise that they have bought."""
    now = Scores(who.bought_with_points() | who.starting(*usual_start(who).values()))
    now.pairs = who.pairs
    with unshown():
        now[POWER_LEVEL] = characters.exchanged_power_level(who.points_bought, who.hits_bought, who.power_budget)
    for each in who.bought:
        now[each.trait] += each.points
    gains = derived_gains(now["Physical"] - who.physical, now["Mental"] - who.mental, reading=rise)
    for name, gain in zip((HITS, DEFENSE, POWER_UP), gains, strict=True):
        now[name] += gain
    return now


def trait_of(name: str) -> Trait:
    return next((trait for trait in Trait if trait.value == name), Trait.SKILL)


def basket_costs(who: Warrior, now: Scores, steps: XpSteps) -> list[int]:
    """Return the XP for each raise in the basket. A second raise of one trait starts where the first ends."""
    reached, costs = dict(now), []
    for each in who.basket:
        start = max(0, reached[each.trait])
        costs.append(xp_cost(trait_of(each.trait), start, start + each.points, steps=steps))
        reached[each.trait] += each.points
    return costs


def unspent(who: Warrior) -> int:
    return who.xp - sum(each.xp for each in who.bought)


def spend(who: Warrior, *, steps: XpSteps, rise: DerivedRise, power_up: SamplePowerUp) -> tuple[Warrior, str]:
    return spent(who, basket_costs(who, scores(as_ruled(who, power_up), rise), steps), Bought)


def undo(who: Warrior) -> tuple[Warrior, str]:
    return refunded(who, Raise)
