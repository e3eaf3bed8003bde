"""These rules cover Illusion, Intangibility and Invisibility."""

from fractions import Fraction

from rules_core import Standing, figure, round_half_up, rule, show
from rules_core.dbzx import prices
from rules_core.dbzx.ki import Cost, cost_of


@rule("dbzx.illusion")
def illusion(images: int, phases: int, physical: int = 0, move: int = 0, realistic: bool = False) -> Cost:
    """Return the cost of an Illusion. `physical` and `move` are the scores of an Independent Image, if it has one."""
    return cost_of(
        prices.ILLUSION.price(images, phases=phases),
        {
            prices.INDEPENDENT_IMAGE: prices.INDEPENDENT_IMAGE.price(physical, move, phases=phases),
            prices.REALISTIC_ILLUSION: prices.REALISTIC_ILLUSION.price(phases if realistic else 0),
        },
    )


@rule("dbzx.intangibility")
def intangibility(dice: int) -> Cost:
    return cost_of(prices.INTANGIBILITY.price(dice))


@rule("dbzx.invisibility")
def invisibility(phases: int) -> Cost:
    return cost_of(prices.INVISIBILITY.price(phases))


@rule("dbzx.invisibility")
def against_invisible(base: int, *, found: bool, ranged: bool, attacking: bool) -> int:
    """Return what is left of a foe's Combat + skill against an invisible fighter.

    `attacking` says whether the unseen fighter makes a visible attack.
    """
    if attacking:
        show(f"Against a visible attack: {figure(base)} − 1 = {figure(base - 1)}")
        return base - 1
    if ranged and not found:
        show("Not found, and at range: 0, so only the dice count")
        return 0
    half = round_half_up(Fraction(base, 2))
    show(
        f"Half of {figure(base)}{', rounded up' if base % 2 else ''} = {figure(half)}",
        Standing.OURS if base % 2 else None,
    )
    return half
