"""This module holds what the page's worker calls: it takes a JSON message, and gives a JSON reply.

The build ships an index with each book, so that only the module holding the wanted declaration is imported.
"""

import json
from functools import cache
from importlib import import_module
from typing import Any

from calculators.declare import Calculator
from calculators.door import Json, calculate
from calculators.language import Language
from calculators.markup import Links, fragments
from calculators.rolled import as_json
from rules_core.names import book_of
from rules_core.tables import Table

# For each `op` that a message can have, this names the module and the function that answer it.
_OPERATIONS = {
    "calculate": (__name__, "_calculate"),
    "sheet": ("calculators.sheets.door", "handle"),
    "action": ("calculators.actions.door", "handle"),
    "roll": ("calculators.dice.taps", "roll"),
    "plain-tracker": ("calculators.sheets.plain_tracker", "handle"),
    "look-up": ("calculators.dice.table_rolls", "look_up"),
}
_ROOT = __file__.rsplit("/", 2)[0]


def handle(message: str) -> str:
    sent = json.loads(message)
    module, function = _OPERATIONS[sent["op"]]
    return json.dumps(getattr(import_module(module), function)(sent))


def declared(kind: str, id: str) -> Any:
    """Import and return the declaration of this kind that has this id, such as a calculator or a sheet."""
    module, name = _index(book_of(id))[kind][id]
    return getattr(import_module(module), name)


def language_of(book: str) -> Language:
    index = _index(book)
    return Language(index.get("decimal", ""), index.get("dice", ""))


def links(book: str, root: str) -> Links:
    """Return the addresses of a book's rules, as seen from a page whose way to the site's root is `root`."""
    index = _index(book)
    return Links(index["headings"], root, index.get("dice", ""), index.get("lang", ""))


@cache
def _index(book: str) -> Json:
    """Load the index that the build wrote for a book, and put the site's house rules in force if it lists any."""
    with open(f"{_ROOT}/packs/{book}.json", "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
        index: Json = json.load(file)
    if "amendments" in index and not Table.layer:
        from calculators.layers import Amendment, Layer

        Table.layer = Layer(Amendment(*each) for each in index["amendments"])
    return index


@cache
def _calculator(id: str) -> Calculator:
    calculator: Calculator = declared("calculator", id)
    return calculator.in_language(language_of(book_of(id)))


def _calculate(sent: Json) -> Json:
    id = sent["calculator"]
    answer, outcome = calculate(_calculator(id), sent["inputs"], sent["rulings"])
    if not outcome:
        return answer
    return answer | {"html": fragments(outcome, links(book_of(id), sent["root"])), "rolled": as_json(outcome.rolled)}
