"""This module opens Word, OpenDocument, EPUB and Excel files, which are zips and can be far larger inside than out."""

import posixpath
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from xml.parsers.expat import ExpatError, ParserCreate
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from bs4 import BeautifulSoup, Tag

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


class Relation(NamedTuple):
    id: str
    kind: str
    """The kind is the last word of the relation's type, such as "styles"."""
    part: str


def relations_of(archive: ZipFile, name: str = "") -> list[Relation]:
    """Return the parts that a part of a Word or Excel file refers to. With no name, return the file's main parts."""
    folder, file = posixpath.split(name)
    return [
        Relation(
            str(each.get("Id")),
            str(each.get("Type")).rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, str(each.get("Target")))).lstrip("/"),
        )
        for each in xml_of(archive, posixpath.join(folder, "_rels", f"{file}.rels"))("Relationship")
    ]


def related_part(archive: ZipFile, name: str, kind: str, usual: str) -> str:
    """Return the name of the part of this kind that the part `name` refers to, or else its usual name."""
    parts = (relation.part for relation in relations_of(archive, name) if relation.kind == kind)
    return next((part for part in parts if part in archive.namelist()), usual)


def attribute(tag: Tag | None, name: str, otherwise: str = "") -> str:
    """Return an attribute by its name alone, since each file may choose its own prefixes."""
    attributes = tag.attrs if tag else {}
    return next((str(value) for key, value in attributes.items() if key.rpartition(":")[2] == name), otherwise)


def with_parts(archive: ZipFile, replaced: Mapping[str, BeautifulSoup]) -> BytesIO:
    """Return a copy of the zip in which some parts are replaced."""
    with ZipFile(copy := BytesIO(), "w") as written:
        for part in dict.fromkeys(archive.namelist()):
            written.writestr(part, replaced[part].encode() if part in replaced else archive.read(part))
    return copy
