"""This module parses boxes between two marker lines: `::: tip`, `/// tip`, `{% hint %}`, `{{note` and `ad-tip`.

The last is a code fence, as Obsidian writes it. Each marker is read as a token of its own, and `paired` matches them.
"""

import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from site_build.pages.secrets.marks import SECRET_MARK
from site_build.pages.syntax.boxes.callouts import KINDS, closing, opening
from site_build.pages.syntax.faults import TooDeepError
from site_build.pages.syntax.lines import INTERRUPTS, starts_with, take_line, text_of
from site_build.pages.tokens import line_of, paragraph, unparsed

_COLONS = re.compile(r"(?::{3,}|/{3,}) *\{?\.?([\w-]+)\}?[ |\[]*(.*)")
_DIV = re.compile(r":{3,} *\{[^{}]*\} *:*")
_GITBOOK = re.compile(r"\{% *(end)?(hint|tabs?|stepper|step|columns?|code|content-ref)\b([^{}]*)%\}")
_BREW = re.compile(r'\{\{((?:"[^"]*"|[^\s"{}])*)')
_FENCE = re.compile(r"(`{3,}|~{3,}) *ad-([\w-]+)")
_OPTION = re.compile(r"(title|collapse|icon|color): *(.*)")
_CLOSER = re.compile(r":{3,}|/{3,}")
_BARE_EMBEDS = ("calculators", "contents", "errata")
_FRAMED = {"monster", "note", "descriptive", "frame", "quote"}


def fenced_boxes_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.before("embed", "box_marker", _marker, {"alt": INTERRUPTS})
    markdown.block.ruler.before("fence", "box_fence", _fence)
    markdown.core.ruler.after("block", "fenced_boxes", _pair)


def _marker(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a line that opens or closes a box."""
    if not starts_with(state, line, (":::", "///", "{", "}}")) or state.is_code_block(line):
        return False
    if (box := _read(text_of(state, line), state)) is None:
        return False
    if not silent:
        take_line(state, line, "box_marker", box=box)
    return True


def _fence(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read an `ad-tip` fence, which holds Markdown after any lines of options. One that is never closed stays code."""
    if not starts_with(state, line, ("```", "~~~")) or not (found := _FENCE.fullmatch(text_of(state, line))):
        return False
    is_in_fence = False
    for last in range(line + 1, end):
        if state.sCount[last] < state.blkIndent and not state.isEmpty(last):
            return False
        if (words := text_of(state, last)).startswith(found[1]):
            is_closer = not words.strip(found[1])
            if is_closer and not is_in_fence:
                break
            is_in_fence = not is_closer  # Authors put a stat block in a box without making the box's fence longer.
    else:
        return False
    if (depth := state.env.get("fences", 0)) > state.md.options["maxNesting"]:
        raise TooDeepError(line + 1)
    first, options = line + 1, {}
    while option := _OPTION.fullmatch(text_of(state, first)):
        first, options[option[1]] = first + 1, option[2]
    take_line(state, line, "box_marker", box=(found[2].lower(), options.get("title") or found[2].capitalize()))
    line_max, state.lineMax, state.env["fences"] = state.lineMax, last, depth + 1
    state.md.block.tokenize(state, first, last)
    state.lineMax, state.env["fences"] = line_max, depth
    take_line(state, last, "box_marker", box=())
    return True


def _read(words: str, state: StateBlock) -> tuple[str, ...] | None:
    """Return the kind and title of the box that a line opens, `()` if it closes one, or None if it is no marker.

    The kind and the title are both empty for a wrapper that does not show.
    """
    is_brew = state.env.get("brew")
    if _CLOSER.fullmatch(words) or (is_brew and words == "}}"):
        return ()
    if words.startswith((":::", "///")) and SECRET_MARK.search(words):
        return "secret", "Secret"
    if found := _COLONS.fullmatch(words):
        kind, title = found[1].lower(), found[2].removesuffix("]").strip()
        if KINDS.get(kind) == "secret":  # Whatever its title, it is no embed.
            return kind, title or "Secret"
        is_embed = kind in _BARE_EMBEDS or bool(re.fullmatch(r"[a-z][a-z0-9-]*\.[\w-]+", title))
        is_embed |= kind == "table" and len(title.split()) == 1  # A spreadsheet needs no book's id.
        if not (is_embed or state.env.get("plain") or words[0] == "/" or (kind in KINDS and kind != "example")):
            is_embed = not _closes_boxes(state.src)  # It is a misspelt embed, which is then reported.
        if kind not in KINDS and title:
            title = f"{found[1]} {title}"
        return None if is_embed else (kind, title or kind.capitalize())
    if _DIV.fullmatch(words):
        return "", ""
    if found := _GITBOOK.fullmatch(words):
        given = dict(re.findall(r'\b(style|title)="([^"]*)"', found[3]))
        title = given.get("title", "")
        return () if found[1] else (given.get("style", "info" if found[2] == "hint" else title and "note"), title)
    if is_brew and (found := _BREW.fullmatch(words)):
        if "secret" in found[1].split(","):
            return "secret", "Secret"
        return ("box" if _FRAMED.intersection(found[1].split(",")) else "", "")
    return None


@lru_cache(1)
def _closes_boxes(source: str) -> bool:
    """Say whether a page has any line of bare colons, which shows that it writes boxes with them."""
    return bool(re.search(r"^[ >]*:{3,} *$", source, re.MULTILINE))


def _pair(state: StateCore) -> None:
    state.tokens = paired(state.tokens, state.md.options["maxNesting"])


def paired(tokens: list[Token], deepest: int) -> list[Token]:
    """Return the tokens with their markers turned into boxes. Raises TooDeepError past `deepest` open boxes.

    A box that is left open ends with whatever holds it. A marker that closes nothing becomes a paragraph, with
    `meta["closes_nothing"]`.
    """
    if not any(token.type == "box_marker" for token in tokens):
        return tokens
    made: list[Token] = []
    opened: list[tuple[int, Token | None]] = []
    depth = end = 0

    def close(*, is_unclosed: bool) -> None:
        if box := opened.pop()[1]:
            box.map = box.map and [box.map[0], end]
            box.meta["is_unclosed"] = is_unclosed
            made.append(closing())

    for token in tokens:
        end = max(end, token.map[1]) if token.map and not token.nesting else end
        if token.type != "box_marker":
            depth += token.nesting
            while opened and opened[-1][0] > depth:
                close(is_unclosed=True)
            made.append(token)
        elif token.meta["box"]:
            kind, title = token.meta["box"]
            box = opening(kind, title, token) if kind else []
            made += box
            opened.append((depth, box[0] if box else None))
            if len(opened) > deepest:
                raise TooDeepError(line_of(token))
        elif opened and opened[-1][0] == depth:
            close(is_unclosed=False)
        else:
            made += paragraph(unparsed(token.content, token))
            made[-3].meta["closes_nothing"] = True
    while opened:
        close(is_unclosed=True)
    return made
