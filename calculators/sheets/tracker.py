"""This module answers the fight tracker's questions.

`fighters` holds each fighter's inputs by their id, and an answer's `changes` are ready for the log.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from calculators.door import Json, refusal
from calculators.fields import Filling, Quantity
from calculators.language import Language
from calculators.markup import Links
from calculators.parts import Remark
from calculators.sheets.fights import Fight, Fighter, Turn
from calculators.sheets.filled_forms import FilledForm, Inputs, changes, filled_form
from calculators.sheets.functions import applied
from calculators.sheets.markup import details
from rules_core.errors import InputError

Fighters = Mapping[str, Inputs]
_AMOUNT = Quantity("Amount", least=-(10**15), most=10**15)


def order(fight: Fight, fighters: Fighters, links: Links, language: Language) -> Json:
    """List the turns that are still to come in this round, with any remarks on them."""
    ids, forms = list(fighters), _forms(fight, fighters, language)
    parts = fight.turns([filled.record for filled in forms.values()])
    remarks = [part for part in parts if isinstance(part, Remark)]
    remarks += [
        Remark(f"{_name(filled.record)}: {', '.join(filled.left_out)} cannot be read, and is not counted.")
        for filled in forms.values()
        if filled.left_out
    ]
    turns = [part for part in parts if isinstance(part, Turn)]
    return {
        "turns": [{"fighters": [ids[place] for place in turn.places], "says": turn.says} for turn in turns],
        "remarks": details(remarks, links),
    }


def advance(fight: Fight, fighters: Fighters, round: int, language: Language) -> Json:
    """End the turn now due; if there is none, start the next round."""
    ids, records = list(fighters), [filled.record for filled in _forms(fight, fighters, language).values()]
    if turn := next((part for part in fight.turns(records) if isinstance(part, Turn)), None):
        acting = {ids[place]: replace(records[place], acted=records[place].acted + 1) for place in turn.places}
        return {
            "text": f"{' and '.join(map(_name, acting.values()))} acted",
            "changes": _set(fight, fighters, acting, language),
        }
    renewed = dict(zip(ids, map(fight.renew, records), strict=True))
    return {
        "text": f"{fight.round} {round + 1}",
        "changes": [{"round": round + 1}, *_set(fight, fighters, renewed, language)],
    }


def move(fight: Fight, fighters: Fighters, place: int, seed: int, language: Language) -> Json:
    """Have each of these fighters make the move at this place in the fight's list, with dice of their own."""
    records, lines = {}, []
    for offset, (id, filled) in enumerate(_forms(fight, fighters, language).items()):
        records[id], words = applied(fight.moves[place].change, filled.record, {}, seed=seed + offset)
        lines.append(f"{_name(filled.record)} {words}")
    return {"text": "; ".join(lines), "changes": _set(fight, fighters, records, language)}


def check(fight: Fight, inputs: Inputs, language: Language) -> Json:
    """Say how each of a fighter's inputs is read, and why any is refused."""
    filled = FilledForm(fight.form, inputs, language)
    return {"read_as": filled.read_as, "faults": [refusal(error)["error"] for error in filled.errors]}


def amount(text: str, language: Language) -> Json:
    """Read the amount that was typed for a counter."""
    return {"amount": _AMOUNT.read_or_default(text, "amount", Filling(language))}


def _forms(fight: Fight, fighters: Fighters, language: Language) -> dict[str, FilledForm]:
    return {id: filled_form(fight.form, inputs, language) for id, inputs in fighters.items()}


def _set(fight: Fight, fighters: Fighters, records: Mapping[str, Any], language: Language) -> list[Json]:
    """Return the log's change for each fighter whose record now differs from their inputs."""
    made = []
    for id, record in records.items():
        filled = filled_form(fight.form, fighters[id], language)
        try:
            if record != filled.record:
                made.append({"fighter": id, "set": changes(fight.form, fighters[id], filled, record)})
        except InputError as error:
            raise InputError(f"{_name(record)}: {error.message}") from error
    return made


def _name(fighter: Fighter) -> str:
    return fighter.name or "Unnamed"
