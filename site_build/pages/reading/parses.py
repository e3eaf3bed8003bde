"""This module parses a page's Markdown for `books.py`."""

from pathlib import Path
from typing import Any

from markdown_it.token import Token

from site_build.pages.parser import parse


class Parses:
    def parse(self, source: str, env: dict[str, Any], file: Path | None) -> list[Token]:
        return _without_empty_texts(parse(source, env))


PARSES = Parses()


def _without_empty_texts(tokens: list[Token]) -> list[Token]:
    """Drop the empty texts that markdown-it leaves on each side of bold words."""
    for token in tokens:
        if token.children:
            token.children = _without_empty_texts(token.children)
    return [token for token in tokens if token.type != "text" or token.content or token.meta]
