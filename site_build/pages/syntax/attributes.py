"""This module reads `{: .class #id name="value" }` after a block, link, image or [span], as other tools write it.

All of a project's attributes are applied. In a plain book only anchors, sizes and dice are, so that no handler or style
gets through.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from site_build.pages.syntax.boxes.callouts import KINDS
from site_build.pages.syntax.faults import complain
from site_build.pages.syntax.lines import INTERRUPTS, starts_with, take_line, text_of
from site_build.pages.tokens import line_of, start_of

_ONE = r"""([#.])([^\s{}]++)|([\w-]++)=(?:"([^"]*)"|'([^']*)'|([^\s{}"']++))"""
ATTRIBUTES = re.compile(rf"\{{:? *((?:{_ONE})(?: +(?:{_ONE}))*) *\}}")
_SPAN = re.compile(rf"\[([^\[\]]{{0,1000}})\](?={ATTRIBUTES.pattern})")
_CONTENTS = re.compile(r"\{: *toc *\}|\[\[_?TOC_?\]\]|\[TOC\]", re.IGNORECASE)


def attributes_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.before("table", "attributes", _line, {"alt": INTERRUPTS})
    markdown.core.ruler.after("block", "block_attributes", _apply_to_blocks)
    markdown.inline.ruler.push("attributes", _inline)
    markdown.inline.ruler.after("link", "span", _span)


def read_attributes(source: str) -> dict[str, str]:
    """Return the attributes by name. The anchor is under `#`."""
    found: dict[str, str] = {}
    for sign, word, name, *values in re.findall(_ONE, source):
        if sign == ".":
            found["class"] = f"{found.get('class', '')} {word}".strip()
        else:
            found["#" if sign or name == "id" else name] = word or "".join(values)
    return found


def _line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a line that holds only attributes, or only a mark for the page's contents such as `[TOC]`."""
    if not starts_with(state, line, ("{", "[")):
        return False
    words = text_of(state, line)
    if not (ATTRIBUTES.fullmatch(words) or _CONTENTS.fullmatch(words)):
        return False
    if not silent:
        take_line(state, line, "attributes", follows=line > 0 and not state.isEmpty(line - 1))
    return True


def _apply_to_blocks(state: StateCore) -> None:
    """Give each line of attributes to the block that it directly follows, or else to the next block."""
    kept: list[Token] = []
    waiting: Token | None = None
    for token in state.tokens:
        if token.type != "attributes":
            kept.append(token)
            if waiting and token.nesting >= 0:
                _apply(token, waiting.content, state.env, line_of(waiting))
            waiting = None
        elif token.meta["follows"] and kept and kept[-1].nesting < 1:
            start = start_of(kept, len(kept) - 1)
            if token.content.startswith("{") and _CONTENTS.fullmatch(token.content) and len(kept) - start == 7:
                del kept[start:]  # The list of one item stands for the page's contents, which the menu shows.
            else:
                _apply(kept[start], token.content, state.env, line_of(token))
        else:
            waiting = token
    state.tokens = kept


def _span(state: StateInline, silent: bool) -> bool:
    """Read `[words]` as a span, if attributes follow it."""
    found = _SPAN.match(state.src, state.pos, state.posMax) if state.src[state.pos] == "[" else None
    if not found or silent:
        return False
    state.pos, state.posMax, end = *found.span(1), state.posMax
    state.push("span_open", "span", 1)
    state.md.inline.tokenize(state)
    state.push("span_close", "span", -1)
    state.pos, state.posMax = found.end(), end
    return True


def _inline(state: StateInline, silent: bool) -> bool:
    """Read the attributes after a picture, a link, a span or code. Those after emphasis are dropped."""
    if state.src[state.pos] != "{" or state.pending or not state.tokens or silent:
        return False
    last = state.tokens[-1]
    found = ATTRIBUTES.match(state.src, state.pos, state.posMax)
    if not found or not (
        last.type in ("image", "link_close", "span_close", "code_inline") or last.content in ("*", "_")
    ):
        return False
    if last.type != "text":
        target = state.tokens[start_of(state.tokens, len(state.tokens) - 1)]
        line = state.src.count("\n", 0, state.pos)
        _apply(target, found[1], state.env, state.env.get("line", 1) + line)
    state.pos = found.end()
    return True


def _apply(token: Token, source: str, env: EnvType, line: int) -> None:
    """Give a token those of the attributes in `source` that it may have in this kind of book."""
    for name, value in read_attributes(source).items():
        if name == "#" and token.type == "heading_open":
            token.meta.setdefault("given", {})["#"] = value
        elif name == "#":
            token.meta["anchor"] = value
        elif name in ("dice", "roll") and token.type in ("table_open", "embed", "code_inline"):
            token.meta[name] = value
        elif token.type == "embed" and name != "class":
            complain(env, line, "left-out", f"an embed has no option `{name}`. A table's takes `dice` and `roll`")
        elif not env.get("plain") or (name in ("width", "height") and re.fullmatch(r"\d+%?", value)):
            token.attrs[name] = value
        elif name == "class" and value.removesuffix("-title") in (*KINDS, "highlight", "new"):
            token.attrs[name] = "ts-box"
        elif name.lower().startswith("on"):
            complain(env, line, "left-out", f"the handler `{name}` is left out")
