"""This module reads Homebrewery's layout marks, legacy and V3. A site has no pages or columns, so only words stay."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from site_build.pages.syntax.faults import complain
from site_build.pages.syntax.lines import INTERRUPTS, take_line, text_of
from site_build.pages.tokens import line_of

# The last two signs are a table's joined cell and a column's width. A line end is found far faster than `^`.
_SIGN = re.compile(
    r"\n(?:\\(?:page|column)|```metadata$|\{\{[a-z][\w,:-]*$|> ?___ *$|___\n> ?#"
    r"|\|(?:.*[ |])?\^\||\|[-:| ]*-\d+%[-:|])",
    re.MULTILINE,
)
_BREAK = re.compile(r"\\(page|column)(?:break(?:Num)?)? *(?:\{.*\})?")
_SPACER = re.compile(r":+|\{\{pageNumber\b[^{}]*\}\}|\{(?!\{)[\w.#-]+(?:[,:=][^{}]*)?\}")
_TIGHT_HEADING = re.compile(r"(#{1,6})([^#\s].*)")
_SPAN = re.compile(r'\{\{(?:"[^"]*"|[^\s"{}])*(?: ([^{}]*))?\}\}')
_STYLE = re.compile(r"(?<=[)*]) ?\{[\w.#-]+(?:[,:=][^{}]*)?\}")
_DEEPEST_SPAN = 5


def is_brew(source: str) -> bool:
    """Say whether a page has some mark that only Homebrewery uses."""
    return bool(_SIGN.search(f"\n{source}"))


def homebrewery_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.before("table", "brew_line", _line, {"alt": INTERRUPTS})
    markdown.core.ruler.before("inline", "brew", _tidy)


def _line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a brew's page break, column break or spacer, or a heading with no space after its `#`."""
    if not state.env.get("brew"):
        return False
    words = text_of(state, line)
    found = _BREAK.fullmatch(words) or _SPACER.fullmatch(words) or _TIGHT_HEADING.fullmatch(words)
    if not found or silent:
        return bool(found)
    state.line = line + 1
    if found.re is _TIGHT_HEADING:
        tag = f"h{len(found[1])}"
        state.push("heading_open", tag, 1).map = [line, line + 1]
        take_line(state, line, "inline").content = found[2]
        state.push("heading_close", tag, -1)
    elif words.startswith("\\page"):
        # A brew's table of contents links to pages, as #p2.
        state.env["brew_page"] = state.env.get("brew_page", 1) + 1
        state.push("page_open", "div", 1).meta["anchor"] = f"p{state.env['brew_page']}"
        state.push("page_close", "div", -1)
    return True


def _tidy(state: StateCore) -> None:
    """Take a brew's styles, its style sheet and its empty fences out of the tokens."""
    if not state.env.get("brew"):
        return
    kept: list[Token] = []
    for token in state.tokens:
        if token.type == "inline":
            token.content = _words(token.content)
        if token.type == "fence" and token.info == "css" and len(kept) < 2:
            complain(state.env, line_of(token), "left-out", "the brew's style sheet is left out")
        elif token.type != "fence" or token.content.strip():  # An empty fence is the legacy column break.
            kept.append(token)
    state.tokens = kept


def _words(source: str) -> str:
    """Return a paragraph's Markdown without Homebrewery's `{{spans}}`, `{styles}` and `::`."""
    if "{{" in source:
        for _ in range(_DEEPEST_SPAN):
            source = _SPAN.sub(r"\1", source.replace("}}{{", "}} {{"))
    # `**Speed** :: 30 ft.` is a line of its own.
    lines = _STYLE.sub("", source).split("\n")
    return "\n".join(f"{line.replace('::', ' ', 1)}  " if "::" in line else line for line in lines).strip()
