"""This is the MkDocs plugin, which only wires the build to MkDocs' events.

MkDocs supplies the theme, the navigation, and the pages that are outside any book.
"""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage

from site_build import offline
from site_build.faults import BuildError
from site_build.model import Site
from site_build.pages.progress import Progress
from site_build.pipeline import write_site
from site_build.project import settings
from site_build.with_mkdocs import theme
from site_build.with_mkdocs.book_pages import menu_of, with_books
from site_build.with_mkdocs.lunr import lunr_script
from site_build.with_mkdocs.outside import cut_secrets_from, read_project
from site_build.writing import shell
from site_build.writing.app_manifest import app_files
from site_build.writing.menu import Menu
from site_build.writing.output import mark_as_ours
from site_build.writing.search import add_search_worker

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer


class _Options(Config):
    books = config_options.Type(list, default=[])
    rulings = config_options.Type(dict, default={})
    drafts = config_options.Type(bool, default=False)


class TablesidePlugin(BasePlugin[_Options]):
    given: settings.Settings | None = None
    """The `tableside` command puts the settings here, since it has read them already."""
    settings: settings.Settings
    site: Site
    menu: Menu
    progress: Progress
    is_preview = False
    is_packed = False
    """`tableside pack` sets this, for the edition that opens from a file."""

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
            add_search_worker(self.site, lunr_script())
            write_site(self.site)
        except BuildError as error:
            raise PluginError(str(error)) from error
        for fault in sorted(set(self.site.faults)):
            logging.getLogger("tableside").warning("%s", fault)
        return with_books(self.site, outside, config)

    @event_priority(100)  # This is first, so that no other plugin sees a secret.
    def on_page_markdown(self, markdown: str, /, *, page: MkDocsPage, config: MkDocsConfig, files: Files) -> str:
        cut_secrets_from(page, self.settings)
        return page.markdown or ""

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.menu = menu_of(self.site, nav)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        theme.extend(env, config)
        env.globals["tableside"] = shell.for_templates(self.site, self.menu)
        self.progress = Progress("Writing", len(files.documentation_pages()))

    def on_post_page(self, output: str, /, *, page: MkDocsPage, config: MkDocsConfig) -> None:
        self.progress.advance()

    @event_priority(-100)  # This runs last, so that other plugins' files are saved too.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        app = app_files(config.site_name, config.site_description or "", theme.logo_of(config))
        offline.finish(Path(config.site_dir), self.site, app, is_preview=self.is_preview)
        mark_as_ours(Path(config.site_dir))

    def on_serve(self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Any) -> None:
        from site_build.with_mkdocs.reloading import keep_fresh  # It is slow to import.

        keep_fresh(server, config)
