"""This module reads OpenDocument and RTF through Pandoc, which is kept from the disk and the network meanwhile."""

import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup

from site_build.converting.archives import unzipped, with_parts, xml_of
from site_build.converting.document import Document, UnreadableError
from site_build.converting.headings import guess_headings
from site_build.converting.office.hidden_html import hide_marked
from site_build.converting.office.hidden_in_open_document import mark_hidden_text
from site_build.converting.office.hidden_in_rtf import hide_small_capitals, with_hidden_as_small_capitals
from site_build.converting.office.open_document import mend_open_document
from site_build.converting.office.rtf_text import with_text_mended
from site_build.converting.office.tabbed_tables import TAB, gather_tabbed
from site_build.converting.office.text_boxes import keep_unread
from site_build.converting.webpage.reader import beside, read_page

_MOST_SECONDS = 120
_RTF_REPAIRS = (
    # Pandoc 2 loses the character after a letter that is saved in this way.
    (rb"(\\u-?\d+) ?\?", rb"\1\\'3f"),
    (rb"(?<!\\)\\tab\b ?", rb"{\\uc1\\u%d\\'3f}" % ord(TAB)),
    # It passes over notes, pictures and the words of links as LibreOffice saves them.
    (rb"\{\\\*\\footnote\b", rb"{\\footnote"),
    (rb"\{\\\*\\shppict\b", rb"{"),
    (rb"\{\\nonshppict\b", rb"{\\*\\nonshppict"),
    (rb"\{\\\*\\fldinst (HYPERLINK[^{}]*)\}", rb"{\\*\\fldinst{\1}}"),
    # It knows a heading only by an outline level, which LibreOffice leaves out of its styles.
    *((rb" [Hh]eading %d;" % (level + 1), rb"\\outlinelevel%d\g<0>" % level) for level in range(6)),
)


def read(document: Document) -> None:
    file = document.file
    if not (pandoc := shutil.which("pandoc")):
        raise UnreadableError(
            "needs Pandoc 2.15 or newer, from https://pandoc.org. Or save it as .docx, which does not"
        )
    kind = file.suffix.lower()[1:]
    saved, markup = file.read_bytes(), BeautifulSoup("", "xml")
    if kind == "rtf":
        for pattern, replacement in _RTF_REPAIRS:
            saved = re.sub(pattern, replacement, saved)
        saved = with_text_mended(document, with_hidden_as_small_capitals(saved))
    else:
        with unzipped(file) as archive:
            if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                raise UnreadableError("is locked with a password. Save a copy without one")
            markup = xml_of(archive, "content.xml")
            mark_hidden_text(markup, xml_of(archive, "styles.xml"))
            mend_open_document(document, markup)
            saved = with_parts(archive, {"content.xml": markup}).getvalue()
    options = ["--sandbox", f"--from={kind}", "--to=html", "--wrap=none", "--extract-media=media"]
    with TemporaryDirectory() as scratch:
        try:
            done = subprocess.run(
                [pandoc, "+RTS", "-M2g", "-RTS", *options],
                input=saved,
                cwd=scratch,
                capture_output=True,
                timeout=_MOST_SECONDS,
            )
        except subprocess.TimeoutExpired as error:
            raise UnreadableError(f"took Pandoc over {_MOST_SECONDS} s. Save it as .docx, or split it") from error
        if done.returncode:
            raise UnreadableError(f"could not be read by Pandoc: {done.stderr.decode(errors='replace').strip()[:300]}")
        page = BeautifulSoup(done.stdout, "lxml", from_encoding="utf-8")
        if kind == "rtf":
            hide_small_capitals(page)
        else:
            hide_marked(page)
        read_page(document, page, file.name, beside(Path(scratch)))
    keep_unread(document, markup)
    gather_tabbed(document)
    guess_headings(document)
