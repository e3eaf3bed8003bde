"""These calculators resolve an attack, compare stances, and count the swings that some Flux pays for."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from calculators import Answer, Chance, Choice, Grid, Quantity, Remark, Seed, Units, Value, calculator
from calculators.dice import REAL_DICE
from calculators.zenfar.checks import MOST, FirstAttribute, SecondAttribute, SkillPoints
from calculators.zenfar.swing import Shown, resolve
from rules_core import InputError, Standing, figure, percent, unshown
from rules_core.zenfar.armour import BODY_ARMOUR, FIELDS, Protection, worn_together
from rules_core.zenfar.combat import (
    SIDES,
    STANCES,
    ArmourOrder,
    Roll74,
    Stance,
    combat_score,
    damage_odds,
    opposed_score,
    stun_chance,
    with_stances,
)
from rules_core.zenfar.skills import EqualRoll, success_chance
from rules_core.zenfar.weapons import WEAPONS, Weapon, can_power, flux_after_attack, swings_left, weapon_dice

_FLUX = Units.named("Flux")
_D5S = Units.named("dice", "die", "d", "d5")
_WEIGH = "Weigh the damage"
_RARE = "Stances and other dice"
_UNOPPOSED = "Attributes + skill."

ChosenWeapon = Annotated[Weapon, Choice("Weapon", of=WEAPONS)]


@calculator(
    "zenfar.attack",
    "Attack",
    opens={
        "attribute1": "25",
        "attribute2": "20",
        "skill": "20",
        "opposing": "20",
        "weapon": "fluxsaber",
        "armour": "nanoarmor",
        "flux": "30",
    },
    aliases=("to hit", "swing", "damage"),
)
def attack(
    *,
    attribute1: FirstAttribute,
    attribute2: SecondAttribute,
    skill: SkillPoints,
    opposing: Annotated[int, Quantity("Foe's Agility", most=MOST)],
    weapon: Annotated[Weapon | None, Choice("Weapon", of=WEAPONS)] = None,
    flux: Annotated[int | None, Quantity("Your Flux", most=10**6, units=_FLUX)] = None,
    armour: Annotated[Protection | None, Choice("Foe's armour", of=BODY_ARMOUR)] = None,
    field: Annotated[Protection | None, Choice("Foe's field", of=FIELDS)] = None,
    stance: Annotated[Stance, Choice("Your stance", group=_RARE)] = Stance.NONE,
    foe_stance: Annotated[Stance, Choice("Foe's stance", group=_RARE)] = Stance.NONE,
    hit_roll: Annotated[int | None, Quantity("Hit roll", least=1, most=100, percentile=True, group=REAL_DICE)] = None,
    multiple_roll: Annotated[
        int | None, Quantity("Multiple roll", least=1, most=100, percentile=True, group=REAL_DICE)
    ] = None,
    weapon_total: Annotated[int | None, Quantity("Weapon total", most=1000, sides=SIDES, group=REAL_DICE)] = None,
    armour_total: Annotated[
        int | None, Quantity("Armour total", most=1000, sides=SIDES, group=REAL_DICE, hint="With any field.")
    ] = None,
    unarmed: Annotated[
        int,
        Quantity(
            "Own damage d5s",
            most=100,
            units=_D5S,
            group=_RARE,
            hint="For an extra, or bare hands, which the book leaves out. A suit adds to these.",
        ),
    ] = 0,
    protection: Annotated[
        int, Quantity("Foe's other d5s", most=100, units=_D5S, group=_RARE, hint="Armour that is not listed.")
    ] = 0,
    seed: Seed = None,
    equal: EqualRoll,
    gap: Roll74,
    order: ArmourOrder,
) -> Answer:
    if not (weapon or unarmed):
        raise InputError("Choose a weapon, or fill in “Own damage d5s”.", field="weapon", unfinished=True)
    score = with_stances(combat_score(attribute1, attribute2, skill, opposing), stance, foe_stance)
    chance = success_chance(score, equal=equal)
    stun = stun_chance(chance)
    dice = weapon_dice(weapon, flux=flux, unarmed=unarmed) if weapon else unarmed
    others = [Protection("Other armour", protection)] if protection else []
    worn = worn_together(armour, field, *others)
    odds = damage_odds(dice, worn.dice, gap=gap, order=order)
    shown = Shown(hit_roll, multiple_roll, weapon_total, armour_total)
    swung = seed is not None or any(roll is not None for roll in shown)
    swing = list(resolve(score, dice, worn, shown, seed, equal=equal, gap=gap, order=order)) if swung else []
    settled = any(isinstance(part, Value) and not part.minor for part in swing)

    yield Value("score", score, "Combat score")
    yield Chance("chance", chance, "Chance to hit")
    yield from swing
    yield Value("mean_per_hit", odds.mean, "Average damage a hit", minor=settled)
    yield Value("mean_per_attack", chance * odds.mean, "Average a swing", minor=True)
    yield Chance("chance_to_hurt", chance * odds.at_least(1), "Chance to hurt", minor=True)
    yield Chance("stun", stun, "Chance to stun", minor=True)
    yield Value("flux_spent", weapon.flux if weapon and can_power(weapon, flux) else 0, "Flux a swing", minor=True)
    if not weapon:
        return
    if flux is not None:
        left = flux_after_attack(flux, weapon)
        yield Value("flux", left, "Flux after it", text=f"{figure(flux)} → {figure(left)}", minor=True)
    yield Remark(f"{weapon.name} takes {weapon.skill.name}: {weapon.skill.attributes}.")
    yield from cautions(weapon, flux)


@calculator(
    "zenfar.stance",
    "Which stance?",
    opens={"score": "65", "agility": "20", "foe_score": "55", "foe_agility": "20", "stance": "offensive"},
    aliases=("offensive", "defensive"),
)
def stance(
    *,
    score: Annotated[int, Quantity("Your score", least=-MOST, most=MOST, hint=_UNOPPOSED)],
    agility: Annotated[int, Quantity("Your Agility", most=MOST)] = 0,
    foe_score: Annotated[int, Quantity("Foe's score", least=-MOST, most=MOST, hint=_UNOPPOSED)],
    foe_agility: Annotated[int, Quantity("Foe's Agility", most=MOST)] = 0,
    stance: Annotated[Stance, Choice("Your stance")] = Stance.NONE,
    foe_stance: Annotated[Stance, Choice("Foe's stance")] = Stance.NONE,
    damage: Annotated[Fraction | None, Quantity("Your damage", most=MOST, hint="Average a hit.", group=_WEIGH)] = None,
    foe_damage: Annotated[
        Fraction | None, Quantity("Foe's damage", most=MOST, hint="Average a hit.", group=_WEIGH)
    ] = None,
    equal: EqualRoll,
) -> Answer:
    own, foes = opposed_score(score, foe_agility), opposed_score(foe_score, agility)

    def chances(mine: Stance) -> tuple[Fraction, Fraction]:
        return (
            success_chance(with_stances(own, mine, foe_stance), equal=equal),
            success_chance(with_stances(foes, foe_stance, mine), equal=equal),
        )

    chance, foe_chance = chances(stance)
    yield Chance("chance", chance, "You hit")
    yield Chance("foe_chance", foe_chance, "Foe hits")
    with unshown():
        every = {each: chances(each) for each in (row.stance for row in STANCES)}
    rows = [[each.label, *map(percent, pair)] for each, pair in every.items()]
    header = ["Stance", "You hit", "Foe hits"]
    if damage is not None and foe_damage is not None:
        leads = {each: mine * damage - theirs * foe_damage for each, (mine, theirs) in every.items()}
        best = [each.label for each, lead in leads.items() if lead == max(leads.values())]
        yield Remark(f"Best trade of damage: {' or '.join(best)}. Lead is the damage you deal less what you take.")
        header.append("Lead")
        rows = [[*row, figure(lead)] for row, lead in zip(rows, leads.values(), strict=True)]
    yield Grid("One attack each, by your stance", header, rows, list(every).index(stance) if stance in every else None)


@calculator("zenfar.swings", "Swings left", opens={"flux": "14", "weapon": "fluxsaber"}, aliases=("shots left", "ammo"))
def swings(flux: Annotated[int, Quantity("Your Flux", most=10**6, units=_FLUX)], weapon: ChosenWeapon) -> Answer:
    count = swings_left(flux, weapon)
    if count is None:
        yield Value("unlimited", True, "Swings", text="No limit")
    else:
        yield Value("swings", count, "Swings")
    yield Value("left", flux - (count or 0) * weapon.flux, "Flux to spare")
    yield from cautions(weapon, flux)


def cautions(weapon: Weapon, flux: int | None) -> Iterator[Remark]:
    """Yield a remark if the weapon's figures are ours, and one if there is too little Flux for it."""
    if not weapon.printed:
        text = f"The book has no figures for the {weapon.name}. We use {weapon.damage} and no Flux."
        yield Remark(text, Standing.OURS, weapon_dice)
    if not can_power(weapon, flux):
        effect = f"rolls only {weapon.drained}d5" if weapon.drained else "does no damage"
        yield Remark(f"Short of {weapon.flux} Flux, the {weapon.name} {effect}.", Standing.OURS, flux_after_attack)
