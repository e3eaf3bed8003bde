"""These views work out what a Navi's sheet and an Operator's show: their budgets, warnings and shortcuts."""

from dataclasses import replace

from calculators import Grid, Remark, Value
from calculators.megaman.pools import pool
from calculators.megaman.sheet.record import Navi, Operator, Partner, field_of
from calculators.sheets import Beside, Caution, Shortcut, Shortcuts, View
from rules_core import Standing, counted, figure, unshown
from rules_core.dice import Roller
from rules_core.megaman.creation import budgets, warnings
from rules_core.megaman.pools import SIDES
from rules_core.megaman.skills import SKILLS, Skill, linked_attribute, pricing_for, skill_cost
from rules_core.megaman.traits import ADVANTAGES, rerolls_a_session, with_inner_power
from rules_core.megaman.turns import initiative_score
from rules_core.megaman.types import (
    DEFENSE,
    INTELLIGENCE,
    QUICKNESS,
    STRENGTH,
    TYPES,
    final_attributes,
    guarding_defense,
    hit_points,
    lift,
)
from rules_core.megaman.upgrades import upgrade_price, upgrades_cost

_BUDGETS = {"attribute points": "Attributes", "skill points": "Skills", "freebies": "Freebies"}
_OPENING_TARGET = 5


def navi(who: Navi) -> View:
    yield from _figures(who)
    strength, sides = who.scores[STRENGTH], who.type.hit_die
    if who.hit_die is None:
        yield Value("hit_die", sides, "HP, unrolled", text=f"1d{sides}{strength:+}", minor=True)
    else:
        yield Value("hp", hp := hit_points(who.hit_die, strength), "HP", minor=True)
        yield Beside("hit_die", f"{figure(hp)} HP")
        if who.hit_die > sides:
            yield Caution(
                f"A {who.type.name} type's hit die is 1d{sides}, which cannot show {who.hit_die}.", rule=hit_points
            )
    yield Value("lift", lift(strength, who.type), "Lifts", minor=True)
    yield Value(
        "elemental", bool(who.element), f"{who.type.name} type", text=who.element or "Non-Elemental", minor=True
    )
    if who.type is TYPES["defense"]:
        yield Value("guarding", guarding_defense(who.scores[DEFENSE]), "Defense when guarding", minor=True)
    if ADVANTAGES["inner-power"] in who.traits:
        doubled = ", ".join(f"{each.value} {figure(score)}" for each, score in with_inner_power(who.scores).items())
        yield Remark(f"With Inner Power: {doubled}.", with_inner_power.standing, with_inner_power)
    yield from _lists(who)


def operator(who: Operator) -> View:
    yield from _figures(who)
    yield from _lists(who)


def roll_hit_die(who: Navi, seed: int) -> tuple[Navi, str]:
    die = Roller(seed).die(who.type.hit_die)
    was = f", in place of {who.hit_die}" if who.hit_die else ""
    return replace(who, hit_die=die), f"The 1d{who.type.hit_die} showed {die}{was}."


def _figures(who: Partner) -> View:
    """Yield the budgets, warnings and figures that both sheets show."""
    spending = budgets(who.build)
    for name, budget in spending.items():
        label = _BUDGETS[name]
        yield Value(f"{label.lower()}_left", budget.left, label, text=f"{figure(budget.spent)}/{figure(budget.total)}")
    if unspent := [counted(each.left, name.removesuffix("s")) for name, each in spending.items() if each.left > 0]:
        yield Remark(f"Left to spend: {', '.join(unspent)}.")
    if any(who.build.bought.values()):
        with unshown():
            cautions = [Caution(text, rule.standing, rule) for text, rule in warnings(who.build)]
        yield from cautions
    scores = who.scores
    for attribute, score in scores.items():
        yield Value(field_of(attribute), score, attribute.value, minor=True)
        if score != who.build.bought[attribute]:
            yield Beside(field_of(attribute), f"{figure(score)} in all")
    with unshown():
        base = initiative_score(scores[QUICKNESS], scores[INTELLIGENCE], 0, slow=who.is_slow)
    yield Value("initiative", base, "Initiative", text=f"1d{SIDES}{base:+}", minor=True)
    if rerolls := rerolls_a_session(who.kind, who.traits):
        yield Value("rerolls", rerolls, "Re-rolls a session", minor=True)
    if who.zenni or who.upgrades:
        count = len(who.upgrades)
        yield Value("zenni", who.zenni, "Zenni", minor=True)
        yield Value("next_upgrade", price := upgrade_price(count + 1), "Next upgrade", minor=True)
        yield Beside("upgrades", f"{figure(upgrades_cost(count))} Zenni so far; the next is {figure(price)}")
    for each in who.upgrades:
        if each.attribute not in scores:
            yield Caution(
                f"An upgrade is for {each.attribute.value}, which this sheet lacks.", Standing.OURS, upgrades_cost
            )


def _lists(who: Partner) -> View:
    """Yield the skills, advantages and disadvantages that both sheets list."""
    made = final_attributes(who.build.bought, who.kind)
    for place, (skill, rating, chosen) in enumerate(who.build.skills):
        link = linked_attribute(skill, made, chosen)
        with unshown():
            cost = skill_cost(rating, max(made[link], 0), pricing_for(who.kind, link))
        yield Beside(f"skills.{place}.skill", f"{counted(cost, 'point')}, on {link.value} {figure(made[link])}")
    yield Shortcuts("Skills", [_roll(who, each.skill) for each in who.skills if each.rating])
    for field, caption, taken in (
        ("advantages", "Advantages", who.build.advantages),
        ("disadvantages", "Disadvantages", who.build.disadvantages),
    ):
        for place, (trait, rating) in enumerate(taken):
            yield Beside(f"{field}.{place}.trait", f"{counted(rating, 'freebie')}. {trait.effect}")
        if taken:
            yield Grid(
                caption, ("Name", "Rating", "Effect"), [(trait.name, rating, trait.effect) for trait, rating in taken]
            )
    untrained: dict[str, list[str]] = {}
    for skill in SKILLS:
        if who.pool(skill)[1]:
            link = who.link(skill)
            untrained.setdefault(f"{link.value} {figure(who.scores[link])}", []).append(skill.name)
    yield Grid(
        "Other skills, by defaulting", ("Roll", "For"), [(roll, ", ".join(names)) for roll, names in untrained.items()]
    )


def _roll(who: Partner, skill: Skill) -> Shortcut:
    dice, _, modifiers = who.pool(skill)
    says = [f"{dice}d{SIDES}"]
    if modifiers.roll:
        says.append(f"{modifiers.roll:+} on each die")
    if modifiers.target:
        says.append(f"target {modifiers.target:+}")
    inputs = {"dice": dice, "target": _OPENING_TARGET + modifiers.target, "modifier": modifiers.roll or None}
    return Shortcut(skill.name, pool, inputs, "cannot be rolled" if modifiers.forbidden else ", ".join(says))
