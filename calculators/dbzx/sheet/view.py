"""This view works out what a Dragonball ZX sheet shows: its totals, warnings and shortcuts."""

from calculators import Remark, Value
from calculators.dbzx.blasts import biggest_blast
from calculators.dbzx.characters import build, comparison
from calculators.dbzx.maneuvers import maneuver
from calculators.dbzx.sheet.experience import FORMULAS, as_ruled, basket_costs, scores, trait_of, unspent, usual_start
from calculators.dbzx.sheet.record import Warrior
from calculators.dbzx.sheet.samples import ruled_powers
from calculators.dbzx.sheet.skills import struck_skills
from calculators.fuzion.sheet import CHARACTERISTICS, POWER_LEVEL, Scores, bill, field_of, figures, skill_grid
from calculators.sheets import Beside, Caution, Shortcut, Shortcuts, View
from rules_core import Standing, counted, figure, percent, unshown
from rules_core.dbzx import characters, ki, prices
from rules_core.dbzx.blasts import FirstTarget
from rules_core.dbzx.characters import NinjaBoost, SamplePowerUp
from rules_core.dbzx.checks import Ties
from rules_core.dbzx.experience import DerivedRise, XpSteps, needs_permission, xp_cost
from rules_core.dbzx.maneuvers import strike_dice
from rules_core.dbzx.mind import MindControlPrice
from rules_core.dbzx.movement import TeleportPrice
from rules_core.fuzion.characters import Characteristic


def view(
    who: Warrior,
    *,
    ties: Ties,
    price: TeleportPrice,
    control: MindControlPrice,
    steps: XpSteps,
    rise: DerivedRise,
    power_up: SamplePowerUp,
    first: FirstTarget,
    boost: NinjaBoost,
) -> View:
    who = as_ruled(who, power_up)
    yield from _creation(who)
    now, usual = scores(who, rise), usual_start(who)
    yield Value("power_level", now[POWER_LEVEL], POWER_LEVEL)
    yield from figures(who, now, usual)
    yield from struck_skills(now)
    for name, score in usual.items():
        if (own := getattr(who, field_of(name))) not in (None, score):
            text = f"Starting {name} is {figure(own)}, where the formula gives {figure(score)}."
            yield Caution(text, Standing.INFERRED, FORMULAS[name])
    skill = characters.SKILLS["power"]._replace(characteristic=Characteristic(now.pairs["Power"]))
    base = characters.skill_total(skill, now["Power"], now.characteristics)
    yield Value("base", base, f"{now.pairs['Power']} + Power", minor=True)
    yield Value("strike", strike_dice(now["Physical"], now["Fighting"]), "Strike", unit="dice", minor=True)
    yield from _experience(who, now, steps)
    yield from _powers(who, now, ties, price, control, first, boost)
    blast = Shortcut("Biggest blast", biggest_blast, {"base": base, "chance": "80%", "power": max(0, now[POWER_LEVEL])})
    strike = Shortcut("Strike or maneuver", maneuver, {"physical": now["Physical"], "fighting": now["Fighting"]})
    yield Shortcuts("Work it out", [blast, strike])
    yield skill_grid(now)
    yield comparison(now.sum(CHARACTERISTICS), now.sum(who.pairs), now[POWER_LEVEL])


def _creation(who: Warrior) -> View:
    """Yield the points left and the warnings that the calculator for new characters gives."""
    made = Scores(who.bought_with_points())
    budgets = who.point_budget, who.skill_budget, who.power_budget
    answer = build(*made.characteristics, (made.sum(who.pairs),), who.points_bought, who.hits_bought, *budgets)
    for part in answer:
        if isinstance(part, Value) and part.name.endswith("points_left"):
            yield part
        elif isinstance(part, Remark) and any(made.values()):
            yield Caution(*part)


def _experience(who: Warrior, now: Scores, steps: XpSteps) -> View:
    left = unspent(who)
    if who.xp or who.bought:
        yield Value("xp_left", left, "XP to spend", minor=True)
        yield Beside("xp", f"{figure(left)} unspent")
    if left < 0:
        yield Caution(f"You have spent {figure(-left)} XP more than you have earned.", rule=xp_cost)
    yield from bill(who.basket, basket_costs(who, now, steps), left)
    if asking := dict.fromkeys(each.trait for each in who.basket if needs_permission(trait_of(each.trait))):
        yield Caution(f"Raising {' and '.join(asking)} needs the GM's permission.", rule=xp_cost)


def _powers(
    who: Warrior,
    now: Scores,
    ties: Ties,
    price: TeleportPrice,
    control: MindControlPrice,
    first: FirstTarget,
    boost: NinjaBoost,
) -> View:
    """Yield each power's cost and chance of control, the slots that they fill, and any warnings."""
    base, slots = now.total("Power"), ki.power_slots(now["Mental"], now["Power"])
    shortcuts, known = [], set[object]()
    for place, power in enumerate(ruled_powers(who, boost)):
        with unshown():
            cost = power.cost(price, control, first)
            chance = ki.control_chance(base, cost.dv, ties=ties)
        says = f"{figure(cost.power)} Power, DV {figure(cost.dv)}, {percent(chance)}"
        label = power.name or power.kind.name
        calculator, inputs = power.question(cost)
        shortcuts.append(Shortcut(label, calculator, {**inputs, "base": base}, says, power.described))
        yield Beside(
            f"powers.{place}.name", says if power == who.powers[place] else f"{says}. Ruled to be {power.described}"
        )
        # A power or effect is learnt once, however many named moves use it. Each maneuver is learnt apart.
        known |= {place if power.kind is prices.KI_MANEUVER else power.kind, *cost.surcharges}
        if power.maka_wara:
            known.add(prices.MAKA_WARA)
        for part in power.struck_parts(cost):
            yield Caution(f"{label} uses {part}, which is struck out, so a fight does not offer it.", Standing.HOUSE)
        if cost.power > now[POWER_LEVEL]:
            text = f"{label} costs {figure(cost.power)} Power, more than your Power Level."
            yield Caution(text, Standing.OURS, ki.cost_of)
    used = f"{figure(len(known))} of {figure(slots)}"
    yield Value("slots", slots, "Slots filled", text=used, minor=True)
    yield Beside("powers", f"{used} slots filled")
    if len(known) > slots:
        needed = ki.skill_for_slots(now["Mental"], len(known))
        yield Caution(
            f"Your powers, effects and maneuvers fill {counted(len(known), 'slot')}, and you have {figure(slots)}. "
            f"Power skill {figure(needed)} would do.",
            rule=ki.power_slots,
        )
    yield Shortcuts("Ki powers: cost, DV and chance of control", shortcuts)
