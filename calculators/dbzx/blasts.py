"""These calculators price a blast or a ki maneuver, find the biggest blast that is safe, and time a steady stream."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

from calculators import PERCENT, Answer, Chance, Quantity, Remark, Shared, Value, calculator
from calculators.dbzx.control_roll import BASE, MOST, ControlRoll, Dice, itemised, manifested, values_first
from calculators.dbzx.units import DICE, HEXES, METRES, PHASES, POWER
from rules_core import InputError, Standing, counted, figure, unshown
from rules_core.dbzx import blasts, ki
from rules_core.dbzx.blasts import FirstTarget
from rules_core.dbzx.checks import Ties
from rules_core.dbzx.maneuvers import maneuver_dice
from rules_core.dbzx.prices import ENERGY_BLAST

_EFFECTS = "Special effects"
_MORE = "Total damage and borrowed powers"


@dataclass(frozen=True)
class _Effects(Shared):
    """These are the fields for special effects, which blasts and ki maneuvers share."""

    first: FirstTarget
    after_dice: Annotated[
        int, Quantity("After Effect dice", units=DICE, hint="In each later Phase", group=_EFFECTS)
    ] = 0
    after_phases: Annotated[int, Quantity("After Effect Phases", most=MOST, units=PHASES, group=_EFFECTS)] = 0
    radius: Annotated[Fraction, Quantity("Area radius", units=METRES, group=_EFFECTS)] = Fraction(0)
    bends: Annotated[int, Quantity("Bends", most=MOST, group=_EFFECTS)] = 0
    delay: Annotated[int, Quantity("Delay", most=MOST, units=PHASES, group=_EFFECTS)] = 0
    deadly: Annotated[int, Quantity("Deadly Effect", units=DICE, hint="Barrier dice ignored", group=_EFFECTS)] = 0
    homing: Annotated[int, Quantity("Homing", most=MOST, hint="Bonus to hit", group=_EFFECTS)] = 0
    immobilize: Annotated[int, Quantity("Immobilizing", most=MOST, hint="Its Strength", group=_EFFECTS)] = 0
    extra_targets: Annotated[int, Quantity("Extra targets", most=MOST, hint="After the first", group=_EFFECTS)] = 0

    def priced(self) -> dict[str, Any]:
        """Return the size of each effect as the rules take it, with the targets counted as the ruling says."""
        sizes = {name: size for name, size in vars(self).items() if name != "first"}
        return sizes | {"extra_targets": blasts.priced_targets(self.extra_targets, first=self.first)}


def _about(effects: _Effects) -> Answer:
    """Yield what else there is to say of the effects: an unfinished After Effect, and what breaks the bonds."""
    if bool(effects.after_dice) != bool(effects.after_phases):
        yield Remark("After Effect is not counted yet: it needs both its dice and its Phases.")
    if effects.immobilize:
        damage = blasts.damage_to_free(effects.immobilize)
        yield Value("damage_to_free", damage, "Bonds break at", unit="damage", minor=True)


@calculator(
    "dbzx.energy-blast", "Energy Blast", opens={"dice": "300", "base": "23"}, aliases=("ki blast", "blast cost")
)
@values_first
def energy_blast(dice: Dice, *, effects: _Effects, control: ControlRoll) -> Answer:
    yield from manifested(blasts.energy_blast(dice, **effects.priced()), control)
    yield from _about(effects)


@calculator(
    "dbzx.biggest-blast",
    "Biggest blast",
    opens={"base": "23", "chance": "80%"},
    aliases=("largest blast", "safe blast", "maximum dice"),
)
def biggest_blast(
    base: Annotated[int, BASE],
    chance: Annotated[Fraction, Quantity("Chance wanted", most=1, units=PERCENT)],
    power: Annotated[int | None, Quantity("Power in hand", units=POWER)] = None,
    *,
    ties: Ties,
    effects: _Effects,
) -> Answer:
    if not chance:
        raise InputError("Ask for more than 0%: any blast has at least that chance.", field="chance", unfinished=True)
    surcharge = sum(blasts.surcharges(**effects.priced()).values())

    def controlled(wanted: Fraction) -> int:
        dv = ki.highest_dv(base, wanted, ties=ties)
        return 0 if dv is None else blasts.biggest_blast(dv, surcharge)

    def afforded(dice: int) -> int:
        return dice if power is None else min(dice, ENERGY_BLAST.bought(power))

    most = controlled(chance)
    dice = afforded(most)
    with unshown():
        cost = blasts.energy_blast(dice, **effects.priced())
        safe = afforded(controlled(ki.BEST_CHANCE))
    yield Value("dice", dice, "Biggest blast", text=counted(dice, "die", "dice"))
    if dice:
        needed = ki.control_roll(base, cost.dv, ties=ties)
        yield Value("dv", cost.dv, "DV")
        yield Chance("chance", ki.chance_of_rolling(needed), "Control chance")
        yield Value("needed", needed, "Roll needed", text=f"{needed} or more", minor=True)
    yield Value("safe_dice", safe, "Fails only on a 3", text=f"up to {counted(safe, 'die', 'dice')}", minor=True)
    if dice < most:
        yield Remark(f"Power in hand is the tighter limit: you could control {figure(most)} dice.")
    elif chance > ki.BEST_CHANCE:
        yield Remark("No blast is that sure, as a natural 3 always fails.", Standing.OURS, ki.backlash_dice)
    elif not dice:
        yield Remark("No blast fits. Accept a lower chance" + (", or drop an effect." if surcharge else "."))
    yield from itemised(cost)
    yield from _about(effects)


@calculator("dbzx.steady-stream", "Blast range and streams", opens={"distance": "200 hexes", "phase": "3"})
def steady_stream(
    distance: Annotated[Fraction, Quantity("Distance", units=HEXES)],
    phase: Annotated[int, Quantity("Phase of the stream", least=1, most=MOST, hint="1 for a single shot")] = 1,
) -> Answer:
    phases, bonus = blasts.phases_to_arrive(distance), blasts.stream_bonus(phase)
    yield Value(
        "phases", phases, "Arrives", text="This Phase" if phases == 1 else f"{counted(phases - 1, 'Phase')} later"
    )
    yield Value("bonus", bonus, "To hit", text=f"+{figure(bonus)}")


@calculator(
    "dbzx.ki-maneuver",
    "Ki maneuver",
    opens={"dice": "30", "hit": "10", "initiative": "4", "base": "36"},
    aliases=("powered maneuver", "special move"),
)
@values_first
def ki_maneuver(
    dice: Annotated[int, Quantity("Extra dice", units=DICE)] = 0,
    hit: Annotated[int, Quantity("Bonus to hit", most=MOST)] = 0,
    initiative: Annotated[int, Quantity("Initiative bonus", most=MOST)] = 0,
    evade: Annotated[int, Quantity("Evade or block bonus", most=MOST)] = 0,
    strike: Annotated[int | None, Quantity("Physical + Fighting", most=MOST, group=_MORE)] = None,
    actions: Annotated[int, Quantity("Extra actions", most=MOST, group=_MORE)] = 0,
    borrowed: Annotated[int, Quantity("Other powers", units=POWER, hint="Their price in Power", group=_MORE)] = 0,
    *,
    effects: _Effects,
    control: ControlRoll,
) -> Answer:
    yield from manifested(
        blasts.ki_maneuver(dice, hit, initiative, evade, actions, borrowed, **effects.priced()), control
    )
    phases = blasts.phases_to_prepare(initiative, actions)
    yield Value("prepare", phases, "To prepare", text=counted(phases, "Phase") if phases else "No time", minor=True)
    if strike is not None:
        yield Value("total_dice", maneuver_dice(strike, dice), "Damage", unit="dice", minor=True)
    yield from _about(effects)
