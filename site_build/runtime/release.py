"""This module pins the one release of Pyodide that we ship, fetches and checks it, and states what we rely on in it."""

import base64
import gzip
import hashlib
import io
import os
import re
import tarfile
import urllib.parse
import zlib
from pathlib import Path

from site_build.faults import BuildError
from site_build.runtime import cache
from site_build.runtime.cache import log

VERSION = "314.0.8"
PYTHON = (3, 14)
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="

WASM, GLUE, STDLIB = "pyodide.asm.wasm", "pyodide.asm.mjs", "python_stdlib.zip"

# These modules are compiled into the wasm. They are listed here since a build without Node cannot ask it; a test
# compares both lists with it.
_BUILT_IN = """
    _abc _ast _asyncio _bisect _blake2 _bz2 _codecs _codecs_cn _codecs_hk _codecs_iso2022 _codecs_jp _codecs_kr
    _codecs_tw _collections _contextvars _csv _ctypes _datetime _decimal _elementtree _functools _heapq _hmac _imp _io
    _json _locale _lsprof _lzma _md5 _multibytecodec _opcode _operator _pickle _posixsubprocess _queue _random
    _remote_debugging _sha1 _sha2 _sha3 _signal _socket _sqlite3 _sre _stat _statistics _string _struct _suggestions
    _symtable _sysconfig _thread _tokenize _tracemalloc _types _typing _warnings _weakref _zoneinfo _zstd array atexit
    binascii builtins cmath errno faulthandler fcntl gc itertools marshal math mmap posix pyexpat select sys termios
    time unicodedata zlib
"""
_FROZEN = """
    _collections_abc _frozen_importlib _frozen_importlib_external _sitebuiltins abc codecs genericpath
    importlib.machinery importlib.util io ntpath os posixpath runpy site stat zipimport
"""
BUILT_IN = frozenset(_BUILT_IN.split())
FROZEN = frozenset(_FROZEN.split())

_MOST_BYTES = 20_000_000  # This is three times the tarball's size.


def member(name: str) -> bytes:
    """Return one file of the release, which is fetched first if it is not in the cache."""
    if (kept := cache.read(f"pyodide-{VERSION}/{name}")) is not None:
        return kept
    with tarfile.open(fileobj=io.BytesIO(_tarball())) as archive:
        members = {
            entry.name.removeprefix("package/"): file.read()
            for entry in archive
            if (file := archive.extractfile(entry))
        }
    for path, data in members.items():
        cache.write(f"pyodide-{VERSION}/{path}", data)
    return members[name]


def _tarball() -> bytes:
    if local := os.environ.get("TABLESIDE_PYODIDE"):
        try:
            with Path(local).expanduser().open("rb") as file:
                return _checked(file.read(_MOST_BYTES), f"{local} (named by TABLESIDE_PYODIDE)")
        except OSError as error:
            raise BuildError(f"Cannot read {local} (named by TABLESIDE_PYODIDE): {error.strerror}.") from None
    from site_build.runtime.download import DownloadError, download  # This is slow to import, and is wanted only once.

    address, login = _address()
    log.info("Downloading Pyodide %s (6.5 MB, once)", VERSION)
    try:
        return _checked(download(address, login, _MOST_BYTES), address)
    except DownloadError as error:
        raise BuildError(
            f"Calculators need Pyodide {VERSION}. It is not in the cache ({cache.folder()}), and the download failed: "
            f"{error}.\nTry again, or fetch {address} elsewhere and set TABLESIDE_PYODIDE=/path/to/tarball."
        ) from None


def _checked(tarball: bytes, origin: str) -> bytes:
    """Return the tarball, or refuse it if its SHA-512 is not the pinned one."""
    if base64.b64encode(hashlib.sha512(tarball).digest()).decode() != SHA512:
        raise BuildError(
            f"{origin} is not Pyodide {VERSION}, or is damaged: {_flaw(tarball)}its SHA-512 differs. Get the tarball "
            f"with `npm pack pyodide@{VERSION}` and set TABLESIDE_PYODIDE=/path/to/tarball."
        )
    return tarball


def _flaw(tarball: bytes) -> str:
    """Return words for what is visibly wrong with a tarball, to go inside a message, or "" if nothing is."""
    try:
        gzip.GzipFile(fileobj=io.BytesIO(tarball)).read(10 * _MOST_BYTES)
    except EOFError:
        return "it was cut short, so "
    except (OSError, zlib.error):
        return "it is a web page, such as a network's login, so " if tarball.lstrip().startswith(b"<") else ""
    return ""


def _address() -> tuple[str, tuple[str, str] | None]:
    """Return the tarball's address, and any name and password that the registry's address has.

    The login is kept apart so that it stays out of messages.
    """
    registry = urllib.parse.urlsplit(_registry())
    if registry.scheme not in ("http", "https"):
        raise BuildError("npm's registry setting is not an http or https address, so Pyodide cannot be downloaded.")
    login, _, host = registry.netloc.rpartition("@")
    name, _, password = (urllib.parse.unquote(part, "latin-1") for part in login.partition(":"))
    address = f"{registry.scheme}://{host}{registry.path.rstrip('/')}/pyodide/-/pyodide-{VERSION}.tgz"
    return address, (name, password) if login else None


def _registry() -> str:
    """Return the registry's address as npm finds it: in the environment, this folder's .npmrc, or the user's."""
    settings = {name.lower(): value for name, value in os.environ.items()}
    if chosen := settings.get("npm_config_registry"):
        return chosen
    for path in (".npmrc", settings.get("npm_config_userconfig", "~/.npmrc")):
        try:
            text = Path(path).expanduser().read_text("utf-8-sig", "replace")
        except (OSError, RuntimeError):  # There is no such file, or no home folder.
            continue
        if found := re.findall(r"""^\s*registry\s*=\s*["']?([^\s"';]+)""", text, re.MULTILINE):
            return os.path.expandvars(str(found[-1]))
    return "https://registry.npmjs.org"
