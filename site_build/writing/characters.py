"""This module writes the Characters and Fight pages of a site that has a sheet or creatures."""

import json

from rules_core.names import book_of
from site_build.model import Site, actions_pack, sheet_pack
from site_build.pages import templating
from site_build.writing.trackers import ship_plain_trackers, trackers


def write_character_pages(site: Site) -> None:
    """Write both pages, and tell the site's script about each sheet and each book's counters."""
    sheets = site.declarations.sheets
    if not (fights := list(trackers(site))):
        return
    with_sheets = [(book, sheets.of(book.id)) for book in site.settings.books if sheets.of(book.id)]
    library, tracker = site.tool_path("characters"), site.tool_path("fight")
    actions = {book_of(id): _declared(site, id) for id in site.declarations.actions}
    for path, template, books in ((library, "characters.md", with_sheets), (tracker, "fight.md", fights)):
        root = "../" * site.url_of(path).count("/")
        site.files[path] = templating.render(template, site=site, books=books, root=root, actions=actions).encode()
    site.built["sheets"] = {
        "library": site.url_of(library),
        "tracker": site.url_of(tracker),
        "kinds": {
            id: {
                "title": sheet.title,
                "url": site.sheet_homes[id].url,
                "packs": [book_of(id), sheet_pack(book_of(id))],
                "samples": [(key, sample.character.name) for key, sample in sheet.samples.items()],
                "rulings": {
                    each.id(): site.settings.rulings.get(each.id(), each.default().key) for each in sheet.rulings
                },
            }
            for id, sheet in sheets.items()
        },
        "counters": {
            fight.book.id: [(each.name, each.label, each.lasting) for each in fight.counters] for fight in fights
        },
        "bestiaries": list(site.bestiaries),
    }
    site.built["sheets"]["kinds"] |= ship_plain_trackers(site)


def _declared(site: Site, actions: str) -> str:
    """Return, as JSON, what the Fight page needs in order to ask about a book's actions."""
    book = book_of(actions)
    rulings = site.declarations.rulings.of(book)
    return json.dumps(
        {
            "actions": actions,
            "sheet": next(iter(site.declarations.sheets.of(book))),
            "packs": [book, sheet_pack(book), actions_pack(book)],
            "rulings": {id: site.settings.rulings.get(id, each.default().key) for id, each in rulings.items()},
        }
    )
