"""These rules cover Telekinesis, Telepathy and Mind Control."""

from fractions import Fraction
from typing import NamedTuple

from rules_core import Number, Reading, Ruling, Standing, Table, counted, figure, percent, rule, show
from rules_core.dbzx import prices
from rules_core.dbzx.ki import POWER_PER_DV, Cost, cost_of
from rules_core.fuzion.checks import margin_chance


class Tier(NamedTuple):
    """A tier of Mind Control says what the target can be made to do, if the contest is won by its `margin`."""

    name: str
    margin: int
    deeds: str
    attitude: str


TIERS = Table(
    "dbzx.mind-control-tiers",
    [
        Tier("Inclined", 1, "what they were going to do anyway", "would anyway"),
        Tier("Willing", 10, "what they have nothing against", "would not mind"),
        Tier("Unwilling", 20, "what they would usually refuse", "would refuse"),
        Tier("Opposed", 30, "what they would fight to avoid", "would fight it"),
    ],
    {"Tier": lambda tier: tier.name, "Win by": lambda tier: tier.margin, "The target does": lambda tier: tier.deeds},
)


class MindControlPhases(Ruling, id="dbzx.mind-control-phases"):
    """Do the points that you give up replace Mind Control's first Phase, or add to it?"""

    GIVEN_UP = Reading(
        "A Phase a point", "The example lowers a margin of 45 to 30 for 15 Phases, and to 10 for 35 Phases."
    )
    PLUS_ONE = Reading(
        "One more",
        "The rule starts at 1 Phase and lets you add more, which makes those 16 and 36. Otherwise the first point "
        "given up buys nothing.",
    )


class MindControlPrice(Ruling, id="dbzx.mind-control-price"):
    """Does a Mind Control bonus cost Power as well as DV?"""

    POWER = Reading(
        "10 Power a point",
        "The example spends 400 Power for +40. That much Power makes DV 40, which is the listed +1 DV for each +1.",
    )
    DV_ONLY = Reading(
        "DV only",
        "The price line names only DV, and no other special effect costs Power. The example's 400 is then a slip.",
    )


@rule("dbzx.telekinesis")
def telekinesis(physical: int, move: int = 0) -> Cost:
    return cost_of(prices.TELEKINESIS.price(physical, move))


@rule("dbzx.telekinesis")
def missile_dice(physical: int, move: int) -> int:
    """Return the dice of damage of a hurled object. `physical` is the Physical that it takes to lift the object."""
    show(f"Physical {figure(physical)} + Move {figure(move)} = {counted(physical + move, 'die', 'dice')} when hurled")
    return physical + move


@rule("dbzx.telepathy")
def telepathy(distance: Number) -> Cost:
    return cost_of(prices.TELEPATHY.price(distance))


@rule("dbzx.mind-control-bonus")
def mind_control_cost(distance: Number, bonus: int = 0, *, price: MindControlPrice) -> Cost:
    """Return the cost of Mind Control, which is that of Telepathy with a `bonus` to the contest."""
    power, dv = prices.TELEPATHY.price(distance), prices.MIND_CONTROL.price(bonus)
    if not dv:
        return cost_of(power)
    if price is MindControlPrice.DV_ONLY:
        show("The bonus costs no Power", Standing.OURS)
        return cost_of(power, {prices.MIND_CONTROL: dv})
    show(f"As in the example, that DV is paid in Power: {figure(dv)} × {POWER_PER_DV} = {figure(dv * POWER_PER_DV)}")
    return cost_of(power + dv * POWER_PER_DV)._replace(surcharges={prices.MIND_CONTROL: 0})


@rule("dbzx.mind-control", Standing.INFERRED)
def control_phases(margin: int, tier: Tier, *, reading: MindControlPhases) -> int:
    """Return how many Phases of control at this tier a winning margin buys, which is 0 if it falls short."""
    spare = margin - tier.margin
    if spare < 0:
        show(f"{tier.name} needs a margin of {tier.margin}", Standing.PRINTED)
        return 0
    phases = spare + 1 if reading is MindControlPhases.PLUS_ONE else max(1, spare)
    show(f"{tier.name}: {figure(margin)} − {tier.margin} = {figure(spare)} to give up: {counted(phases, 'Phase')}")
    return phases


@rule("dbzx.mind-control", Standing.INFERRED)
def margin_needed(phases: int, tier: Tier, *, reading: MindControlPhases) -> int:
    """Return the winning margin that buys this many Phases of control at this tier."""
    spare = phases - 1 if reading is MindControlPhases.PLUS_ONE or phases == 1 else phases
    show(f"{tier.margin} for {tier.name} + {figure(spare)} to give up = {figure(tier.margin + spare)}")
    return tier.margin + spare


@rule("dbzx.mind-control")
def takes_control(controller: int, target: int) -> bool:
    """Return whether the controller wins the contest, given both finished totals."""
    if controller == target:
        show("A tie controls nobody")
    return controller > target


@rule("dbzx.mind-control")
def chance_of_margin(controller: int, target: int, margin: int) -> Fraction:
    """Return the chance that the controller wins by `margin` or more.

    Both totals are before the dice, and include any bonus. A tie controls nobody, however ties are ruled.
    """
    chance = margin_chance(controller, target, margin)
    show(f"{figure(controller)} + 3d6 beats {figure(target)} + 3d6 by {figure(margin)} or more: {percent(chance)}")
    return chance
