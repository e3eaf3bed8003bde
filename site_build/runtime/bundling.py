"""This module makes the runtime's files, and the manifest that tells the page's script where they are.

All but the worker's script are gzipped, and named .bin so that no host unpacks them on the way. That makes the host's
compression and MIME types irrelevant, and gzip's checksum catches damage. Unpacked, an archive is one line of JSON,
`[[path, size], ...]`, then the files end to end.
"""

import json
import zlib
from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from site_build.browser.linker import link
from site_build.built import Manifest
from site_build.runtime import cache, glue, release
from site_build.runtime.compiler import Compiler, Source, read_source, route
from site_build.runtime.inside.porter import LIBRARY, SITE
from site_build.runtime.standard_modules import CORE, Starts, module_name, share

Pack = Mapping[str, Path | bytes]
"""A pack maps each file's path in the browser to its source file or its bytes."""

_HERE = Path(__file__).parent
_FOLDER = "assets/tableside/python"
_ZLIB = zlib.ZLIB_RUNTIME_VERSION  # The version is part of each cache key, as versions compress differently.
# These two packs are of our own making. No book's id can start with an underscore.
_STANDARD, _SPARE = "_standard", "_spare"


class Runtime(NamedTuple):
    files: dict[str, bytes]  # The keys are paths from the site's root.
    manifest: Manifest


def bundle(packs: Mapping[str, Pack], starts: Starts | None = None, compiler: Compiler | None = None) -> Runtime:
    """Return the files that run these packs in a browser.

    `packs["core"]` always loads, and any other only when a call needs it.
    """
    sources = {name: [read_source(*file) for file in sorted(pack.items())] for name, pack in sorted(packs.items())}
    with nullcontext(compiler) if compiler else Compiler() as compiling:
        archives, needs = _archives(sources, starts or {}, compiling)
    files = {f"{_FOLDER}/NOTICES.txt": (_HERE / "NOTICES.txt").read_bytes()}

    def add(stem: str, suffix: str, data: bytes) -> str:
        path = f"{_FOLDER}/{stem}.{cache.digest(data)[:12]}.{suffix}"
        files[path] = data
        return path

    wasm = cache.remember(f"pyodide-{release.VERSION}/wasm-{_ZLIB}.gz", lambda: _gzip(release.member(release.WASM)))
    manifest: Manifest = {
        "worker": add("worker", "js", glue.script().encode() + link(glue.WORKER / "worker.js").encode()),
        "wasm": add("pyodide", "wasm.bin", wasm),
        # Jekyll, and so GitHub Pages, leaves out a file whose name starts with an underscore.
        "packs": {name: add(f"pack-{name.lstrip('_')}", "bin", archive) for name, archive in archives.items()},
        "base": [_STANDARD, CORE, *needs[CORE]],
        "needs": {name: others for name, others in needs.items() if others and name != CORE},
    }
    return Runtime(files, manifest)


def _archives(
    packs: Mapping[str, list[Source]], starts: Starts, compiler: Compiler
) -> tuple[dict[str, bytes], dict[str, list[str]]]:
    """Return each pack's archive, and the packs that each needs.

    The cache's entry for a whole build holds only the archives' keys, as most archives outlive an edit.
    """
    recipe = [path.read_bytes() for path in sorted(_HERE.rglob("*.py"))]
    given = [part for name, pack in packs.items() for file in pack for part in (name, file.path, file.text)]
    wanted = json.dumps(starts, default=sorted, sort_keys=True)
    build = f"builds/{cache.digest(route(), _ZLIB, *recipe, wanted, *packs, *given)}"
    if kept := cache.read(build):
        keys, needs = json.loads(kept)
        archives = {name: archive for name, key in keys.items() if (archive := cache.read(key))}
        if len(archives) == len(keys):
            return archives, needs
    contents, needs = _contents(packs, starts, compiler)
    plain = {name: _join(files) for name, files in contents.items()}
    keys = {name: f"archives/{cache.digest(_ZLIB, data)}" for name, data in plain.items()}
    archives = {name: cache.remember(keys[name], partial(_gzip, data)) for name, data in plain.items()}
    cache.write(build, json.dumps([keys, needs]).encode())
    return archives, needs


def _contents(
    packs: Mapping[str, list[Source]], starts: Starts, compiler: Compiler
) -> tuple[dict[str, dict[str, bytes]], dict[str, list[str]]]:
    """Return the files in each pack, by their paths in the browser, and the packs that each needs."""
    code = {name: [file for file in pack if file.path.endswith(".py")] for name, pack in packs.items()}
    porter = Source("_porter.py", (_HERE / "inside" / "porter.py").read_bytes(), "porter.py", is_standard=True)
    shares = share(code, starts, compiler)
    standard = sorted({porter, *(file for pack in shares.standard.values() for file in pack)})
    compiled = compiler.bytecode(standard)
    own = compiler.bytecode([file for pack in code.values() for file in pack])

    # The core's standard modules travel apart from it, so that a change to our code does not download them again.
    # The spare ones stay as source, which is smaller and need not be compiled by every build.
    contents: dict[str, dict[str, bytes]] = {
        **{name: {} for name in packs},
        _STANDARD: {f"{LIBRARY}/{porter.path}c": compiled[f"{porter.path}c"]},
        _SPARE: {f"{LIBRARY}/{file.path}": file.text for file in shares.spare},
    }
    elsewhere = {module_name(file.path): _SPARE for file in shares.spare}
    for name, pack in packs.items():
        for file in shares.standard[name]:
            contents[_STANDARD if name == CORE else name][f"{LIBRARY}/{file.path}c"] = compiled[f"{file.path}c"]
        for file in pack:
            path = f"{file.path}c" if file in code[name] else file.path
            contents[name][f"{SITE}/{path}"] = own.get(path, file.text)
        if name != CORE:
            elsewhere |= {module_name(file.path): name for file in (*code[name], *shares.standard[name])}
    contents[CORE][f"{SITE}/elsewhere.txt"] = "".join(
        f"{m}\t{pack}\n" for m, pack in sorted(elsewhere.items())
    ).encode()
    return contents, shares.needs


def _join(files: Mapping[str, bytes]) -> bytes:
    """Return an archive of the files: a line of JSON that lists them, and then their bytes."""
    index = json.dumps([[path, len(data)] for path, data in files.items()], separators=(",", ":"))
    return b"".join([index.encode(), b"\n", *files.values()])


def _gzip(data: bytes) -> bytes:
    return zlib.compress(data, 9, wbits=31)
