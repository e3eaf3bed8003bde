"""This module writes a sheet as HTML. The build and the browser both use it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from calculators.declare import Outcome
from calculators.door import Json, refusal
from calculators.language import UNSTATED, Language
from calculators.markup import Links, escape, fragments, house_rules
from calculators.parts import Part, Value
from calculators.sheets.declare import Sheet
from calculators.sheets.filled_forms import FilledForm, Inputs, written
from calculators.sheets.functions import applied, as_texts, id_of
from calculators.sheets.parts import Beside, Caution, SheetPart, Shortcut, Shortcuts
from rules_core.errors import DeclarationError
from rules_core.working import Standing, recording


def sample_inputs(sheet: Sheet, key: str) -> dict[str, str]:
    return dict(written(sheet.form.fields, sheet.samples[key].character))


def shown(
    sheet: Sheet,
    inputs: Inputs,
    readings: Mapping[str, str],
    links: Links,
    sample: str = "",
    language: Language = UNSTATED,
) -> Json:
    """Show a character's sheet. `links` must also have the home of each calculator, under `calculator:id`."""
    filled = FilledForm(sheet.form, inputs, language)
    with recording() as steps:
        parts: list[SheetPart] = list(applied(sheet.view, filled.record, readings))
    if not all(isinstance(part, SheetPart) for part in parts):
        raise DeclarationError("a sheet's view yields Value, Caution, Grid and the like")
    if sample:
        parts[:0] = sheet.samples[sample].remarks
    for error in filled.struck:
        parts += [Caution(f"{error.message} It stays on this sheet, with the book's figures.", Standing.HOUSE)]
        filled.read_as[str(error.field)] = "Struck out by a house rule"
    if filled.left_out:
        parts.insert(0, Caution(f"Not counted until mended: {', '.join(dict.fromkeys(filled.left_out))}."))
    for part in parts:
        if isinstance(part, Beside):
            path = filled.as_sent(part.field)
            read = filled.read_as.get(path)
            filled.read_as[path] = (
                f"{read}; {part.text}" if read and read != inputs.get(path, "").strip() else part.text
            )
    values: list[Part] = [part for part in parts if isinstance(part, Value)]
    cautions: list[Part] = [part for part in parts if isinstance(part, Caution)]
    outcome = Outcome(values, steps, [])
    notes = filled.record.notes
    return {
        "ok": True,
        "values": outcome.numbers,
        "cautions": len(cautions),
        "read_as": filled.read_as,
        "faults": [refusal(error)["error"] for error in filled.errors],
        "html": fragments(outcome, links)
        | {
            "cautions": details(cautions, links),
            "details": "".join(_body([part for part in parts if not isinstance(part, Caution | Beside)], links))
            + "".join(house_rules(steps, links))
            + (notes and f'<p class="ts-notes"><b>Notes</b>\n{escape(notes)}</p>'),
        },
    }


def details(parts: Sequence[Part], links: Links) -> str:
    return fragments(Outcome(list(parts), [], []), links)["details"]


def _body(parts: Sequence[SheetPart], links: Links) -> Iterator[str]:
    for _, grouped in groupby(parts, lambda part: isinstance(part, Shortcuts)):
        run = list(grouped)
        yield details([part for part in run if isinstance(part, Part)], links)
        for part in run:
            if isinstance(part, Shortcuts) and part.shortcuts:
                items = "".join(_shortcut(each, links) for each in part.shortcuts)
                yield f'<div class="ts-shortcuts"><b>{escape(part.caption)}</b>{items}</div>'


def _shortcut(shortcut: Shortcut, links: Links) -> str:
    id, texts = id_of(shortcut.calculator), as_texts(shortcut.calculator, shortcut.inputs)
    page, _, anchor = links.headings[f"calculator:{id}"][0].partition("#")
    inputs = [("ts-calculator", id), *((name, text) for name, text in texts.items() if text)]
    address = f"{links.root}{page}?{'&'.join(f'{name}={_quoted(text)}' for name, text in inputs)}#{anchor}"
    label, says, under = map(escape, (shortcut.label, shortcut.says, shortcut.under))
    return f'<a href="{escape(address)}"><b>{label}</b> <span>{says}</span> {under and f"<small>{under}</small>"}</a>'


def _quoted(text: str) -> str:
    # urllib.parse is not used, because it would be downloaded for this alone.
    return "".join(chr(byte) if byte < 128 and chr(byte).isalnum() else f"%{byte:02X}" for byte in text.encode())
