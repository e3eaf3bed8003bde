"""This module reads the TeX that Pandoc's users put in Markdown for a PDF. Its words stay, and the rest is reported."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from site_build.pages.syntax.faults import complain
from site_build.pages.syntax.lines import INTERRUPTS, starts_with, text_of
from site_build.pages.tokens import line_of

_ARGUMENTS = r"(?:\[[^\[\]]*+\]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+"
_COMMAND = re.compile(rf"\\([A-Za-z]{{2,}}+)\*?({_ARGUMENTS})")
_COMMANDS = re.compile(rf"(?:{_COMMAND.pattern} *)+")
_LAYOUT = re.compile(
    r"clear(?:double)?page|new(?:page|line)|(?:no)?(?:page|line|column)break|(?:small|med|big)skip|[hv](?:space|fill)"
    r"|(?:no)?indent|centering|ragged\w+|needspace|label|index|(?:one|two)column|(?:this)?pagestyle|tableofcontents"
    r"|tiny|(?:script|footnote|normal)size|small|[Ll]arge|LARGE|[Hh]uge|begin|end"
)
_STYLES = {"textbf": "strong", "textit": "em", "emph": "em", "textsc": "", "underline": "", "mbox": "", "texttt": ""}
_HEADINGS = {"part": 1, "chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 5}


def tex_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.before("table", "tex_line", _line, {"alt": INTERRUPTS})
    markdown.inline.ruler.before("escape", "tex", _inline)
    markdown.core.ruler.before("inline", "tex_fences", _fences)


def _line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a line of nothing but commands, which is either a heading or is left out.

    An unknown command stays as text if it holds words, or is within a paragraph.
    """
    if not starts_with(state, line, "\\"):
        return False
    if not _COMMANDS.fullmatch(words := text_of(state, line)):
        return False
    commands = _COMMAND.findall(words)
    if len(commands) == 1 and commands[0][0] in _HEADINGS and commands[0][1].endswith("}"):
        if not silent:
            _heading(state, line, _HEADINGS[commands[0][0]], commands[0][1].partition("{")[2][:-1])
        return True
    for name, arguments in commands:
        is_inline = name in _STYLES or (name in ("newline", "linebreak") and silent)
        if is_inline or (not _LAYOUT.fullmatch(name) and (silent or " " in arguments)):
            return False
    if not silent:
        complain(state.env, line + 1, "left-out", f"{words[:60]} is for TeX, and is left out")
        state.line = line + 1
    return True


def _heading(state: StateBlock, line: int, level: int, title: str) -> None:
    state.push("heading_open", f"h{level}", 1).map = [line, line + 1]
    words = state.push("inline", "", 0)
    words.content, words.map, words.children = title, [line, line + 1], []
    state.push("heading_close", f"h{level}", -1)
    state.line = line + 1


def _inline(state: StateInline, silent: bool) -> bool:
    """Read a command within a paragraph. Only known commands count, since paths and maths have backslashes too."""
    if state.src[state.pos] != "\\" or silent or not (found := _COMMAND.match(state.src, state.pos, state.posMax)):
        return False
    name, arguments, end = found[1], found[2], found.end()
    if name in _STYLES and arguments.startswith("{") and arguments.endswith("}") and state.level < 20:
        tag, limit = _STYLES[name] or "span", state.posMax
        state.pos, state.posMax = found.start(2) + 1, end - 1
        state.push(f"{tag}_open", tag, 1)
        state.md.inline.tokenize(state)
        state.push(f"{tag}_close", tag, -1)
        state.posMax = limit
    elif name in ("newline", "linebreak"):
        state.push("hardbreak", "br", 0)
        end = found.end(1)
        while end < state.posMax and state.src[end] in " \n":
            end += 1
    elif _LAYOUT.fullmatch(name) and (arguments or name not in ("begin", "end", "label", "index")):
        line = state.env.get("line", 1) + state.src.count("\n", 0, state.pos)
        complain(state.env, line, "left-out", f"{found[0][:60]} is for TeX, and is left out")
    else:
        return False
    state.pos = end
    return True


def _fences(state: StateCore) -> None:
    """Leave out and report each fence of raw TeX."""
    if "{=" in state.src:
        raw = {
            id(token): token
            for token in state.tokens
            if token.type == "fence" and token.info.strip() in ("{=latex}", "{=tex}")
        }
        for token in raw.values():
            complain(state.env, line_of(token), "left-out", "this block is for TeX, and is left out")
        state.tokens = [token for token in state.tokens if id(token) not in raw]
