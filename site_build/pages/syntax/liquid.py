"""This module reads Jekyll's and mdBook's template tags. Those that give an address are replaced by it.

The rest stay as text, and are reported.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from site_build.pages.syntax.faults import complain

_ADDRESS = re.compile(
    r"\{\{ *site\.(?:baseurl|url|github\.url) *\}\}"
    r"|\{% *(?:link|post_url) +(?P<page>[^\s%]+) *%\}"
    r"""|\{\{ *["'](?P<path>[^"'{}]*)["'] *\| *(?:relative_url|absolute_url|prepend: *site\.baseurl) *\}\}"""
    r"|\{%-? *(?:end)?raw *-?%\}"
    r'|\{% *(?:embed|file) +(?:url|src)="(?P<url>[^"<>]*)"[^{}]*%\}|\{% *end(?:embed|file) *%\}'
)
_CODE = re.compile(r"(`[^`]*`)")
_UNREAD = re.compile(r"\{%[^{}]*%\}|\{\{[^{}]*\}\}|^--8<--.*", re.MULTILINE)


def liquid_plugin(markdown: MarkdownIt) -> None:
    markdown.core.ruler.before("inline", "liquid", _liquid)


def _liquid(state: StateCore) -> None:
    """Replace or report the tags in each paragraph and block of HTML, except within code."""
    for token in state.tokens:
        if token.type in ("inline", "html_block") and token.map and ("{" in token.content or "8<" in token.content):
            line = token.map[0] + 1
            parts = _CODE.split(token.content)
            for place, part in enumerate(parts):
                if place % 2 == 0:
                    parts[place] = part = _ADDRESS.sub(_spelled, part)
                    if found := _UNREAD.search(part):
                        message = f"{found[0][:60]} is for another tool's templates, and is shown as it stands"
                        complain(state.env, line + part.count("\n", 0, found.start()), "template", message)
                line += part.count("\n")
            token.content = "".join(parts)


def _spelled(found: re.Match[str]) -> str:
    """Return the address or link that a tag stands for, which is empty for a tag such as `{{ site.baseurl }}`."""
    if found["url"]:
        return f"[{found['url']}](<{found['url']}>)"
    return f"/{found['page'].lstrip('/')}" if found["page"] else found["path"] or ""
