"""This module cuts out `[words]{.secret}`, and the links and pictures that have that mark."""

import re
from bisect import bisect_left

from markdown_it.common.utils import normalizeReference

from site_build.pages.secrets.marks import GAP, MARKED_WORDS, SECRET_CLASS, SECRET_MARK
from site_build.pages.secrets.page_text import Cut, Layout, PageText
from site_build.pages.syntax.wiki_links import WIKI_LINK

_BRACKET = re.compile(r"[\[\]]")
_AFTER_BRACKET = re.compile(
    rf"(?P<address>\((?:[^()]|\([^()]{{0,500}}\)){{0,2000}}+\))?(?P<mark>{SECRET_MARK.pattern})", re.IGNORECASE
)
_BY_LABEL = re.compile(r"\[[^\[\]]*\]\[[^\[\]]*\]")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]+\]")
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_NOT_MARKDOWN = re.compile(r"image: ")
"""A stat block's picture is a file's name."""
_LINE_END = re.compile(r"\n")
_CELL_WALLS = re.compile(rf"{WIKI_LINK.pattern}|\\\||[^|\n]")


def cut_secret_words(text: PageText) -> None:
    """Cut out the secret words, or mark them in the GM's edition.

    A mark that has no opening bracket is left, and hides the whole of its block later.
    """
    if not SECRET_MARK.search(text.source):
        return
    layout = text.layout
    cuts: list[Cut] = []
    for start, end, words in _secrets(text):
        if _BLANK_LINE.search(text.source, start, end):
            text.report(start, "the secret that opens here runs over several paragraphs. Use `> [!secret]` for those")
        if text.is_for_gm:
            cuts.append(Cut(start, end, _marked(layout, start, words)))
        else:
            text.taken.append(words)
            cuts.append(_choice(layout, start, end, cuts) or Cut(start, end, gap_for(layout, start, end)))
    text.cut(cuts)


def gap_for(layout: Layout, start: int, end: int) -> str:
    """Return what stands for words that are cut. In a table it keeps their width, and the walls of the cells."""
    kind = layout.kind_at(start)
    if kind == layout.kind_at(end - 1) == "table":
        return _CELL_WALLS.sub(lambda found: GAP * len(found[0]), layout.source[start:end])
    return GAP if kind in ("prose", "table", "html") else ""


def _choice(layout: Layout, start: int, end: int, cuts: list[Cut]) -> Cut | None:
    """Return the cut for a secret that is all of one of a generator's choices, which must not leave a blank choice."""
    before, after = layout.source[max(0, start - 9) : start].rstrip(), layout.source[end : end + 9].lstrip()
    if layout.kind_at(start) != "shown fence" or not (before.endswith(("{", "|")) and after.startswith(("|", "}"))):
        return None
    bar = layout.source.rfind("|", cuts[-1].end if cuts else 0, start)
    if before.endswith("|") and bar >= 0:
        return Cut(bar, end)
    return Cut(start, layout.source.index("|", end) + 1) if after.startswith("|") else None


def _secrets(text: PageText) -> list[tuple[int, int, str]]:
    """Return the start, the end and the Markdown of each secret that is not within another."""
    layout = text.layout
    source, bare = layout.source, layout.bare
    secrets: list[tuple[int, int]] = []
    opened: list[int] = []
    last_pair = (-1, -1)
    for bracket in _BRACKET.finditer(bare):
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif opened:
            start = opened.pop()
            label = source[start + 1 : bracket.start()]
            if start == last_pair[1] and (not label or normalizeReference(label) in layout.references):
                start = last_pair[0]  # It is the second half of `[words][label]` or `[words][]`.
            last_pair = start, bracket.end()
            if after := _AFTER_BRACKET.match(bare, bracket.end()):
                while secrets and secrets[-1][0] > start:
                    secrets.pop()
                secrets.append((start, after.end()))
    return [_with_words(source, start, end) for start, end in _from_stray_brackets(text, secrets, opened)]


def _from_stray_brackets(text: PageText, secrets: list[tuple[int, int]], strays: list[int]) -> list[tuple[int, int]]:
    """Return the secrets, each widened back to any `[` that nothing closes earlier in its paragraph or row.

    That may be where the secret was meant to open, so it is reported.
    """
    widened: list[tuple[int, int]] = []
    for start, end in secrets:
        since = bisect_left(strays, widened[-1][1] if widened else 0)
        near = strays[since : bisect_left(strays, start)]
        gaps = _BLANK_LINE if text.layout.kind_at(start) == "prose" else _LINE_END
        last_gap = max((gap.end() for gap in gaps.finditer(text.source, near[0], start)), default=0) if near else 0
        if near := [stray for stray in near if stray >= last_gap]:
            text.report(near[0], "nothing closes this `[`, so the secret after it is taken to open here")
        widened.append((near[0] if near else start, end))
    return widened


def _with_words(source: str, start: int, end: int) -> tuple[int, int, str]:
    """Return a secret's start, end and Markdown. A link, a picture or a footnote's mark keeps its brackets."""
    mark = source.rindex("{", start, end)
    written = source[start:mark]
    if _FOOTNOTE.fullmatch(written):
        return start, end, written
    if not (written.endswith(")") or WIKI_LINK.fullmatch(written) or _BY_LABEL.fullmatch(written)):
        return start, end, written[1:-1].strip("\n")
    if source[start - 1 : start] == "!":
        start -= 1
    others = SECRET_CLASS.sub("", source[mark:end])
    return start, end, source[start:mark] + (others if "=" in others else "")


def _marked(layout: Layout, start: int, words: str) -> str:
    """Return secret words as the GM's edition writes them at this place: in a span, unless HTML cannot stand there."""
    kind = layout.kind_at(start)
    words = SECRET_MARK.sub("", re.sub(rf"\[([^\[\]]*)\]{SECRET_MARK.pattern}", r"\1", words, flags=re.IGNORECASE))
    if kind == "calculator" or _NOT_MARKDOWN.match(layout.line(layout.line_at(start))):
        return words
    if kind == "front matter":
        return f"{words} (secret)"
    return f"{MARKED_WORDS}{words}</span>"
