"""This cache keeps slow results on disk, named by what they were made from.

An entry is written whole and then renamed, and carries its own checksum: concurrent builds cannot see half of one,
and a damaged one is made again.
"""

import hashlib
import logging
import os
import tempfile
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

import platformdirs

log = logging.getLogger("tableside")


def digest(*parts: str | bytes) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        hashed.update(b"%d:" % len(data))
        hashed.update(data)
    return hashed.hexdigest()


def folder() -> Path:
    return Path(os.environ.get("TABLESIDE_CACHE") or platformdirs.user_cache_path("tableside", appauthor=False))


def read(key: str) -> bytes | None:
    """Return the entry with this key, or None if it is missing or damaged."""
    try:
        with (folder() / key).open("rb", buffering=0) as entry:
            checksum, data = entry.read(4), entry.read()
    except OSError:
        return None
    return data if checksum == _checksum(data) else None


def write(key: str, data: bytes) -> None:
    path = folder() / key
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch) / path.name
            draft.write_bytes(_checksum(data) + data)
            draft.replace(path)
    except OSError as error:
        _warn_once(folder(), error.strerror)


def remember(key: str, make: Callable[[], bytes]) -> bytes:
    """Return the entry with this key, making and storing it first if need be."""
    data = read(key)
    if data is None:
        write(key, data := make())
    return data


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data, 1).to_bytes(4)


@cache
def _warn_once(where: Path, reason: str) -> None:
    log.info("Cannot write to %s (%s), so every build will be slow. Set TABLESIDE_CACHE elsewhere.", where, reason)
