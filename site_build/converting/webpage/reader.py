"""This module reads a web page, with the pictures and style sheets that came with it."""

import posixpath
import re
import warnings
from collections.abc import Callable
from pathlib import Path

from bs4 import BeautifulSoup, UnusualUsageWarning

from site_build.converting.document import Document, decoded
from site_build.converting.webpage.styles import Styles
from site_build.converting.webpage.walker import BLOCKS, Walker, path_from

Fetch = Callable[[str], bytes | None]
"""Such a function returns a picture or a style sheet that came with the page, given its path, or else None."""

_UNSEEN = ("head", "script", "style", "template", "noscript", "svg", "button", "select", "textarea")
_LARGEST_PICTURE = 50_000_000
_IMPORT = re.compile(r"""@import\s*(?:url\(\s*)?["']?([^"')\s;]+)""", re.IGNORECASE)

warnings.simplefilter("ignore", UnusualUsageWarning)


def read(document: Document) -> None:
    saved = document.file.read_bytes()
    soup = BeautifulSoup(saved if b"charset" in saved[:2000].lower() else decoded(document), "lxml", huge_tree=True)
    document.title = soup.title.get_text().strip() if soup.title else ""
    document.language = str(soup.html.get("lang", "")) if soup.html else ""
    read_page(document, soup, document.file.name, beside(document.file.parent))


def beside(folder: Path) -> Fetch:
    """Return a function that fetches files from the folder, and never from outside it."""

    def fetch(name: str) -> bytes | None:
        file = (folder / name.replace("\0", "")).resolve()
        is_ours = file.is_relative_to(folder.resolve()) and file.is_file() and file.stat().st_size < _LARGEST_PICTURE
        return file.read_bytes() if is_ours else None

    return fetch


def read_page(document: Document, soup: BeautifulSoup, name: str, fetch: Fetch = lambda _: None) -> None:
    """Add the page's blocks to the document. `name` is the page's path, from which its links and pictures start."""
    walker = Walker(document, name, fetch)
    styles = Styles(soup, _style_sheets(document, soup, name, fetch))
    for tag in soup(_UNSEEN):
        tag.extract()
    # The site makes its own menus.
    menus = [tag.extract().get_text(" ") for tag in soup("nav") if not tag.find_parent("nav")]
    document.dropped += menus
    walker.read(soup, styles)
    for tag in soup([*BLOCKS, "br", "td", "th", "img", "sup"]):
        tag.insert(0, " ")
        tag.append(" ")
    document.source.append((name.rpartition("/")[2], " ".join([*menus, soup.get_text()])))


def _style_sheets(document: Document, soup: BeautifulSoup, name: str, fetch: Fetch) -> list[str]:
    """Return the text of the page's style sheets for the screen, in their order, each after those that it imports."""
    seen = set()

    def with_imports(path: str, sheet: str) -> list[str]:
        return [*(each for address in _IMPORT.findall(sheet) for each in linked(path_from(path, address))), sheet]

    def linked(path: str) -> list[str]:
        if path in seen:
            return []
        seen.add(path)
        content = fetch(path)
        if content is None:
            doubt = f"The style sheet {posixpath.basename(path)[:80]} did not come with the file"
            document.doubts.append(("all through", f"{doubt}, so whatever it hides is public. Check for that"))
        return with_imports(path, (content or b"").decode("utf-8-sig", errors="replace"))

    sheets = []
    for tag in soup.select('style:not([media="print" i]), link[rel~="stylesheet" i]:not([media="print" i])'):
        if tag.name == "style":
            sheets += with_imports(name, tag.get_text())
        else:
            sheets += linked(path_from(name, str(tag.get("href", ""))))
    return sheets
