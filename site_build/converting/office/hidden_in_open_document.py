"""This module finds what an OpenDocument file hides, and marks it in the file's XML, since Pandoc would show it.

Text that is hidden on a condition is taken as hidden, unless the file says that the condition last failed. Text that
has the colour of what is behind it is hidden too.
"""

from functools import cache

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from site_build.converting.archives import attribute
from site_build.converting.colours import UNKNOWN, WHITE, is_unseen
from site_build.converting.hidden_marks import CLOSE, OPEN, marked

_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text", "table": "table", "section": "section"}
_SHAPES = ("frame", "custom-shape", "rect", "ellipse")
_FAMILIES |= {"table-row": "table-row", "table-cell": "table-cell", **dict.fromkeys(_SHAPES, "graphic")}
_HIDING = ("none", "condition", "false")
"""These values of `display` hide text, a section or a table."""


def mark_hidden_text(body: BeautifulSoup, styles: BeautifulSoup) -> None:
    # The automatic styles of styles.xml are for page headers, and may have the same names as the body's.
    shared = [style for group in styles("styles") for style in group(["style", "default-style"])]
    by_name = {(attribute(style, "family"), attribute(style, "name")): style for style in (*shared, *body("style"))}

    paper = _paper_of(body, styles)
    has_pictures = body.find(["image", *_SHAPES[1:]]) is not None

    @cache
    def settings_of(family: str, name: str) -> dict[str, str]:
        """Return what a style says, or the nearest that it is based on, or at last its family's default."""
        settings: dict[str, str] = {}
        seen = set()
        while family and name not in seen:
            seen.add(name)
            style = by_name.get((family, name))
            if style:
                for properties in style(True, recursive=False):
                    settings = _settings_in(properties) | settings
            name = attribute(style, "parent-style-name")
        return settings

    def mark(tag: Tag, ink: str, ground: str, *, is_in_hidden: bool, is_styled_hidden: bool) -> None:
        """Words may be styled to show within a hidden style, but not within a hidden section, row, note or frame."""
        settings = settings_of(_FAMILIES.get(tag.name, ""), attribute(tag, "style-name"))
        if tag.name == "note":
            ink, ground = "", paper
        elif tag.name in _SHAPES:
            ink, ground = "", UNKNOWN if has_pictures else ground  # With no fill, it may lie over a picture.
        ink, ground = settings.get("ink", ink), settings.get("highlight") or settings.get("fill") or ground
        display = settings.get("display")
        is_styled_hidden = display in _HIDING if display else is_styled_hidden
        is_in_hidden |= _is_hidden_whole(tag) or (is_styled_hidden and tag.name in ("table", "note", "frame"))
        is_hidden = is_in_hidden or is_styled_hidden
        for child in list(tag.children):
            if isinstance(child, Tag):
                mark(child, ink, ground, is_in_hidden=is_in_hidden, is_styled_hidden=is_styled_hidden)
            elif (is_hidden or is_unseen(ink, ground)) and type(child) is NavigableString and tag.name != "binary-data":
                child.replace_with(marked(child))
        if is_hidden and tag.name in ("note", "frame") and tag.find_parent(["p", "h"]):
            tag.insert_before(OPEN)
            tag.insert_after(CLOSE)

    for field in body("hidden-text"):
        words = field.get_text() or attribute(field, "string-value")
        field.replace_with(words if attribute(field, "is-hidden") == "false" else marked(words))
    for content in body("body"):
        mark(content, "", paper, is_in_hidden=False, is_styled_hidden=False)


def _settings_in(properties: Tag) -> dict[str, str]:
    """Return those of `display`, `ink`, `highlight` and `fill` that are set. A ground that is set to none is ""."""
    is_text, fill = properties.name == "text-properties", attribute(properties, "fill")
    ground = attribute(properties, "background-color")
    if fill == "solid" and attribute(properties, "opacity", "100%") == "100%":
        ground = attribute(properties, "fill-color", ground or UNKNOWN)
    elif fill == "none":
        ground = ground or "transparent"
    elif fill or any(picture.attrs or picture.find(True) for picture in properties("background-image")):
        ground = UNKNOWN
    settings = {"highlight" if is_text else "fill": ground, "display": attribute(properties, "display")}
    if is_text:
        is_automatic = attribute(properties, "use-window-font-color") == "true"
        settings["ink"] = UNKNOWN if is_automatic else attribute(properties, "color")
    return {name: "" if value == "transparent" else value for name, value in settings.items() if value}


def _paper_of(body: BeautifulSoup, styles: BeautifulSoup) -> str:
    """Return the colour of the pages, which is unknown if they differ or if something floats behind their text."""
    if any(attribute(each, "run-through") == "background" for each in body("graphic-properties")):
        return UNKNOWN
    pages = styles(["page-layout-properties", "drawing-page-properties"])
    fills = {_settings_in(page).get("fill", "") for page in pages} - {""}
    return UNKNOWN if len(fills) > 1 else next(iter(fills), WHITE)


def _is_hidden_whole(tag: Tag) -> bool:
    if tag.name in ("p", "h"):
        return any(attribute(field, "is-hidden") != "false" for field in tag("hidden-paragraph"))
    if tag.name == "section":
        return attribute(tag, "display") in _HIDING
    return tag.name == "table-row" and attribute(tag, "visibility", "visible") != "visible"
