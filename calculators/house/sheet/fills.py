"""What a character brings to each calculator, and to a fight. The text has no turn order, so the GM sets it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from calculators import Choice, Quantity
from calculators.fuzion.sheet import CHARACTERISTICS, HITS, POWER_LEVEL, SKILLS
from calculators.house.fields import ENERGY
from calculators.house.sheet.experience import ceiling, scores, trait_of, unspent
from calculators.house.sheet.record import Warrior
from calculators.sheets import Counter, Fight, Fighter, Fill
from rules_core.names import slug

Inputs = Mapping[str, object]


def _totals(calculators: str, side: str, /, **skills: str) -> Fill:
    def inputs(who: Warrior) -> Inputs:
        return {name: scores(who).total(skill) for name, skill in skills.items()}

    return Fill([f"house.{name}" for name in calculators.split()], inputs, side)


def _scores(calculators: str, /, **traits: str) -> Fill:
    def inputs(who: Warrior) -> Inputs:
        return {name: scores(who)[trait] for name, trait in traits.items()}

    return Fill([f"house.{name}" for name in calculators.split()], inputs)


def _best_ceiling(who: Warrior) -> dict[str, object]:
    return {"ceiling": max(ceiling(who, blast) for blast in who.blasts)} if who.blasts else {}


def _past_the_ceiling(who: Warrior) -> Inputs:
    return _best_ceiling(who) | dict.fromkeys(("hits", "max_hits"), scores(who)[HITS])


def _target(who: Warrior) -> Inputs:
    return {"evasion": scores(who).total("Evasion"), "target_move": scores(who)["Move"]}


def _raisable(who: Warrior) -> list[str]:
    return [*CHARACTERISTICS, *SKILLS]


def _raise(who: Warrior, typed: Mapping[str, str], variant: str) -> dict[str, object]:
    """The form's menu does not say which characteristic or skill: a variant does."""
    now, trait = scores(who), typed.get("trait", "")
    if variant:
        return {"trait": slug(trait_of(variant).name), "start": now[variant]}
    ratings = {slug(name): score for name, score in now.items()} | {
        "characteristic": now["Physical"],
        "skill": now["Power"],
    }
    return {"start": _best_ceiling(who).get("ceiling", 0) if trait == "blast-ceiling" else ratings.get(trait, 0)}


def _reach(who: Warrior, typed: Mapping[str, str], variant: str) -> Inputs:
    return _raise(who, typed, variant) | ({"xp": unspent(who)} if unspent(who) > 0 else {})


FILLS = [
    Fill(["house.overcharge", "house.multiply"], _past_the_ceiling),
    _totals("reflect", "You", defender="Power"),
    _totals("reflect", "Attacker", attacker="Power"),
    _totals("blast homing rapid-fire", "Attacker", attack="Power"),
    _totals("homing rapid-fire", "Target", evasion="Evasion"),
    Fill(["house.blast"], _target, "Target"),
    _scores("move flight cheapest-flight", move="Move"),
    _scores("gravity gravity-weeks", body="Body"),
    _scores("award", power_level=POWER_LEVEL),
    Fill(["house.xp"], _raise, follows=["trait"], variants=_raisable),
    Fill(["house.xp-reach"], _reach, follows=["trait"], variants=_raisable),
]


@dataclass(frozen=True)
class Combatant(Fighter):
    deflection: Annotated[int, Quantity("Deflection", units=ENERGY)] = 0
    hold: Annotated[str | None, Choice("Hold", of=("Holding", "Held"))] = None


def joins(who: Warrior) -> tuple[Combatant, Mapping[str, int]]:
    now = scores(who)
    return Combatant(who.name), {"hits": now[HITS], "energy": now[POWER_LEVEL]}


FIGHT = Fight(
    fighter=Combatant,
    counters=[
        Counter(
            "hits",
            "Hits",
            results={"house.multiply": "hits_lost", "house.overcharge": "damage"},
            inputs={"house.multiply": "hits", "house.overcharge": "hits"},
        ),
        Counter(
            "energy",
            "Energy",
            results={"house.deflect": "spent"}
            | dict.fromkeys(("house.blast", "house.flight", "house.cheapest-flight"), "energy"),
        ),
    ],
    round="Phase",
)
