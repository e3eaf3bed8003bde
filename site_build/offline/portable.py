"""This module makes the portable edition: a zip whose index.html works with no server, or unzipped on a host.

A page opened from a file cannot fetch, but can run a script. So each file that our scripts fetch travels as a script,
at its path plus ".js", which browser/core/files.js loads. Python and search travel only so, which halves the zip.
"""

import json
import logging
import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from site_build.faults import BuildError
from site_build.offline.listing import LISTING, files_for_readers
from site_build.offline.workers import WORKER

_MARK = b"Tableside portable edition. Unzip all of it, then open index.html."
_MOST_FILES_ON_ITCH = 1000
_ONLY_FOR_THE_404_PAGE = ("404.html", "assets/tableside/lost.js")
_ONLY_FETCHED = re.compile(r"assets/tableside/(.*\.(bin|json)|(python/worker|search)\.\w+\.js)")
_ALSO_FETCHED = re.compile(r".*\.html|calculators\.json")


def turn_into_scripts(folder: Path) -> None:
    """Replace each file that travels only as a script with that script.

    This makes a built site what the zip serves from a host, so it comes before the files are listed for saving.
    """
    for path, file in files_for_readers(folder).items():
        if is_fetched := _ONLY_FETCHED.fullmatch(path):
            (folder / f"{path}.js").write_bytes(_as_script(path, file.read_bytes()))
        if is_fetched or path in _ONLY_FOR_THE_404_PAGE:
            file.unlink()


def _as_script(path: str, content: bytes) -> bytes:
    return b'tablesideDeliver(%b,"%b")' % (json.dumps(path).encode(), b64encode(content))


@contextmanager
def packing(out: Path) -> Iterator[Path]:
    """Yield a folder to build the site in, and then zip it as `out`. If the block fails, `out` stays as it was."""
    _check_ours(out)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as scratch:
            yield Path(scratch)
            # The new zip is written beside the old, so that replacing it is a rename, and it has the rights that its
            # folder gives.
            new = out.with_name(f".tableside-{token_hex(4)}.zip")
            try:
                _write(Path(scratch), new)
                _check_ours(out)
                new.replace(out)
            finally:
                new.unlink(missing_ok=True)
    except OSError as error:
        raise BuildError(f"{out} could not be written: {error.strerror or error}") from error


def _check_ours(out: Path) -> None:
    """Refuse to replace anything but an empty file or a zip that Tableside packed."""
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
            entry = ZipInfo(path)  # The entry is undated, so that two packs are the same.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED, 9)
        if (count := len(archive.filelist)) > _MOST_FILES_ON_ITCH:
            message = f"The zip has {count:,} files. It works from a folder, but itch.io takes {_MOST_FILES_ON_ITCH:,}"
            logging.getLogger("tableside").warning(message)


def _contents(site: Path) -> Iterator[tuple[str, bytes]]:
    for_saving = {name: site / name for name in (LISTING, WORKER) if (site / name).is_file()}
    for path, file in (files_for_readers(site) | for_saving).items():
        yield path, (content := file.read_bytes())
        if _ALSO_FETCHED.fullmatch(path):
            yield f"{path}.js", _as_script(path, content)
