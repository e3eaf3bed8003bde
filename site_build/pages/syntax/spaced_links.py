"""This module makes a link of `[Rest](Long Rest.md)`, as MkDocs, Typora and Docsify do. On GitHub it is text."""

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
    """Put angle brackets round each file's address that has a space in it, so that CommonMark takes it for one."""
    for token in state.tokens:
        if token.type == "inline" and "](" in token.content:
            token.content = _SPACED.sub(lambda found: f"](<{found[1]}>)" if found[1] else found[0], token.content)
