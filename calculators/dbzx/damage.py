"""This calculator works out how many Hits an attack costs its target."""

from typing import Annotated

from calculators import Answer, Chance, Quantity, Remark, Seed, Value, calculator
from calculators.dbzx.units import DICE, POWER
from calculators.dice import roller_for, thrown
from rules_core import Standing, counted, figure, show
from rules_core.dbzx.damage import average_roll, damage_odds, hits_left, hits_lost, meet_barrier

_MORE = "Negate, Deadly Effect, Hits"
_MOST_POINTS = 10**12


@calculator(
    "dbzx.damage",
    "Damage taken",
    opens={"dice": "140", "barrier": "100", "defense": "65"},
    aliases=("roll damage", "hits lost", "soak", "reflect", "can I hurt"),
)
def damage(
    dice: Annotated[int, Quantity("Attack dice", units=DICE)],
    barrier: Annotated[int, Quantity("Barrier dice", units=DICE, hint="Deflection or Maka Wara")] = 0,
    defense: Annotated[int, Quantity("Defense", most=_MOST_POINTS)] = 0,
    total: Annotated[
        int | None, Quantity("Dice total", most=_MOST_POINTS, hint="Of those that got through", sides=6)
    ] = None,
    negate: Annotated[int, Quantity("Points negated", most=_MOST_POINTS, units=POWER, group=_MORE)] = 0,
    deadly: Annotated[int, Quantity("Deadly Effect", units=DICE, hint="Barrier dice ignored", group=_MORE)] = 0,
    hits: Annotated[int | None, Quantity("Hits now", least=-_MOST_POINTS, most=_MOST_POINTS, group=_MORE)] = None,
    seed: Seed = None,
) -> Answer:
    barred = meet_barrier(dice, barrier, deadly)
    through = barred.through
    yield Value("through", through, "Gets through", text=counted(through, "die", "dice"))
    reflected = counted(barred.reflected, "die", "dice")
    yield Value("reflected", barred.reflected, "Reflected", text=reflected, minor=not barred.reflected)

    # With nothing to roll, a total left over from the last attack is no mistake.
    rolled = (yield from thrown("Damage", through, total, roller_for(seed), field="total")) if through else 0
    if through and total is not None:
        show(f"Your roll of {counted(through, 'die', 'dice')}: {figure(total)} points")
    points = average_roll(through) if rolled is None else rolled
    lost = hits_lost(points, negate, defense)
    yield Value("hits_lost", lost, "Hits lost on an average roll" if rolled is None else "Hits lost")
    yield Value("points", points, "Average roll" if rolled is None else "Points rolled", minor=True)
    if hits is not None:
        yield Value("hits_left", (left := hits_left(hits, lost)), "Hits left", minor=True)
        if left <= 0:
            yield Remark("No Hits are left. The text leaves what follows to the core book.", rule=hits_left)

    odds = damage_odds(through, negate, defense)
    yield Chance("chance_to_hurt", odds.chance_to_hurt, "Chance to hurt", minor=bool(barred.reflected))
    yield Value("mean", odds.mean, "Long-run average", unit="Hits", minor=True)
    if not odds.exact:
        yield Remark("With this many dice, the odds are a close estimate from the bell curve.")
    if barrier and through:
        yield Remark("The barrier is breached, and falls.", Standing.OURS, meet_barrier)
