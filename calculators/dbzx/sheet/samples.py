"""This module turns the book's six characters into sheets. Each says where its printed figures and the rules differ."""

from collections.abc import Iterator
from dataclasses import replace

from calculators.dbzx.sheet.experience import scores, usual_start
from calculators.dbzx.sheet.powers import RULES, Power
from calculators.dbzx.sheet.record import Warrior
from calculators.dbzx.sheet.skills import Skills
from calculators.fuzion.sheet import POWER_UP, field_of
from calculators.sheets import Caution, Sample
from rules_core import Standing
from rules_core.dbzx import characters, prices, samples
from rules_core.dbzx.characters import NinjaBoost
from rules_core.dbzx.experience import DerivedRise
from rules_core.dbzx.movement import TeleportPrice

_GEAR = {"Lady Ninja": "A katana, for +8 dice.", "Silver": "The Heavenly Thunder Spear, for +6 dice."}
_WEAPONS = {"Lady Ninja": ("Katana", 8), "Silver": ("Heavenly Thunder Spear", 6)}
_SLIPS = {
    "Lady Ninja": [
        Caution(
            "The book gives her Boost Reaction +5 Actions. A ruling settles whether that is Initiative or actions.",
            Standing.OURS,
            RULES[prices.BOOST_REACTION],
        )
    ]
}


def _power(technique: samples.Technique) -> Power:
    sizes = {"dice" if name == "deflection" else name: size for name, size in technique.sizes.items()}
    kind = technique.kind if isinstance(technique.kind, prices.KiPower) else technique.kind.of[0]
    return Power(kind, name=technique.name, **sizes)


_NINJAS = {each.kind: each for each in map(_power, samples.LADY_NINJA.techniques)}
_NINJA_BEAM, _NINJA_BOOST = _NINJAS[prices.ENERGY_BLAST], _NINJAS[prices.BOOST_REACTION]


def has_ninja_boost(who: Warrior) -> bool:
    """Return whether this is Lady Ninja with her disputed boost. A copy may be renamed, so her named blast tells."""
    return _NINJA_BOOST in who.powers and any(each.name == _NINJA_BEAM.name for each in who.powers)


def ruled_powers(who: Warrior, boost: NinjaBoost) -> list[Power]:
    """Return the character's powers, with Lady Ninja's boost read as the ruling says."""
    if boost is NinjaBoost.INITIATIVE or not has_ninja_boost(who):
        return list(who.powers)
    actions = Power(prices.BOOST_ACTIONS, actions=_NINJA_BOOST.initiative)
    return [actions if each == _NINJA_BOOST else each for each in who.powers]


def _differences(printed: samples.Sample, who: Warrior) -> Iterator[Caution]:
    for skill, (_, theirs) in printed.skills.items():
        if theirs != (ours := scores(who, DerivedRise.default()).total(skill)):
            text = f"The book gives a {skill} total of {theirs}, where the other sheets' sum makes {ours}."
            yield Caution(text, Standing.OURS, characters.skill_total)
    for each in printed.techniques:
        cost = each.cost(teleport_price=TeleportPrice.LISTED)
        if each.power != cost.power or each.dv not in (None, cost.dv):
            book = f"{each.power} Power" + (f" at DV {each.dv}" if each.dv else "")
            text = f"The book gives {each.name} {book}, and the price list {cost.power} at DV {cost.dv}."
            yield Caution(text, rule=each.rule)
    yield from _SLIPS.get(printed.name, ())


def _sample(printed: samples.Sample) -> Sample[Warrior]:
    weapon, bonus = _WEAPONS.get(printed.name, ("", 0))
    who = Warrior(
        name=printed.name,
        notes=_GEAR.get(printed.name, ""),
        **printed.characteristics._asdict(),
        skills=Skills(**{field_of(name): rating for name, (rating, _) in printed.skills.items()}),
        powers=tuple(map(_power, printed.techniques)),
        weapon=weapon,
        weapon_dice=bonus,
        power_budget=printed.power_level,
    )
    if printed.power_up != usual_start(who)[POWER_UP]:
        who = replace(who, power_up=printed.power_up)
    return Sample(who, list(_differences(printed, who)))


SAMPLES = [_sample(printed) for printed in samples.SAMPLES]
