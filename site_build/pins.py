"""The page where a reader's pins are shown. It belongs to no book, and its script fills it."""

from itertools import count

from site_build.icons import icon
from site_build.model import Site
from site_build.templating import render


def add_pins_page(site: Site) -> None:
    taken = {site.url_of(path).lower() for path in (*site.pages, *site.outside)}
    names = (f"pins-{number}.md" if number else "pins.md" for number in count())
    path = next(name for name in names if site.url_of(name) not in taken)
    site.files[path] = render("pins.md").encode()
    site.built["pins"] = {"url": site.url_of(path), "icon": str(icon("pin"))}
