"""This module finds the files that a book's Python opens. The browser has only those that are shipped with it.

One is found when the module opens it during the build, names it in a string, or builds a path that could be its own.
It must be in the module's own folder or under it, and is shipped at the same place beside the module.
"""

import ast
import glob
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from types import FrameType, ModuleType

from site_build.faults import BuildError
from site_build.project.python.author_modules import PRIVATE
from site_build.project.python.paths import ANY, paths_in

LARGEST_DATA = 5_000_000

importing_book: ContextVar[str] = ContextVar("importing_book")
"""This holds the id of the book whose modules are being imported."""

_OPENED = "__opened__"
_OURS = ("importlib", "_frozen_importlib", "site_build", "calculators", "linecache")


@cache
def watch_opening() -> None:
    """Have each of an author's modules keep the paths that it opens from now on. Python cannot remove the hook."""
    sys.addaudithook(_note)


def _note(event: str, arguments: tuple[object, ...]) -> None:
    if event != "open" or not isinstance(path := arguments[0], str | bytes | os.PathLike):
        return
    frame: FrameType | None = sys._getframe().f_back
    while frame and not (name := str(frame.f_globals.get("__name__"))).startswith(_OURS):
        if name.startswith(PRIVATE):
            frame.f_globals.setdefault(_OPENED, {}).setdefault(os.fsdecode(path), frame.f_lineno)
            return
        frame = frame.f_back


def data_files(modules: Sequence[ModuleType]) -> dict[str, Path]:
    """Return the modules' data files by their paths in the browser. Raise BuildError if one cannot go there."""
    files: dict[str, Path] = {}
    for module in (each for each in modules if each.__name__.startswith(PRIVATE) and each.__file__):
        top = next(each for each in modules if each.__name__ == module.__name__.partition(".")[0])
        home, prefix = Path(top.__file__ or "").parent, f"{top.__name__}/" if hasattr(top, "__path__") else ""
        source = Path(module.__file__ or "")
        opened = [(Path(path), line) for path, line in vars(module).get(_OPENED, {}).items()]
        named = [(source.parent / text, line) for text, line in strings_in(source) if _names_data(source.parent, text)]
        for path, line in (*opened, *named, *_could_open(source)):
            if not path.is_absolute():
                raise BuildError(
                    f"{source}:{line}: the browser cannot find {path}. Open it as Path(__file__).parent / {path.name!r}"
                )
            file = Path(os.path.normpath(path))
            if not file.is_file():
                continue
            if not file.resolve().is_relative_to(home.resolve()) or _is_hidden(
                file.resolve().relative_to(home.resolve())
            ):
                raise BuildError(
                    f"{source}:{line}: {file} cannot go to the browser. Put it in {home}, and do not hide it"
                )
            if file.stat().st_size > LARGEST_DATA or file.suffix == ".py":
                raise BuildError(
                    f"{source}:{line}: a data file can be {LARGEST_DATA // 10**6} MB at most, and is not Python"
                )
            files[prefix + Path(os.path.relpath(file, home)).as_posix()] = file
    return files


def _could_open(source: Path) -> Iterator[tuple[Path, int]]:
    """Yield each file that a module's paths could name, since the build may not open all that a reader will."""
    for path, line in paths_in(source):
        whole = source.parent / path
        fixed = next(each for each in whole.parents if ANY not in str(each))
        rest = re.sub(f"{ANY}+", "*", glob.escape(whole.relative_to(fixed).as_posix()))
        # The project's own folder has its settings and its private pages.
        if rest in ("*", "*.*") and path.is_absolute() and (fixed / "mkdocs.yml").exists():
            raise BuildError(
                f"{source}:{line}: this could be any file in {fixed}, and the browser has only those that are sent. "
                "Put the data files in a folder of their own, as in Path(__file__).parent / 'data' / name"
            )
        for found in sorted(fixed.glob("**/*" if rest == "*" else rest)):
            if found.is_file() and not _is_hidden(found.relative_to(fixed)) and found.suffix not in (".py", ".pyc"):
                yield found if path.is_absolute() else Path(os.path.relpath(found, source.parent)), line


def strings_in(source: Path) -> Iterator[tuple[str, int]]:
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value, node.lineno


def _names_data(folder: Path, text: str) -> bool:
    path = Path(text)
    is_usual = text.isprintable() and len(text) < 200 and path.suffix not in ("", ".py")
    return is_usual and not path.is_absolute() and not _is_hidden(path) and (folder / path).is_file()


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)
