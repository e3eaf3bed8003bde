"""The one parser: Markdown as GitHub reads it, with our page syntax as plugins."""

from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from site_build.pages.embed_lines import embed_lines_plugin
from site_build.pages.headings import heading_attributes_plugin
from site_build.pages.notes import notes_plugin


@cache
def parser() -> MarkdownIt:
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for plugin in (front_matter_plugin, footnote_plugin, notes_plugin, embed_lines_plugin, heading_attributes_plugin):
        markdown.use(plugin)
    return markdown


def parse(source: str) -> list[Token]:
    return parser().parse(source)


def parse_generated(source: str, **meta: Any) -> list[Token]:
    """Parse text that is not in the page's file, and so has no lines of its own."""
    tokens = parse(source)
    for token in tokens:
        token.map = None
        token.meta |= meta
    return tokens


def parse_inline(source: str) -> Token:
    token = parser().parseInline(source)[0]
    token.map = None
    return token


def literal(words: str) -> str:
    """Markdown that shows these words exactly."""
    return "".join(each if each.isalnum() or each == " " else f"&#{ord(each)};" for each in " ".join(words.split()))
