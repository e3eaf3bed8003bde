"""This module holds what a whole build knew of its pages, as plain values that can pass between processes."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from site_build.built import Built
from site_build.model import Page, Site
from site_build.project.settings import Settings

_LINK = re.compile(r'<a [^>]*?href="([^"#?:]+)["#?]')


@dataclass(frozen=True)
class LastBuild:
    """Most of these fields are copies of the Site's, and are described there."""

    settings: Settings
    directory_urls: bool
    outside: set[str]
    excluded: set[str]
    private: set[str]
    marked_outside: dict[str, str]
    built: Built
    script: str
    stylesheet: str
    written: set[str]
    """These are the paths of the files that the steps wrote beside the pages."""
    sources: dict[str, Path]
    """This gives the file of each page that an author wrote, by the path to which the page was written."""
    neighbours: dict[Path, list[Path]]
    """This lists, for a page's file, those of the sections that hold it and then of the pages that link to it."""

    @classmethod
    def of(cls, site: Site) -> "LastBuild":
        """Take note of a site that has been written."""
        pages = {output_of(page.url): page for page in site.pages.values() if not page.generated}
        neighbours: dict[Path, dict[Path, None]] = defaultdict(dict)
        for page in pages.values():
            for inner in _under(page):
                neighbours[source_of(inner)][source_of(page)] = None
        for page in pages.values():
            for target in filter(None, map(pages.get, _linked(page))):
                neighbours[source_of(target)][source_of(page)] = None
        return cls(
            settings=site.settings,
            directory_urls=site.directory_urls,
            outside=site.outside,
            excluded=site.excluded,
            private=site.private,
            marked_outside=site.marked_outside,
            built=site.built,
            script=site.script,
            stylesheet=site.stylesheet,
            written=set(site.files),
            sources={path: source_of(page) for path, page in pages.items()},
            neighbours={file: list(others) for file, others in neighbours.items()},
        )


def source_of(page: Page) -> Path:
    """Return the file in which a page is written."""
    return page.book.folder / page.name


def output_of(url: str) -> str:
    """Return the path of the built file that answers an address from the site's root."""
    path = unquote(url)
    return f"{path}index.html" if not path or path.endswith("/") else path


def _under(page: Page) -> Iterator[Page]:
    for child in page.children:
        yield child
        yield from _under(child)


def _linked(page: Page) -> Iterator[str]:
    """Yield the path of each built file to which the page links."""
    for address in dict.fromkeys(_LINK.findall(page.html)):
        yield posixpath.normpath(posixpath.join(unquote(posixpath.dirname(page.url)), output_of(address)))
