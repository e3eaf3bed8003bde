"""These rules are shared by every ki power: slots, the DV, the control roll and its backlash."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, prod
from typing import NamedTuple

from rules_core import Number, Standing, counted, figure, percent, rule, show, unshown
from rules_core.dbzx.checks import Ties, roll_needed
from rules_core.dbzx.prices import KiPower, SpecialEffect
from rules_core.dbzx.rates import RATES
from rules_core.fuzion.checks import CHECK_DICE

POINTS_PER_SLOT = RATES.figure("Points per power slot")
POWER_PER_DV = RATES.figure("Power per DV")
BACKLASH_ROLL = 3
BEST_CHANCE = CHECK_DICE.at_least(BACKLASH_ROLL + 1)

Surcharges = Mapping[SpecialEffect, int]


class Cost(NamedTuple):
    """A Cost is the Power and the DV of one use of a power.

    `dv` includes the `surcharges` of its special effects. An effect that was paid for in Power has a surcharge of 0.
    """

    power: int
    dv: int
    surcharges: Surcharges


@rule("dbzx.power-slots")
def power_slots(mental: int, power_skill: int) -> int:
    slots = (mental + power_skill) // POINTS_PER_SLOT
    show(
        f"(Mental {figure(mental)} + Power skill {figure(power_skill)}) ÷ {POINTS_PER_SLOT}, rounded down = "
        f"{counted(slots, 'slot')}"
    )
    return slots


@rule("dbzx.power-slots")
def skill_for_slots(mental: int, slots: int) -> int:
    skill = max(0, slots * POINTS_PER_SLOT - mental)
    show(f"{counted(slots, 'slot')} × {POINTS_PER_SLOT} − Mental {figure(mental)} needs Power skill {figure(skill)}")
    return skill


@rule("dbzx.power-control", Standing.INFERRED)
def cost_of(power: int, surcharges: Surcharges | None = None) -> Cost:
    """Work out the DV of spending this much Power with these special effects, and return the whole cost."""
    added = {effect: dv for effect, dv in (surcharges or {}).items() if dv}
    plain = ceil(Fraction(power, POWER_PER_DV))
    dv = plain + sum(added.values())
    show(f"{figure(power)} Power ÷ {POWER_PER_DV}{', rounded up' if power % POWER_PER_DV else ''} = DV {figure(plain)}")
    if added:
        show(f"{' + '.join(map(figure, (plain, *added.values())))} = DV {figure(dv)}", Standing.PRINTED)
    return Cost(power, dv, added)


@rule("dbzx.backlash", Standing.OURS)
def control_roll(base: int, dv: int, *, ties: Ties) -> int:
    """Return the lowest 3d6 that manifests a power, for a `base` of Combat + Power skill. It may be over 18."""
    needed = roll_needed(base, dv, ties=ties)
    if needed <= BACKLASH_ROLL:
        show(f"A natural {BACKLASH_ROLL} always fails, so {BACKLASH_ROLL + 1} is needed")
    return max(needed, BACKLASH_ROLL + 1)


@rule("dbzx.power-control")
def chance_of_rolling(needed: int) -> Fraction:
    chance = CHECK_DICE.at_least(needed)
    show(f"{chance * CHECK_DICE.total} of the {CHECK_DICE.total} rolls reach {figure(needed)}: {percent(chance)}")
    return chance


def control_chance(base: int, dv: int, *, ties: Ties) -> Fraction:
    return chance_of_rolling(control_roll(base, dv, ties=ties))


@rule("dbzx.backlash")
def backlash_dice(power: int) -> int:
    show(f"A natural {BACKLASH_ROLL} turns {figure(power)} Power into {counted(power, 'die', 'dice')} against you")
    return power


@rule("dbzx.power-control", Standing.INFERRED)
def highest_dv(base: int, chance: Fraction, *, ties: Ties) -> int | None:
    """Return the highest DV controlled with at least this chance (above 0), or None if no roll is that sure."""
    rolls = [roll for roll in range(BACKLASH_ROLL + 1, CHECK_DICE.max + 1) if CHECK_DICE.at_least(roll) >= chance]
    if not rolls:
        show(f"A natural {BACKLASH_ROLL} always fails, so no roll is that sure", Standing.OURS)
        return None
    with unshown():
        dv = rolls[-1] - roll_needed(base, 0, ties=ties)
    show(f"The hardest roll with at least that chance is {rolls[-1]}, which controls DV {figure(dv)}")
    return dv


def most_lots(power: int) -> int:
    """Return the most Phases that it helps to build this Power up over. More cannot make a roll easier."""
    return ceil(Fraction(power, POWER_PER_DV))


@rule("dbzx.building-up", Standing.OURS)
def build_up(power: int, phases: int, surcharge: int = 0) -> list[tuple[int, int]]:
    """Split the Power over the Phases for the best chance, and return the Power added and the DV of each Phase.

    The last roll bears the `surcharge` of any special effects.
    """
    steps = most_lots(power)
    last = max(1, (steps + surcharge) // phases - surcharge)
    each, odd = divmod(steps - last, max(phases - 1, 1))
    dvs = [each + 1 if phase < odd else each for phase in range(phases - 1)]
    lots = [(dv * POWER_PER_DV, dv) for dv in dvs]
    show(f"Each Phase's DV is the Power added in it ÷ {POWER_PER_DV}, and the DVs are kept as even as they can be")
    if surcharge:
        show(f"Special effects add {figure(surcharge)} to the last DV")
    return [*lots, (power - sum(dvs) * POWER_PER_DV, last + surcharge)]


@rule("dbzx.building-up")
def chance_of_all(base: int, dvs: Sequence[int], *, ties: Ties) -> Fraction:
    """Return the chance of passing a control roll against every one of these DVs."""
    with unshown():
        chances = {dv: control_chance(base, dv, ties=ties) for dv in set(dvs)}
    rolls = Counter(chances[dv] for dv in dvs).items()
    chance = prod((each**times for each, times in rolls), start=Fraction(1))
    factors = " and ".join(f"{counted(times, 'roll')} at {percent(each)}" for each, times in rolls)
    show(f"Every roll must pass: {factors} = {percent(chance)}")
    return chance


@rule("dbzx.power-list")
def listed_cost(power: KiPower, amount: Number, second: Number = 0, phases: int = 1) -> Cost:
    """Return the cost of any power from the price list alone, with none of its own rules."""
    return cost_of(power.price(amount, second, phases=phases))


def with_effect(cost: Cost, effect: SpecialEffect, amount: Number, phases: int = 1) -> Cost:
    """Return the cost with any special effect added, priced from the list alone."""
    dv = effect.price(amount, phases=phases)
    return Cost(cost.power, cost.dv + dv, {**cost.surcharges, effect: dv})
