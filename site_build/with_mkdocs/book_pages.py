"""This module presents a built Site to MkDocs, as its files, its rendered pages and its navigation."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.structure.toc import AnchorLink, TableOfContents

from site_build.model import Page, Site
from site_build.with_mkdocs import theme
from site_build.writing import shell
from site_build.writing.menu import Menu


class BookPage(MkDocsPage):
    """A book's page comes already rendered. MkDocs would set up its own Markdown parser afresh for each page."""

    def __init__(self, site: Site, ours: Page, file: File, config: MkDocsConfig) -> None:
        super().__init__(shell.title_of(site, ours), file, config)
        self._ours = ours

    def render(self, config: MkDocsConfig, files: Files) -> None:
        self.meta.update(title=self.title, tableside_book=self._ours.book.id)
        if lang := self._ours.lang:
            self.meta.update(tableside_lang=lang, tableside_labels=theme.labels_for(lang, config))
        if not self._ours.book.is_plain:
            self.meta.update({key: self._ours.meta[key] for key in ("hide", "template") if key in self._ours.meta})
        self.content = self._ours.html
        self.toc = _table_of_contents(self._ours)
        self.present_anchor_ids = self._ours.anchors


def with_books(site: Site, outside: Sequence[File], config: MkDocsConfig) -> Files:
    """Return the site's pages and files together with those `outside` its books, and add the books to `config.nav`."""
    paths = [file.src_uri for file in outside if file.inclusion.is_included()]
    ours: dict[str, str | bytes | Path] = {**dict.fromkeys(site.pages, ""), **site.files}
    if not {"index.md", "README.md"}.intersection([*ours, *paths]):
        ours["index.md"] = shell.DEFAULT_HOME
        paths.insert(0, "index.md")
    config.nav = shell.navigation(site, config.nav, paths)
    generated = {path: _generated(config, path, content) for path, content in ours.items()}
    for path in site.files:
        generated[path].inclusion = InclusionLevel.NOT_IN_NAV  # The toolbar leads to these, so MkDocs need not warn.
    for path, page in site.pages.items():
        BookPage(site, page, generated[path], config)  # A page attaches itself to its file.
    return Files([*(file for file in outside if file.src_uri not in ours), *generated.values()])


def menu_of(site: Site, nav: Navigation) -> Menu:
    """Return the menu that lists MkDocs' navigation, with each book marked."""
    return Menu(nav.items, {cover.url or "./": book for book, cover in site.covers.items()})


def _generated(config: MkDocsConfig, path: str, content: str | bytes | Path) -> File:
    if isinstance(content, Path):
        return File.generated(config, path, abs_src_path=str(content), inclusion=InclusionLevel.INCLUDED)
    return File.generated(config, path, content=content, inclusion=InclusionLevel.INCLUDED)


def _table_of_contents(page: Page) -> TableOfContents:
    """List two levels of headings, all under the title, since the theme lists only what is under the first H1."""
    if not page.sections:
        return TableOfContents([])
    title = min(page.sections, key=lambda section: section.level)
    sections = [section for section in page.sections if section is not title]
    levels = sorted({section.level for section in sections})[:2]
    trail = [AnchorLink(escape(title.title), quote(title.anchor), 1)]
    for section in (section for section in sections if section.level in levels):
        while len(trail) > 1 and trail[-1].level >= section.level:
            trail.pop()
        trail[-1].children.append(item := AnchorLink(escape(section.title), quote(section.anchor), section.level))
        trail.append(item)
    return TableOfContents(trail[:1])
