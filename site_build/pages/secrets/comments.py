"""This module cuts out the comments of Obsidian, HTML, Jekyll, Hugo and MDX, wherever they start and end.

A comment in code is shown as it was typed.
"""

import re
from typing import NamedTuple

from site_build.pages.secrets.marks import GAP, SEPARATOR
from site_build.pages.secrets.page_text import Cut, Layout, PageText

_OPENER = re.compile(
    r"(?P<obsidian>%%(?!%(?!%)))"  # In `50%%%`, the first sign is the number's.
    r"|(?P<html><!(?=--)(?!---->)|<![–—])"  # A word processor makes one dash of the two.
    r"|(?P<liquid>\{%-?\s*comment\b)"
    r"|(?P<liquid_line>\{%-?\s*#)"
    r"|(?P<never>\{%-?\s*if +false\b)"
    r"|(?P<hugo>\{\{[<%] *comment\b)"
    r"|(?P<definition>\[(?://|comment)\]: *(?:#|<>))"
    r"|(?P<kramdown>\{::comment\})"
    r"|(?P<mdx>\{/\*)"
)
_CLOSERS = {
    "obsidian": re.compile(r"%%(?:%(?!%))?"),
    "html": re.compile(r"(?:--!?|[–—])>"),
    "liquid": re.compile(r"\{%-?\s*(?:(?P<nested>comment)\b|endcomment\s*-?%\})"),
    "liquid_line": re.compile(r"%\}"),
    "never": re.compile(r"\{%-?\s*(?:(?P<nested>if)\b|endif\s*-?%\})"),
    "hugo": re.compile(r"\{\{[<%] */ *comment *[>%]\}\}"),
    "definition": re.compile(r"$", re.MULTILINE),
    "kramdown": re.compile(r"\{:/(?:comment)?\}"),
    "mdx": re.compile(r"\*/\}"),
}
_TITLE = re.compile(r'[ \t]*\n?[ \t]*(?:\((?:[^()\n]|\n(?!\s*\n))*+\)|"(?:[^"\n]|\n(?!\s*\n))*+")(?=[ \t]*(?:\n|\Z))')
"""The words after `[//]: #` are a link's title, which may run over the lines of one paragraph."""
_OTHERWISE = re.compile(r"\{%-?\s*els(?:e|if)\b")
COMMENT_SIGNS = ("%%", "<!", "{%", "{{<", "{::", "{/*", "[//]", "[comment]")
_FOR_MATERIAL = re.compile(r"<!-- *(?:more|material/tags(?: +\{[^<>]*\})?) *-->")
"""Material's plugins read these on a page of MkDocs' own, as orders."""
_INDENT = re.compile(r"[ \t>]*")
_ENDS_WORDS = re.compile(r"[.,;:!?]|\s*\Z| *\n *\n")
_MOST_ROUNDS = 20


class _Comment(NamedTuple):
    """A comment has the places in the text at which it starts and ends, with its opener and its closer."""

    start: int
    end: int
    kind: str
    """This is the name of its opener's group."""


def cut_comments(text: PageText) -> None:
    """Cut every comment out of the text.

    A comment can change what is code after it, as by holding half a fence, so the text is read until none is left. Each
    round costs a parse. In the last, nothing counts as code, so that it finds all that remain.
    """
    for round in range(1, _MOST_ROUNDS + 1):
        if not (any(sign in text.source for sign in COMMENT_SIGNS) and _OPENER.search(text.source)):
            return
        bare = text.layout.bare if round < _MOST_ROUNDS else text.source
        if text.is_for_mkdocs:
            bare = _FOR_MATERIAL.sub(lambda order: " " * len(order[0]), bare)
        comments = _joined(text.layout, _comments(text, bare))
        if not comments:
            return
        text.cut([_cut(text.layout, comment) for comment in comments])


def _comments(text: PageText, bare: str) -> list[_Comment]:
    """Return the comments that open in `bare`, which is the text without its code, and add their words to `taken`."""
    source, layout, place = text.source, text.layout, 0
    comments: list[_Comment] = []
    while opener := _OPENER.search(bare, place):
        kind, limit = opener.lastgroup or "", len(source)
        if layout.kind_at(opener.start()) == "front matter" and layout.tokens[0].map:
            limit = layout.start_of(layout.tokens[0].map[1])
        closer = _closer(source, opener, limit)
        if not closer:
            return _with_unclosed(text, comments, _Comment(opener.start(), limit, kind))
        text.taken.append(source[opener.end() : closer.start()])
        if kind == "never" and _OTHERWISE.search(source, opener.end(), closer.start()):
            text.report(opener.start(), "this comment has an `else`, whose words are left out with the rest of it")
        comments.append(_Comment(opener.start(), closer.end(), kind))
        if bare.startswith("\0", closer.start()):  # The parser took this closer for code, so it misread what follows.
            break
        place = closer.end()
    return comments


def _with_unclosed(text: PageText, comments: list[_Comment], unclosed: _Comment) -> list[_Comment]:
    """Return the comments with one more, which hides the rest of the page."""
    source, layout, start = text.source, text.layout, unclosed.start
    if unclosed.end < len(source):  # The rest of the front matter stays, since it may make the page private.
        comments.append(unclosed._replace(end=layout.end_of(layout.line_at(start))))
    elif unclosed.kind == "obsidian":
        start = _likeliest_unclosed(layout, comments, start)
        comments = [comment for comment in comments if comment.start < start]
    text.report(start, "this comment is never closed, so the rest of the page is left out")
    text.taken.append(source[start:])
    return [*comments, _Comment(start if unclosed.end == len(source) else unclosed.end, len(source), unclosed.kind)]


def _likeliest_unclosed(layout: Layout, comments: list[_Comment], last: int) -> int:
    """Return where the `%%` stands that lacks its closer.

    Obsidian's opener and closer are alike. So if an early closer is missing, each later opener is taken for a closer,
    and the comments would be just what is published. Then the last `%%` stands as a closer does, at the end of words.
    """
    source = layout.source
    is_like_closer = bool(source[last - 1 : last].strip() or _ENDS_WORDS.match(source, last + 2))
    for comment in comments:
        if comment.kind != "obsidian" or layout.kind_at(comment.start) == "front matter":
            continue
        inner = source[comment.start + 2 : comment.end]
        if is_like_closer and ("\n" in inner or layout.line_at(comment.start) == layout.line_at(last)):
            return comment.start
        if "\n\n" in inner and inner.partition("\n")[0].strip():  # It opens like a remark of one line.
            return comment.start
    return last


def _closer(source: str, opener: re.Match[str], limit: int) -> re.Match[str] | None:
    """Return the mark that closes a comment before `limit`, passing over any comments nested in it."""
    depth, start = 1, opener.end()
    if opener.lastgroup == "definition" and (title := _TITLE.match(source, start, limit)):
        start = title.end()
    for found in _CLOSERS[opener.lastgroup or ""].finditer(source, start, limit):
        depth += 1 if found.lastgroup == "nested" else -1
        if not depth:
            return found
    return None


def _joined(layout: Layout, comments: list[_Comment]) -> list[_Comment]:
    """Return the comments, with those that open a line side by side joined into one.

    They then leave no blank line in a table or a paragraph.
    """
    joined: list[_Comment] = []
    for comment in comments:
        last = joined[-1] if joined else None
        if last and not layout.source[last.end : comment.start].strip(" \t") and _opens_line(layout, last):
            joined[-1] = last._replace(end=comment.end)
        else:
            joined.append(comment)
    return joined


def _opens_line(layout: Layout, comment: _Comment) -> bool:
    """Say whether only an indent, or the marks of quotations, stand before a comment on its line."""
    return bool(_INDENT.fullmatch(layout.source, layout.start_of(layout.line_at(comment.start)), comment.start))


def _cut(layout: Layout, comment: _Comment) -> Cut:
    """Return the cut that leaves the text round a comment as it would be had the comment never been typed."""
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
    if comment.kind == "html" and first and layout.kind_at(start) == "html" and "|" not in before + after:
        return Cut(start, end, SEPARATOR)
    if not (before.strip() or after.strip()):  # Two blank lines would end a box.
        last += 1
    return Cut(layout.start_of(first), layout.start_of(last + 1))
