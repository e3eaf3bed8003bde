"""These tables show the sample characters.

Where the book's figure differs from ours, both are shown. A printed price can refute the book's figure, so ours comes
first; an inferred formula cannot, so the book's does.
"""

from operator import itemgetter
from typing import Any

from rules_core import Table, figure, slug
from rules_core.dbzx import characters, samples
from rules_core.dbzx.ki import Cost
from rules_core.dbzx.movement import TeleportPrice
from rules_core.dbzx.prices import MANEUVER_PRICES, POWERS, SPECIAL_EFFECTS
from rules_core.dbzx.rates import RATES
from rules_core.dbzx.samples import Sample, Technique

_TRAIT_HEADINGS = ("Stat", "Score", "Trait", "Value")


def _beside(ours: int, printed: int | None) -> str:
    """Write our figure, with the book's after it if that differs, or with a dagger if the book prints none."""
    if printed is None:
        return f"{figure(ours)}†"
    return figure(ours) if ours == printed else f"**{figure(ours)}** (book: {figure(printed)})"


def _as_printed(printed: int, inferred: int) -> str:
    """Write the book's figure, with the formula's after it if that differs."""
    return figure(printed) + (f" (formula: {figure(inferred)})" if inferred != printed else "")


def _cost(technique: Technique) -> Cost:
    return technique.cost(teleport_price=TeleportPrice.default())


def _named(technique: Technique, base: int) -> str:
    """Write a technique's name, with links to its rule and to its calculator filled in."""
    inputs = "".join(f"&{name}={size}" for name, size in technique.sizes.items())
    does = f"{technique.kind.link}, [{technique.described}](calculator:{technique.calculator}?base={base}{inputs})"
    return f"**{technique.name}**: {does}" if technique.name else does


def _stat_block(sample: Sample) -> tuple[Table[Any], Table[str], Table[Technique]]:
    """Return a sample character's three tables: its traits, its skills and its powers."""
    id, scores = f"dbzx.{slug(sample.name)}", sample.characteristics
    traits = [
        ("Mental", scores.mental, "Power Level", sample.power_level),
        (
            "Combat",
            scores.combat,
            "Power Up",
            _as_printed(sample.power_up, characters.power_up(scores.physical, scores.mental)),
        ),
        ("Physical", scores.physical, "Defense", _as_printed(sample.defense, characters.defense(scores.physical))),
        ("Move", scores.move, "Hits", _as_printed(sample.hits, characters.hits(scores.physical))),
    ]

    def rating(skill: str) -> int:
        return sample.skills[skill].rating

    def total(skill: str) -> int:
        return characters.skill_total(characters.SKILLS[skill], rating(skill), scores)

    return (
        Table(
            f"{id}-traits",
            traits,
            {heading: itemgetter(place) for place, heading in enumerate(_TRAIT_HEADINGS)},
            drawn_from=[RATES],
        ),
        Table(
            f"{id}-skills",
            sample.skills,
            {
                "Skill": str,
                "Rating": rating,
                "Total": lambda skill: _as_printed(sample.skills[skill].total, total(skill)),
            },
            drawn_from=[characters.SKILLS],
        ),
        Table(
            f"{id}-powers",
            sample.techniques,
            {
                "Ki power": lambda technique: _named(technique, total("Power")),
                "Power": lambda technique: _beside(_cost(technique).power, technique.power),
                "DV": lambda technique: _beside(_cost(technique).dv, technique.dv),
            },
            drawn_from=[POWERS, SPECIAL_EFFECTS, MANEUVER_PRICES],
        ),
    )


LADY_NINJA_TRAITS, LADY_NINJA_SKILLS, LADY_NINJA_POWERS = _stat_block(samples.LADY_NINJA)
TAK_EON_TRAITS, TAK_EON_SKILLS, TAK_EON_POWERS = _stat_block(samples.TAK_EON)
BUGALOO_TRAITS, BUGALOO_SKILLS, BUGALOO_POWERS = _stat_block(samples.BUGALOO)
BUGABOO_TRAITS, BUGABOO_SKILLS, BUGABOO_POWERS = _stat_block(samples.BUGABOO)
SILVER_TRAITS, SILVER_SKILLS, SILVER_POWERS = _stat_block(samples.SILVER)
BIZARRE_TRAITS, BIZARRE_SKILLS, BIZARRE_POWERS = _stat_block(samples.BIZARRE)
