"""The MkDocs plugin: wiring only. MkDocs supplies the theme, the navigation and the pages outside any book."""

import logging
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from jinja2 import Environment
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.structure.toc import AnchorLink, TableOfContents

from site_build import offline
from site_build.faults import BuildError
from site_build.model import Page, Site
from site_build.offline.installing import app_files
from site_build.pages.progress import Progress
from site_build.pipeline import write_site
from site_build.project import settings
from site_build.with_mkdocs import theme
from site_build.with_mkdocs.outside import read_project
from site_build.writing import shell
from site_build.writing.menu import Menu
from site_build.writing.output import mark_as_ours

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer


class _Options(Config):
    books = config_options.Type(list, default=[])
    rulings = config_options.Type(dict, default={})
    drafts = config_options.Type(bool, default=False)


class _BookPage(MkDocsPage):
    """Already rendered. MkDocs would set up its own Markdown parser afresh for each page."""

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


class TablesidePlugin(BasePlugin[_Options]):
    given: settings.Settings | None = None
    """Set by `tableside`, which has read them already."""
    settings: settings.Settings
    site: Site
    menu: Menu
    progress: Progress
    is_preview = False
    is_packed = False
    """Set by `tableside pack`."""

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.is_preview = command == "serve"

    def on_shutdown(self) -> None:
        self.given, self.is_packed = None, False  # MkDocs uses this object again for the process's next site.

    def on_config(self, config: MkDocsConfig) -> None:
        theme.adapt(config)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        docs = Path(config.docs_dir)
        try:
            self.settings = self.given or settings.from_options(self.config, Path(config.config_file_path), docs)
            used = (
                file
                for file in files
                if not shell.is_unused(file.src_uri, has_search="material/search" in config.plugins)
            )
            self.site, outside = read_project(self.settings, Files(used), config)
            self.site.built["isPacked"] = self.is_packed
            write_site(self.site)
        except BuildError as error:
            raise PluginError(str(error)) from error
        for fault in sorted(set(self.site.faults)):
            logging.getLogger("tableside").warning("%s", fault)
        paths = [file.src_uri for file in outside if file.inclusion.is_included()]
        ours: dict[str, str | bytes | Path] = {**dict.fromkeys(self.site.pages, ""), **self.site.files}
        if not {"index.md", "README.md"}.intersection([*ours, *paths]):
            ours["index.md"] = shell.DEFAULT_HOME
            paths.insert(0, "index.md")
        config.nav = shell.navigation(self.site, config.nav, paths)
        outside = [file for file in outside if file.src_uri not in ours]
        generated = {path: _generated(config, path, content) for path, content in ours.items()}
        for path in self.site.files:
            generated[path].inclusion = InclusionLevel.NOT_IN_NAV  # The toolbar leads to these; MkDocs need not warn.
        for path, page in self.site.pages.items():
            _BookPage(self.site, page, generated[path], config)
        return Files([*outside, *generated.values()])

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.menu = Menu(nav.items, {cover.url or "./": book for book, cover in self.site.covers.items()})

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        theme.extend(env, config)
        env.globals["tableside"] = shell.for_templates(self.site, self.menu)
        self.progress = Progress("Writing", len(files.documentation_pages()))

    def on_post_page(self, output: str, /, *, page: MkDocsPage, config: MkDocsConfig) -> None:
        self.progress.advance()

    @event_priority(-100)  # Last, so that other plugins' files are saved too.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        app = app_files(config.site_name, config.site_description or "", theme.logo_of(config))
        offline.finish(Path(config.site_dir), self.site, app, is_preview=self.is_preview)
        mark_as_ours(Path(config.site_dir))

    def on_serve(self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Any) -> None:
        from site_build.with_mkdocs.reloading import keep_fresh  # Slow to import.

        keep_fresh(server, config)


def _generated(config: MkDocsConfig, path: str, content: str | bytes | Path) -> File:
    if isinstance(content, Path):
        return File.generated(config, path, abs_src_path=str(content), inclusion=InclusionLevel.INCLUDED)
    return File.generated(config, path, content=content, inclusion=InclusionLevel.INCLUDED)


def _table_of_contents(page: Page) -> TableOfContents:
    """Two levels, all under the title, since the theme lists only what is under the first H1."""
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
