"""These functions stamp the files that a site is made from, so that a change to any of them can be seen."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

from site_build.project.folder import is_ours

Stamps = dict[str, tuple[int, int, int]]
"""Stamps give each file's two times of change and its size, by its path. Saving a file changes its stamp."""

ENGINE = tuple(Path(__file__).parents[2] / package for package in ("rules_core", "calculators", "site_build"))
_NEVER_SOURCES = ("__pycache__", "node_modules")


def stamp(places: Iterable[Path]) -> Stamps:
    """Return the stamps of these files, and of the source files under these folders."""
    # Output sent to a file among the sources would otherwise start one build after another.
    own_output = [os.fstat(descriptor) for descriptor in (1, 2)]
    stamps, seen = {}, set[str]()
    for path in (path for place in places for path in _files(place, seen)):
        with suppress(OSError):
            status = os.stat(path)  # noqa: PTH116  A Path for each file is slow.
            if not any(os.path.samestat(status, output) for output in own_output):
                stamps[path] = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
    return stamps


def forget_bytecode(before: Stamps, after: Stamps) -> None:
    """Delete the cached bytecode of each Python file that has changed.

    Python trusts its bytecode if a file keeps its size and the second of its last change, as it may after a quick edit.
    """
    for path in after:
        if path.endswith(".py") and before.get(path) != after[path]:
            with suppress(OSError):
                Path(cache_from_source(path)).unlink()


def _files(place: Path, seen: set[str]) -> Iterator[str]:
    if not place.is_dir():
        yield str(place)
    for folder, folders, names in os.walk(place, followlinks=True):
        real = os.path.realpath(folder)
        if real in seen or "pyvenv.cfg" in names or is_ours(Path(folder)):
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _NEVER_SOURCES)
        inside = str(Path(folder, "_"))[:-1]
        yield from (inside + name for name in names if not name.startswith(".") and not name.endswith("~"))
