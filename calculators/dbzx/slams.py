"""This calculator works out what a slam does to its target and to the attacker."""

from fractions import Fraction
from typing import Annotated

from calculators import Answer, Choice, Grid, Quantity, Remark, Seed, Value, calculator
from calculators.dbzx.roll_fields import PoolTotal, score
from calculators.dbzx.units import HEXES, SPEED
from calculators.dice import roller_for, thrown
from rules_core import counted, unshown
from rules_core.dbzx.damage import average_roll
from rules_core.dbzx.slams import MoveThru, Slam, attack_penalty, collision_dice, evasion_penalty, recoil, slam_dice


@calculator(
    "dbzx.slam",
    "Slam damage and recoil",
    opens={"kind": "move-by", "physical": "13", "speed": "100"},
    aliases=("ram", "tackle", "collision", "move by", "move thru", "move through"),
)
def slam(
    kind: Annotated[Slam, Choice("Slam")],
    physical: Annotated[int, score("Physical")],
    speed: Annotated[Fraction, Quantity("Speed", units=SPEED, hint="Hexes a Phase, or Mach 2")],
    hexes: Annotated[
        Fraction | None, Quantity("Hexes covered", units=HEXES, hint="Move Thru, if not a full move")
    ] = None,
    total: PoolTotal = None,
    seed: Seed = None,
    *,
    reading: MoveThru,
) -> Answer:
    dice = slam_dice(kind, physical, speed, reading=reading)
    yield Value("dice", dice, "Damage", text=counted(dice, "die", "dice"))
    penalty = attack_penalty(kind, speed if hexes is None else hexes)
    rolled = yield from thrown("Damage", dice, total, roller_for(seed), field="total")
    points = average_roll(dice) if rolled is None else rolled
    average = ", average" if rolled is None else ""
    yield Value("points", points, f"Target takes{average}", text=counted(points, "point"))
    yield Value("recoil", (back := recoil(kind, points)), f"You take{average}", text=counted(back, "point"))
    yield Value("attack", -penalty, "Your attack", minor=True)
    yield Value("evasion", -evasion_penalty(kind), "Your Evasion", minor=True)
    if kind is Slam.COLLISION:
        yield Remark("Both of you are knocked down.", rule=collision_dice)
    if kind is Slam.MOVE_THRU:
        with unshown():
            rows = [(each.label, slam_dice(kind, physical, speed, reading=each)) for each in MoveThru]
        yield Grid("Both readings", ("Reading", "Dice"), rows, list(MoveThru).index(reading))
