"""Mark the secrets in the tokens of the GM's edition."""

import re
from collections.abc import Iterable
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from site_build.pages.secrets.marks import MARKED, MARKED_WORDS
from site_build.pages.syntax import end_of
from site_build.pages.tokens import plain, with_lines

_MARKED_WORDS = re.compile(rf"{MARKED_WORDS}(.*?)</span>")


def mark_blocks(tokens: list[Token], secrets: Iterable[range]) -> None:
    """Give our class to the outermost blocks that lie within these lines of the file."""
    ends = {line: lines.stop for lines in secrets for line in lines}
    marked_until = 0
    for place, token in enumerate(tokens):
        if not (token.map and token.map[0] in ends):
            continue
        if token.type == "heading_open":
            token.meta["is_secret"] = True
        if place >= marked_until and token.map[1] <= ends[token.map[0]]:
            token.attrJoin("class", MARKED)
            marked_until = end_of(tokens, place)


def note_public_words(tokens: list[Token], markdown: MarkdownIt) -> None:
    """A heading's anchor is made from its public words alone, so that it is the same in both editions."""
    for heading, words in pairwise(tokens):
        if heading.type == "heading_open" and MARKED_WORDS in words.content:
            heading.meta["public_words"] = plain(markdown.parseInline(_MARKED_WORDS.sub("", words.content)))


def unmark_plain_texts(tokens: list[Token]) -> None:
    """Take the marks out of what is not read as Markdown, such as a picture's description. They would show as HTML."""
    for token, _ in with_lines(tokens):
        if token.type == "image":
            token.children = [child for child in token.children or () if child.type != "html_inline"]
        elif token.type in ("text", "code_inline", "code_block", "fence") and not token.info.startswith("generator"):
            token.content = without_marks(token.content)
        for name, value in token.attrs.items():
            token.attrs[name] = without_marks(value) if isinstance(value, str) else value


def without_marks(words: str) -> str:
    return _MARKED_WORDS.sub(r"\1", words)
