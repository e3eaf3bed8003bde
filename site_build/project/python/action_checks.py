"""This module tries a book's actions on an extra, a blank character and a sample, so that a mistake fails the build."""

from collections.abc import Iterator

from calculators.actions import FightActions
from calculators.actions.door import answer
from calculators.door import Json
from calculators.markup import Links
from calculators.sheets import Sheet
from rules_core.errors import DeclarationError
from rules_core.names import book_of
from site_build.faults import BuildError, nearest
from site_build.project.python.declarations import Declarations, blame


def check_actions(found: Declarations) -> None:
    for id, actions in found.actions.items():
        place, sheets = found.actions.places[id], found.sheets.of(book_of(id))
        if not sheets:
            raise BuildError(f"{place}: {id}: actions need a Sheet in the same book")
        if len(found.actions.of(book_of(id))) > 1:
            raise BuildError(f"{place}: {id}: a book has one function that lists its actions")
        counters = [counter.name for counter in next(iter(sheets.values())).fight.counters]
        if actions.harms not in counters:
            hint = nearest(actions.harms, counters)
            raise BuildError(f"{place}: {id}: `{actions.harms}` is not a counter of the book's Fight.{hint}")
        try:
            for sheet in sheets.values():
                _try(actions, sheet, sheets)
        except Exception as error:
            raise BuildError(blame(error, str(place))) from error


def _try(actions: FightActions, sheet: Sheet, sheets: dict[str, Sheet]) -> None:
    """Ask for the card of each action. Counting its odds takes the action down every way that the dice allow."""
    for character in _characters(sheet):
        fighters = {id: {"inputs": {"name": id}, "counters": {}, "character": character} for id in ("One", "Other")}
        sent = {"sheet": sheet.id, "fighters": fighters, "actor": "One", "rulings": {}}
        for place, offer in enumerate(answer(actions, sheets.__getitem__, sent, Links({}, ""))["actions"]):
            card = {"action": (place, offer["label"]), "targets": offer["targets"][: min(1, offer["most"])]}
            if card["targets"] or not offer["most"]:
                reply = answer(actions, sheets.__getitem__, sent | card, Links({}, ""))
                if reply["is_misprinted"]:
                    raise DeclarationError(f"{offer['label']}: {reply['status']}")


def _characters(sheet: Sheet) -> Iterator[Json | None]:
    yield None
    yield {"sheet": sheet.id, "inputs": {}}
    for sample in list(sheet.samples)[:1]:
        yield {"sheet": sheet.id, "sample": sample}
