"""This module finds what an OpenDocument file hides, and marks it in the file's XML, since Pandoc would show it.

Text that is hidden on a condition is taken as hidden, unless the file says that the condition last failed.
"""

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from site_build.converting.archives import attribute
from site_build.converting.hidden_marks import CLOSE, OPEN, marked

_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text", "table": "table", "section": "section"}
_HIDING = ("none", "condition", "false")
"""These values of `display` hide text, a section or a table."""


def mark_hidden_text(body: BeautifulSoup, styles: BeautifulSoup) -> None:
    # The automatic styles of styles.xml are for page headers, and may have the same names as the body's.
    shared = [style for group in styles("styles") for style in group(["style", "default-style"])]
    by_name = {(attribute(style, "family"), attribute(style, "name")): style for style in (*shared, *body("style"))}

    def display_of(tag: Tag) -> str:
        """Return what the tag's style says, or the nearest that it is based on, or at last its family's default."""
        family, name, seen = _FAMILIES.get(tag.name, ""), attribute(tag, "style-name"), set()
        while family and name not in seen:
            seen.add(name)
            style = by_name.get((family, name))
            for properties in style(["text-properties", "table-properties"]) if style else ():
                if display := attribute(properties, "display"):
                    return display
            name = attribute(style, "parent-style-name")
        return ""

    def mark(tag: Tag, *, is_in_hidden: bool, is_styled_hidden: bool) -> None:
        """Words may be styled to show within a hidden style, but not within a hidden section, row, note or frame."""
        display = display_of(tag)
        is_styled_hidden = display in _HIDING if display else is_styled_hidden
        is_in_hidden |= _is_hidden_whole(tag) or (is_styled_hidden and tag.name in ("table", "note", "frame"))
        is_hidden = is_in_hidden or is_styled_hidden
        for child in list(tag.children):
            if isinstance(child, Tag):
                mark(child, is_in_hidden=is_in_hidden, is_styled_hidden=is_styled_hidden)
            elif is_hidden and type(child) is NavigableString and tag.name != "binary-data":
                child.replace_with(marked(child))
        if is_hidden and tag.name in ("note", "frame") and tag.find_parent(["p", "h"]):
            tag.insert_before(OPEN)
            tag.insert_after(CLOSE)

    for field in body("hidden-text"):
        words = field.get_text() or attribute(field, "string-value")
        field.replace_with(words if attribute(field, "is-hidden") == "false" else marked(words))
    for content in body("body"):
        mark(content, is_in_hidden=False, is_styled_hidden=False)


def _is_hidden_whole(tag: Tag) -> bool:
    if tag.name in ("p", "h"):
        return any(attribute(field, "is-hidden") != "false" for field in tag("hidden-paragraph"))
    if tag.name == "section":
        return attribute(tag, "display") in _HIDING
    return tag.name == "table-row" and attribute(tag, "visibility", "visible") != "visible"
