"""Cut out the comments of Obsidian, HTML, Liquid, kramdown and MDX, wherever they start and end. Code keeps its own."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from site_build.pages.secrets.marks import GAP, SEPARATOR
from site_build.pages.secrets.page_text import Cut, Layout, PageText

_OPENER = re.compile(
    r"(?P<obsidian>%%(?!%(?!%)))"  # In `50%%%`, the first sign is the number's.
    r"|(?P<html><!(?=--)(?!---->)|<![–—])"  # A word processor makes one dash of the two.
    r"|(?P<liquid>\{%-?\s*comment\b)"
    r"|(?P<liquid_line>\{%-?\s*#)"
    r"|(?P<kramdown>\{::comment\})"
    r"|(?P<mdx>\{/\*)"
)
_CLOSERS = {
    "obsidian": re.compile(r"%%(?:%(?!%))?"),
    "html": re.compile(r"(?:--!?|[–—])>"),
    "liquid": re.compile(r"\{%-?\s*(?:(?P<nested>comment)\b|endcomment\s*-?%\})"),
    "liquid_line": re.compile(r"%\}"),
    "kramdown": re.compile(r"\{:/(?:comment)?\}"),
    "mdx": re.compile(r"\*/\}"),
}
COMMENT_SIGNS = ("%%", "<!", "{%", "{::", "{/*")
_FOR_MATERIAL = re.compile(r"<!-- *(?:more|material/tags(?: +\{[^<>]*\})?) *-->")
"""Material's plugins read these on a page of MkDocs' own, as orders."""
_INDENT = re.compile(r"[ \t>]*")
_MOST_ROUNDS = 20


class _Comment(NamedTuple):
    start: int
    end: int
    is_html: bool


def cut_comments(text: PageText) -> None:
    """A comment can change what is code after it, as by holding half a fence, so the text is read until none is left.

    Each round costs a parse. In the last, nothing counts as code, so that it finds all that remain.
    """
    for round in range(1, _MOST_ROUNDS + 1):
        if not (any(sign in text.source for sign in COMMENT_SIGNS) and _OPENER.search(text.source)):
            return
        bare = text.layout.bare if round < _MOST_ROUNDS else text.source
        if text.is_for_mkdocs:
            bare = _FOR_MATERIAL.sub(lambda order: " " * len(order[0]), bare)
        comments = _joined(text.layout, list(_comments(text, bare)))
        if not comments:
            return
        text.cut([_cut(text.layout, comment) for comment in comments])


def _comments(text: PageText, bare: str) -> Iterator[_Comment]:
    source, layout, place = text.source, text.layout, 0
    while opener := _OPENER.search(bare, place):
        body = len(source)
        if layout.kind_at(opener.start()) == "front matter" and layout.tokens[0].map:
            body = layout.start_of(layout.tokens[0].map[1])
        closer = _closer(source, opener, body)
        if not closer:
            text.report(opener.start(), "this comment is never closed, so the rest of the page is left out")
            text.taken.append(source[opener.end() :])
            if body < len(source):  # The rest of the front matter stays, since it may make the page private.
                yield _Comment(opener.start(), layout.end_of(layout.line_at(opener.start())), is_html=False)
            yield _Comment(body if body < len(source) else opener.start(), len(source), is_html=False)
            return
        text.taken.append(source[opener.end() : closer.start()])
        yield _Comment(opener.start(), closer.end(), is_html=opener.lastgroup == "html")
        if bare[closer.start()] == "\0":  # The parser took this closer for code, so it misread what follows.
            return
        place = closer.end()


def _closer(source: str, opener: re.Match[str], limit: int) -> re.Match[str] | None:
    depth = 1
    for found in _CLOSERS[opener.lastgroup or ""].finditer(source, opener.end(), limit):
        depth += 1 if found.lastgroup == "nested" else -1
        if not depth:
            return found
    return None


def _joined(layout: Layout, comments: list[_Comment]) -> list[_Comment]:
    """Comments that open a line side by side are one, so that they leave no blank line in a table or a paragraph."""
    joined: list[_Comment] = []
    for comment in comments:
        last = joined[-1] if joined else None
        if last and not layout.source[last.end : comment.start].strip(" \t") and _opens_line(layout, last):
            joined[-1] = last._replace(end=comment.end)
        else:
            joined.append(comment)
    return joined


def _opens_line(layout: Layout, comment: _Comment) -> bool:
    return bool(_INDENT.fullmatch(layout.source, layout.start_of(layout.line_at(comment.start)), comment.start))


def _cut(layout: Layout, comment: _Comment) -> Cut:
    """Leave the text around the comment as it would be had the comment never been typed."""
    start, end = comment.start, comment.end
    first, last = layout.line_at(start), layout.line_at(end)
    if not _opens_line(layout, comment):
        # The columns of one of Pandoc's tables are where they were typed.
        is_in_cell = first == last and layout.kind_at(start) == "table" and end < layout.end_of(last)
        return Cut(start, end, GAP * (end - start) if is_in_cell else "")
    if rest := layout.source[end : layout.end_of(last)].lstrip():
        return Cut(start, layout.end_of(last) - len(rest))
    before, after = layout.line(first - 1), layout.line(last + 1)
    # Authors part two lists with an HTML comment, but do not mean one to end a table.
    if comment.is_html and first and layout.kind_at(start) == "html" and "|" not in before + after:
        return Cut(start, end, SEPARATOR)
    if not (before.strip() or after.strip()):  # Two blank lines would end a box.
        last += 1
    return Cut(layout.start_of(first), layout.start_of(last + 1))
