"""This module marks the secrets in the tokens of the GM's edition, and lets later steps ask what is marked."""

import re
from collections.abc import Iterable
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from site_build.pages.secrets.marks import MARKED, MARKED_WORDS
from site_build.pages.tokens import end_of, plain, with_lines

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
    """Note the public words of each heading that has secret ones too.

    Its anchor is made from those alone, so that it is the same in both editions.
    """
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
    """Return some Markdown of the GM's edition with its secret words, but without the marks round them."""
    return _MARKED_WORDS.sub(r"\1", words)


def is_secret(token: Token) -> bool:
    """Say whether a token has the mark of a secret. In a project, the mark round some words is raw HTML."""
    return MARKED in str(token.attrs.get("class", "")).split() or token.content == MARKED_WORDS


def is_all_secret(tokens: list[Token]) -> bool:
    """Say whether these tokens have some secret, and no words but secret ones."""
    has_secret, place = False, 0
    while place < len(tokens):
        token = tokens[place]
        if is_secret(token):
            has_secret = True
        elif token.type == "inline" and _MARKED_WORDS.sub("", token.content or plain([token])).strip():
            return False
        elif token.type == "inline":
            has_secret = has_secret or MARKED_WORDS in token.content
        place = end_of(tokens, place) if is_secret(token) else place + 1
    return has_secret
