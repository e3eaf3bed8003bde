"""This module decides what surrounds a page: the theme's settings, the navigation, and what our templates are told."""

from collections.abc import MutableMapping, Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from site_build.browser.icons import icon
from site_build.model import Page, Site
from site_build.project.settings import Book
from site_build.writing.app_manifest import MANIFEST, TOUCH_ICON
from site_build.writing.menu import Menu

TEMPLATES = Path(__file__).parent / "templates"
DEFAULT_HOME = "---\ntemplate: home.html\nhide: [navigation, toc]\n---\n"
# Material's instant navigation works only at the address in site_url, and its toc.follow keeps every page in memory.
_DONE_BY_US = ("navigation.instant", "toc.follow")


class Tool(NamedTuple):
    """A tool is a link in the toolbar."""

    label: str
    icon: str
    url: str


def adapt_theme(theme: MutableMapping[str, Any]) -> None:
    """Change the settings of Material that would not work with our script, or offline."""
    theme["font"] = False  # Material's fonts come from Google.
    features = [feature for feature in theme.get("features") or () if not feature.startswith(_DONE_BY_US)]
    theme["features"] = features if "navigation.footer" in features else [*features, "navigation.footer"]
    if not theme.get("palette"):
        theme["palette"] = {"primary": "tableside", "accent": "tableside"}


def is_unused(path: str, *, has_search: bool) -> bool:
    """Return whether no page loads this file of the theme's."""
    is_for_search = path.startswith(("assets/javascripts/lunr/", "assets/javascripts/workers/"))
    return (path.startswith("assets/") and path.endswith(".map")) or (is_for_search and not has_search)


def title_of(site: Site, page: Page) -> str:
    """Return a page's title for the menu. It is HTML, since the theme does not escape titles."""
    return escape(page.book.title if site.covers[page.book.id] is page else page.title)


def navigation(site: Site, given: Sequence[Any] | None, outside: Sequence[str]) -> list[Any]:
    """Return the `nav` of mkdocs.yml, with each book that it does not list put after its first entry."""

    def entry(page: Page) -> dict[str, Any]:
        own = {title_of(site, page): page.path}
        return {title_of(site, page): [own, *map(entry, page.children)]} if page.children else own

    def listed(item: Any) -> set[str]:
        children = item.values() if isinstance(item, dict) else item if isinstance(item, list) else None
        return {item} if children is None else set().union(*map(listed, children))

    pages = sorted((path for path in outside if path.endswith(".md")), key=lambda path: path != "index.md")
    nav = list(given or _by_folder(pages))
    taken = {site.pages[path].book.id for path in listed(nav) if path in site.pages}
    books = [entry(cover) for book, cover in site.covers.items() if book not in taken]
    return [*nav[:1], *books, *nav[1:]]


def _by_folder(paths: Sequence[str], depth: int = 0) -> list[Any]:
    """Return a `nav` for a project that gives none, with a section for each folder."""
    folders: dict[str, list[str]] = {}
    for path in paths:
        folders.setdefault(path.split("/")[depth] if path.count("/") > depth else "", []).append(path)
    pages = folders.pop("", [])
    return [*pages, *({escape(name.capitalize()): _by_folder(inner, depth + 1)} for name, inner in folders.items())]


def for_templates(site: Site, menu: Menu) -> dict[str, Any]:
    """Return what the theme's templates see as `tableside`."""
    tools = [Tool("Pins", "pin", site.built["pins"]["url"]), Tool("Dice", "dice", site.covers["dice"].url)]
    if sheets := site.built.get("sheets"):
        if site.declarations.sheets:
            tools.append(Tool("Characters", "person", sheets["library"]))
        tools.append(Tool("Fight", "fight", sheets["tracker"]))
    return {
        "site": site,
        "menu": menu,
        "icon": icon,
        "tools": tools,
        "shortcuts": partial(_shortcuts, site),
        "manifest": MANIFEST,
        "touch_icon": TOUCH_ICON,
    }


def _shortcuts(site: Site, book: Book) -> list[tuple[str, str]]:
    """Return a book's links for the home page: its featured calculators, or else its first few, and its page of all."""
    declared = site.declarations.calculators
    ids = [id for id in book.featured if id in site.homes]
    if not ids:
        ids = [id for id in site.homes if id in declared.of(book.id)][:3]
    shortcuts = [(declared[id].title, f"{site.homes[id][0].url}#{site.homes[id][1]}") for id in ids]
    every = site.pages.get(f"{book.prefix}calculators.md")
    return [*shortcuts, ("All calculators", every.url)] if every else shortcuts
