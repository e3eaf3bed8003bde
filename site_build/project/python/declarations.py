"""This module imports a book's Python and finds what it declares. One loader serves our books and a stranger's."""

import ast
import inspect
import re
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

import calculators
import rules_core
from calculators import actions, data, sheets
from calculators import dice as real_dice
from calculators.actions import FightActions
from calculators.declare import Calculator
from calculators.layers import Layer
from calculators.sheets import Sheet
from rules_core import dice
from rules_core.examples import Example
from rules_core.names import book_of
from rules_core.rulings import Ruling
from rules_core.tables import Table
from rules_core.working import Rule
from site_build.faults import BuildError, nearest
from site_build.project.python.author_modules import modules_of
from site_build.project.python.data_files import importing_book, watch_opening

T = TypeVar("T")
_IMPORTS = (
    "A book can import the standard library, rules_core and calculators. "
    "For several files, make `module` a folder with an __init__.py, and write `from . import tables`"
)


class Place(NamedTuple):
    """A place is the module, name and file at which a declaration is bound."""

    module: str
    name: str
    file: Path

    @property
    def line(self) -> int:
        """This is the line that binds the name. It is 0 in a module that only imports the name."""
        return _bindings(self.file.read_bytes()).get(self.name, 0)

    def __str__(self) -> str:
        return f"{self.file}:{self.line or 1}"


class PlaceInPage(Place):
    """This is the place of a fence in a page. Its `module` and `name` say only where the browser finds it."""

    line = 0

    @classmethod
    def at(cls, module: str, name: str, file: Path, line: int) -> "PlaceInPage":
        place = cls(module, name, file)
        place.line = line
        return place


@cache
def _bindings(source: bytes) -> dict[str, int]:
    return {
        name: node.lineno
        for node in ast.parse(source).body
        for target in (node, getattr(node, "target", None), *getattr(node, "targets", ()))
        if (name := getattr(target, "name", None) or getattr(target, "id", None))
    }


class Declared(dict[str, T], Generic[T]):
    """This holds the declarations of one kind by id, and the place of each."""

    def __init__(self, kind: str) -> None:
        super().__init__()
        self.kind = kind
        self.places: dict[str, Place] = {}

    def add(self, id: str, declaration: T, place: Place, *, shared: bool = False) -> None:
        if self.setdefault(id, declaration) is not declaration and not shared:
            raise BuildError(f"{place}: the {self.kind} {id} is already declared at {self.places[id]}")
        if id not in self.places or (self[id] is declaration and not self.places[id].line):
            self.places[id] = place

    def __missing__(self, id: str) -> T:
        raise LookupError(f"there is no {self.kind} “{id}”.{nearest(id, self)}")

    def of(self, book: str) -> dict[str, T]:
        return {id: declaration for id, declaration in self.items() if book_of(id) == book}


@dataclass
class Declarations:
    """This holds all that the books of one site declare."""

    calculators: Declared[Calculator] = field(default_factory=lambda: Declared("calculator"))
    rulings: Declared[type[Ruling]] = field(default_factory=lambda: Declared("ruling"))
    tables: Declared[Table[Any]] = field(default_factory=lambda: Declared("table"))
    examples: Declared[Example] = field(default_factory=lambda: Declared("example"))
    rules: Declared[Rule[..., Any]] = field(default_factory=lambda: Declared("rule"))
    sheets: Declared[Sheet] = field(default_factory=lambda: Declared("sheet"))
    actions: Declared[FightActions] = field(default_factory=lambda: Declared("actions"))
    modules: dict[str, list[ModuleType]] = field(default_factory=dict)
    """These are each book's modules, by the book's id."""
    layer: Layer | None = None
    """These are the site's house rules, if the books were declared under any."""
    printed: "Declarations | None" = None
    """Under house rules, this holds the same books as they were declared without them."""

    def load(self, book: str, sources: Sequence[str | Path]) -> None:
        """Add a book's declarations. A source is an importable name, or the path of a file or package."""
        self.modules[book] = []
        importing_book.set(book)
        if any(isinstance(source, Path) for source in sources):
            watch_opening()
        for place, source in enumerate(sources):
            try:
                self.modules[book] += modules_of(source, book, place)
            except ImportError as error:
                raise BuildError(f"{blame(error, str(source))}.{_advice(error)}") from error
            except (Exception, SystemExit) as error:
                raise BuildError(blame(error, str(source))) from error
        for module in self.modules[book]:
            for name, value in vars(module).items():
                self._add(book, value, Place(module.__name__, name, Path(module.__file__ or "")))

    def _add(self, book: str, value: Any, place: Place) -> None:
        found: Declared[Any]
        if isinstance(value, data.book_tables.DataTable):  # A page declares it.
            return
        if isinstance(value, tuple | list):
            # Calculators in a list are passed over, since the browser finds each by its own name.
            for item in (item for item in value if isinstance(item, Rule | Example | Table)):
                self._add(book, item, place)
        if isinstance(value, type) and issubclass(value, Ruling) and value is not Ruling:
            found, id = self.rulings, value.id()
        else:
            kinds: dict[type, Declared[Any]] = {
                Calculator: self.calculators,
                Table: self.tables,
                Example: self.examples,
                Rule: self.rules,
                Sheet: self.sheets,
                FightActions: self.actions,
            }
            matching = [found for kind, found in kinds.items() if isinstance(value, kind)]
            if not matching:
                return
            found, id = matching[0], value.id
        if book_of(id) == book:
            found.add(id, value, place, shared=found is self.rules)
        elif place.line:
            raise BuildError(f"{place}: the id {id} must begin with its book's: {book}.{id.partition('.')[2]}")


def _advice(error: ImportError) -> str:
    """Return the end of the message for a failed import, which says what to import instead."""
    if not (missing := re.match(r"cannot import name '(\w+)'", str(error))):
        return f" {_IMPORTS}"
    public = (real_dice, dice, actions, data, sheets, calculators, rules_core)
    homes = {name: module.__name__ for module in public for name in module.__all__}
    if (name := missing[1]) in homes:
        return f" Write `from {homes[name]} import {name}`"
    return nearest(name, homes) if error.name in homes.values() else ""


def blame(error: BaseException, fallback: str) -> str:
    """Write an exception as one line that starts with the author's file and line."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}:{error.lineno}: {error.msg}"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_authored(frame.filename)]
    where = f"{frames[-1].filename}:{frames[-1].lineno}" if frames else fallback
    return f"{where}: {type(error).__name__}: {error}"


def _is_authored(file: str) -> bool:
    """Say whether an author wrote a file. Our own books count, but the engine and Python's library do not."""
    path, ours = Path(file), Path(__file__).parents[2]
    inner = (f"calculators/{folder}" for folder in ("sheets", "actions", "controls", "data", "layers"))
    engine = [ours.parent / folder for folder in ("rules_core", "calculators", *inner)]
    if path.is_relative_to(ours) or path.parent in engine:
        return False
    in_library = path.is_relative_to(Path(inspect.__file__).parent) and "site-packages" not in path.parts
    return not (in_library or file.startswith("<"))
