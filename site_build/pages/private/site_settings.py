"""This module reads the settings files of other site generators, and holds `Rule`, by which they hide files."""

import json
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from site_build.faults import BuildError
from site_build.pages.syntax.front_matter import yaml_documents
from site_build.project.decoding import decode

LARGEST_SETTINGS = 1_000_000

FrontMatter = Mapping[str, Any]


class Rule(NamedTuple):
    """A rule keeps private each file that it `hides`, given the file's name in the book and its front matter."""

    hides: Callable[[str, FrontMatter], bool]
    why: str
    is_for_pages_only: bool = False


def unreadable(file: Path, why: object, line: int = 1) -> BuildError:
    """Return the error that stops the players' build at a settings file which cannot be read."""
    return BuildError(f"{file}:{line}: this cannot be read: {why}. It may keep pages private, so mend it first")


def read_settings(file: Path) -> list[Any]:
    """Return each document of a YAML, TOML or JSON file that is not empty. Raises BuildError."""
    try:
        if file.stat().st_size > LARGEST_SETTINGS:
            raise ValueError(f"it is over {LARGEST_SETTINGS // 10**6} MB")
        source = decode(file.read_bytes())[0]
        if file.suffix.lower() == ".toml":
            return [tomllib.loads(source)]
        if file.suffix.lower() == ".json":
            return [json.loads(source)]
        return [document for document in yaml_documents(source) if document]
    except (OSError, ValueError, RecursionError) as error:
        place = getattr(error.__cause__, "problem_mark", None)
        raise unreadable(file, error, place.line + 1 if place else 1) from error


def as_settings(file: Path, document: object) -> dict[str, Any]:
    """Return a file's settings by their names in lower case. Raises BuildError if it holds something else."""
    if not isinstance(document, dict):
        raise unreadable(file, "it is not a list of settings such as `name: value`")
    return lowered(document)


def lowered(settings: Mapping[Any, Any]) -> dict[str, Any]:
    """Return the settings with their names in lower case."""
    return {str(name).lower().strip(): value for name, value in settings.items()}


def mappings_in(value: object) -> list[dict[str, Any]]:
    """Return the mappings of a setting that may be one mapping or a list of them."""
    return [lowered(each) for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def mapping_in(value: object) -> dict[str, Any]:
    """Return a setting's mapping with its names in lower case, or an empty one if it is anything else."""
    return lowered(value) if isinstance(value, dict) else {}


def texts_in(file: Path, settings: Mapping[str, Any], name: str) -> list[str]:
    """Return a setting that is one text or a list of them. Raises BuildError if it is anything else."""
    value = settings.get(name) or []
    texts = value if isinstance(value, list) else [value]
    if any(isinstance(each, dict | list) for each in texts):
        raise unreadable(file, f"`{name}` must be a list of names")
    return [str(each) for each in texts if each]


def within(folder: str, name: str) -> str | None:
    """Return a file's path from a folder, or None if it is not in there. The book's own folder is the empty name."""
    if not folder:
        return name
    return name.removeprefix(f"{folder}/") if name.startswith(f"{folder}/") else None
