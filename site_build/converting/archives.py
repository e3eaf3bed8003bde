"""This module opens Word, OpenDocument, EPUB and Excel files, which are zips and can be far larger inside than out."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from xml.parsers.expat import ExpatError, ParserCreate
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from bs4 import BeautifulSoup

from site_build.converting.document import UnreadableError

_MOST_BYTES = 500_000_000
_MOST_MARKUP = 50_000_000
_MOST_PARTS = 10_000
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".emf", ".wmf", ".tif", ".tiff", ".bmp", ".otf", ".ttf")
_LOCKED_OFFICE = b"\xd0\xcf\x11\xe0"


@contextmanager
def unzipped(file: Path) -> Iterator[ZipFile]:
    """Open the zip if it is within the limits.

    Whatever a library then raises on finding a part missing or malformed is reported as damage to the file.
    """
    try:
        with ZipFile(file) as archive:
            parts = archive.infolist()
            markup = sum(part.file_size for part in parts if not part.filename.lower().endswith(_PICTURES))
            if sum(part.file_size for part in parts) > _MOST_BYTES or markup > _MOST_MARKUP or len(parts) > _MOST_PARTS:
                raise UnreadableError(
                    f"unpacks to more than the limit: {_MOST_BYTES // 10**6} MB in all, {_MOST_MARKUP // 10**6} MB of"
                    f" text and markup, and {_MOST_PARTS:,} parts. Split it, and import the parts"
                )
            if any(part.flag_bits & 1 for part in parts):
                raise UnreadableError("is locked with a password. Save a copy without one")
            yield archive
    except (BadZipFile, ZlibError, ExpatError, SyntaxError, LookupError, ValueError, EOFError) as error:
        with file.open("rb") as opened:
            if opened.read(4) == _LOCKED_OFFICE:
                raise UnreadableError(
                    f"is locked with a password, or is in an old format. Save a plain {file.suffix} copy"
                ) from error
        raise UnreadableError(f"is damaged, or is not a {file.suffix} file: {error}") from error


def xml_of(archive: ZipFile, name: str) -> BeautifulSoup:
    """Return the XML of the named part, which is empty if there is no such part."""
    content = archive.read(name) if name in archive.namelist() else b""
    ParserCreate().Parse(content, bool(content))  # BeautifulSoup would pass over damage.
    return BeautifulSoup(content, "xml")


def with_part(archive: ZipFile, name: str, markup: BeautifulSoup) -> BytesIO:
    """Return a copy of the zip in which one part is replaced."""
    with ZipFile(copy := BytesIO(), "w") as written:
        for part in dict.fromkeys(archive.namelist()):
            written.writestr(part, markup.encode() if part == name else archive.read(part))
    return copy
