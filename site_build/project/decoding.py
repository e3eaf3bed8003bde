"""These functions turn a file's bytes, and its name, into text."""

import os
import re
import unicodedata
from typing import Any

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Given no text to judge, charset_normalizer takes the first encoding that fits. Left to judge, it takes some UTF-8 for
# cp1252.
_FIRST_THAT_FITS: dict[str, Any] = {"cp_isolation": _ENCODINGS, "steps": 1, "chunk_size": 1}
# UTF-16 with no mark is full of zeros, and fits as UTF-8 too.
_LIKELIEST: dict[str, Any] = {"cp_isolation": [*_ENCODINGS[:3], "utf_16_le", "utf_16_be"]}


def decode(saved: bytes) -> tuple[str, int]:
    """Return a file's text, and the number of the first line that may be misread, or 0 if none may.

    A line may be misread when the file is not Unicode. A UnicodeError is raised if no encoding fits.
    """
    asked = _LIKELIEST if 20 * saved.count(0) > len(saved) else _FIRST_THAT_FITS
    found = from_bytes(saved, threshold=1e9, preemptive_behaviour=False, **asked).best()
    if found is None:
        raise UnicodeError("it is not UTF-8, UTF-16 or Windows-1252")
    # Files joined with `cat` keep their byte order marks, and DOS ends a file with Ctrl-Z.
    text = re.sub("\r\n?", "\n", str(found)).replace("\ufeff", "").removesuffix("\x1a")
    doubt = re.search("[^\0-\x7f]", text) if found.encoding == "cp1252" else None
    return unicodedata.normalize("NFC", text), text.count("\n", 0, doubt.start()) + 1 if doubt else 0


def readable(name: str) -> str:
    """Return a file's name with its accents composed, and any bytes that are not UTF-8 read as Windows-1252."""
    if re.search("[\udc80-\udcff]", name):
        name = os.fsencode(name).decode("cp1252", "replace")
    return unicodedata.normalize("NFC", name)
