"""This calculator says who is winning an energy duel, and by how much."""

from typing import Annotated, NamedTuple

from calculators import Answer, Grid, Quantity, Remark, Rows, Value, calculator
from calculators.house.units import ENERGY
from rules_core import InputError, Standing, counted, figure
from rules_core.house.defence import deflect
from rules_core.house.duel import Clash, duel


class Bids(NamedTuple):
    attacker: Annotated[int, Quantity("Attacker", units=ENERGY)]
    defender: Annotated[int, Quantity("Defender", units=ENERGY)]


@calculator(
    "house.duel",
    "Energy duel",
    opens={"phases": [{"attacker": "150", "defender": "100"}, {"attacker": "150", "defender": "250"}]},
    aliases=("beam struggle", "clash", "energy blast fight"),
)
def energy_duel(
    phases: Annotated[tuple[Bids, ...], Rows("Energy put in", each="Phase", hint="Type 0 for a side that gives up")],
    deflection: Annotated[
        int, Quantity("Loser's Deflection", units=ENERGY, hint="Once a side gives up", group="Last defence")
    ] = 0,
) -> Answer:
    clashes = duel(phases)
    if not clashes:
        raise InputError("Fill in the first Phase.", field="phases", unfinished=True)
    last = clashes[-1]
    dice = abs(last.surplus)
    yield Value("dice", dice, "Surplus", text=counted(dice, "die", "dice"))
    yield Value("at_defender", last.surplus > 0, "Heading for", text=last.heading_for.capitalize())
    if deflection and last.ends_duel:
        through = deflect(dice, deflection).through
        yield Value("through", through, "Past the Deflection", text=counted(through, "die", "dice"))
    yield Value("attacker_spent", sum(clash.attacker for clash in clashes), "Attacker spent", unit="energy", minor=True)
    yield Value("defender_spent", sum(clash.defender for clash in clashes), "Defender spent", unit="energy", minor=True)
    yield _verdict(last)
    if len(clashes) < len(phases):
        yield Remark(f"The duel ended in Phase {len(clashes)}, so the Phases after it are not counted.")
    rows = [(phase, f"{figure(c.attacker)} / {figure(c.defender)}", str(c)) for phase, c in enumerate(clashes, 1)]
    yield Grid("Phase by Phase", ("Phase", "Energy", "Surplus"), rows, len(rows) - 1)


def _verdict(last: Clash) -> Remark:
    dice, loser = figure(abs(last.surplus)), last.heading_for
    if not last.surplus:
        standing = Standing.PRINTED if last.is_even else Standing.OURS
        return Remark("The blasts cancel out, and the duel is over.", standing, duel)
    if last.ends_duel:
        text = f"The duel is over: roll to hit with {dice}d6. The {loser} may deflect it, but not reflect it."
        return Remark(text, rule=duel)
    return Remark(f"The duel goes on. To draw level, the {loser} must outbid by {dice}.", Standing.INFERRED, duel)
