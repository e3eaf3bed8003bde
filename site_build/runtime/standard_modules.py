"""This module decides which modules of the standard library travel with which pack.

A pack takes whatever its code imports anywhere, and what those modules import as they load. What standard modules
import later, inside their functions, is far more and seldom used: it goes to a spare pack, fetched only on a miss.
"""

import io
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from site_build.faults import BuildError
from site_build.runtime import release
from site_build.runtime.compiler import Compiler, Import, Source
from site_build.runtime.inside.survey import NEEDED, TRIED

CORE = "core"
Starts = Mapping[str, Collection[str]]
"""Starts give, for each pack, the modules that a question for it may import, whichever pack they are in."""

# The interpreter itself imports these: to start, to divide huge integers, and to warn.
_START = ("encodings", "encodings.utf_8", "_pylong", "warnings", "linecache")
# No source shows these imports, as they are made from C or by a computed name.
_UNSEEN = {
    "_asyncio": ("asyncio",),
    "_datetime": ("_strptime",),
    "_decimal": ("numbers", "collections"),
    "_elementtree": ("copy", "xml.etree.ElementPath"),
    "_pickle": ("_compat_pickle", "copyreg", "functools"),
    "_zoneinfo": ("zoneinfo",),
    "importlib.resources": ("importlib.readers",),
    "sysconfig": ("_sysconfigdata__emscripten_wasm32-emscripten",),
    "xml.dom": ("xml.dom.minidom",),
    "xml.sax": ("xml.sax.expatreader",),
}
_UNSEEN_LATER = ("_strptime", "traceback")
# These imports are lazy in name only: nearly any use of the module reaches them.
_SOON = {"annotationlib": ("ast",), "dataclasses": ("inspect",), "typing": ("annotationlib",)}
# These are reached lazily only for debugging, processes or the network, which a calculator lacks. A book may still
# import them.
_DEAD_ENDS = (
    "asyncio",
    "doctest",
    "multiprocessing",
    "pdb",
    "pydoc",
    "ssl",
    "subprocess",
    "unittest",
    "urllib.request",
)
# These modules have no file: their parents register them under these names.
_ALIASES = frozenset({"collections.abc", "importlib._bootstrap", "importlib._bootstrap_external", "os.path"})
# These packages are Pyodide's bridge to JavaScript, which we do not start.
_BRIDGE = ("pyodide/", "_pyodide/")
# These files are present, but fail on import in a branch for this platform, which scanning takes as optional.
_BROKEN = (
    "concurrent/futures/interpreter.py",
    "encodings/mbcs.py",
    "encodings/oem.py",
    "multiprocessing/resource_tracker.py",
    "multiprocessing/shared_memory.py",
)


class Shares(NamedTuple):
    """The standard library is shared out among the packs.

    `standard` holds each pack's modules, and no other pack repeats the core's. `spare` holds those that are fetched
    only on a miss. `needs` names the other packs that each pack imports.
    """

    standard: dict[str, list[Source]]
    spare: list[Source]
    needs: dict[str, list[str]]


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def share(packs: Mapping[str, Sequence[Source]], starts: Starts, compiler: Compiler) -> Shares:
    """Share out the standard modules that the packs import, and refuse any that the browser's Python lacks."""
    library = _Library(compiler)
    homes = {module_name(source.path): pack for pack, sources in packs.items() for source in sources}
    packages = {parent for module in homes for parent in lineage(module)}
    roots: dict[str, set[str]] = {pack: set() for pack in packs}
    needs: dict[str, set[str]] = {pack: set() for pack in packs}
    for pack, sources in packs.items():
        needs[pack].update(homes[name] for module in starts.get(pack, ()) for name in lineage(module) if name in homes)
        for source in sources:
            for found in compiler.imports(source):
                if found.module not in packages:
                    library.check(found, source)
                    roots[pack].add(found.module)
                elif pack != CORE or found.kind in (NEEDED, TRIED):
                    needs[pack].update(homes[name] for name in lineage(found.module) if name in homes)
    core = library.closure({*_START, *roots[CORE]})
    loaded = {pack: core if pack == CORE else library.closure(roots[pack]) - core for pack in packs}
    eager = set().union(*loaded.values())
    codecs = [name for name in library.sources if name.startswith("encodings.")]
    spare = library.closure({*eager, *_UNSEEN_LATER, *codecs}, lazily=True) - eager
    return Shares(
        {pack: library.files(modules) for pack, modules in loaded.items()},
        library.files(spare),
        {pack: sorted(_reach(pack, needs) - {pack, CORE}) for pack in packs},
    )


class _Library:
    """This class reads the browser's standard library, and follows the imports inside it."""

    def __init__(self, compiler: Compiler) -> None:
        self._compiler = compiler
        self._imports: dict[str, list[Import]] = {}
        with zipfile.ZipFile(io.BytesIO(release.member(release.STDLIB))) as archive:
            self.sources = {
                module_name(path): Source(path, archive.read(path), path, is_standard=True)
                for path in archive.namelist()
                if path.endswith(".py") and not path.startswith(_BRIDGE + _BROKEN) and module_name(path) not in _ALIASES
            }
        self._present = {*self.sources, *release.BUILT_IN, *release.FROZEN, *_ALIASES, "__main__"}

    def files(self, modules: set[str]) -> list[Source]:
        return [self.sources[name] for name in sorted(modules - release.FROZEN) if name in self.sources]

    def closure(self, roots: Iterable[str], *, lazily: bool = False) -> set[str]:
        """Return these modules and all that they import as they load. With `lazily`, later imports count too."""
        reached: set[str] = set()
        waiting = sorted(roots)
        while waiting:
            for name in lineage(waiting.pop()):
                if name in self._present and name not in reached:
                    reached.add(name)
                    waiting += _UNSEEN.get(name, ()) + _SOON.get(name, ())
                    waiting += (
                        found.module
                        for found in self._imports_of(name)
                        if found.kind in (NEEDED, TRIED) or (lazily and not found.module.startswith(_DEAD_ENDS))
                    )
        return reached

    def check(self, found: Import, source: Source) -> None:
        """Refuse an import that would fail in the browser."""
        if not found.is_handled and (lacking := self._lacking(found.module, set())):
            through = "" if lacking in lineage(found.module) else f" (it needs {lacking})"
            raise BuildError(
                f"{source.origin}:{found.line}: the browser's Python cannot import {found.module}{through}. "
                "A book can import its own modules, rules_core, calculators and most of the standard library."
            )

    def _lacking(self, module: str, seen: set[str]) -> str | None:
        for name in lineage(module):
            if name not in self._present:
                return name
            if name not in seen:
                seen.add(name)
                for found in self._imports_of(name):
                    if found.kind == NEEDED and not found.is_handled and (lacking := self._lacking(found.module, seen)):
                        return lacking
        return None

    def _imports_of(self, name: str) -> list[Import]:
        if name not in self._imports:
            source = self.sources.get(name)
            # Most codecs are one huge table that is slow to parse, and import only `codecs`.
            is_table = source and name.startswith("encodings.") and b"decoding_table" in source.text
            self._imports[name] = self._compiler.imports(source) if source and not is_table else []
        return self._imports[name]


def lineage(module: str) -> Iterator[str]:
    """Yield all that importing a module imports by its name alone: for `a.b.c`, that is `a`, `a.b` and `a.b.c`."""
    parts = module.split(".")
    return (".".join(parts[: end + 1]) for end in range(len(parts)))


def _reach(start: str, edges: Mapping[str, set[str]]) -> set[str]:
    reached = {start}
    while more := set().union(*(edges[node] for node in reached)) - reached:
        reached |= more
    return reached
