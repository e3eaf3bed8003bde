"""This module reads Word files through Mammoth. Unlike Pandoc, it tells the size of type, which shows many headings."""

import re
from functools import cache
from typing import Any

import mammoth
from bs4 import BeautifulSoup, Tag

from site_build.converting.archives import related_part, unzipped, with_parts, xml_of
from site_build.converting.document import Document
from site_build.converting.office.hidden_html import hide_marked
from site_build.converting.office.hidden_in_word import mark_hidden_runs
from site_build.converting.office.tabbed_tables import TAB, gather_tabbed
from site_build.converting.office.text_boxes import keep_unread
from site_build.converting.office.word_repairs import NUMBER, mend_word
from site_build.converting.webpage.reader import read_page

_PARTS = ("styles", "numbering", "footnotes", "endnotes")
_STYLES = ["p[style-name='Title'] => h1.title:fresh", "p[style-name='Quote'] => blockquote > p:fresh"]
_SIZES = range(4, 200)
"""These sizes of type are in half points, as Word counts them."""


def read(document: Document) -> None:
    with unzipped(document.file) as archive:
        main = related_part(archive, "", "officeDocument", "word/document.xml")
        names = [main, *(related_part(archive, main, kind, f"word/{kind}.xml") for kind in _PARTS)]
        parts = {name: xml_of(archive, name) for name in names}
        body, styles, numbering, *notes = (parts[name] for name in names)
        by_id: dict[object, Tag] = {style.get("w:styleId"): style for style in styles("style")}
        usual = [*styles("style", {"w:default": "1", "w:type": "paragraph"}), *styles("docDefaults")]

        @cache
        def setting(name: str, *ids: str | None) -> str:
            own = [by_id[id] for id in ids if id in by_id]
            bases = [by_id[id] for style in own for base in style("basedOn") if (id := base.get("w:val")) in by_id]
            return next((str(found.get("w:val", "1")) for each in (*own, *bases, *usual) for found in each(name)), "0")

        def show_type(paragraph: Any) -> Any:
            def shown(run: Any) -> Any:
                ids = run.style_id, paragraph.style_id
                size = round(2 * run.font_size if run.font_size else float(setting("sz", *ids)))
                is_bold = run.is_bold or setting("b", *ids) in ("1", "true")
                return run.copy(style_id=None, style_name=str(size), is_bold=is_bold)

            return mammoth.transforms.run(shown)(paragraph)

        mark_hidden_runs(body, notes, styles)
        mend_word(document, body, by_id, numbering)
        result = mammoth.convert_to_html(
            with_parts(archive, parts),
            transform_document=mammoth.transforms.paragraph(show_type),
            style_map="\n".join(
                [*_STYLES, *(f"r[style-name='{n}'] => span[style='font-size:{n / 2}pt']" for n in _SIZES)]
            ),
            include_embedded_style_map=False,
            ignore_empty_paragraphs=False,  # A roll table's numbers may be empty paragraphs that Word numbers.
        )
        page = BeautifulSoup(re.sub(r"\t| {3,}", TAB, result.value), "lxml")
        hide_marked(page)
        for mark in page("a", id=re.compile(f"^{NUMBER}")):
            if item := mark.find_parent("li"):
                item["value"] = str(mark["id"]).removeprefix(NUMBER).partition("-")[0]
        read_page(document, page, document.file.name)
        keep_unread(document, body)
    gather_tabbed(document)
    for message in result.messages:
        if not message.message.startswith("Unrecognised"):
            document.doubts.append(("somewhere", message.message))
