"""This module reads a project's mkdocs.yml with MkDocs' loader, running nothing in it and importing little else."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml
from mkdocs.exceptions import ConfigurationError
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from site_build.faults import BuildError
from site_build.project.setting_errors import SettingError, located_in
from site_build.project.settings import Settings, config_of, from_options
from site_build.project.stamps import ENGINE


class _Inert(yaml.SafeLoader):
    """This loader passes over tags such as !!python/name, so that a site which is not ours is refused unrun."""


_Inert.add_multi_constructor("", lambda loader, tag, node: None)


def settings_of(source: Path, title: str = "", dice: str = "", *, lang: str = "", drafts: bool = False) -> Settings:
    """Return the settings of a project, a plain folder or one file. Raises BuildError."""
    from site_build.pages.reading.plain import plain_settings  # `tableside calc` needs no parser.

    if not (file := config_of(source)):
        return plain_settings(source, title, dice, lang=lang, drafts=drafts)
    if title or dice or lang:
        raise BuildError(f"--title, --dice and --lang are for plain Markdown. Give a book those settings in {file}")
    settings = from_project(file)
    return replace(settings, drafts=True) if drafts else settings


def from_project(project: Path) -> Settings:
    """Return the settings in a project's mkdocs.yml. Raises BuildError."""
    file = config_of(project) or project / "mkdocs.yml"
    return _settings(_read(file), file)


def sources_of(project: Path) -> list[Path]:
    """Return the files and folders that a site is made from, or the whole project while mkdocs.yml cannot be read."""
    if not (file := config_of(project)):
        return [project, *ENGINE]
    root = file.parent
    try:
        config = _read(file)
        theme = config["theme"] if isinstance(config.get("theme"), dict) else {}
        named = [config.get("docs_dir", "docs"), theme.get("custom_dir"), *config.get("watch", ())]
        places = [root / name for name in (*named, *config.get("hooks", ())) if name]
    except (BuildError, TypeError):  # The build says what is wrong with it.
        return [root, *ENGINE]
    with suppress(BuildError):
        for book in _settings(config, file).books:
            places += [book.folder, *(module for module in book.modules if isinstance(module, Path))]
    return [*root.glob("*.y*ml"), *root.glob("*.py"), *places, *ENGINE]


def _read(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as opened:
            config = yaml_load(opened, get_yaml_loader(_Inert))
    except ConfigurationError as error:
        if isinstance(cause := error.__context__, yaml.MarkedYAMLError) and (mark := cause.problem_mark):
            raise BuildError(f"{mark.name}:{mark.line + 1}: this is not YAML: {cause.problem}") from error
        raise BuildError(f"{file} cannot be read: {cause or error.message}") from error
    except RecursionError:
        raise BuildError(f"{file} inherits from itself") from None
    except (OSError, ValueError, TypeError) as error:
        raise BuildError(f"{file} cannot be read: {error}") from error
    if not (config and isinstance(config, dict)):
        raise BuildError(f"{file} holds no settings")
    return config


def _settings(config: Mapping[str, Any], file: Path) -> Settings:
    docs = file.parent / str(config.get("docs_dir") or "docs")
    plugins = config.get("plugins") or []
    for plugin in plugins if isinstance(plugins, list) else [plugins]:
        if plugin == "tableside" or (isinstance(plugin, dict) and "tableside" in plugin):
            options = {} if isinstance(plugin, str) else plugin["tableside"] or {}
            if not isinstance(options, dict):
                with located_in(file):
                    raise SettingError("`tableside` takes `books` and `rulings`, indented under it")
            return from_options(options, file, docs)
    raise BuildError(
        f"{file} does not list `tableside` among its plugins. Add it there, "
        f"or give the folder {docs} to build its pages as plain Markdown"
    )
