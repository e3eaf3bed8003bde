"""`tableside list` prints the calculators, with their inputs and rulings, and the tables that can be amended."""

import argparse
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from calculators.declare import Calculator
from calculators.door import Json
from calculators.fields import Choice, Field, Quantity, Record
from rules_core.names import book_of
from site_build.command.project_option import add_project, declared_by, settings_in
from site_build.faults import BuildError
from site_build.model import Site
from site_build.project.python.calculator_checks import check_forms

if TYPE_CHECKING:
    from argparse import _SubParsersAction


def add_to(commands: "_SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "list the calculators, with their inputs and rulings, and the tables that can be amended"
    parser = commands.add_parser(
        "list", help=summary, description=f"{summary.capitalize()}. [Bracketed] inputs are optional."
    )
    parser.add_argument("--json", action="store_true", help="print the list as JSON")
    parser.add_argument("--tables", action="store_true", help="list only the tables")
    add_project(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> int:
    settings = settings_in(options)
    try:
        _list(declared_by(settings), options)
    except BuildError:
        # A mistaken house rule is the likeliest reason to ask, so the unamended books are listed before the error is
        # shown.
        if settings.amended:
            _list(
                declared_by(replace(settings, books=tuple(each for each in settings.books if not each.amends))), options
            )
        raise
    return 0


def _list(site: Site, options: argparse.Namespace) -> None:
    from site_build.pages.house_rules.amendable import amendable

    found = site.declarations
    check_forms(found)
    described = [_calculator(each, site.settings.rulings) for each in found.calculators.values() if not options.tables]
    if options.json:
        tables = [table._asdict() for table in amendable(site)] if options.tables else []
        print(json.dumps(described + tables, ensure_ascii=False, indent=2))
        return
    for calculator in described:
        print(f"{calculator['id']}  {calculator['title']}")
        print("   ", " ".join(map(_usage, calculator["inputs"])))
        for ruling in calculator["rulings"]:
            print(f"    --ruling {ruling['id']}={'|'.join(ruling['readings'])}")
    for place, table in enumerate(amendable(site)):
        if described and place == 0:
            print("\nTables that a house rule can amend:")
        print(table.id)
        print(f"    columns: {' | '.join(table.columns)}\n    rows: {'; '.join(table.rows)}")


def _calculator(calculator: Calculator, defaults: Mapping[str, str]) -> Json:
    return {
        "id": calculator.id,
        "title": calculator.title,
        "book": book_of(calculator.id),
        "inputs": list(map(_field, calculator.form.fields)),
        "opens": calculator.opens,
        "rulings": [
            {
                "id": ruling.id(),
                "question": ruling.question(),
                "readings": [reading.key for reading in ruling],
                "default": defaults.get(ruling.id(), ruling.default().key),
            }
            for ruling in calculator.form.rulings.values()
        ],
    }


def _field(field: Field) -> Json:
    described: Json = {
        "name": field.name,
        "label": field.label,
        "kind": field.control.lower(),
        "optional": field.optional,
    }
    if isinstance(field, Quantity):
        described |= {"least": float(field.least), "most": float(field.most), "unit": field.units.symbol}
    elif isinstance(field, Choice):
        described["options"] = [option.key for option in field.options]
    elif isinstance(field, Record):
        described["fields"] = list(map(_field, field.fields))
    return described


def _usage(field: Json) -> str:
    usage = str(field["name"])
    if "options" in field:
        usage += "=" + "|".join(field["options"])
    elif "fields" in field:
        usage += f"{'.N' if field['kind'] == 'rows' else ''}.{{{','.join(each['name'] for each in field['fields'])}}}"
    return f"[{usage}]" if field["optional"] else usage
