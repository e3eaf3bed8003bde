"""This module cuts out each element that a plain book's HTML hides, from its start tag to its end tag."""

import re
from collections import Counter
from collections.abc import Iterator

from site_build.pages.html.cleaning import KEPT, KNOWN
from site_build.pages.html.hiding import Hiding
from site_build.pages.html.parts import Parts
from site_build.pages.secrets.marks import GAP, MARKED, SEPARATOR
from site_build.pages.secrets.page_text import Cut, Layout, PageText
from site_build.pages.secrets.secret_words import gap_for

_TAG = re.compile(r"""<(/?)([A-Za-z][\w:-]*+)(?:(?:"[^"]{0,5000}+"|'[^']{0,5000}+'|[^<>"'])*+>|[^<>]*+>?)""")
_STYLE_SHEET = re.compile(r"<style\b[^<>]*>(.*?)(?:</style|\Z)", re.IGNORECASE | re.DOTALL)
_MAY_HIDE = ("hidden", "secret", "display", "visibility", "opacity", "font-size", "<template")
_WITH_NO_END = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}


def cut_hidden_html(text: PageText) -> None:
    """Cut out the hidden elements, or mark them in the GM's edition. An unclosed one runs to the page's end."""
    if "<" not in text.source or not any(map(text.source.lower().__contains__, _MAY_HIDE)):
        return
    if not _TAG.search(text.source):
        return
    layout = text.layout
    cuts: list[Cut] = []
    for opening, closing in _hidden_elements(text):
        start, end = opening.start(), closing.end() if closing else len(text.source)
        if not closing:
            text.report(start, "this hidden element is never closed, so players see none of the rest of the page")
        if text.is_for_gm:
            cuts += _marks(opening, closing, is_block=layout.kind_at(start) == "html")
        else:
            text.taken.append(text.source[start:end])
            cuts.append(Cut(start, end, _gap(layout, opening[2].lower(), start, end)))
    text.cut(cuts)


def _gap(layout: Layout, name: str, start: int, end: int) -> str:
    """Return what stands in the text for a hidden element of this name once it is cut."""
    if name == "tr":  # It leaves an emptied row, by which its table knows that it lacks one.
        return f"<tr><td>{GAP}</td></tr>"
    return SEPARATOR if layout.kind_at(start) == "html" else gap_for(layout, start, end)


def _hidden_elements(text: PageText) -> Iterator[tuple[re.Match[str], re.Match[str] | None]]:
    """Yield the start and end tags of each hidden element that is not within another."""
    layout = text.layout
    sheets = (found[1] for found in _STYLE_SHEET.finditer(text.source) if layout.kind_at(found.start()) != "code")
    hiding = Hiding(sheets)
    tags = list(_TAG.finditer(layout.bare))
    starts = Counter(tag[2].lower() for tag in tags if not (tag[1] or _is_whole(tag)))
    ends = Counter(tag[2].lower() for tag in tags if tag[1])
    # Otherwise it is prose, such as “<the hidden door>”.
    elements = KNOWN | ends.keys()
    remaining = iter(tags)
    for tag in remaining:
        name = tag[2].lower()
        if tag[1] or name not in elements:
            continue
        if name == "secret" or hiding.hides(name, _attributes(text.source[tag.start() : tag.end()])):
            # A browser leaves `<div/>` open, and its author knew that if there is an end tag to spare.
            is_whole = _is_whole(tag) and (name in _WITH_NO_END or ends[name] <= starts[name])
            yield tag, tag if is_whole else _end_tag(name, remaining)


def _attributes(tag: str) -> dict[str, str]:
    """Return the attributes of a start tag, even if it has curly quotation marks or is left open."""
    parts = Parts(re.sub("[“”„]", '"', tag), 1).parts
    if parts and parts[0].kind in ("start", "whole"):
        return {name: value or "" for name, value in reversed(parts[0].attrs)}
    # A quotation mark or the tag is left open, so any of its words may be an attribute, a class or a style.
    words = re.findall(r"[\w-]+", tag.lower())
    return {**dict.fromkeys(words, ""), "class": " ".join(words), "style": tag}


def _is_whole(tag: re.Match[str]) -> bool:
    """Say whether a tag is a whole element, which has no end tag."""
    return tag[2].lower() in _WITH_NO_END or tag[0].endswith("/>")


def _end_tag(name: str, tags: Iterator[re.Match[str]]) -> re.Match[str] | None:
    """Return the tag that closes an element of this name, taking from `tags` all that come before it."""
    depth = 1
    for tag in tags:
        if tag[2].lower() == name and not _is_whole(tag):
            depth += -1 if tag[1] else 1
            if not depth:
                return tag
    return None


def _marks(opening: re.Match[str], closing: re.Match[str] | None, *, is_block: bool) -> list[Cut]:
    """Return the cuts that give a hidden element our class in the GM's edition.

    The class comes first, since HTML keeps the first of two attributes with one name.
    """
    if opening[2].lower() in KEPT and (closing is opening or not _is_whole(opening)):
        return [Cut(opening.end(2), opening.end(2), f" class={MARKED}")]
    if closing is opening:
        return []
    name = "div" if is_block else "span"  # Cleaning would drop the element, or close it at once.
    marks = [Cut(opening.start(), opening.end(), f"<{name} class={MARKED}>")]
    return [*marks, Cut(closing.start(), closing.end(), f"</{name}>")] if closing else marks
