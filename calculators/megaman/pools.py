"""These calculators give the odds of a dice pool and of an opposed test, and roll them."""

from typing import Annotated

from calculators import Answer, Bars, Chance, Flag, Quantity, Remark, Seed, Value, calculator
from calculators.dice import REAL_DICE, roller_for
from calculators.megaman.rolled_pools import DICE, TARGET, Modifier, Totals, dice_box, fallen
from rules_core import Standing, figure
from rules_core.dice import opposed as compared
from rules_core.megaman.pools import (
    Beat,
    botch_chance,
    defaulted,
    modified,
    opposed_targets,
    pool_odds,
    with_rerolls,
)


@calculator("megaman.pool", "Dice pool", opens={"dice": "6", "target": "5"}, aliases=("skill check", "d8", "successes"))
def pool(
    dice: Annotated[int, Quantity("Dice", least=1, most=200, units=DICE, hint="Your skill rating.")],
    target: Annotated[int, Quantity("Target number", least=-20, most=200, units=TARGET)],
    shown: Annotated[Totals, dice_box("Your dice, if rolled")] = None,
    defaulting: Annotated[bool, Flag("Defaulting", hint="Roll the attribute.")] = False,
    modifier: Modifier = 0,
    rerolls: Annotated[int, Quantity("Lucky re-rolls", most=2, group="Modifiers")] = 0,
    seed: Seed = None,
    *,
    beat: Beat,
) -> Answer:
    target = modified(defaulted(target) if defaulting else target, modifier)
    odds = pool_odds(dice, target, beat=beat)
    roller = roller_for(seed)
    faces, successes = fallen(dice, target, shown, roller, field="shown", label="Dice", beat=beat)
    if successes is not None:
        yield Value("successes", successes, "Successes")
    yield Chance("chance", with_rerolls(odds.at_least(1), rerolls), "1+ successes")
    yield Chance("full", with_rerolls(odds.at_least(2), rerolls), "2+ (full damage)")
    yield from faces
    yield Value("mean", odds.mean, "Average successes", minor=True)
    yield Chance("botch", botch_chance(dice), "All ones", minor=True)
    if defaulting or modifier:
        yield Value("target", target, "Target in effect", minor=True)
    if defaulting:
        yield Remark(
            "Default only if you lack the skill, even when it gives better odds.", Standing.INFERRED, defaulted
        )
    likely = [count for count, chance in odds.items() if chance * 2000 >= 1 or count == successes]
    bars = [(figure(n), float(odds.chance_of(n)), n == successes) for n in range(min(likely), max(likely) + 1)]
    yield Bars("The chance of each number of successes", bars)


@calculator("megaman.opposed", "Opposed test", opens={"rating": "3", "foe": "5"}, aliases=("contest", "charm attack"))
def opposed(
    rating: Annotated[int, Quantity("Your rating", most=100, units=DICE)],
    foe: Annotated[int, Quantity("Foe's rating", most=100, units=DICE)],
    shown: Annotated[Totals, dice_box("Your dice", REAL_DICE)] = None,
    foe_shown: Annotated[Totals, dice_box("Foe's dice", REAL_DICE)] = None,
    seed: Seed = None,
    *,
    beat: Beat,
) -> Answer:
    target, foe_target = opposed_targets(rating, foe)
    win, tie, lose = compared(pool_odds(rating, target, beat=beat), pool_odds(foe, foe_target, beat=beat))
    roller = roller_for(seed)
    faces, mine = fallen(rating, target, shown, roller, field="shown", label="You", beat=beat)
    foe_faces, theirs = fallen(foe, foe_target, foe_shown, roller, field="foe_shown", label="Foe", beat=beat)
    settled = False
    if mine is not None and theirs is not None and (faces or foe_faces):
        settled = True
        verdict = "You win" if mine > theirs else "You lose" if mine < theirs else "Tie"
        yield Value("margin", mine - theirs, "Result", text=f"{verdict}, {mine} to {theirs}")
    yield from (*faces, *foe_faces)
    yield Chance("win", win, "You win", minor=settled)
    yield Chance("tie", tie, "Tie", minor=settled)
    yield Chance("lose", lose, "You lose", minor=settled)
    yield Value("target", target, "Your target", minor=True)
    yield Value("foe_target", foe_target, "Foe's target", minor=True)
    yield Remark("Whoever makes the test needs more successes, so a tie fails.", Standing.INFERRED, opposed_targets)
