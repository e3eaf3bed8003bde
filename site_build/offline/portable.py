"""The portable edition: a zip whose index.html works with no server.

A page opened from a file cannot fetch, but can run a script. So each file that our scripts fetch travels as a script
too, at its path plus ".js", which scripts/files.js loads.
"""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from site_build.faults import BuildError
from site_build.offline.listing import files_for_readers

_MARK = b"Tableside portable edition. Unzip all of it, then open index.html."
_NEEDS_A_HOST = ("404.html", "assets/tableside/lost.js", "tableside.webmanifest")
_ONLY_FETCHED = re.compile(r"assets/tableside/(.*\.bin|(python/worker|search)\.\w+\.js)")
_ALSO_FETCHED = re.compile(r".*\.html|calculators\.json|assets/tableside/(?!tableside\.|icon-|python/).*")


@contextmanager
def packing(out: Path) -> Iterator[Path]:
    """A folder to build in. If the block succeeds, `out` becomes its portable edition; if not, it stays as it was."""
    _check_ours(out)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        # Beside the zip, so that replacing it is a rename.
        with TemporaryDirectory() as scratch, TemporaryDirectory(prefix=".tableside-", dir=out.parent) as beside:
            yield Path(scratch)
            _write(Path(scratch), new := Path(beside, "new.zip"))
            _check_ours(out)
            new.replace(out)
    except OSError as error:
        raise BuildError(f"{out} could not be written: {error.strerror or error}") from error


def _check_ours(out: Path) -> None:
    if out.is_dir():
        raise BuildError(f"{out} is a folder. Give --out a file, such as {out / 'rules.zip'}")
    try:
        with ZipFile(out) as archive:
            is_ours = archive.comment == _MARK
    except (FileNotFoundError, NotADirectoryError):
        return
    except (OSError, BadZipFile):
        is_ours = out.is_file() and not out.stat().st_size  # An empty file, as from mktemp, has nothing to lose.
    if not is_ours:
        raise BuildError(f"{out} is not a zip that Tableside packed, so it is left alone. Move it, or change --out")


def _write(site: Path, file: Path) -> None:
    with ZipFile(file, "w") as archive:
        archive.comment = _MARK
        for path, content in _contents(site):
            entry = ZipInfo(path)  # Undated, so that two packs are the same.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED, 9)


def _contents(site: Path) -> Iterator[tuple[str, bytes]]:
    for path, file in files_for_readers(site).items():
        if path in _NEEDS_A_HOST:
            continue
        content = file.read_bytes()
        if path.endswith(".html"):
            content = re.sub(rb'<link rel="manifest"[^>]*>', b"", content, count=1)
        if not _ONLY_FETCHED.fullmatch(path):
            yield path, content
        if _ONLY_FETCHED.fullmatch(path) or _ALSO_FETCHED.fullmatch(path):
            yield f"{path}.js", b'tablesideDeliver(%b,"%b")' % (json.dumps(path).encode(), b64encode(content))
