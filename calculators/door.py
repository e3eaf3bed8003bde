"""This module holds the JSON door, through which the browser and the command line both ask a calculator."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from calculators.declare import Calculator, Outcome
from calculators.fields import Filling
from calculators.parts import Bars, Faces, Grid, Prose, Remark, Sketch, Value
from rules_core.errors import InputError
from rules_core.figures import figure
from rules_core.rulings import Ruling

Json = dict[str, Any]


class Reply(NamedTuple):
    """A reply holds the JSON answer, and the outcome from which it was made unless the request was refused."""

    answer: Json
    outcome: Outcome | None = None


def answer(
    request: object,
    calculators: Mapping[str, Calculator],
    rulings: Mapping[str, type[Ruling]],
    defaults: Mapping[str, str] | None = None,
) -> Reply:
    """Answer a request, which may be anything that JSON can hold. `defaults` are a site's readings, by ruling id."""
    try:
        if not isinstance(request, dict):
            raise InputError('A request is an object: {"calculator": ..., "inputs": {...}}.', field="request")
        id = _known(request.get("calculator"), calculators, "calculator")
        inputs, chosen = _object(request, "inputs"), _object(request, "rulings")
        for ruling, reading in chosen.items():
            rulings[_known(ruling, rulings, "ruling")].named(reading)
    except InputError as error:
        return Reply(refusal(error))
    return calculate(calculators[id], inputs, {**(defaults or {}), **chosen})


def calculate(calculator: Calculator, inputs: Mapping[str, object], rulings: Mapping[str, object]) -> Reply:
    """Run a calculator, and turn its outcome or any error into a reply."""
    filling = Filling(calculator.language)
    try:
        outcome = calculator.run(inputs, rulings, filling)
        return Reply({"ok": True, "values": outcome.numbers, "read_as": filling.read_as, **_told(outcome)}, outcome)
    except InputError as error:
        return Reply({**refusal(error), "read_as": filling.read_as})
    except Exception as error:  # An author's bug must not reach a player as a traceback.
        return Reply(refusal(InputError(f"This calculator has a fault ({type(error).__name__}: {error}).")))


def refusal(error: InputError) -> Json:
    """Write an error as the JSON that tells a page which field was refused, and why."""
    details: Json = {"field": error.field, "message": error.message}
    if error.unfinished:
        details["unfinished"] = True
    if error.choices:
        details["choices"] = list(error.choices)
    return {"ok": False, "error": details}


def _told(outcome: Outcome) -> Json:
    """Write an outcome's words, tables and working as JSON. Charts are left out."""
    remarks, tables = [], []
    for part in outcome.parts:
        match part:
            case Remark(text, standing):
                remarks.append({"text": text, "standing": standing.value})
            case Faces(label, faces):
                remarks.append({"text": f"{label}: {', '.join(str(face) for face, _ in faces)}", "standing": "printed"})
            case Grid(caption, header, rows):
                cells = [[cell if isinstance(cell, str) else figure(cell) for cell in row] for row in rows]
                tables.append({"caption": caption, "header": list(header), "rows": cells})
            case Bars() | Sketch():
                pass
    shown = [part for part in outcome.parts if isinstance(part, Value | Prose)]
    return {
        "shown": [{"name": part.name, "label": part.label, "text": part.text} for part in shown],
        "remarks": remarks,
        "tables": tables,
        "working": [{"text": step.text, "rule": step.rule, "standing": step.standing.value} for step in outcome.steps],
        "rulings": {reading.id(): reading.key for reading in outcome.readings},
    }


def _object(request: Json, key: str) -> Json:
    value = request.get(key)
    if not isinstance(value, dict | None):
        raise InputError(f"“{key}” must be an object of names and values.", field=key)
    return value or {}


def _known(id: object, known: Collection[str], kind: str) -> str:
    """Return the id if it is known, and otherwise refuse it and suggest the nearest."""
    if isinstance(id, str) and id in known:
        return id
    from difflib import get_close_matches  # It is slow to import, and is needed only here.

    typed = str(id)[:80]
    nearest = "".join(f" Did you mean {match}?" for match in get_close_matches(typed, known, 1))
    message = f"Name a {kind}." if id is None else f"There is no {kind} “{typed}”.{nearest}"
    raise InputError(message, field="calculator" if kind == "calculator" else typed)
