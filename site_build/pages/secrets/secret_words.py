"""Cut out `[words]{.secret}`, and links and pictures with that mark. The GM's edition marks them instead."""

import re

from markdown_it.common.utils import normalizeReference

from site_build.pages.secrets.marks import GAP, MARKED_WORDS, SECRET_CLASS, SECRET_MARK
from site_build.pages.secrets.page_text import Cut, Layout, PageText
from site_build.pages.syntax.wiki_links import WIKI_LINK

_BRACKET = re.compile(r"[\[\]]")
_AFTER_BRACKET = re.compile(
    rf"(?P<address>\((?:[^()]|\([^()]{{0,500}}\)){{0,2000}}+\))?(?P<mark>{SECRET_MARK.pattern})", re.IGNORECASE
)
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_CELL_WALLS = re.compile(rf"{WIKI_LINK.pattern}|\\\||[^|\n]")


def cut_secret_words(text: PageText) -> None:
    """A mark that has no opening bracket is left, and hides the whole of its block later."""
    if not SECRET_MARK.search(text.source):
        return
    layout = text.layout
    cuts: list[Cut] = []
    for start, end, words in _secrets(layout):
        if _BLANK_LINE.search(text.source, start, end):
            text.report(start, "the secret that opens here runs over several paragraphs. Use `> [!secret]` for those")
        if text.is_for_gm:
            cuts.append(Cut(start, end, _marked(layout, start, words)))
        else:
            text.taken.append(words)
            cuts.append(Cut(start, end, gap_for(layout, start, end)))
    text.cut(cuts)


def gap_for(layout: Layout, start: int, end: int) -> str:
    """Return what stands for words that are cut. In a table it keeps their width, and the walls of the cells."""
    kind = layout.kind_at(start)
    if kind == layout.kind_at(end - 1) == "table":
        return _CELL_WALLS.sub(lambda found: GAP * len(found[0]), layout.source[start:end])
    return GAP if kind in ("prose", "table", "html") else ""


def _secrets(layout: Layout) -> list[tuple[int, int, str]]:
    """Return the start, the end and the Markdown of each secret that is not within another."""
    source, bare = layout.source, layout.bare
    secrets: list[tuple[int, int]] = []
    opened: list[int] = []
    last_pair = (-1, -1)
    for bracket in _BRACKET.finditer(bare):
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif opened:
            start = opened.pop()
            if start == last_pair[1] and normalizeReference(source[start + 1 : bracket.start()]) in layout.references:
                start = last_pair[0]  # It is the second half of `[words][label]`.
            last_pair = start, bracket.end()
            if after := _AFTER_BRACKET.match(bare, bracket.end()):
                while secrets and secrets[-1][0] > start:
                    secrets.pop()
                secrets.append((start, after.end()))
    return [_with_words(source, start, end) for start, end in secrets]


def _with_words(source: str, start: int, end: int) -> tuple[int, int, str]:
    mark = source.rindex("{", start, end)
    written = source[start:mark]
    is_link = (
        written.endswith(")") or WIKI_LINK.fullmatch(written) or re.fullmatch(r"\[[^\[\]]*\]\[[^\[\]]*\]", written)
    )
    if not is_link:
        return start, end, written[1:-1].strip()
    if source[start - 1 : start] == "!":
        start -= 1
    others = SECRET_CLASS.sub("", source[mark:end])
    return start, end, source[start:mark] + (others if "=" in others else "")


def _marked(layout: Layout, start: int, words: str) -> str:
    kind = layout.kind_at(start)
    words = SECRET_MARK.sub("", re.sub(rf"\[([^\[\]]*)\]{SECRET_MARK.pattern}", r"\1", words, flags=re.IGNORECASE))
    if kind == "calculator":
        return words
    if kind == "front matter":
        return f"{words} (secret)"
    return f"{MARKED_WORDS}{words}</span>"
