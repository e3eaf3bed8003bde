"""This module helps a block rule of markdown-it to read one line, and to make a token of it."""

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]
"""A block rule gives these as its `alt` if it needs no blank line before it."""


def starts_with(state: StateBlock, line: int, signs: str | tuple[str, ...]) -> bool:
    """Say whether a line starts so, after its indent. Every rule is tried on most lines, so it asks this first."""
    return state.src.startswith(signs, state.bMarks[line] + state.tShift[line])


def text_of(state: StateBlock, line: int) -> str:
    """Return a line without its indent, or an empty text if it is indented as code."""
    if state.is_code_block(line):
        return ""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def take_line(state: StateBlock, line: int, type: str, **meta: object) -> Token:
    """Push and return a token of this type that holds the line's text, and move the parser on to the next line."""
    token = state.push(type, "", 0)
    token.content, token.map, token.meta = text_of(state, line), [line, line + 1], meta
    state.line = line + 1
    return token
