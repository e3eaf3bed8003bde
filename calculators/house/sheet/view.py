"""This view works out what a house-rules sheet shows: its totals, warnings and shortcuts."""

from calculators import Remark, Value
from calculators.fuzion.sheet import (
    CHARACTERISTICS,
    DEFENSE,
    HITS,
    POWER_LEVEL,
    POWER_UP,
    SKILLS,
    Scores,
    bill,
    figures,
    skill_grid,
)
from calculators.house.blasts import overcharge
from calculators.house.sheet.experience import basket_costs, blast_for, ceiling, earned, scores, unspent
from calculators.house.sheet.record import CEILING, HIDE_KI, Warrior
from calculators.sheets import Beside, Caution, Shortcut, Shortcuts, View
from rules_core import Standing, counted, figure, unshown
from rules_core.house import characters
from rules_core.house.blasts import overcharge_dice
from rules_core.house.characters import points_left, starting_values
from rules_core.house.experience import PriceList, split_award


def view(who: Warrior, *, prices: PriceList) -> View:
    made = Scores(who.bought_with_points())
    for name, label, one, budget, spent in (
        ("points_left", "Char. points left", "characteristic point", who.point_budget, made.sum(CHARACTERISTICS)),
        ("skill_points_left", "Skill points left", "skill point", who.skill_budget, made.sum(SKILLS)),
    ):
        yield Value(name, left := points_left(f"{one.capitalize()}s", budget, spent), label)
        if left < 0:
            yield Caution(f"You are {counted(-left, one)} over.", Standing.OURS, points_left)
    now = scores(who)
    yield Value("power_level", now[POWER_LEVEL], POWER_LEVEL)
    with unshown():
        usual = dict(zip((HITS, DEFENSE, POWER_UP), starting_values(who.physical, who.mental), strict=True))
    yield from figures(who, now, usual)
    yield from _experience(who, now, prices)
    yield from _kit(who)
    yield from _blasts(who, now)
    if hide_ki := now[HIDE_KI]:
        yield skill_grid(now, (HIDE_KI, "—", hide_ki, hide_ki))
    else:
        yield skill_grid(now)


def _experience(who: Warrior, now: Scores, prices: PriceList) -> View:
    left = unspent(who)
    if who.awards or who.bought:
        forced = earned(who).forced
        yield Value("xp_left", left, "XP to spend", minor=True)
        yield Value("forced", forced, "XP into Power Level", minor=True)
        yield Beside("awards", f"{figure(forced)} XP into Power Level, {figure(left)} unspent")
    if left < 0:
        yield Caution(f"You have spent {figure(-left)} XP more than the free half of your awards.", rule=split_award)
    yield from bill(who.basket, basket_costs(who, now, prices), left)


def _kit(who: Warrior) -> View:
    """Yield remarks on what the character's race gives them."""
    if rating := characters.starting_hide_ki(who.race):
        text = f"A Namek starts with Hide Ki {rating}, and regenerates for {characters.REGENERATION_ENERGY} energy."
        yield Remark(text, rule=characters.starting_hide_ki)
    if characters.has_scouter(who.race):
        yield Remark("A Saiyan has a scouter, and a tail that can bring on the giant ape.", rule=characters.has_scouter)


def _blasts(who: Warrior, now: Scores) -> View:
    shortcuts = []
    for place, blast in enumerate(who.blasts):
        most = ceiling(who, blast)
        inputs = {"ceiling": most, "energy": most, "hits": now[HITS], "max_hits": now[HITS]}
        shortcuts.append(Shortcut(blast.name or "Blast", overcharge, inputs, f"ceiling {figure(most)}"))
        if most != blast.ceiling:
            yield Beside(f"blasts.{place}.ceiling", f"{figure(most)} with raises")
    yield Shortcuts("Blasts", shortcuts)
    for each in (*who.bought, *who.basket):
        if each.trait == CEILING and not blast_for(who, each):
            text = f"A raise of {figure(each.points)} is for a blast that you do not have: “{each.blast}”."
            yield Caution(text, rule=overcharge_dice)
