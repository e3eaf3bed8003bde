"""These rules cover Energy Blasts, ki maneuvers, and the special effects that both can take."""

from fractions import Fraction
from math import ceil
from typing import TypedDict, Unpack

from rules_core import Number, Reading, Ruling, Standing, counted, figure, rule, show
from rules_core.dbzx import prices
from rules_core.dbzx.ki import POWER_PER_DV, Cost, Surcharges, cost_of
from rules_core.dbzx.rates import RATES
from rules_core.dbzx.struggles import BLAST_SPEED

DAMAGE_PER_STRENGTH = RATES.figure("Damage per Strength of bonds")


class BlastEffects(TypedDict, total=False):
    """Each key gives the size of one special effect on a blast or a ki maneuver."""

    after_dice: int
    after_phases: int
    radius: Number
    bends: int
    delay: int
    deadly: int
    homing: int
    immobilize: int
    extra_targets: int


class FirstTarget(Ruling, id="dbzx.first-target"):
    """Does Multiple Target charge for the first target too?"""

    FREE = Reading("The first is free", "A plain blast already has one target, and pays nothing for it.")
    PAID = Reading("Every target counts", "The price is given for each target, with no exception for the first.")


@rule("dbzx.multiple-target", Standing.OURS)
def priced_targets(extra_targets: int, *, first: FirstTarget) -> int:
    """Return how many targets Multiple Target charges for. A blast at one target does not use the effect."""
    if not extra_targets:
        return 0
    priced = extra_targets + 1 if first is FirstTarget.PAID else extra_targets
    show(f"Of {figure(extra_targets + 1)} targets, pay for {figure(priced)}")
    return priced


def surcharges(**effects: Unpack[BlastEffects]) -> Surcharges:
    """Return the DV that each special effect adds."""
    sizes = {
        prices.AREA_EFFECT: effects.get("radius", 0),
        prices.BENDING: effects.get("bends", 0),
        prices.DELAYED: effects.get("delay", 0),
        prices.DEADLY_EFFECT: effects.get("deadly", 0),
        prices.HOMING: effects.get("homing", 0),
        prices.IMMOBILIZING: effects.get("immobilize", 0),
        prices.MULTIPLE_TARGET: effects.get("extra_targets", 0),
    }
    after = prices.AFTER_EFFECT.price(effects.get("after_dice", 0), phases=effects.get("after_phases", 0))
    return {prices.AFTER_EFFECT: after} | {effect: effect.price(size) for effect, size in sizes.items()}


@rule("dbzx.energy-blast")
def energy_blast(dice: int, **effects: Unpack[BlastEffects]) -> Cost:
    return cost_of(prices.ENERGY_BLAST.price(dice), surcharges(**effects))


@rule("dbzx.biggest-blast", Standing.INFERRED)
def biggest_blast(dv: int, surcharge: int) -> int:
    """Return the most dice that fit in a DV, once special effects have taken their `surcharge` from it."""
    dice = prices.ENERGY_BLAST.bought(max(0, dv - surcharge) * POWER_PER_DV)
    left = f"(DV {figure(dv)} − {figure(surcharge)} for effects)" if surcharge else f"DV {figure(dv)}"
    show(f"{left} × {POWER_PER_DV} leaves room for {figure(dice)} dice")
    return dice


@rule("dbzx.steady-stream")
def stream_bonus(phase: int) -> int:
    """Return the bonus to hit in a given Phase of a steady stream, whose first Phase is 1."""
    show(f"Phase {figure(phase)} of a stream: +{figure(phase - 1)} to hit")
    return phase - 1


@rule("dbzx.steady-stream", Standing.OURS)
def phases_to_arrive(hexes: Number) -> int:
    """Return the Phase in which a blast has flown this many hexes, where 1 is the Phase in which it is fired."""
    phases = max(1, ceil(Fraction(hexes, BLAST_SPEED)))
    show(f"{figure(hexes)} hexes at {BLAST_SPEED} a Phase, rounded up = {counted(phases, 'Phase')}")
    return phases


@rule("dbzx.immobilizing")
def damage_to_free(strength: int) -> int:
    """Return the damage that breaks Immobilizing bonds of this Strength."""
    damage = strength * DAMAGE_PER_STRENGTH
    show(f"Strength {figure(strength)} × {DAMAGE_PER_STRENGTH} = {figure(damage)} damage to break the bonds")
    return damage


@rule("dbzx.ki-maneuvers")
def ki_maneuver(
    dice: int = 0,
    hit: int = 0,
    initiative: int = 0,
    evade: int = 0,
    actions: int = 0,
    borrowed: int = 0,
    **effects: Unpack[BlastEffects],
) -> Cost:
    """Return the cost of a ki maneuver with these bonuses.

    `actions` are borrowed from Boost Actions, and `borrowed` is the price in Power of any other powers that it calls
    on.
    """
    bought = zip(prices.MANEUVER_RATES, (dice, initiative, hit, evade), strict=True)
    power = sum(rate.charge(amount, "Power") for rate, amount in bought)
    power += prices.KI_MANEUVER.price(1) + prices.BOOST_ACTIONS.price(actions) + borrowed
    if borrowed:
        show(f"Borrowed powers add {figure(borrowed)} Power")
    return cost_of(power, surcharges(**effects))


@rule("dbzx.ki-maneuvers")
def phases_to_prepare(initiative: int, actions: int) -> int:
    if initiative:
        show("A bonus to Initiative takes 1 Phase to prepare")
    elif actions:
        show("Extra actions take 1 Phase to prepare", Standing.INFERRED)
    return 1 if initiative or actions else 0
