"""This module makes one page quickly, to show while the whole site is being built again.

It runs the build's own steps, but gives them most of the other pages in outline: their front matter and headings.
That is enough to tell which pages are private, where links lead, and which terms there are. The page may still lack
something that only another page's text can give. Nothing depends on its being exact, because the whole build always
follows, and replaces it.

A figure must not be wrong even for a moment, though. So for a page that draws on the books' tables, calculators or
house rules, every page is given in full, and the others are cut down only when that page has drawn on them.
"""

import posixpath
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from markdown_it.token import Token

from site_build import pipeline
from site_build.faults import BuildError
from site_build.model import Page, Site
from site_build.offline.listing import is_named_by_content
from site_build.pages.data.fences import is_declaration
from site_build.project.file_names import folded, stem_of
from site_build.project.settings import Settings
from site_build.serving.cutting_down import cut_down
from site_build.serving.last_build import LastBuild, output_of, source_of
from site_build.serving.parsed_pages import ParsedPage, ParsedPages, copied
from site_build.with_mkdocs.one_page import PageWriter
from site_build.with_mkdocs.projects import settings_of
from site_build.writing.search import index_for_search

MOST_NEIGHBOURS_BYTES = 50_000
"""The pages that link to a page, or that it links to, are given in full until they add up to this much Markdown."""
_LOOK = (".css", ".js", ".woff", ".woff2", ".ttf", ".otf")
"""A page cannot be drawn until it has files of these kinds, some of which only a stylesheet names."""

Pages = dict[Path, ParsedPage]


class FirstShowings:
    """This makes the first showings of one project, for as long as nothing but its Markdown changes."""

    def __init__(self, project: Path, empty: Path, **options: Any) -> None:
        """`empty` is an empty folder, and `options` are for `settings_of`."""
        self._project, self._empty, self._options = project, empty, options
        self._parsed = ParsedPages()
        self._writer: PageWriter | None = None

    def prepare(self) -> None:
        """Parse every page, so that the first edit does not wait for that."""
        self._parsed.now(settings_of(self._project, **self._options))

    def show(self, last: LastBuild, folder: Path, changed: Collection[Path], path: str) -> dict[str, bytes | Path]:
        """Return the page at a path and the files that it may use, by path, or nothing if it must wait for the build.

        `folder` holds the `last` whole build, and `changed` are the files that were saved, added or removed since.
        Raises BuildError, as the whole build will.
        """
        settings = settings_of(self._project, **self._options)
        pages = self._parsed.now(settings)
        if not _can_show(last, settings, pages, changed):
            return {}
        # A path that the last build did not write may be that of a page which is new, or is no longer private.
        wanted = {last.sources[path]} if path in last.sources else set(changed)
        wanted &= pages.keys()
        if not wanted:
            return {}
        site = _from_outlines(last, settings, pages, wanted) or _from_whole_pages(last, settings, pages, wanted)
        page = next((page for page in site.pages.values() if output_of(page.url) == path), None)
        if not page or page.generated or source_of(page) not in wanted:
            return {}
        html = self._in_theme(settings, site, page)
        return {**_files(last, folder, site, page, html.decode()), path: html}

    def _in_theme(self, settings: Settings, site: Site, page: Page) -> bytes:
        if not self._writer or self._writer.settings != settings:
            self._writer = PageWriter(self._project, settings, self._empty)
        return self._writer.html(site, page)


def _can_show(last: LastBuild, settings: Settings, pages: Pages, changed: Collection[Path]) -> bool:
    """Return whether all that has changed is books' pages, and they can be read."""
    published = set(last.sources.values())
    for file in changed:
        if not (page := pages.get(file)):
            if file not in published:
                return False
        elif page.has_error:
            return False
        elif settings.docs and file not in published and page.path not in last.private:
            return False  # The file is new, and only MkDocs can tell whether `exclude_docs` or `draft_docs` names it.
    return True


def _from_outlines(last: LastBuild, settings: Settings, pages: Pages, wanted: set[Path]) -> Site | None:
    """Render a site in which the wanted pages are whole. Return None if they need more than outlines of the rest."""
    by_name = _by_name(pages)
    shown = _with_embedded(wanted, pages, by_name)
    if any(_draws_on_data(settings, pages[file]) for file in shown):
        return None
    whole = shown | set(_neighbours(last, wanted, pages, by_name))
    parsed = {}
    # The other pages' data is left out, since it would take time and could not be worked out from outlines.
    for file, page in pages.items():
        tokens = page.tokens if file in whole else page.outline
        parsed[file] = copied([token for token in tokens if not _is_data(token)])
    try:
        site = _read(last, settings, parsed)
    except BuildError:  # A book's Python may read a table that the outlines lack.
        return None
    if any(fault.is_error and Path(fault.file) in wanted for fault in site.faults):
        return None
    pipeline.render_site(site)
    site.built, site.script, site.stylesheet = last.built, last.script, last.stylesheet
    return site


def _from_whole_pages(last: LastBuild, settings: Settings, pages: Pages, wanted: set[Path]) -> Site:
    """Render the wanted pages from every page in full, with its script and Python. Raises BuildError."""
    near = set(_neighbours(last, wanted, pages, _by_name(pages)))
    parsed = {file: copied(page.tokens) for file, page in pages.items()}
    site = _read(last, settings, parsed, after_embeds=partial(cut_down, wanted=wanted, near=near))
    site.built["isPacked"], site.built["search"] = last.built["isPacked"], last.built["search"]
    pipeline.write_site(site, skipped=[index_for_search])
    return site


def _read(
    last: LastBuild, settings: Settings, parsed: dict[Path, list[Token]], after_embeds: pipeline.Step | None = None
) -> Site:
    return pipeline.read_site(
        settings,
        outside=last.outside,
        excluded=last.excluded,
        marked_outside=last.marked_outside,
        directory_urls=last.directory_urls,
        parsed=parsed,
        skipped=[pipeline.verify_declarations],
        after_embeds=after_embeds,
    )


def _is_data(token: Token) -> bool:
    """Return whether a token is the fence of a calculator or generator, or a `:::` line that outlines cannot fill."""
    return is_declaration(token) or (token.type == "embed" and token.meta["kind"] != "contents")


def _draws_on_data(settings: Settings, page: ParsedPage) -> bool:
    """Return whether a page may show a table, a calculator or a house rule that is written on another."""
    return (
        bool(page.book.amends)
        or page.book.id in settings.amended
        or any(map(_is_data, page.tokens))
        or any(str(link.attrs["href"]).startswith(("calculator:", "sheet:")) for link in _links(page))
    )


def _with_embedded(wanted: set[Path], pages: Pages, by_name: dict[str, list[Path]]) -> set[Path]:
    """Return these files, and those that they embed, however deeply."""
    found, waiting = set(wanted), list(wanted)
    while waiting:
        embeds = (link for link in _links(pages[waiting.pop()]) if link.meta.get("is_embed"))
        more = {file for link in embeds for file in _named_by(link, by_name)} - found
        found |= more
        waiting += more
    return found


def _neighbours(last: LastBuild, wanted: set[Path], pages: Pages, by_name: dict[str, list[Path]]) -> Iterator[Path]:
    """Yield as many as there is time for of the pages that give these their place in the menu, backlinks and rolls."""
    near = [other for file in sorted(wanted) for other in last.neighbours.get(file, ())]
    near += [other for file in sorted(wanted) for link in _links(pages[file]) for other in _named_by(link, by_name)]
    room = MOST_NEIGHBOURS_BYTES
    for file in dict.fromkeys(near):
        if file in pages and file not in wanted and pages[file].size <= room:
            room -= pages[file].size
            yield file


def _links(page: ParsedPage) -> Iterator[Token]:
    return (child for token in page.tokens for child in token.children or () if child.type == "link_open")


def _by_name(pages: Pages) -> dict[str, list[Path]]:
    by_name: dict[str, list[Path]] = {}
    for file in pages:
        by_name.setdefault(_name_in(file.name), []).append(file)
    return by_name


def _named_by(link: Token, by_name: dict[str, list[Path]]) -> list[Path]:
    """Guess by their names alone which files a link may lead to. The steps will find where it does lead."""
    return by_name.get(_name_in(unquote(str(link.attrs["href"])).partition("#")[0]), [])


def _name_in(path: str) -> str:
    return folded(stem_of(posixpath.basename(path.rstrip("/"))))


def _files(last: LastBuild, folder: Path, site: Site, page: Page, html: str) -> dict[str, bytes | Path]:
    """Return the pictures, styles and scripts that a page may ask for before the whole build is done.

    Any other file may be one that only private text uses, which outlines do not tell.
    """
    files: dict[str, bytes | Path] = {path: folder / path for path in site.outside} | site.files
    wanted = {}
    for path, content in files.items():
        was_published = path in last.written or path in last.outside
        if is_named_by_content(path):
            is_wanted = not was_published  # The server finds the others in the last build.
        else:
            is_wanted = f'"{page.root}{quote(path)}"' in html or (was_published and path.endswith(_LOOK))
        if is_wanted and not path.endswith((".md", ".html")):
            wanted[path] = content
    return wanted
