"""These functions work out a character's scores as they stand, and what a basket of raises costs."""

from calculators.fuzion.sheet import CHARACTERISTICS, POWER_LEVEL, SKILLS, Scores, refunded, spent
from calculators.house.sheet.record import CEILING, HIDE_KI, Blast, Bought, Raise, Warrior
from rules_core import InputError, slug, unshown
from rules_core.house.characters import starting_hide_ki, starting_values
from rules_core.house.experience import Award, PriceList, Trait, power_level_for, raise_cost, split_award


def earned(who: Warrior) -> Award:
    """Return the forced and the free XP of all the character's awards. Each award is halved by itself."""
    with unshown():
        awards = [split_award(award.xp) for award in who.awards]
    return Award(sum(award.forced for award in awards), sum(award.free for award in awards))


def unspent(who: Warrior) -> int:
    """Return the free XP that the character has not yet spent."""
    return earned(who).free - sum(each.xp for each in who.bought)


def scores(who: Warrior) -> Scores:
    """Return the character's scores as they stand, with their awards and every raise that they have bought."""
    now = Scores(who.bought_with_points() | who.starting(*starting_values(who.physical, who.mental)))
    power_level = who.power_budget + power_level_for(earned(who).forced)
    now |= {POWER_LEVEL: power_level, HIDE_KI: starting_hide_ki(who.race), CEILING: 0}
    for each in who.bought:
        now[each.trait] += each.points
    return now


def blast_for(who: Warrior, raised: Raise) -> Blast | None:
    """Return the blast that a raise names, or None if there is no such blast. A raise with no name means the first."""
    return next((each for each in who.blasts if slug(raised.blast) in ("", slug(each.name))), None)


def ceiling(who: Warrior, blast: Blast) -> int:
    """Return a blast's ceiling, with every raise that has been bought for it."""
    return blast.ceiling + sum(
        each.points for each in who.bought if each.trait == CEILING and blast_for(who, each) is blast
    )


def price_class_of(name: str) -> Trait:
    """Return the row of the price list that a trait with this name is priced by."""
    if name in (*SKILLS, HIDE_KI):
        return Trait.SKILL
    return Trait.CHARACTERISTIC if name in CHARACTERISTICS and name != Trait.MOVE.value else Trait(name)


def basket_costs(who: Warrior, now: Scores, prices: PriceList) -> list[int]:
    """Return the XP for each raise in the basket.

    A second raise of one trait starts where the first ends. A ceiling has a flat price, so its start does not matter.
    """
    reached, costs = dict(now), []
    for each in who.basket:
        blast = blast_for(who, each) if each.trait == CEILING else None
        start = ceiling(who, blast) if blast else reached[each.trait]
        costs.append(raise_cost(price_class_of(each.trait), start, start + each.points, prices=prices))
        reached[each.trait] += each.points
    return costs


def spend(who: Warrior, *, prices: PriceList) -> tuple[Warrior, str]:
    for each in who.basket:
        if each.trait == CEILING and not blast_for(who, each):
            raise InputError(f"You have no blast called “{each.blast}”." if each.blast else "Add a blast first.")
    return spent(who, basket_costs(who, scores(who), prices), Bought)


def undo(who: Warrior) -> tuple[Warrior, str]:
    return refunded(who, Raise)
