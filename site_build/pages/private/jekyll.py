"""This module finds what Jekyll would not publish, in a folder that holds its settings."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from itertools import accumulate
from pathlib import Path
from typing import Any

from site_build.pages.private.site_settings import (
    FrontMatter,
    Rule,
    as_settings,
    mapping_in,
    mappings_in,
    read_settings,
    texts_in,
    within,
)
from site_build.project.private_marks import is_future, is_yes, why_marked

_SETTINGS = ("_config.yml", "_config.yaml", "_config.toml")
_LEFT_OUT = re.compile(r"[_#~].*|.*~", re.DOTALL)
_ALWAYS_EXCLUDED = ("gemfiles/", "vendor/bundle/", "vendor/cache/", "vendor/gems/", "vendor/ruby/")


def jekyll_rules(files: Mapping[str, Path], front_page: str) -> Iterator[Rule]:
    """Yield the rules of each Jekyll site among these files. Raises BuildError if its settings cannot be read."""
    for name, file in files.items():
        if posixpath.basename(name).lower() in _SETTINGS:
            for document in read_settings(file) or [{}]:
                yield from _Jekyll(name, file, as_settings(file, document), front_page).rules()


class _Jekyll:
    """This holds the settings of one Jekyll site, and judges the files in the folder that they are in."""

    def __init__(self, name: str, file: Path, settings: dict[str, Any], front_page: str) -> None:
        self._name, self._root, self._settings = name, posixpath.dirname(name), settings
        self._front_page = front_page
        self._excluded = [*_patterns(file, settings, "exclude"), *_ALWAYS_EXCLUDED]
        self._included = _patterns(file, settings, "include")
        collections = mapping_in(settings.get("collections"))
        self._collections = {"_posts"}
        """These are the folders whose names start with `_`, and which Jekyll publishes all the same."""
        for label, collection in collections.items():
            if is_yes(output := mapping_in(collection).get("output")):
                self._collections.add(f"_{label}")
            elif output is not None:
                self._collections.discard(f"_{label}")

    def rules(self) -> Iterator[Rule]:
        yield Rule(self._is_excluded, f"the `exclude` of {self._name} keeps it private")
        yield Rule(self._is_special, f"beside {self._name}, a name that starts with `_`, `#` or `~` is private")
        if not is_yes(self._settings.get("future")):
            yield Rule(self._is_future_post, "Jekyll does not publish a post before its date", is_for_pages_only=True)
        for default in mappings_in(self._settings.get("defaults")):
            if why_marked(values := mapping_in(default.get("values"))):
                yield self._default(mapping_in(default.get("scope")), values)

    def _paths(self, name: str) -> list[str]:
        """Return the path of each folder that holds the file, and then its own, from the site's root."""
        path = within(self._root, name)
        return list(accumulate(path.split("/"), posixpath.join)) if path else []

    def _is_excluded(self, name: str, meta: FrontMatter) -> bool:
        # A README is excluded because GitHub shows it instead. If it is all the front page that there is, it stays.
        if name == self._front_page and posixpath.basename(name).lower().startswith("readme."):
            return False
        return any(_matches(path, self._excluded) and not self._is_included(path) for path in self._paths(name))

    def _is_special(self, name: str, meta: FrontMatter) -> bool:
        """Say whether a file or a folder above it has a name that Jekyll skips, such as `_notes` or `plot.md~`."""
        return any(
            _LEFT_OUT.fullmatch(own := posixpath.basename(path))
            and own.lower() not in self._collections
            and not self._is_included(path)
            for path in self._paths(name)
        )

    def _is_included(self, path: str) -> bool:
        names = (path, posixpath.basename(path))
        return any(fnmatchcase(name, pattern.rstrip("/")) for name in names for pattern in self._included)

    def _is_future_post(self, name: str, meta: FrontMatter) -> bool:
        is_post = "_posts" in map(posixpath.basename, self._paths(name))
        return is_post and bool(is_future(meta.get("date") or posixpath.basename(name)[:10]))

    def _default(self, scope: dict[str, Any], values: dict[str, Any]) -> Rule:
        """Return the rule of an entry in `defaults` whose values make pages private.

        A page may overrule a default for the whole site, which is how such a site publishes it. It cannot overrule a
        folder's.
        """
        folder, kind = _tidied(str(scope.get("path", ""))).rstrip("/"), str(scope.get("type", "pages"))
        why = f"a default in {self._name} keeps it private"

        def is_in_scope(name: str, meta: FrontMatter) -> bool:
            paths = self._paths(name)
            if kind != "pages" and f"_{kind}" not in map(posixpath.basename, paths):
                return False
            if folder:
                return bool(paths) and _matches(paths[-1], [f"{folder}/"])
            return bool(paths and why_marked({**values, **meta}))

        return Rule(is_in_scope, why, is_for_pages_only=not folder)


def _patterns(file: Path, settings: dict[str, Any], name: str) -> list[str]:
    """Return the patterns of `exclude` or `include`. Jekyll 3 also takes one text, with commas between them."""
    texts = texts_in(file, settings, name)
    if isinstance(settings.get(name), str):
        texts = [each for text in texts for each in text.split(",")]
    return [pattern for text in texts if (pattern := _tidied(text))]


def _tidied(path: str) -> str:
    """Return a path from the settings as a pattern from the site's root.

    Jekyll's own matching finds nothing for `./gm`, but its author means that one folder or file.
    """
    path = path.strip().replace("\\", "/").lstrip("/")
    if path.startswith("./"):
        path = f"{path[2:].rstrip('/')}/"
    return "" if path in (".", "/") else path


def _matches(path: str, patterns: list[str]) -> bool:
    """Say whether any pattern matches a path, as a glob or as its start, which is how Jekyll matches.

    Case is ignored, as it is by many disks.
    """
    path = f"{path.casefold()}/"
    return any(
        path.startswith(pattern) or fnmatchcase(path, f"{pattern.rstrip('/')}/*")
        for pattern in map(str.casefold, patterns)
    )
