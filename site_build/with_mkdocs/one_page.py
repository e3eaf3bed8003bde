"""This module puts one page of a site into the theme, as MkDocs would, without writing any of the others."""

from pathlib import Path

from mkdocs.commands.build import get_context
from mkdocs.structure.files import File, InclusionLevel
from mkdocs.structure.nav import get_navigation

from site_build.model import Page, Site
from site_build.project.settings import Settings
from site_build.with_mkdocs import theme
from site_build.with_mkdocs.book_pages import BookPage, menu_of, with_books
from site_build.with_mkdocs.building import config_for
from site_build.with_mkdocs.outside import cut_secrets_from, nav_without
from site_build.writing import shell


class PageWriter:
    """A writer holds a project's theme, ready for its pages. The project must have no plugin but ours."""

    def __init__(self, project: Path, settings: Settings, empty: Path) -> None:
        """`empty` is an empty folder, in which nothing is written."""
        self.settings = settings
        self._config = config_for(project, settings, empty, site_dir=str(empty.with_name("unwritten")))
        self._given_nav = self._config.nav
        self._config.plugins.on_config(self._config)
        self._env = self._config.theme.get_env()
        theme.extend(self._env, self._config)

    def html(self, site: Site, ours: Page) -> bytes:
        """Return a rendered page of this site with the theme around it."""
        config = self._config
        config.nav = nav_without(self._given_nav, site.private)
        outside = [self._file(path) for path in sorted(site.outside) if path.endswith(".md")]
        files = with_books(site, outside, config)
        nav = get_navigation(files, config)
        page = files.src_uris[ours.path].page
        assert page
        for other in nav.pages:
            if not isinstance(other, BookPage):
                other.read_source(config)  # The menu needs its title.
                cut_secrets_from(other, self.settings)
        page.read_source(config)
        page.render(config, files)
        page.active = True
        self._env.globals["tableside"] = shell.for_templates(site, menu_of(site, nav))
        template = self._env.get_template(page.meta.get("template", "main.html"))
        return template.render(get_context(nav, files, config, page)).encode(errors="xmlcharrefreplace")

    def _file(self, path: str) -> File:
        config = self._config
        return File(
            path, config.docs_dir, config.site_dir, config.use_directory_urls, inclusion=InclusionLevel.INCLUDED
        )
