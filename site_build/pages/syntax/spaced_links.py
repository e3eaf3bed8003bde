"""`[Rest](Long Rest.md)`, which is text on GitHub but a link in MkDocs, Typora and Docsify."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

_SPACED = re.compile(
    r"`[^`]*`|\]\((?=[^()<>\n]{0,300} )"
    r"([^()<>\"\n]{1,300}\.(?:md|png|jpe?g|gif|webp|svg|pdf)(?:#[^()<>\"\n]{0,300})?)\)",
    re.IGNORECASE,
)


def spaced_links_plugin(markdown: MarkdownIt) -> None:
    markdown.core.ruler.before("inline", "spaced_links", _bracket)


def _bracket(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "inline" and "](" in token.content:
            token.content = _SPACED.sub(lambda found: f"](<{found[1]}>)" if found[1] else found[0], token.content)
