"""These calculators say what overcharging or multiplying a blast does to the one who fires it."""

from fractions import Fraction
from typing import Annotated

from calculators import Answer, Chance, Choice, Grid, Quantity, Remark, Seed, Value, calculator
from calculators.dice import roller_for, thrown
from calculators.house.units import ENERGY, HITS
from rules_core import InputError, Standing, counted, figure, unshown
from rules_core.dice import chance_at_least
from rules_core.house.blasts import (
    MULTIPLIERS,
    Multiplier,
    collapses,
    hits_after,
    multiplied_ceiling,
    multiplying_cost,
    overcharge_dice,
)

Ceiling = Annotated[int, Quantity("Blast's ceiling", units=ENERGY, hint="Its maximum energy")]


@calculator(
    "house.overcharge",
    "Overcharging a blast",
    opens={"ceiling": "100", "energy": "120", "hits": "80", "max_hits": "150"},
    aliases=("exceed maximum energy",),
)
def overcharge(
    ceiling: Ceiling,
    energy: Annotated[int, Quantity("Energy put in", units=ENERGY)],
    hits: Annotated[int | None, Quantity("Hits now", units=HITS)] = None,
    max_hits: Annotated[
        int | None, Quantity("Maximum Hits", least=1, units=HITS, hint="To compare multiplying")
    ] = None,
    rolled: Annotated[int | None, Quantity("Real dice total", most=6 * 10**9, hint="Or press Roll", sides=6)] = None,
    seed: Seed = None,
) -> Answer:
    dice = overcharge_dice(energy, ceiling)
    damage = yield from thrown("Overcharge", dice, rolled, roller_for(seed), field="rolled")
    yield Value("dice", dice, "You take", text=counted(dice, "die", "dice"))
    yield Value("mean", Fraction(7 * dice, 2), "On average", unit="Hits", minor=damage is not None)
    if damage is not None:
        yield Value("damage", damage, "Rolled", unit="Hits")
    if hits is not None:
        yield from _risk(dice, hits) if damage is None else _aftermath(hits, damage)
    if dice and max_hits:
        yield _multiplying_instead(ceiling, energy, max_hits)


@calculator(
    "house.multiply",
    "Multiplying a blast",
    opens={"multiplier": "2", "ceiling": "100", "max_hits": "150", "hits": "80"},
    aliases=("double", "triple", "kaioken"),
)
def multiply(
    multiplier: Annotated[Multiplier, Choice("Multiplier", of=MULTIPLIERS)],
    ceiling: Ceiling,
    max_hits: Annotated[int, Quantity("Maximum Hits", least=1, units=HITS)],
    hits: Annotated[int | None, Quantity("Hits now", units=HITS, hint="Blank if unhurt")] = None,
) -> Answer:
    if hits is not None and hits > max_hits:
        raise InputError(f"That is more than your maximum of {figure(max_hits)} Hits.", field="hits")
    yield Value("ceiling", multiplied_ceiling(ceiling, multiplier), "New ceiling")
    cost = multiplying_cost(max_hits, multiplier)
    if cost is None:
        yield Value("dies", True, "Afterwards", text="You die")
    else:
        yield Value("hits_lost", cost, "You lose", unit="Hits")
        yield from _aftermath(max_hits if hits is None else hits, cost)
    yield Remark("You still pay for all the energy that you put in.", Standing.OURS, multiplied_ceiling)


def _risk(dice: int, hits: int) -> Answer:
    """Yield the chance that these dice take the attacker below 0 Hits."""
    try:
        yield Chance("chance", chance_at_least(dice, 6, hits + 1), "Collapse risk")
    except InputError:
        yield Remark("That is too many dice for exact odds. Compare the average with your Hits.")


def _aftermath(hits: int, lost: int) -> Answer:
    """Yield the Hits left after a loss, and whether the attacker collapses."""
    left = hits_after(hits, lost)
    yield Value("hits_left", left, "Hits left")
    yield Value("collapses", collapses(left), "You collapse", minor=True)
    if collapses(left):
        yield Remark("Below 0 Hits, you drop: unconscious, or barely able to move.", rule=collapses)


def _multiplying_instead(ceiling: int, energy: int, max_hits: int) -> Grid:
    with unshown():
        ways = [(row, multiplied_ceiling(ceiling, row), multiplying_cost(max_hits, row)) for row in MULTIPLIERS]
    return Grid(
        "Multiplying instead",
        ("Times", "Ceiling", "Hits lost"),
        [(MULTIPLIERS.name(row), raised, "You die" if cost is None else cost) for row, raised, cost in ways],
        next((place for place, (_, raised, _) in enumerate(ways) if raised >= energy), None),
    )
