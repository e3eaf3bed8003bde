"""This module carries an RTF file's hidden text through Pandoc, which would drop it.

Hidden text is restyled as small capitals, which Pandoc keeps and a book has no use for. So Pandoc itself works out
where the style starts and ends.
"""

import re

from bs4 import BeautifulSoup

from site_build.converting.office.hidden_html import hide_notes_of_hidden

_CONTROL = re.compile(rb"\\(?:([a-z]+)(-?\d+)?|.)", re.DOTALL)
_STYLE = re.compile(rb"\{(?:\\\*)?\s*\\(c?s\d+)((?:[^{};]|\{[^{}]*\})*);\s*\}")
_HIDES = re.compile(rb"\\v1?(?![a-z\d])")
_BASE = re.compile(rb"\\sbasedon(\d+)")


def with_hidden_as_small_capitals(saved: bytes) -> bytes:
    hiding = _hiding_styles(saved)

    def restyled(control: re.Match[bytes]) -> bytes:
        word, number = control[1], control[2] or b""
        if word == b"scaps":
            return b"\\expnd0"  # Real small capitals become a setting that does nothing.
        if word == b"v":
            return b"\\scaps" + number
        return control[0] + b"\\scaps" if control[0][1:] in hiding else control[0]

    return _CONTROL.sub(restyled, saved)


def hide_small_capitals(page: BeautifulSoup) -> None:
    for span in page("span", class_="smallcaps"):
        span["hidden"] = ""
    hide_notes_of_hidden(page)


def _hiding_styles(saved: bytes) -> set[bytes]:
    """Return the control words of the styles that hide text, by themselves or by a style that they are based on."""
    styles: dict[bytes, bytes] = {}
    for name, settings in _STYLE.findall(saved.partition(b"\\stylesheet")[2]):
        styles.setdefault(name, settings)
    hiding = set()
    for name in styles:
        style, seen = name, set()
        while style in styles and style not in seen and b"\\v0" not in styles[style]:
            seen.add(style)
            if _HIDES.search(styles[style]):
                hiding.add(name)
            base = _BASE.search(styles[style])
            style = name.rstrip(b"0123456789") + base[1] if base else b""
    return hiding
