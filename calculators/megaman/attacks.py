"""These calculators give the odds of an attack and of a dodge, and resolve them."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Annotated

from calculators import Answer, Chance, Choice, Flag, Quantity, Remark, Seed, Text, Units, Value, calculator
from calculators.dice import REAL_DICE, roller_for
from calculators.megaman.rolled_pools import DICE, TARGET, Modifier, Totals, dice_box, fallen
from rules_core import InputError, Standing, figure
from rules_core.dice.notation import Expression, bounds, distribution, groups, parse, read_roll, roll
from rules_core.megaman.attacks import (
    Attack,
    DodgeResult,
    SpareSuccess,
    after_dodge,
    attack_target,
    damage_dealt,
    damage_multiple,
    dodge_target,
    mean_damage,
    odds_after_dodge,
)
from rules_core.megaman.chips import CHIPS
from rules_core.megaman.pools import Beat, defaulted, modified, pool_odds

_METRES = Units(
    "m",
    after={**dict.fromkeys(("m", "metre", "metres", "meter", "meters"), 1), "km": 1000, "k": 1000},
    refused={"mach": "That is a speed. Give a distance, such as 30 m."},
)
_CHIP_TARGETS = " ".join(f"{chip.name}'s is {figure(chip.target)}." for chip in CHIPS.rows[:3])
_DODGE = "Foe dodges"
_WIDEST_DAMAGE = 1000
_MULTIPLES = {0: "Miss", Fraction(1, 2): "Half damage", 1: "Full damage", 2: "Double damage", 3: "Triple damage"}

Kind = Annotated[Attack, Choice("Attack")]


@calculator(
    "megaman.attack",
    "Attack",
    opens={"skill": "6", "range": "30m", "damage": "1d6"},
    aliases=("to hit", "buster", "shoot", "damage"),
)
def attack(
    *,
    skill: Annotated[int, Quantity("Weapon skill", least=1, most=100, units=DICE)],
    kind: Kind = Attack.RANGED,
    range: Annotated[Fraction | None, Quantity("Range", most=10**6, units=_METRES)] = None,
    target: Annotated[
        int | None, Quantity("Or chip's target", least=-20, most=100, units=TARGET, hint=_CHIP_TARGETS)
    ] = None,
    damage: Annotated[str, Text("Damage dice", longest=40)],
    defaulting: Annotated[bool, Flag("Defaulting", hint="Type the attribute in place of the skill.")] = False,
    special: Annotated[bool, Flag("Special type's chip", group="Modifiers")] = False,
    modifier: Modifier = 0,
    evade: Annotated[int, Quantity("Foe's Evade", most=50, units=DICE, group=_DODGE)] = 0,
    quick: Annotated[bool, Flag("Foe is a Quick type", group=_DODGE)] = False,
    foe_defaulting: Annotated[bool, Flag("Foe is defaulting", group=_DODGE, hint="Enter its Quickness.")] = False,
    foe_modifier: Annotated[
        int, Quantity("Foe's bonus on each die", least=-20, most=20, group=_DODGE, hint="Such as for Slow Reactions.")
    ] = 0,
    shown: Annotated[Totals, dice_box("Your dice", REAL_DICE)] = None,
    foe_shown: Annotated[Totals, dice_box("Foe's dodge dice", REAL_DICE)] = None,
    damage_roll: Annotated[str, Text("Damage roll", group=REAL_DICE, hint="Its total, or each die.")] = "",
    seed: Seed = None,
    beat: Beat,
    spare: SpareSuccess,
    dodge: DodgeResult,
) -> Answer:
    with _blaming("damage"):
        weapon = _damage_dice(damage)
        rolls = distribution(weapon)
    with _blaming("damage_roll"):
        rolled = read_roll(weapon, damage_roll).total if damage_roll else None
    if foe_shown and not evade:
        raise InputError("Give the foe's Evade too, to go with its dodge dice.", field="evade")

    target = attack_target(kind, target, range)
    target = modified(defaulted(target) if defaulting else target, modifier)
    odds = pool_odds(skill, target, beat=beat)
    foe_target = 0
    if evade:
        foe_target = dodge_target(0 if defaulting else skill, kind, quick=quick)
        foe_target = modified(defaulted(foe_target) if foe_defaulting else foe_target, foe_modifier)
        odds = odds_after_dodge(odds, pool_odds(evade, foe_target, beat=beat), dodge=dodge)
    mean = mean_damage(odds, rolls, special=special, spare=spare)

    roller = roller_for(seed)
    faces, hits = fallen(skill, target, shown, roller, field="shown", label="Attack", beat=beat)
    foe_faces, dodges = fallen(evade, foe_target, foe_shown, roller, field="foe_shown", label="Dodge", beat=beat)
    if rolled is None and (roller or rolls.min == rolls.max):
        rolled = roll(weapon, roller).total if roller else rolls.min

    yield Value("target", target, "Target")
    yield from (*faces, *foe_faces)
    if hits and dodges is None:
        yield Value("successes", hits, "Successes")
        yield Remark(f"Next, the foe rolls Evade {evade} at target {foe_target}.", rule=dodge_target)
    elif hits is not None:
        left = after_dodge(hits, dodges, dodge=dodge) if dodges else hits
        yield from _outcome(left, rolled, special=special, spare=spare)
    yield Chance("full", odds.at_least(2), "Full damage or better", minor=hits is not None)
    yield Value("mean", mean, "Average damage", minor=hits is not None)
    yield Chance("chance", odds.at_least(1), "Chance to hit", minor=True)
    if evade:
        yield Value("dodge_target", foe_target, "Foe's dodge target", minor=True)


@calculator("megaman.dodge", "Dodge", opens={"skill": "6", "evade": "6"}, aliases=("evade", "evasion"))
def dodge(
    skill: Annotated[int, Quantity("Attacker's skill", most=100, hint="0 if it is defaulting.")],
    evade: Annotated[int, Quantity("Your Evade", most=100, units=DICE)] = 0,
    kind: Kind = Attack.RANGED,
    quick: Annotated[bool, Flag("You are a Quick type")] = False,
    defaulting: Annotated[bool, Flag("Defaulting", group="Modifiers", hint="No Evade: enter Quickness.")] = False,
    modifier: Modifier = 0,
    shown: Annotated[Totals, dice_box("Your dice", REAL_DICE)] = None,
    seed: Seed = None,
    *,
    beat: Beat,
) -> Answer:
    target = dodge_target(skill, kind, quick=quick)
    target = modified(defaulted(target) if defaulting else target, modifier)
    yield Value("target", target, "Dodge target")
    if not evade:
        if shown or seed is not None:
            raise InputError("Give your Evade, which is how many dice you roll.", field="evade")
        return
    odds = pool_odds(evade, target, beat=beat)
    roller = roller_for(seed)
    faces, successes = fallen(evade, target, shown, roller, field="shown", label="Dice", beat=beat)
    yield Chance("chance", odds.at_least(1), "1+ successes")
    if successes is not None:
        yield Value("successes", successes, "Successes")
    yield from faces
    yield Value("mean", odds.mean, "Average successes", minor=True)


def _outcome(successes: int, rolled: int | None, *, special: bool, spare: SpareSuccess) -> Answer:
    multiple = damage_multiple(successes, spare=spare)
    settled = rolled is not None or not successes
    yield Value("successes", successes, "Successes")
    text = _MULTIPLES.get(multiple, f"Damage ×{figure(multiple)}")
    yield Value("multiple", multiple, "Result", text=text, minor=settled)
    if not settled:
        yield Remark("Next, roll the damage dice once.", Standing.OURS, damage_dealt)
    elif successes:
        yield Value("damage", damage_dealt(successes, rolled or 0, special=special, spare=spare), "Damage")
    else:
        yield Value("damage", 0, "Damage")


def _damage_dice(typed: str) -> Expression:
    weapon = parse(typed)
    low, high = bounds(weapon)
    if low is None or high is None:
        raise InputError("Damage dice do not explode. Give plain dice, such as 2d6+1.")
    if high < 0:
        raise InputError("Damage cannot be negative.")
    if max(high - low, sum(group.count * group.die.sides for group in groups(weapon))) > _WIDEST_DAMAGE:
        raise InputError(f"That is too much: the dice may total up to {_WIDEST_DAMAGE:,}.")
    return weapon


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    """Mark any InputError raised inside the block as the fault of this field."""
    try:
        yield
    except InputError as error:
        error.field = field
        raise
