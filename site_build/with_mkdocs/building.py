"""This module runs MkDocs on a project, a plain folder of Markdown, or one file."""

import io
import logging
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs.commands.build import build as build_with_mkdocs
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException

from site_build.faults import BuildError
from site_build.model import Site
from site_build.project.settings import Settings, config_of
from site_build.with_mkdocs.garbage import collect_garbage_seldom
from site_build.with_mkdocs.plugin import TablesidePlugin
from site_build.with_mkdocs.projects import settings_of
from site_build.with_mkdocs.theme import has_other_plugins
from site_build.writing.output import staged

log = logging.getLogger("tableside")


def build(
    project: Path,
    out: Path,
    *,
    title: str = "",
    dice: str = "",
    lang: str = "",
    drafts: bool = False,
    is_packed: bool = False,
    is_preview: bool = False,
    **overrides: Any,
) -> Site | None:
    """Build into `out`, which a failure leaves as it was. `overrides` replace settings of mkdocs.yml.

    `title`, `dice` and `lang` are for a plain book, which has no settings of its own. `is_packed` is for the zip.
    Returns the site, unless another plugin may have changed its pages.
    """
    # The settings come first because MkDocs runs hooks as it loads, and a site that is not ours must be refused unrun.
    settings = settings_of(project, title, dice, lang=lang, drafts=drafts)
    if project.resolve().is_relative_to(out.resolve()):
        raise BuildError(f"The site would be written over {project}. Choose another folder with --out")
    log.info("Reading the books")
    if settings.drafts:
        log.info("This is the GM's edition. It has the secrets, so keep it from the players")
    collect_garbage_seldom()
    with staged(out) as folder, TemporaryDirectory() as empty:
        overrides["site_dir"] = str(folder.resolve())
        try:
            config = config_for(project, settings, Path(empty), **overrides)
            plugin = config.plugins["tableside"]
            assert isinstance(plugin, TablesidePlugin)
            plugin.given, plugin.is_packed = settings, is_packed
            config.plugins.on_startup(command="build", dirty=False)
            plugin.is_preview = is_preview
            try:
                build_with_mkdocs(config)
            finally:
                config.plugins.on_shutdown()
        except MkDocsException as error:
            raise BuildError(f"Nothing was written. {_cause(error)}".strip()) from error
    return None if has_other_plugins(config) else plugin.site


def configured(file: Path, **overrides: Any) -> MkDocsConfig:
    """Return a project's settings as MkDocs reads them. Raises BuildError."""
    try:
        return load_config(str(file), **overrides)
    except MkDocsException as error:
        raise BuildError(f"{file}: {_cause(error) or 'mend the setting named above'}") from error


def _cause(error: MkDocsException) -> str:
    """Return the error's message, or "" if MkDocs has logged the cause and now says only that it has given up."""
    return "" if error.message.startswith("Aborted with a ") else error.message


def config_for(project: Path, settings: Settings, empty: Path, **overrides: Any) -> MkDocsConfig:
    """Return MkDocs' settings. For a plain book they name the `empty` folder, so that only our reader touches it."""
    if file := config_of(project):
        return configured(file, **overrides)
    options: dict[str, Any] = {"site_name": settings.books[0].title, "docs_dir": str(empty), **overrides}
    return load_config(io.StringIO("{theme: material, plugins: [tableside]}"), **options)
