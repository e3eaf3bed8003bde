"""These build steps write the site's script and its one stylesheet, and its list of calculators."""

import json

from rules_core.names import book_of
from site_build.browser.linker import BROWSER, link_apart
from site_build.model import Site
from site_build.project.settings import Book


def list_calculators(site: Site) -> None:
    declared = site.declarations.calculators
    listed = [
        {"id": id, "title": declared[id].title, "book": book_of(id), "url": f"{page.url}#{anchor}"}
        for id, (page, anchor) in site.homes.items()
    ]
    site.files["calculators.json"] = json.dumps(listed, ensure_ascii=False, indent=1).encode()


def write_assets(site: Site) -> None:
    """Link the scripts and join the styles. Every stylesheet applies to every page, in the order of their names."""
    site.built["books"] = {
        book.id: {"title": book.title, "url": site.covers[book.id].url} for book in site.settings.books
    }
    script, later = link_apart(BROWSER / "start.js")
    site.built["later"] = {
        name: site.add_asset(f"{name.replace('/', '-')}.js", code.encode()) for name, code in later.items()
    }
    built = json.dumps(site.built, separators=(",", ":"), sort_keys=True)
    site.script = site.add_asset("tableside.js", f"globalThis.tablesideBuilt = {built};\n{script}".encode())
    styles = [file.read_text("utf-8") for file in sorted(BROWSER.glob("*/*.css"), key=lambda file: file.name)]
    styles += map(_styles_of, site.settings.books)
    site.stylesheet = site.add_asset("tableside.css", "".join(styles).encode())


def _styles_of(book: Book) -> str:
    """Return the CSS that gives a book's colour, and its name for printed pages.

    The second rule serves where no script has marked the page.
    """
    name = "".join(letter if letter.isalnum() else f"\\{ord(letter):06x}" for letter in book.title)
    values = f'{{ --ts-book: {book.colour}; --ts-book-name: "{name}"; }}\n'
    return f'[data-book="{book.id}"] {values}:root:has(> head > [data-of-book="{book.id}"]):not([data-script]) {values}'
