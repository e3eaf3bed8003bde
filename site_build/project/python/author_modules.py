"""This module imports an author's Python under a private name, so that their `random.py` collides with nothing."""

import importlib
import logging
import pkgutil
import re
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

PRIVATE = "_tableside_book_"
_NOT_RULES = re.compile(r"test_.*|conftest|__main__")


class _FromSource(SourceFileLoader):
    """This loader uses no bytecode, which would look current after an edit of the same length within a second."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


class _Submodules:
    """This finder gives the modules inside an author's package the same loader."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(PRIVATE) else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _FromSource(name, spec.loader.path)
        return spec


def modules_of(source: str | Path, book: str, place: int) -> list[ModuleType]:
    """Import a module and all those under it. A name is imported as usual, and a path is imported afresh."""
    if isinstance(source, str):
        return list(_walk(importlib.import_module(source)))
    name = f"{PRIVATE}{book.replace('-', '_')}_{place}"
    file = source / "__init__.py" if source.is_dir() else source
    spec = spec_from_file_location(name, file, loader=_FromSource(name, str(file)))
    if not (file.is_file() and spec and spec.loader):
        raise FileNotFoundError("there is no such Python file, or folder with an __init__.py")
    if _Submodules not in sys.meta_path:
        sys.meta_path.insert(0, _Submodules)
    importlib.invalidate_caches()
    for stale in [each for each in sys.modules if each.partition(".")[0] == name]:
        del sys.modules[stale]
    sys.modules[name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return list(_walk(module))


def _walk(module: ModuleType) -> Iterator[ModuleType]:
    yield module
    for child in pkgutil.iter_modules(getattr(module, "__path__", ())):
        if not _NOT_RULES.fullmatch(child.name):
            yield from _walk(importlib.import_module(f"{module.__name__}.{child.name}"))


def warn_of_shadows(root: Path) -> None:
    """Warn of a project's modules that Python would import in place of ours, if it were run in that folder."""
    for name in ("rules_core", "calculators"):
        for file in (root / name / "__init__.py", root / f"{name}.py"):
            if file.is_file() and not file.samefile(importlib.import_module(name).__file__ or ""):
                logging.getLogger("tableside").warning(
                    "%s:1: this shadows Tableside's own `%s`. In a build, `import %s` means Tableside's; but for "
                    "Python run in this folder it means yours, and Tableside cannot start. Rename it",
                    *(file, name, name),
                )
