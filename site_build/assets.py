"""The site's one script and one stylesheet, and its list of calculators."""

import json

from rules_core.names import book_of
from site_build.model import Site
from site_build.scripts import SCRIPTS, link_apart

_STYLES = SCRIPTS.parent / "styles"


def list_calculators(site: Site) -> None:
    declared = site.declarations.calculators
    listed = [
        {"id": id, "title": declared[id].title, "book": book_of(id), "url": f"{page.url}#{anchor}"}
        for id, (page, anchor) in site.homes.items()
    ]
    site.files["calculators.json"] = json.dumps(listed, ensure_ascii=False, indent=1).encode()


def write_assets(site: Site) -> None:
    """Every file in scripts/features runs on every page, and every file in styles applies to it."""
    site.built["books"] = {
        book.id: {"title": book.title, "url": site.covers[book.id].url} for book in site.settings.books
    }
    features = sorted((SCRIPTS / "features").glob("*.js"))
    script, for_sheets = link_apart([SCRIPTS / "start.js", *features], SCRIPTS / "sheets" / "start.js")
    if "sheets" in site.built:
        site.built["sheets"]["script"] = site.add_asset("sheets.js", for_sheets.encode())
    built = json.dumps(site.built, separators=(",", ":"), sort_keys=True)
    site.script = site.add_asset("tableside.js", f"globalThis.tablesideBuilt = {built};\n{script}".encode())
    styles = [file.read_text("utf-8") for file in sorted(_STYLES.glob("*.css"))]
    styles += [f'[data-book="{book.id}"] {{ --ts-book: {book.colour}; }}\n' for book in site.settings.books]
    site.stylesheet = site.add_asset("tableside.css", "".join(styles).encode())
