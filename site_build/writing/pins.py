"""This build step adds the page where a reader's pins are shown. It belongs to no book, and its script fills it."""

from site_build.browser.icons import icon
from site_build.model import Site
from site_build.pages.templating import render


def add_pins_page(site: Site) -> None:
    path = site.tool_path("pins")
    site.files[path] = render("pins.md").encode()
    site.built["pins"] = {"url": site.url_of(path), "icon": str(icon("pin"))}
