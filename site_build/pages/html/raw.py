"""This module makes tokens of an author's HTML, so that its links resolve, its dice roll and its text is searched.

An element can open in one token and close in a later one, so sibling tokens are cleaned together: their HTML is
joined, with a comment standing for each stretch of Markdown. A plain book keeps no raw HTML at all. A project's is
trusted and stays as written, but for a bare table.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markdown_it.utils import EnvType

from site_build.pages.html.cleaning import DEEPEST_HTML, cleaned
from site_build.pages.html.tokens import as_blocks, as_inline
from site_build.pages.syntax.faults import TooDeepError, complain
from site_build.pages.tokens import end_of, inline, line_of, paragraph, text

_HTML = ("html_block", "html_inline")
_BARE_TABLE = re.compile(r"\s*<table>(?!.*\b(?:class|style|src|href)=).*</table>\s*", re.IGNORECASE | re.DOTALL)
_ID = re.compile(r"""\s(?:id|name)=["']?([^\s"'>]+)""")


def raw_html_plugin(markdown: MarkdownIt) -> None:
    markdown.core.ruler.push("raw_html", _raw_html)


def _raw_html(state: StateCore) -> None:
    if "<" not in state.src:
        return
    if not state.env.get("plain"):
        state.tokens = [each for token in state.tokens for each in _trusted(token)]
        return
    for token in state.tokens:
        if token.children:
            token.children = _without_html(token.children, state.env, line_of(token), 0)
    state.tokens = _without_html(state.tokens, state.env, 1, 0)


def _trusted(token: Token) -> list[Token]:
    """Return a project's token as it is, with the anchors in its HTML noted, or else the tokens of its bare table."""
    if token.type == "html_block" and _BARE_TABLE.fullmatch(token.content):
        trial: EnvType = {}
        tree = cleaned([(token.content, line_of(token))], trial)
        if tree is not None and not trial:
            return as_blocks(tree)
    for each in (token, *(token.children or ())):
        if each.type in _HTML:
            each.meta["anchors"] = _ID.findall(each.content)
    return [token]


def _without_html(tokens: list[Token], env: EnvType, line: int, depth: int) -> list[Token]:
    """Return these sibling tokens with their HTML, at any depth, cleaned and turned into ordinary tokens."""
    first = next((token for token in tokens if token.type in _HTML), None)
    if not first:
        return tokens
    if depth > DEEPEST_HTML:
        raise TooDeepError(line)
    pieces: list[tuple[str, int] | list[Token]] = []
    start = 0
    while start < len(tokens):
        token, end = tokens[start], end_of(tokens, start)
        line = line_of(token) if token.map else line
        if token.type in _HTML:
            pieces.append((token.content, line))
            line += token.content.count("\n")
        else:
            inner = _without_html(tokens[start + 1 : end - 1], env, line, depth + 1)
            if not (pieces and isinstance(pieces[-1], list)):
                pieces.append([])
            assert isinstance(pieces[-1], list)
            pieces[-1] += [token, *inner, tokens[end - 1]] if end > start + 1 else [token]
            if token.type.endswith("break"):
                line += 1
        start = end
    is_inline = first.type == "html_inline"
    if (tree := cleaned(pieces, env)) is not None:
        return as_inline(tree) if is_inline else as_blocks(tree)
    line = next(piece[1] for piece in pieces if isinstance(piece, tuple))
    complain(env, line, "html", "a tag or quotation mark is left open in the HTML from here on, so it is shown as text")
    shown = (
        piece if isinstance(piece, list) else [text(piece[0])] if is_inline else paragraph(inline(text(piece[0])))
        for piece in pieces
    )
    return [token for piece in shown for token in piece]
