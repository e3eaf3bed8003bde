"""This module answers the page's questions about a sheet or its fight.

Python keeps nothing, so each message carries the character as it was typed.
"""

from collections.abc import Callable
from dataclasses import replace

from calculators.browser import declared, language_of, links
from calculators.door import Json, refusal
from calculators.language import UNSTATED, Language
from calculators.sheets import tracker
from calculators.sheets.declare import Sheet
from calculators.sheets.filled_forms import FilledForm, changes, written
from calculators.sheets.fills import given
from calculators.sheets.functions import applied
from calculators.sheets.markup import sample_inputs, shown
from rules_core.errors import InputError
from rules_core.names import book_of


def handle(sent: Json) -> Json:
    return answer(declared("sheet", sent["sheet"]), sent, language_of(book_of(sent["sheet"])))


def answer(sheet: Sheet, sent: Json, language: Language = UNSTATED) -> Json:
    """Do the task that the message names in `do`. Its character is given as `inputs`, or as the key of a `sample`."""
    try:
        if sample := sent.get("sample"):
            if sample not in sheet.samples:
                raise InputError(f"This book has no sample called “{sample[:80]}”.")
            sent = sent | {"inputs": sample_inputs(sheet, sample)}
        return {"ok": True, **_TASKS[sent["do"]](sheet, {"rulings": {}, "seed": 0} | sent, language)}
    except InputError as error:
        return refusal(error)
    except Exception as error:  # An author's bug must not reach a player as a traceback.
        return refusal(InputError(f"This sheet has a fault ({type(error).__name__}: {error})."))


def _show(sheet: Sheet, sent: Json, language: Language) -> Json:
    addresses = links(book_of(sheet.id), sent["root"])
    view = shown(sheet, sent["inputs"], sent["rulings"], addresses, sent.get("sample", ""), language)
    return view | {"inputs": sent["inputs"]}


def _act(sheet: Sheet, sent: Json, language: Language) -> Json:
    """Press one of the sheet's buttons, and give the texts that it changes."""
    filled = FilledForm(sheet.form, sent["inputs"], language)
    if filled.left_out:
        raise InputError(f"First mend “{filled.left_out[0]}”.")
    change = sheet.actions[sent["action"]].change
    record, words = applied(change, filled.record, sent["rulings"], seed=int(sent["seed"]))
    return {"changes": changes(sheet.form, sent["inputs"], filled, record), "words": words}


def _fill(sheet: Sheet, sent: Json, language: Language) -> Json:
    """Give the inputs with which a character fills one side of a calculator.

    The message has their `fighter` and `counters` if they are in the fight, and says `extra` if they have no sheet.
    """
    id, typed, counters = sent["calculator"], sent.get("typed", {}), sent.get("counters", {})
    fill = next((fill for fill in sheet.sides(id) if fill.side == sent["side"]), None)
    if not fill:
        raise InputError(f"{sheet.title} sheets have nothing for this.")
    filled = FilledForm(sheet.form, sent.get("inputs", {}), language)
    noted = FilledForm(sheet.fight.form, sent.get("fighter", {}), language)
    fighter = replace(noted.record, name=noted.record.name or "Unnamed") if "fighter" in sent else noted.record
    choices = {"by_hand": sent.get("by_hand", typed), "variant": sent.get("variant", ""), "is_extra": "extra" in sent}
    found = given(fill, sheet.calculators[id], filled.record, fighter, sent["rulings"], typed=typed, **choices)
    losses = {} if "fighter" in sent else sent.get("losses", {})
    for counter in sheet.fight.counters:
        name = counter.inputs.get(id, "")
        if name in found.inputs and counter.name in counters:
            found.inputs[name] = str(counters[counter.name])
        elif found.inputs.get(name, "").isdecimal() and counter.name in losses:
            found.inputs[name] = str(int(found.inputs[name]) - losses[counter.name])
    return found._asdict() | {"follows": list(fill.follows), "left_out": filled.left_out + noted.left_out}


def _join(sheet: Sheet, sent: Json, language: Language) -> Json:
    """Give the fighter and the counters with which a character joins the fight."""
    filled = FilledForm(sheet.form, sent["inputs"], language)
    fighter, counters = applied(sheet.joins, filled.record, sent["rulings"], seed=int(sent["seed"]))
    inputs = dict(written(sheet.fight.form.fields, fighter))
    return {"inputs": inputs, "counters": dict(counters), "left_out": filled.left_out}


def _order(sheet: Sheet, sent: Json, language: Language) -> Json:
    return tracker.order(sheet.fight, sent["fighters"], links(book_of(sheet.id), sent["root"]), language)


def _move(sheet: Sheet, sent: Json, language: Language) -> Json:
    return tracker.move(sheet.fight, sent["fighters"], sent["move"], int(sent["seed"]), language)


_TASKS: dict[str, Callable[[Sheet, Json, Language], Json]] = {
    "show": _show,
    "act": _act,
    "fill": _fill,
    "join": _join,
    "order": _order,
    "move": _move,
    "next": lambda sheet, sent, language: tracker.advance(sheet.fight, sent["fighters"], sent["round"], language),
    "check": lambda sheet, sent, language: tracker.check(sheet.fight, sent["inputs"], language),
    "amount": lambda sheet, sent, language: tracker.amount(sent["text"], language),
}
