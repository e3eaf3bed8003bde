"""These calculators price a blast with its effects, and give its chance to hit."""

from dataclasses import make_dataclass
from fractions import Fraction
from typing import Annotated, Any

from calculators import Answer, Chance, Flag, Quantity, Remark, Shared, Units, Value, calculator
from calculators.house.units import DICE, ENERGY, MOST_TOTAL, MOVE
from rules_core import InputError, Standing, counted, figure, slug, unshown
from rules_core.house.effects import (
    EFFECTS,
    OTHER_EFFECTS,
    blast_energy,
    cannot_escape,
    chance_of_any_hit,
    dice_a_shot,
    hit_chance,
)

MOST_SHOTS = 1000
DEGREES = Units.named("degrees", "degree", "deg", "°")
_ODDS = "Chance to hit"
_Others: Any = make_dataclass(
    "_Others",
    [
        (f"effect_{slug(each.name).replace('-', '_')}", Annotated[int, Quantity(each.name, hint="How many")], 0)
        for each in OTHER_EFFECTS
    ],
    bases=(Shared,),
)


def _attack(group: str = "") -> Quantity:
    return Quantity("Your attack total", most=MOST_TOTAL, hint="Combat + Power", group=group)


def _evasion(group: str = "") -> Quantity:
    return Quantity("Their evasion total", most=MOST_TOTAL, hint="Combat + Evasion", group=group)


@calculator(
    "house.blast",
    "Cost of a blast with effects",
    opens={"dice": "100", "homing": True, "bend": "90"},
    aliases=("ki blast", "special effects"),
)
def blast(
    dice: Annotated[int, Quantity("Damage dice", units=DICE)],
    bend: Annotated[int, Quantity("Bending", units=DEGREES, hint="Degrees in all")] = 0,
    area: Annotated[int, Quantity("Area radius", units=MOVE, hint="In Move")] = 0,
    delay: Annotated[int, Quantity("Delay", units=Units.named("Phases", "phase"), hint="In Phases")] = 0,
    extra_targets: Annotated[int, Quantity("Extra targets", units=Units.named("targets", "target"))] = 0,
    homing: Annotated[bool, Flag("Homing")] = False,
    attack: Annotated[int | None, _attack(_ODDS)] = None,
    evasion: Annotated[int | None, _evasion(_ODDS)] = None,
    target_move: Annotated[int | None, Quantity("Their Move", units=MOVE, hint="For an area", group=_ODDS)] = None,
    *,
    others: _Others,
) -> Answer:
    energy = blast_energy(
        dice,
        homing=homing,
        degrees=bend,
        area=area,
        delay=delay,
        extra_targets=extra_targets,
        others=[*vars(others).values()],
    )
    yield Value("energy", energy, "Energy in all")
    yield Value("effects", energy - dice, "On effects", unit="energy")
    if area and target_move is not None and cannot_escape(area, target_move):
        yield Chance("chance", 1, "Chance to hit")
        yield Remark("The area is wider than they can move, so it hits with no roll.", rule=cannot_escape)
        return
    if (chance := _chance(attack, evasion, homing)) is not None:
        yield Chance("chance", chance, "Chance to hit")
    if target_move is not None:
        with unshown():
            cost = blast_energy(0, area=target_move + 1)
        text = f"A radius of {figure(target_move + 1)} Move, for {figure(cost)} energy, would hit with no roll."
        yield Remark(text, Standing.OURS, cannot_escape)


@calculator("house.homing", "Is Homing worth it?", opens={"attack": "23", "evasion": "30"}, aliases=("homing odds",))
def homing_odds(attack: Annotated[int, _attack()], evasion: Annotated[int, _evasion()]) -> Answer:
    yield Chance("chance", hit_chance(attack, evasion, homing=True), "Hit with Homing")
    yield Chance("without", hit_chance(attack, evasion), "Hit without")


@calculator(
    "house.rapid-fire",
    "Rapid Fire",
    opens={"energy": "100", "shots": "4", "attack": "23", "evasion": "26"},
    aliases=("barrage", "volley"),
)
def rapid_fire(
    energy: Annotated[int, Quantity("Energy", least=1, units=ENERGY)],
    shots: Annotated[int, Quantity("Shots", least=1, most=MOST_SHOTS, units=Units.named("shots", "shot"))],
    attack: Annotated[int | None, _attack()] = None,
    evasion: Annotated[int | None, _evasion()] = None,
    homing: Annotated[bool, Flag("Homing", hint="Paid for separately")] = False,
) -> Answer:
    each = dice_a_shot(energy, shots)
    yield Value("dice", each, "Each shot", text=counted(each, "die", "dice"))
    if (chance := _chance(attack, evasion, homing)) is not None:
        yield Chance("chance", chance_of_any_hit(chance, shots), "Any shot hits")
        yield Chance("chance_each", chance, "Each shot hits")
        yield Value("mean_hits", chance * shots, "Shots that hit, on average", minor=True)
    if (price := EFFECTS["Rapid Fire"].energy) is None:
        yield Remark("We infer that it costs no extra energy, but the text is unclear.", Standing.INFERRED, dice_a_shot)
    else:
        yield Remark(f"Pay {figure(price)} more energy for the effect.", Standing.HOUSE, dice_a_shot)
    if wasted := energy - each * shots:
        yield Remark(f"That leaves {figure(wasted)} energy over.", Standing.OURS, dice_a_shot)


def _chance(attack: int | None, evasion: int | None, homing: bool) -> Fraction | None:
    if attack is None and evasion is None:
        return None
    if attack is None or evasion is None:
        missing = "attack" if attack is None else "evasion"
        raise InputError("The chance to hit needs both totals.", field=missing, unfinished=True)
    return hit_chance(attack, evasion, homing=homing)
