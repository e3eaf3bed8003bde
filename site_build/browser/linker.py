"""The linker joins our ES modules into classic scripts, since a page opened from file:// cannot load modules.

Each module runs once, after those it imports, in a scope of its own. Only the forms that our scripts use are linked:
`import { a, b } from "./x.js"`, `import "./x.js"`, `import("./x.js")`, and `export` before a function, class or const.
"""

import os
import re
from functools import cache
from pathlib import Path

BROWSER = Path(__file__).parent

_IMPORT = re.compile(r'^import (?:(\{(?:\s*[\w$]+\s*,)*\s*[\w$]*\s*\}) from )?"(\.[^"]+)";$', re.MULTILINE)
_LATER = re.compile(r'\bimport\("(\.[^"]+)"\)')
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) ([\w$]+))", re.MULTILINE)
_UNLINKED = re.compile(r"^(?:import|export)\b(?!\().*", re.MULTILINE)
_COMMENT = re.compile(r"^[ ]*(?://.*|/\*\*(?:[^*]|\*(?!/))*\*/)\n|/\*\* @.*? \*/ ?", re.MULTILINE)


def link(entry: Path) -> str:
    """Return one script that runs the entry module, and whatever it imports."""
    script, later = link_apart(entry)
    if later:
        raise ValueError(f"{entry.name} is linked as one script, so it cannot load {min(later)} later")
    return script


def link_apart(entry: Path) -> tuple[str, dict[str, str]]:
    """Return the entry's script, and a further script for each module that is loaded by `import()`.

    The further scripts are keyed by the module's name, and core/loading.js fetches them.
    """
    home = entry.resolve().parent
    loader = BROWSER.resolve() / "core" / "loading.js"
    wanted: list[Path] = []

    @cache
    def name_of(path: Path) -> str:
        return Path(os.path.relpath(path, home)).with_suffix("").as_posix()

    @cache
    def beside(folder: Path, name: str) -> Path:
        return Path(os.path.normpath(folder / name))

    def include(path: Path, linked: dict[Path, str], importers: tuple[Path, ...] = ()) -> str:
        """Add a module to `linked`, after those that it imports, and return the expression for its exports."""
        if path in importers:
            raise ValueError(f"{path.name} imports itself, by way of {importers[-1].name}")
        module = f'modules["{name_of(path)}"]'

        def bind(found: re.Match[str]) -> str:
            other = include(beside(path.parent, found[2]), linked, (*importers, path))
            return f"const {found[1]} = {other};" if found[1] else ""

        def defer(found: re.Match[str]) -> str:
            wanted.append(beside(path.parent, found[1]))
            loading = include(loader, linked, (*importers, path))
            return f'{loading}.load("{name_of(wanted[-1])}")'

        if path not in linked:
            source, exports = _bare(path.read_text("utf-8"))
            source = _IMPORT.sub(bind, source)
            source = _LATER.sub(defer, source) if "import(" in source else source
            if unlinked := _UNLINKED.search(source):
                raise ValueError(f"{path.name}: cannot link `{unlinked[0]}`")
            # Two later scripts may hold the same module.
            linked[path] = f"{module} ??= (() => {{\n{source}return {{ {exports} }};\n}})();\n"
        return module

    first: dict[Path, str] = {}
    include(entry.resolve(), first)
    later: dict[str, str] = {}
    for path in wanted:
        if name_of(path) not in later:
            include(path, linked := dict.fromkeys(first, ""))
            later[name_of(path)] = _wrapped(linked)
    return _wrapped(first), later


@cache
def _bare(source: str) -> tuple[str, str]:
    """Return the source without its comments and `export` keywords, and the names that it exported."""
    source = _COMMENT.sub("", source)
    return _EXPORT.sub(r"\1", source), ", ".join(name for _, name in _EXPORT.findall(source))


def _wrapped(linked: dict[Path, str]) -> str:
    """Join linked modules into one script, which shares its modules with the page's other scripts."""
    code = "".join(linked.values())
    return f'(() => {{\n"use strict";\nconst modules = (globalThis.tablesideModules ??= {{}});\n{code}}})();\n'
