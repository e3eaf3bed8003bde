"""The compiler finds each file's imports and makes its bytecode, once, with the browser's version of Python.

On a host of that version, scanning runs here and pyodide-build's py-compile makes the bytecode.
On any other, Pyodide does both under Node, which is started only if some file is not in the cache.
"""

import importlib.util
import marshal
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from site_build.browser.linker import link
from site_build.faults import BuildError
from site_build.runtime import cache, glue, release
from site_build.runtime.cache import log
from site_build.runtime.inside import survey

# The header is Python 3.14's magic number, then no flags, date or size: there is no source to compare them with.
_PYC_HEADER = (3627).to_bytes(2, "little") + b"\r\n" + bytes(12)


class Source(NamedTuple):
    """A source is a file for the browser. `path` is its place in its archive, and `origin` its name to an author."""

    path: str
    text: bytes
    origin: str
    is_standard: bool = False


class Import(NamedTuple):
    """A module makes this import. `kind` says how much it depends on it, in the words of inside/survey.py."""

    module: str
    line: int
    kind: str
    is_handled: bool


def read_source(path: str, source: Path | bytes) -> Source:
    if isinstance(source, bytes):
        return Source(path, source, path)
    try:
        return Source(path, source.read_bytes(), str(source))
    except OSError as error:
        raise BuildError(f"Cannot read {source}: {error.strerror}.") from None


def route() -> str:
    """Return how this host makes the browser's bytecode: by "py-compile" or by "node"."""
    matches = sys.version_info[:2] == release.PYTHON and sys.implementation.name == "cpython"
    return "py-compile" if matches and importlib.util.find_spec("pyodide_build") else "node"


class Compiler(ExitStack):
    """A compiler is used in a `with` block, which stops Node and removes the scratch folder as it ends."""

    def __init__(self) -> None:
        super().__init__()
        self._route = route()
        self._recipe = cache.digest(release.VERSION, self._route, Path(survey.__file__).read_bytes())

    def imports(self, source: Source) -> list[Import]:
        found = cache.remember(self._key("imports", source), lambda: marshal.dumps(self._ask("imports", source), 4))
        return [Import(*row) for row in marshal.loads(found)]

    def bytecode(self, sources: Sequence[Source]) -> dict[str, bytes]:
        """Return each source's .pyc file, by its path.

        Either all the sources are of the standard library, or none is.
        """
        kept = {source: cache.read(self._key("bytecode", source)) for source in sources}
        stale = [source for source, code in kept.items() if code is None]
        if self._route == "py-compile" and stale:
            made = self._py_compile(stale)
        else:
            made = {source: self._ask("bytecode", source) for source in stale}
        for source, code in made.items():
            cache.write(self._key("bytecode", source), code)
        return {f"{source.path}c": _PYC_HEADER + (code or made[source]) for source, code in kept.items()}

    def _key(self, task: str, source: Source) -> str:
        return f"{task}/{cache.digest(self._recipe, source.path, source.text, str(source.is_standard))}"

    def _ask(self, task: str, source: Source) -> Any:
        message = marshal.dumps((task, source.text, source.path, source.is_standard), 4).hex()
        reply = survey.answer(message) if self._route == "py-compile" else self._ask_node(message)
        succeeded, result = marshal.loads(bytes.fromhex(reply))
        if not succeeded:
            raise BuildError(f"{source.origin}:{result[0]}: {result[1]}")
        return result

    @cached_property
    def _scratch(self) -> Path:
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="tableside-")))

    def _py_compile(self, sources: Sequence[Source]) -> dict[Source, bytes]:
        log.info("Compiling %d Python files for the browser", len(sources))
        path = self._scratch / "sources.zip"
        with zipfile.ZipFile(path, "w") as archive:
            for source in sources:
                archive.writestr(zipfile.ZipInfo(source.path), source.text)
        done = subprocess.run(
            [sys.executable, "-P", "-c", "from pyodide_build.cli.py_compile import main; main()", str(path)],
            env={**os.environ, "PYTHONOPTIMIZE": "2" if sources[0].is_standard else "0"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            for source in sources:
                self._ask("bytecode", source)  # This names the author's file and line, if the fault is theirs.
            raise BuildError(f"pyodide-build's py-compile failed:\n{done.stderr[-2000:]}")
        with zipfile.ZipFile(path) as archive:
            return {source: archive.read(f"{source.path}c")[len(_PYC_HEADER) :] for source in sources}

    @cached_property
    def _node(self) -> subprocess.Popen[str]:
        for name in (release.WASM, release.STDLIB):
            (self._scratch / name).write_bytes(release.member(name))
        shutil.copy(survey.__file__, self._scratch)
        script = glue.script() + link(Path(__file__).with_name("compile.js"))
        (self._scratch / "compile.cjs").write_text(script, "utf-8")
        log.info("Compiling Python for the browser")
        program = find_node()
        with (self._scratch / "errors.txt").open("wb") as errors:
            try:
                node = subprocess.Popen(
                    [program, "compile.cjs"],
                    cwd=self._scratch,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    encoding="ascii",
                )
            except OSError as error:
                raise BuildError(f"Cannot run Node ({program}) to compile for the browser: {error.strerror}.") from None
        self.enter_context(suppress(BrokenPipeError))
        self.enter_context(node)
        self.callback(node.kill)
        return node

    def _ask_node(self, message: str) -> str:
        node = self._node
        assert node.stdin and node.stdout
        with suppress(OSError):  # If Node has died, the lack of a reply says so.
            print(message, file=node.stdin, flush=True)
        if reply := node.stdout.readline():
            return reply
        errors = (self._scratch / "errors.txt").read_text("utf-8", "replace")
        raise BuildError(f"Node stopped while compiling Python for the browser:\n{errors[-2000:]}")


def find_node() -> str:
    if chosen := os.environ.get("PLAYWRIGHT_NODEJS_PATH"):
        return chosen
    playwright = importlib.util.find_spec("playwright")
    carried = playwright and playwright.origin and shutil.which("node", path=Path(playwright.origin).parent / "driver")
    if node := carried or shutil.which("node"):
        return node
    raise BuildError("Compiling Python for the browser needs Node: run `pip install playwright`, which carries it.")
