"""This module finds the lines of each secret callout, box and section, and of any other block with a secret's mark."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it.token import Token

from site_build.pages.secrets.marks import SECRET_MARK, SEPARATOR
from site_build.pages.secrets.page_text import PageText
from site_build.pages.tokens import end_of, start_of

_CALLOUT = re.compile(
    rf"^[-+*_>\d.) \t\xa0\u3000]*+\[\s?!\s?(?:secrets?\b|[\w|-]+\].{{0,300}}?(?P<in_title>{SECRET_MARK.pattern}))",
    re.IGNORECASE | re.MULTILINE,
)
"""This matches a callout of the kind `secret`, or of any kind if its title has a secret's mark."""
_BARE_CALLOUT = re.compile(r"[> ]*\[!secrets?\][-+]?[>\s]*", re.IGNORECASE)
_MAY_OPEN_A_BOX = re.compile(r"(?:[:/!?`~]{3}|\{[%{]).{0,200}secret", re.IGNORECASE)
_SECRET_FENCE = re.compile(r"(?:ad-)?secrets?\b", re.IGNORECASE)
_CAPTION = re.compile(r"(?:[Tt]able)?: ")
_HTML_HEADING = re.compile(r"\s*<(h[1-6])\b", re.IGNORECASE)
_HTML_BOX = re.compile(r"<(/?)(?:aside|blockquote|details|div|figure|section)\b[^<>]*(?<!/)>", re.IGNORECASE)
_HOLDS_WORDS = {"p", "table", "h1", "h2", "h3", "h4", "h5", "h6"}
_HOLDS_PARAGRAPHS = ("list_item_open", "footnote_reference_open")
_UNCLEAR = "this mark hides the whole of its paragraph or table. To hide less, write `[words]{.secret}`, with no space"


class Block(NamedTuple):
    """A block is a run of secret lines, counted from 0. Its `holders` open the lists, quotations and boxes round it."""

    first: int
    end: int
    """This is the line after its last."""
    holders: tuple[Token, ...]


def secret_blocks(text: PageText) -> list[Block]:
    """Return the secret blocks that are not within another, in order."""
    if "secret" not in text.source.lower():
        return []
    if not any(pattern.search(text.source) for pattern in (SECRET_MARK, _CALLOUT, _MAY_OPEN_A_BOX)):
        return []
    return _outermost(list(_Finder(text).blocks()))


class _Finder:
    """A finder walks one page's block tokens, knowing where in the text each mark of a secret stands."""

    def __init__(self, text: PageText) -> None:
        self._text = text
        self._layout = layout = text.layout
        self._tokens = layout.tokens
        callouts = list(_CALLOUT.finditer(layout.bare))
        in_titles = {callout.start("in_title") for callout in callouts}
        self._callouts = [callout.end() - 1 for callout in callouts]
        self._marks = [mark.start() for mark in SECRET_MARK.finditer(layout.bare) if mark.start() not in in_titles]
        self._stray_closers: dict[str, int] = {}
        """This has the line of the last marker that closes no box, by the sign that opens its kind of box."""
        for token in self._tokens:
            if token.map and "closes_nothing" in token.meta:
                self._stray_closers[self._box_sign(token.map[0])] = token.map[0]

    def blocks(self) -> Iterator[Block]:
        """Yield each secret block. They may overlap, and are in no order."""
        holders: list[Token] = []
        section_end = 0
        for place, token in enumerate(self._tokens):
            if token.nesting < 0:
                yield from self._callout(holders.pop(), tuple(holders))
                continue
            if token.map and token.map[0] >= section_end and (block := self._secret(place, tuple(holders))):
                section_end = block.end  # What it holds need not be looked at.
                yield block
            if token.nesting > 0:
                holders.append(token)

    def _callout(self, closed: Token, holders: tuple[Token, ...]) -> Iterator[Block]:
        """Yield the block that has just closed, if it is a quotation with a secret callout's mark in it.

        Blocks close from the innermost out, so a mark is claimed by the nearest quotation around it.
        """
        if closed.type != "blockquote_open" or not closed.map:
            return
        if marks := self._within(self._callouts, *closed.map):
            if self._layout.line_at(marks[0]) > closed.map[0]:
                self._text.report(marks[0], "`[!secret]` is not on its quotation's first line, so all of it is secret")
            first = bisect_left(self._callouts, marks[0])
            del self._callouts[first : first + len(marks)]
            yield Block(closed.map[0], self._callout_end(*closed.map), holders)

    def _callout_end(self, first: int, end: int) -> int:
        """Return the line after a secret callout, with any lines beyond its quotation that may be meant as its text."""
        layout = self._layout
        if _BARE_CALLOUT.fullmatch(layout.source, layout.start_of(first), layout.end_of(end - 1)):
            message = "nothing is quoted under this secret callout, so the paragraph after it is taken as its text"
            start = self._next_words(end)
        elif layout.line(end).strip() == SEPARATOR and re.match(r" *>(?! *\[!)", layout.line(end + 1)):
            message = "HTML cuts this secret callout short, so the quotation after that is secret too"
            start = end + 1
        else:
            return end
        self._text.report(layout.start_of(first), message)
        return self._next_blank(start)

    def _next_words(self, line: int) -> int:
        """Return the first line from here on that is not blank, or else the line after the last."""
        while line < len(self._layout.starts) and not self._layout.line(line).strip():
            line += 1
        return line

    def _next_blank(self, line: int) -> int:
        """Return the first line from here on that is blank, or else the line after the last."""
        while self._layout.line(line).strip():
            line += 1
        return line

    def _indented_end(self, first: int, end: int) -> int:
        """Return the line after a box or an item, with all that is indented under it, even past an HTML comment."""
        layout, line = self._layout, end
        indent = _indent(layout.line(first))
        quotes = layout.line(first).count(">", 0, indent)
        while (line := self._next_words(line)) < len(layout.starts):
            words, line = layout.line(line), line + 1
            if words.strip() == SEPARATOR:
                continue
            if _indent(words) <= indent or words.count(">", 0, _indent(words)) > quotes:
                break
            end = line
        return end

    def _box_sign(self, line: int) -> str:
        """Return the first sign of a box's marker, such as `:`. A brace counts as the same either way round."""
        return self._layout.line(line).lstrip(" \t>-*+")[:1].replace("}", "{")

    def _secret(self, place: int, holders: tuple[Token, ...]) -> Block | None:
        """Return the block that the token at `place` makes secret, if any."""
        token = self._tokens[place]
        assert token.map
        first, end = token.map
        if token.type == "admonition_open":
            return self._box(token, holders)
        if token.type == "fence" and (_SECRET_FENCE.match(token.info.strip()) or SECRET_MARK.search(token.info)):
            return Block(first, end, holders)
        if token.type in ("inline", "front_matter") or (token.nesting > 0 and token.tag not in _HOLDS_WORDS):
            return None
        marks = self._within(self._marks, first, end)
        if not any(holder.type == "blockquote_open" for holder in holders):
            marks += self._within(self._callouts, first, end)
        if not marks:
            return None
        if token.type == "attributes":
            return self._beside(place, holders)
        if token.type != "heading_open" and not self._ends_paragraph(token, marks[-1]):
            self._text.report(marks[0], _UNCLEAR)
        return self._whole(place, holders)

    def _within(self, marks: list[int], first: int, end: int) -> list[int]:
        """Return those of these places in the text that are on the lines from `first` to just before `end`."""
        start, stop = self._layout.start_of(first), self._layout.start_of(end)
        return marks[bisect_left(marks, start) : bisect_left(marks, stop)]

    def _ends_paragraph(self, token: Token, mark: int) -> bool:
        """Say whether a mark ends a paragraph after a space, which is the way to make all of it secret."""
        layout = self._layout
        if token.type != "paragraph_open" or not token.map or layout.source[mark - 1 : mark] != " ":
            return False
        return bool(SECRET_MARK.fullmatch(layout.source[mark : layout.end_of(token.map[1] - 1)].rstrip()))

    def _box(self, box: Token, holders: tuple[Token, ...]) -> Block | None:
        """Return a box's lines if its kind or its first line marks it as secret."""
        assert box.map
        layout, (first, end) = self._layout, box.map
        kinds = {box.meta["tag"], *str(box.attrs.get("class", "")).split()}
        if box.info.split()[1:] == ["secret"]:  # To Material, both words of `!!! note secret` are kinds.
            kinds.add("secret")
        if kinds.isdisjoint(("secret", "secrets")) and not self._within(self._marks, first, first + 1):
            return None
        if box.meta.get("is_unclosed"):
            self._text.report(layout.start_of(first), "this secret box is never closed, so all that follows is secret")
        if box.info:  # Material's box ends at two blank lines, or at too small an indent. Its author's may not.
            end = self._indented_end(first, end)
            if not any(layout.line(line).strip() for line in range(first + 1, end)):
                message = "nothing is indented under this secret box, so the paragraph after it is taken as its text"
                self._text.report(layout.start_of(first), message)
                end = self._next_blank(self._next_words(end))
        elif (stray := self._stray_closers.get(self._box_sign(first), -1)) >= end:
            message = "this line closes no box, so the secret box above it is taken to end here"
            self._text.report(layout.start_of(stray), message)
            end = stray + 1
        return Block(first, end, holders)

    def _beside(self, place: int, holders: tuple[Token, ...]) -> Block:
        """Return a line of attributes with the block that it touches, or with both neighbours if it touches none."""
        tokens, own = self._tokens, self._whole(place, holders)
        before, after = place - 1, place + 1
        follows = tokens[place].meta["follows"]
        while before >= 0 and (tokens[before].type == "attributes" or tokens[before].content.strip() == SEPARATOR):
            is_attributes = tokens[before].type == "attributes"
            follows = tokens[before].meta["follows"] if is_attributes else False
            before -= 1
        while after < len(tokens) and tokens[after].type == "attributes":
            if tokens[after].map == [own.end, own.end + 1]:
                own = own._replace(end=own.end + 1)
            after += 1
        has_before = before >= 0 and tokens[before].nesting < 1
        has_after = after < len(tokens) and tokens[after].nesting > -1
        if has_before and follows:
            has_after = False
        elif has_after and self._layout.line(own.end).strip(" \t>"):
            has_before = False
        else:
            message = "this mark touches no block, so those on each side of it are secret"
            self._text.report(self._layout.start_of(own.first), message)
        blocks = [own]
        if has_before:
            blocks.append(self._whole(start_of(tokens, before), holders))
        if has_after:
            blocks.append(self._whole(after, holders))
        return min(blocks, key=lambda block: block.first)._replace(end=max(block.end for block in blocks))

    def _whole(self, place: int, holders: tuple[Token, ...]) -> Block:
        """Return the block at `place`, with all that belongs to it.

        A heading takes its section with it, and a first paragraph its item or footnote. A caption and its table
        take each other.
        """
        tokens, token = self._tokens, self._tokens[place]
        first, end = token.map or self._lines_after(place)
        if _level(token):
            end = self._section_end(place)
        elif token.tag == "table":
            first, end = self._with_captions(place, first, end)
        elif token.type == "paragraph_open" and place and tokens[place - 1].type in _HOLDS_PARAGRAPHS:
            end = self._indented_end(first, (tokens[place - 1].map or [first, end])[1])
        elif token.type == "paragraph_open" and _CAPTION.match(tokens[place + 1].content):
            for neighbour in (start_of(tokens, place - 1) if place else place, place + 3):
                if neighbour < len(tokens) and tokens[neighbour].tag == "table" and (lines := tokens[neighbour].map):
                    first, end = min(first, lines[0]), max(end, lines[1])
        return Block(first, end, holders)

    def _with_captions(self, table: int, first: int, end: int) -> tuple[int, int]:
        """Return a table's first line and the line after its last, with any caption on either side of it."""
        tokens, after = self._tokens, end_of(self._tokens, table)
        while after < len(tokens) and tokens[after].type == "attributes":
            after += 1
        for place in (table - 3, after):
            is_paragraph = 0 <= place < len(tokens) and tokens[place].type == "paragraph_open"
            if is_paragraph and (lines := tokens[place].map) and _CAPTION.match(tokens[place + 1].content):
                first, end = min(first, lines[0]), max(end, lines[1])
        return first, end

    def _lines_after(self, place: int) -> list[int]:
        """Return the lines of the first token from here on that has any. A Homebrewery page break has none."""
        last = len(self._layout.starts) - 1
        return next((token.map for token in self._tokens[place:] if token.map), [last, last + 1])

    def _section_end(self, heading: int) -> int:
        """Return the line after a section. It ends at a heading as high as its own, or with whatever holds it.

        A heading with no words does not end it, since the parser drops those. Nor does one in an HTML box of its own.
        """
        tokens, place, end = self._tokens, heading, 0
        open_boxes = 0
        while place < len(tokens) and tokens[place].nesting >= 0:
            token = tokens[place]
            is_blank = token.type == "heading_open" and not tokens[place + 1].content.strip("* ")
            if place > heading and token.map and "" < _level(token) <= _level(tokens[heading]) and not is_blank:
                if open_boxes <= 0:
                    return token.map[0]
                message = "this heading is in an HTML element that a secret section opened, so it is secret too"
                self._text.report(self._layout.start_of(token.map[0]), message)
            if token.type == "html_block":
                open_boxes += sum(-1 if slash else 1 for slash in _HTML_BOX.findall(token.content))
            end = max(end, token.map[1] if token.map else 0)
            place = end_of(tokens, place)
        return end if place < len(tokens) else len(self._layout.starts)


def _level(token: Token) -> str:
    """Return a tag such as `h2` if this token opens a heading, in Markdown or in HTML, and otherwise an empty text."""
    if token.type == "html_block" and (found := _HTML_HEADING.match(token.content)):
        return found[1].lower()
    return token.tag if token.type == "heading_open" else ""


def _indent(line: str) -> int:
    """Return how far a line is indented, counting the marks of quotations as spaces."""
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip(" >"))


def _outermost(blocks: list[Block]) -> list[Block]:
    """Return the blocks in order, with those that overlap joined into one."""
    kept: list[Block] = []
    for block in sorted(blocks, key=lambda block: (block.first, len(block.holders))):
        if kept and block.first < kept[-1].end:
            kept[-1] = kept[-1]._replace(end=max(block.end, kept[-1].end))
        else:
            kept.append(block)
    return kept
