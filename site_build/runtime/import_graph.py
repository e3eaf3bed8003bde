"""This graph says which of our modules and the books' import which, as the browser's Python reads them."""

from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

import calculators
from site_build.runtime.compiler import Compiler, Import, read_source
from site_build.runtime.inside.survey import NEEDED, TRIED
from site_build.runtime.standard_modules import lineage, module_name

_OURS = Path(calculators.__file__).parents[1]
_PACKAGES = ("rules_core", "calculators")


class Graph:
    def __init__(self, declared: Iterable[ModuleType], compiler: Compiler) -> None:
        ours = (file for package in _PACKAGES for file in (_OURS / package).rglob("*.py"))
        files = {file.relative_to(_OURS).as_posix(): file for file in ours}
        self.engine = {module_name(path) for path in files if path.count("/") == 1}
        for module in declared:
            if module.__file__:
                suffix = "/__init__.py" if hasattr(module, "__path__") else ".py"
                files[module.__name__.replace(".", "/") + suffix] = Path(module.__file__)
        self._files = {module_name(path): (path, file) for path, file in files.items()}
        self.modules = self._files.keys()
        self._compiler = compiler
        self._imports: dict[str, list[Import]] = {}

    def file_of(self, module: str) -> tuple[str, Path]:
        """Return a module's path in the browser, and its source file."""
        return self._files[module]

    def reach(self, starts: Iterable[str], *, lazily: bool = True) -> set[str]:
        """Return these modules and all that they import. Unless `lazily`, only imports made as a module loads count."""
        reached: set[str] = set()
        waiting = list(starts)
        while waiting:
            for name in lineage(waiting.pop()):
                if name in self._files and name not in reached:
                    reached.add(name)
                    waiting += (
                        each.module for each in self._imports_of(name) if lazily or each.kind in (NEEDED, TRIED)
                    )
        return reached

    def _imports_of(self, module: str) -> list[Import]:
        if module not in self._imports:
            self._imports[module] = self._compiler.imports(read_source(*self._files[module]))
        return self._imports[module]
