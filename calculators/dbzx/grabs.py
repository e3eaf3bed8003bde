"""These calculators give the odds of a grab, an escape and a pin, and say what a holder can do meanwhile."""

from typing import Annotated

from calculators import Answer, Chance, Flag, Grid, Quantity, Remark, Seed, Value, calculator
from calculators.dbzx.roll_fields import opposed, score, three_dice
from rules_core import InputError, counted, figure, percent, unshown
from rules_core.dbzx import grabs
from rules_core.dbzx.checks import Ties, contest_chance, succeeds
from rules_core.dbzx.grabs import GrabSkill
from rules_core.dbzx.maneuvers import strike_dice

_FIGHTING = "Combat + Fighting"
_BODY = "Physical + Body"
_ESCAPE = "The free escape attempt"

AttackerFighting = Annotated[int, score("Attacker's Fighting", _FIGHTING)]
DefenderFighting = Annotated[int, score("Defender's Fighting", _FIGHTING)]
AttackerRoll = Annotated[int | None, three_dice("Attacker's 3d6")]
DefenderRoll = Annotated[int | None, three_dice("Defender's 3d6")]


def _verdict(totals: tuple[int, int] | None, won: str, lost: str, ties: Ties) -> Answer:
    if totals:
        av, dv = totals
        success = succeeds(av, dv, ties=ties)
        yield Value("success", success, f"{figure(av)} against {figure(dv)}", text=won if success else lost)
        yield Value("av", av, "AV", minor=True)
        yield Value("dv", dv, "DV", minor=True)


def _attempt(
    bases: tuple[int, int], rolls: tuple[int | None, int | None], seed: int | None, won: str, lost: str, ties: Ties
) -> Answer:
    """Yield the result of an attacker's roll against a defender's, and what each side adds to the dice."""
    totals = yield from opposed(
        seed, attacker_roll=("Attacker", bases[0], rolls[0]), defender_roll=("Defender", bases[1], rolls[1])
    )
    yield from _verdict(totals, won, lost, ties)
    yield Value("attacker_base", bases[0], "Attacker adds", minor=True)
    yield Value("defender_base", bases[1], "Defender adds", minor=True)


@calculator(
    "dbzx.grab",
    "Grab",
    opens={"attacker": "30", "defender": "30", "evasion": "25", "attacker_body": "25", "defender_body": "15"},
    aliases=("grapple", "wrestle", "disarm"),
)
def grab(
    attacker: AttackerFighting,
    defender: DefenderFighting,
    evasion: Annotated[int | None, score("Defender's Evasion", "Combat + Evasion")] = None,
    weapon: Annotated[int | None, score("Defender's Weapon", "Only to grab an item")] = None,
    attacker_body: Annotated[int | None, score("Attacker's Body", _BODY, _ESCAPE)] = None,
    defender_body: Annotated[int | None, score("Defender's Body", _BODY, _ESCAPE)] = None,
    attacker_roll: AttackerRoll = None,
    defender_roll: DefenderRoll = None,
    seed: Seed = None,
    *,
    reading: GrabSkill,
    ties: Ties,
) -> Answer:
    base = grabs.grab_base(attacker)
    if weapon is not None:
        resistance = grabs.item_resistance(weapon)
    elif evasion is None and reading is GrabSkill.EVASION:
        raise InputError("Under this ruling, give the defender's Evasion.", field="evasion", unfinished=True)
    else:
        resistance = grabs.grab_resistance(defender, evasion or 0, reading=reading)
    chance = contest_chance(base, resistance, ties=ties)
    yield Chance("chance", chance, "The grab lands")
    if attacker_body is not None and defender_body is not None:
        escapes = contest_chance(grabs.escape_base(defender_body, pinned=False), attacker_body, ties=ties)
        yield Chance("chance_held", grabs.held_chance(chance, escapes), "Lands and holds")
        yield Chance("chance_to_escape", escapes, f"Escape, {defender_body:,} against {attacker_body:,}", minor=True)
    elif attacker_body is not None or defender_body is not None:
        missing = "attacker_body" if attacker_body is None else "defender_body"
        raise InputError("Give both sides' Body totals, or neither.", field=missing, unfinished=True)
    yield from _attempt((base, resistance), (attacker_roll, defender_roll), seed, "Grabbed", "Missed", ties)
    if weapon is None and evasion is not None:
        with unshown():
            rows = [
                (source, total, percent(contest_chance(base, total, ties=ties)))
                for source, total in (("Fighting, by the rule", defender), ("Evasion, by the example", evasion))
            ]
        yield Grid("Both readings", ("Resisted with", "Total", "Lands"), rows, list(GrabSkill).index(reading))


@calculator(
    "dbzx.escape",
    "Break free",
    opens={"held": "15", "holder": "25"},
    aliases=("escape a hold", "escape a pin"),
)
def escape(
    held: Annotated[int, score("Your Body total", _BODY)],
    holder: Annotated[int, score("Holder's Body total", _BODY)],
    pinned: Annotated[bool, Flag("I am pinned")] = False,
    tries: Annotated[int, Quantity("Tries", least=1, most=100, hint="One for each action")] = 1,
    held_roll: Annotated[int | None, three_dice("Your 3d6")] = None,
    holder_roll: Annotated[int | None, three_dice("Holder's 3d6")] = None,
    seed: Seed = None,
    *,
    ties: Ties,
) -> Answer:
    base = grabs.escape_base(held, pinned=pinned)
    chance = contest_chance(base, holder, ties=ties)
    yield Chance("chance", chance, "Free in one try")
    if tries > 1:
        yield Chance("chance_in_all", grabs.free_within(chance, tries), f"Free in {tries} tries")
    totals = yield from opposed(seed, held_roll=("You", base, held_roll), holder_roll=("Holder", holder, holder_roll))
    yield from _verdict(totals, "Free", "Still caught", ties)
    yield Value("base", base, "You add", minor=True)


@calculator(
    "dbzx.hold",
    "Squeeze or drag",
    opens={"physical": "20", "fighting": "20", "move": "5", "held_move": "3"},
    aliases=("hold", "drag"),
)
def hold(
    physical: Annotated[int, score("Holder's Physical")],
    fighting: Annotated[int, score("Fighting skill", "Without Combat")],
    move: Annotated[int, score("Holder's Move")],
    held_move: Annotated[int, score("Victim's Move")],
) -> Answer:
    dice = strike_dice(physical, fighting)
    hexes = grabs.drag_distance(move, held_move)
    yield Value("dice", dice, "Damage a Phase", text=counted(dice, "die", "dice"))
    yield Value("drag", hexes, "Or drag", text=counted(hexes, "hex", "hexes"))
    yield Value("evasion", -grabs.HELD_EVASION_PENALTY, "Evasion, for both", minor=True)


@calculator("dbzx.pin", "Pin", opens={"attacker": "30", "defender": "25"}, aliases=("pin down",))
def pin(
    attacker: AttackerFighting,
    defender: DefenderFighting,
    attacker_roll: AttackerRoll = None,
    defender_roll: DefenderRoll = None,
    seed: Seed = None,
    *,
    ties: Ties,
) -> Answer:
    base = grabs.pin_base(attacker)
    yield Chance("chance", contest_chance(base, defender, ties=ties), "The pin works")
    yield from _attempt((base, defender), (attacker_roll, defender_roll), seed, "Pinned", "Breaks free", ties)
    yield Remark("A failed pin lets the defender go.", rule=grabs.pin_base)
