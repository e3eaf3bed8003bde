"""This module tries each sheet on a blank character and on its samples, so that an author's mistake fails the build."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from calculators.declare import Calculator
from calculators.fields import RollButton, flattened, nested
from calculators.sheets import Fighter, Fill, Sheet, Shortcuts
from calculators.sheets.fills import given
from calculators.sheets.functions import applied, id_of
from rules_core.errors import DeclarationError, InputError
from rules_core.names import book_of
from site_build.faults import BuildError, nearest
from site_build.project.python.declarations import Declarations, blame

_ROLLS_TRIED = 20


class _Mistake(NamedTuple):
    message: str
    word: str = ""
    """This is the text at fault, by which its line is found."""


def check_sheets(found: Declarations) -> None:
    for id, sheet in found.sheets.items():
        place = found.sheets.places[id]
        try:
            mistake = next(_mistakes(sheet, found), None)
        except DeclarationError as error:
            mistake = _Mistake(str(error))
        except Exception as error:
            raise BuildError(blame(error, str(place))) from error
        if mistake:
            raise BuildError(f"{_line_of(mistake.word, found.modules[book_of(id)]) or place}: {id}: {mistake.message}")


def _line_of(word: str, modules: Iterable[ModuleType]) -> str:
    """Find the one line that has the word inside a Counter or the like, or else the one line that has it at all."""
    inside, anywhere = [], []
    for file in (Path(module.__file__) for module in modules if word and module.__file__):
        tree = ast.parse(file.read_bytes())
        anywhere += [f"{file}:{line}" for line in _lines_with(word, tree)]
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(
                ("Counter", "Fill", "Shortcut", "Action")
            ):
                inside += [f"{file}:{line}" for line in _lines_with(word, node)]
    return next((places[0] for places in (inside, anywhere) if len(set(places)) == 1), "")


def _lines_with(word: str, tree: ast.AST) -> list[int]:
    return [node.lineno for node in ast.walk(tree) if isinstance(node, ast.Constant) and node.value == word]


def _mistakes(sheet: Sheet, found: Declarations) -> Iterator[_Mistake]:
    book = book_of(sheet.id)
    calculators = found.calculators.of(book)

    def strangers(named: Calculator | str, names: Iterable[str] = ()) -> Iterator[_Mistake]:
        if (id := id_of(named)) not in calculators:
            yield _Mistake(f"its book has no calculator {id}.{nearest(id, calculators)}", id)
            return
        known = [field.name for field in calculators[id].form.fields]
        for name in (name for name in names if name.partition(".")[0] not in known):
            yield _Mistake(f"{id} has no input `{name}`.{nearest(name, known)}", name)

    if any(other.fight is not sheet.fight for other in found.sheets.of(book).values()):
        yield _Mistake("the sheets of one book must share one Fight")
    for action in sheet.actions:
        if action.after not in (field.name for field in sheet.form.fields):
            message = f"the action “{action.label}” comes after `{action.after}`, which is not a field"
            yield _Mistake(message, action.after)
    for counter in sheet.fight.counters:
        for id in (*counter.results, *counter.inputs):
            yield from strangers(id, [counter.inputs[id]] if id in counter.inputs else [])
        # A house rule may ban what a calculator prices. The names have been checked without it.
        if not found.printed:
            for id, name in counter.results.items():
                yield from _not_given(calculators[id_of(id)], name)
    for character in (sheet.form.kind(), *(sample.character for sample in sheet.samples.values())):
        for part in applied(sheet.view, character, {}):
            if isinstance(part, Shortcuts):
                for shortcut in part.shortcuts:
                    yield from strangers(shortcut.calculator, shortcut.inputs)
        fighter, counters = applied(sheet.joins, character, {}, seed=0)
        if not isinstance(fighter, sheet.fight.fighter):
            yield _Mistake(f"`joins` must give a {sheet.fight.fighter.__name__}")
        for fill in sheet.fills:
            names = list(_filled(fill, character, fighter))
            for id in fill.named:
                yield from strangers(id, [*names, *fill.follows])
        for name in counters.keys() - {counter.name for counter in sheet.fight.counters}:
            yield _Mistake(f"`joins` gives `{name}`, which is not a counter of its Fight", name)
        sheet.fight.turns([fighter])
    _ = sheet.fight.form


def _filled(fill: Fill[Any], character: object, fighter: Fighter) -> Iterator[str]:
    """Yield the names of the inputs that a Fill gives, in any of its variants."""
    variants = [""]
    for variant in variants:
        with suppress(InputError):
            found = given(fill, "", character, fighter, {}, typed={}, by_hand=(), variant=variant)
            if not variant:
                variants += found.variants
            yield from found.owns


def _not_given(calculator: Calculator, name: str) -> Iterator[_Mistake]:
    """Report a value that a calculator never gives.

    A value may be given only for some inputs, so it is enough that the calculator's code has its name.
    """
    inputs = dict(flattened(nested(calculator.opens)))
    buttons = [field.name for field in calculator.form.fields if isinstance(field, RollButton)]
    seen: set[str] = set()
    for seed in (None, *range(_ROLLS_TRIED if buttons else 0)):
        # Any other fault in it is reported by its own checks.
        with suppress(Exception):
            seen |= calculator.run(inputs | dict.fromkeys(buttons, seed), {}).numbers.keys()
        if name in seen:
            return
    if name not in _texts_in(calculator.function, set()):
        yield _Mistake(f"{calculator.id} gives no value `{name}`.{nearest(name, seen)}", name)


def _texts_in(function: Any, visited: set[CodeType]) -> Iterator[object]:
    """Yield the constants of a function, and of each function that it calls by name."""
    codes = [function.__code__] if hasattr(function, "__code__") else []
    for code in codes:
        if code not in visited:
            visited.add(code)
            codes += [each for each in code.co_consts if isinstance(each, CodeType)]
            yield from code.co_consts
            for called in map(function.__globals__.get, code.co_names):
                yield from _texts_in(getattr(called, "function", called), visited)
