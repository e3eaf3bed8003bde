"""This module reads and checks a project's books and default rulings, as its mkdocs.yml gives them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from rules_core import InputError
from rules_core.dice.notation import Dialect
from site_build.faults import nearest
from site_build.project.creatures import Creatures, read_creatures
from site_build.project.languages import language
from site_build.project.python.author_modules import warn_of_shadows
from site_build.project.python.declarations import Declarations
from site_build.project.setting_errors import SettingError, located_in

_PACKAGED = Path(__file__).parents[1] / "bundled"
BUNDLED = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2]
"""This folder holds our own mkdocs.yml and docs. It is inside the installed package, or is the checkout."""

_BOOK_KEYS = (
    "id",
    "title",
    "summary",
    "colour",
    "pages",
    "folder",
    "module",
    "dice",
    "lang",
    "creatures",
    "featured",
    "amends",
)
_COLOURS = ("#be123c", "#15803d", "#4338ca", "#a16207", "#0e7490", "#a21caf")


@dataclass(frozen=True)
class Book:
    id: str
    title: str
    folder: Path
    """This is where the book's pages are on disk."""
    prefix: str
    """This is where the pages are in the site. It is empty, or ends in a slash."""
    summary: str = ""
    colour: str = _COLOURS[0]
    modules: tuple[str | Path, ...] = ()
    dice: Dialect = Dialect.COMMON
    featured: tuple[str, ...] = ()
    """These are the ids of the calculators that the home page offers."""
    amends: str = ""
    """If this book is a layer of house rules, this is the id of the book that it amends."""
    is_plain: bool = False
    """A plain book is Markdown that may be a stranger's: nothing in it is trusted, and its faults stop no build."""
    only: str = ""
    """If the book is one file, and the rest of the folder is no part of it, this is the file's name."""
    creatures: Creatures | None = None
    lang: str = ""


DICE = Book(
    "dice",
    "Dice",
    BUNDLED / "docs" / "dice",
    "dice/",
    "Roll anything, and see its exact odds.",
    "#475569",
    ("rules_core.dice", "calculators.dice"),
)
"""Every site has this book: it answers the dice in the text."""


@dataclass(frozen=True)
class Settings:
    books: tuple[Book, ...]
    rulings: Mapping[str, str] = field(default_factory=dict)
    file: Path = Path("mkdocs.yml")
    docs: Path | None = None
    """This is a project's `docs_dir`."""
    drafts: bool = False
    """If this is true, pages marked as not for publishing are built too."""

    def beneath(self, book: Book) -> list[str]:
        """Return the ids of the book that a layer amends, of the book that that one amends, and so on."""
        under = {each.id: each.amends for each in self.books}
        ids = [book.id]
        while (id := under.get(ids[-1])) and id not in ids[1:]:
            ids.append(id)
        return ids[1:]

    @property
    def amended(self) -> set[str]:
        return {book.amends for book in self.books if book.amends}

    def declarations(self) -> Declarations:
        """Import the books' Python, and check the default rulings against it."""
        if self.docs:
            warn_of_shadows(self.file.parent)
        found = Declarations()
        for book in self.books:
            found.load(book.id, book.modules)
        with located_in(self.file):
            self._check_against(found)
        return found

    def _check_against(self, found: Declarations) -> None:
        for id in (id for book in self.books for id in book.featured if id not in found.calculators):
            raise SettingError(f"no book has the calculator {id}.{nearest(id, found.calculators)}", id)
        for id, reading in self.rulings.items():
            if id not in found.rulings:
                raise SettingError(f"no book has the ruling {id}.{nearest(id, found.rulings)}", id)
            if reading not in (keys := [each.key for each in found.rulings[id]]):
                raise SettingError(f"the ruling {id} can be {' or '.join(keys)}, not {reading}", id)


def from_options(options: Mapping[str, Any], file: Path, docs: Path) -> Settings:
    """Return the settings that the plugin's options give. Each book there is a mapping, or the id of one of ours."""
    with located_in(file):
        return _settings(options, file, docs)


def _settings(options: Mapping[str, Any], file: Path, docs: Path) -> Settings:
    root = file.parent
    if strange := [str(key) for key in options if key not in ("books", "rulings", "drafts", "enabled")]:
        raise SettingError(f"`tableside` takes `books`, `rulings` and `drafts`, not `{strange[0]}`", strange[0])
    entries, rulings = options.get("books") or [], options.get("rulings") or {}
    if not isinstance(entries, list) or not isinstance(rulings, dict):
        raise SettingError("`books` is a list, and `rulings` gives a reading for each ruling's id")
    if not isinstance(drafts := options.get("drafts") or False, bool):
        raise SettingError("`drafts` is true or false", "drafts")
    books = [
        bundled(entry) if isinstance(entry, str) else _book(entry, root, docs, _COLOURS[place % len(_COLOURS)])
        for place, entry in enumerate(entries)
    ]
    books.append(DICE)
    for place, book in enumerate(books):
        if any(book.id == other.id or book.prefix == other.prefix for other in books[:place]):
            raise SettingError(f"two books have the id or the folder of {book.id}", "books", book.id)
    readings = {str(id): str(reading) for id, reading in rulings.items()}
    settings = Settings(tuple(books), readings, file, docs.resolve(), drafts)
    for book in (book for book in books if book.amends):
        if book.amends not in (ids := [each.id for each in books if each is not DICE]):
            message = f"{book.id} amends {book.amends}, which `books` does not list.{nearest(book.amends, ids)}"
            raise SettingError(message, book.id, "amends")
        if book.id in settings.beneath(book):
            raise SettingError(f"{book.id} amends itself", book.id, "amends")
    return settings


def config_of(project: Path) -> Path | None:
    """Return a project's settings file, given its folder or the file itself, or None for plain Markdown."""
    files = (project / "mkdocs.yml", project / "mkdocs.yaml", project)
    return next((file for file in files if file.suffix in (".yml", ".yaml") and file.is_file()), None)


def default_project() -> Path:
    """Return the current folder if it has a mkdocs.yml, or else that of the bundled books."""
    return Path.cwd() if config_of(Path.cwd()) else BUNDLED


def _book(entry: object, root: Path, docs: Path, spare_colour: str) -> Book:
    if not isinstance(entry, dict) or not re.fullmatch(r"[a-z][a-z0-9-]*", id := str(entry.get("id", ""))):
        given = str(entry.get("id", "") if isinstance(entry, dict) else entry)
        raise SettingError("each book needs an `id` in lower case, with hyphens for spaces", "books", given)
    if strange := [str(key) for key in entry if key not in _BOOK_KEYS]:
        key = strange[0]
        raise SettingError(f"the book {id} has no setting `{key}`.{nearest(key, _BOOK_KEYS)}", id, key)
    pages = (docs / str(entry.get("pages", id))).resolve()
    folder = (root / str(entry["folder"])).resolve() if "folder" in entry else pages
    if "folder" in entry and not folder.is_dir():
        raise SettingError(f"there is no folder {folder}", id, "folder")
    if not (folder.is_dir() and pages.is_relative_to(docs.resolve())):
        raise SettingError(f"the pages of {id} must be a folder inside {docs}, but {pages} is not", id)
    colour = str(entry.get("colour") or spare_colour)
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        raise SettingError(f'write the colour of {id} in quotes, like "#0f766e"', id, "colour")
    try:
        dice = Dialect.named(" ".join(_listed(entry.get("dice"))))
    except InputError as error:
        raise SettingError(f"`dice` of {id}: {error}", id, "dice") from error
    try:
        lang = language(entry.get("lang"))
    except InputError as error:
        raise SettingError(f"`lang` of {id}: {error}", id, "lang") from error
    try:
        creatures = read_creatures(entry["creatures"]) if "creatures" in entry else None
    except InputError as error:
        raise SettingError(f"`creatures` of {id}: {error}", id, "creatures") from error
    return Book(
        id=id,
        title=str(entry.get("title") or id.replace("-", " ").capitalize()),
        folder=folder,
        prefix="".join(f"{part}/" for part in pages.relative_to(docs.resolve()).parts),
        summary=str(entry.get("summary") or ""),
        colour=colour,
        modules=tuple(_module(module, root) for module in _listed(entry.get("module"))),
        dice=dice,
        lang=lang,
        creatures=creatures,
        featured=_listed(entry.get("featured")),
        amends=str(entry.get("amends") or ""),
        is_plain="folder" in entry,
    )


def _listed(given: object) -> tuple[str, ...]:
    """Return a setting that may be one value or a list of them, as a tuple."""
    return tuple(map(str, given if isinstance(given, list) else [given] if given else []))


def _module(named: str, root: Path) -> str | Path:
    """Return a `module` setting as a name to import if it is one of our own books, or else as a path."""
    return named if re.fullmatch(r"(rules_core|calculators)\.(?!py$)\w+", named) else (root / named).resolve()


def bundled(id: str) -> Book:
    """Return the one of our own books that has this id."""
    (plugin,) = yaml.safe_load((BUNDLED / "mkdocs.yml").read_bytes())["plugins"]
    ours = {entry["id"]: entry for entry in plugin["tableside"]["books"]}
    if id not in ours:
        raise SettingError(
            f"{id} is not a bundled book ({', '.join(ours)}). For a book of your own, write `- id: {id}`", id
        )
    return _book(ours[id], BUNDLED, BUNDLED / "docs", _COLOURS[0])
