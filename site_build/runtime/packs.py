"""This module decides which Python goes to the browser, and in which pack.

Each pack starts from some modules, and reaches all that those import. The core starts from the modules that lie
directly in rules_core and calculators, a book from the modules that it declares, and any other pack from what a step
has put in `site.packs`. A module then travels once:

1. in the core, if that imports it as it loads;
2. else with the book that declares it, if that book's pack reaches it;
3. else in the one pack that reaches it;
4. else in a shared pack, with those of its package that serve the same purposes. A pack's purpose is what follows the
   underscore in its name, as in `zenfar_sheet`.
"""

import json
from collections import defaultdict
from collections.abc import Mapping

from rules_core.dice.notation.languages import decimal_mark
from rules_core.names import book_of
from site_build.model import Site, actions_pack, sheet_pack
from site_build.pages.linking.rules import rule_headings, sheet_headings
from site_build.runtime.bundling import bundle
from site_build.runtime.compiler import Compiler
from site_build.runtime.import_graph import Graph
from site_build.runtime.standard_modules import CORE

_SHEET_DOOR = "calculators.sheets.door"
_ACTIONS_DOOR = "calculators.actions.door"
_LAYERS = "calculators.layers"


def ship_python(site: Site) -> None:
    """Compile the packs, add them to the site's files, and tell the page's script where each is."""
    for id, place in site.declarations.sheets.places.items():
        site.packs[sheet_pack(book_of(id))].modules |= {place.module, _SHEET_DOOR}
    for id, place in site.declarations.actions.places.items():
        site.packs[actions_pack(book_of(id))].modules |= {place.module, _ACTIONS_DOOR}
    owners = {module.__name__: book for book, modules in site.declarations.modules.items() for module in modules}
    if amendments := _amendments(site):
        # Any book may import an amended one, so whichever is asked first puts the layer in force.
        for book in set(owners.values()):
            site.packs[book].modules.add(_LAYERS)
    with Compiler() as compiler:
        graph = Graph([module for modules in site.declarations.modules.values() for module in modules], compiler)
        starts = _starts(site, graph, owners)
        packs = {name: dict(site.packs[name].files) for name in starts}
        for name, modules in _homes(graph, starts, owners).items():
            packs.setdefault(name, {}).update(map(graph.file_of, modules))
        for book in (book.id for book in site.settings.books if book.id in starts):
            reached = graph.reach(starts[book] | starts.get(sheet_pack(book), set()))
            index = _index(site, book, {owners.get(module, book) for module in reached})
            if _LAYERS in starts[book]:
                index["amendments"] = amendments
            packs[book][f"packs/{book}.json"] = json.dumps(index, separators=(",", ":")).encode()
        runtime = bundle(packs, starts, compiler)
    site.files |= runtime.files
    site.built["runtime"] = runtime.manifest


def _starts(site: Site, graph: Graph, owners: Mapping[str, str]) -> dict[str, set[str]]:
    """Return the modules from which each pack starts. What a book's later packs reach is left to them."""
    starts = defaultdict(set, {name: set(pack.modules) for name, pack in site.packs.items()})
    later = graph.reach({module for name in starts if name not in owners.values() for module in starts[name]})
    for module, book in owners.items():
        starts[book] |= {module} - later
    for id, place in site.declarations.calculators.places.items():
        starts[book_of(id)] |= {place.module} & graph.modules
    starts[CORE] |= graph.engine  # A book may be called "core".
    return dict(starts)


def _homes(graph: Graph, starts: Mapping[str, set[str]], owners: Mapping[str, str]) -> dict[str, set[str]]:
    """Return the modules that travel in each pack, by the four rules at the top of this file."""
    core = graph.reach(starts[CORE], lazily=False)
    # What only a function of the engine imports has no user, and is fetched if that function is called.
    users: dict[str, set[str]] = {module: set() for module in graph.reach(core) - core}
    for name in starts.keys() - {CORE}:
        for module in graph.reach(starts[name]) - core:
            users.setdefault(module, set()).add(name)
    homes = defaultdict(set, {CORE: core})
    shared: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for module, names in users.items():
        if owners.get(module) in names or len(names) == 1:
            homes[owners[module] if owners.get(module) in names else min(names)].add(module)
        else:
            purposes = sorted({name.partition("_")[2] for name in names})
            shared[*module.split(".")[:2], *purposes].add(module)
    return homes | {"_" + min(modules).replace(".", "-"): modules for modules in shared.values()}


def _index(site: Site, book: str, imported: set[str]) -> dict[str, object]:
    """Make a book's index, which says where each declaration is, and has the headings of the rules that it may use."""
    books, has_sheet = {book, *imported}, bool(site.declarations.sheets.of(book))
    index: dict[str, object] = {
        "headings": sheet_headings(site, book, books) if has_sheet else rule_headings(site, books)
    }
    settings = next(each for each in site.settings.books if each.id == book)
    if settings.dice:
        index["dice"] = settings.dice.names
    if settings.lang:
        index |= {"lang": settings.lang, "decimal": decimal_mark(settings.lang)}
    for declared in (site.declarations.calculators, site.declarations.sheets, site.declarations.actions):
        index[declared.kind] = {id: declared.places[id][:2] for id in declared.of(book)}
    return index


def _amendments(site: Site) -> list[object]:
    """List the house rules for tables that the browser declares again. A page's tables travel already amended."""
    layer = site.declarations.layer
    return [each[:4] for id in site.declarations.tables for each in layer.of(id)] if layer else []
