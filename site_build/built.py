"""These types describe what the build tells the page's script. browser/core/built.d.ts gives the script the same."""

from typing import NotRequired, TypedDict


class Titled(TypedDict):
    title: str
    url: str


class Manifest(TypedDict):
    """The manifest says where Python's files are, which packs always load (`base`), and what the others need."""

    worker: str
    wasm: str
    packs: dict[str, str]
    base: list[str]
    needs: dict[str, list[str]]


class Pins(TypedDict):
    url: str
    icon: str


class Search(TypedDict):
    worker: str
    folder: str
    shelves: dict[str, str]
    """This gives the title of each book, and of the pages outside them."""


class SheetKind(Titled):
    packs: list[str]
    samples: list[tuple[str, str]]
    rulings: dict[str, str]
    asks: NotRequired[dict[str, str]]


class Sheets(TypedDict):
    library: str
    tracker: str
    kinds: dict[str, SheetKind]
    counters: dict[str, list[tuple[str, str, bool]]]
    bestiaries: list[str]


class Built(TypedDict, total=False):
    """This is all that the script is told. Each step of writing adds its own part."""

    books: dict[str, Titled]
    isPacked: bool
    later: dict[str, str]
    pins: Pins
    runtime: Manifest
    search: Search
    sheets: Sheets
