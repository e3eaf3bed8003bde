"""This module reads an EPUB, which is a zip of web pages with a list of their order."""

import posixpath
from urllib.parse import unquote

from bs4 import BeautifulSoup

from site_build.converting.archives import unzipped
from site_build.converting.document import Document, UnreadableError
from site_build.converting.webpage.reader import read_page
from site_build.pages.progress import counting


def read(document: Document) -> None:
    with unzipped(document.file) as archive:
        names = set(archive.namelist())

        def part(name: str) -> bytes | None:
            return archive.read(name) if name in names else None

        listing = str(BeautifulSoup(archive.read("META-INF/container.xml"), "xml")("rootfile")[0]["full-path"])
        package = BeautifulSoup(archive.read(listing), "xml")
        paths = {
            item["id"]: posixpath.normpath(posixpath.join(posixpath.dirname(listing), unquote(str(item["href"]))))
            for item in package("item")
            if item.get("properties") != "nav"  # The site makes its own contents.
        }
        pages = list(dict.fromkeys(paths[each["idref"]] for each in package("itemref") if each["idref"] in paths))
        # Fonts alone are often scrambled in a book that is free to read.
        locks = BeautifulSoup(part("META-INF/encryption.xml") or "", "xml")("CipherReference")
        if any(unquote(str(lock.get("URI"))) in pages for lock in locks):
            raise UnreadableError("is locked with DRM. Ask its publisher for a copy without")
        document.title = next((each.get_text().strip() for each in package("title")), "")
        document.language = next((each.get_text().strip() for each in package("language")), "")
        for page in counting("Reading", pages):
            # This parser closes XHTML's <a id="x"/>, which one for HTML leaves open.
            read_page(
                document,
                BeautifulSoup(archive.read(page), "html.parser"),
                f"{document.file.name}/{page}",
                lambda name: part(name.partition("/")[2]),
            )
