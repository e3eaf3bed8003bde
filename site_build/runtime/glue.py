"""This module adapts Pyodide's JavaScript for our worker. NOTICES.txt states each change, as its licence asks.

The JavaScript becomes a classic script, so that it can share a file with the worker and run from any kind of address.
It stops binding the thousands of C functions that only extension modules call: we load none, and the bindings are a
third of its text and a fifth of the start. It also keeps Safari from a WebAssembly GC module that crashes iOS 18.
"""

import json
import re
from pathlib import Path

from site_build.faults import BuildError
from site_build.runtime import cache, release

WORKER = Path(__file__).parent.parent / "browser" / "workers" / "python"

# Pyodide 314.0.7 had a guard for this. An iPad calls itself a Mac, and a worker cannot tell, so this covers all WebKit.
_IS_WEBKIT = r"/iPhone|iPad|iPod|AppleWebKit(?!.*Chrome\/)/.test(globalThis.navigator?.userAgent)"
_CHANGES = {
    "function getPyEMTrampolinePtr(){": f"function getPyEMTrampolinePtr(){{if({_IS_WEBKIT})return 0;",
    "import.meta.url": "location.href",
    "export default _createPyodideModule;": "",
    # This call indexes every C function's address, for extension modules to share.
    "updateTableMap(0,wasmTable.length)": "",
}
_RESHAPED = f"The script of Pyodide {release.VERSION} is not as runtime/glue.py expects"
_BINDINGS = re.compile(r"var [\w$,]+;function assignWasmExports\(wasmExports\)\{([^}]*)\}")


def script() -> str:
    """Return Pyodide's script, adapted.

    It defines `_createPyodideModule`, whose `usedExports` lists those of the wasm's exports that any script names.
    """
    caller = (WORKER / "interpreter.js").read_text("utf-8")
    key = f"glue/{cache.digest(release.VERSION, Path(__file__).read_bytes(), caller)}"
    return cache.remember(key, lambda: _adapt(release.member(release.GLUE).decode(), caller).encode()).decode()


def _adapt(module: str, caller: str) -> str:
    for old, new in _CHANGES.items():
        if old not in module:
            raise BuildError(f"{_RESHAPED}: it lacks `{old}`")
        module = module.replace(old, new)
    if len(parts := _BINDINGS.split(module)) != 3:
        raise BuildError(f"{_RESHAPED}: it does not bind the wasm's exports in one place")
    before, bindings, after = parts
    named = set(re.findall(r"[\w$]+", before + after + caller))
    # Each binding is `_name=Module["_name"]=wasmExports["name"]`, and some have more variables.
    kept = [binding for binding in bindings.split(";") if named & _names(binding)]
    variables = ",".join(sorted({name for binding in kept for name in re.findall(r"([\w$]+)=", binding)}))
    exports = sorted(set(re.findall(r'wasmExports\["([^"]+)"\]', ";".join([before, *kept, after]))))
    return (
        f"// Pyodide {release.VERSION} (MPL-2.0), adapted: see NOTICES.txt in this folder.\n"
        f'"use strict";\n{before}var {variables};function assignWasmExports(wasmExports){{{";".join(kept)}}}{after}\n'
        f"_createPyodideModule.usedExports = {json.dumps(exports)};\n"
    )


def _names(binding: str) -> set[str]:
    return set(re.findall(r"[\w$]+", binding)) - {"Module", "wasmExports"}
