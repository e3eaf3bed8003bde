"""This module makes boxes of GitHub's alerts, Obsidian's callouts (`> [!tip] Title`) and Material's `!!!` and `???`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from site_build.pages.tokens import end_of, unparsed

# These are Material's kinds and our `secret`, each with other tools' words for it.
_SYNONYMS = {
    "note": "",
    "abstract": "summary tldr",
    "info": "todo important",
    "tip": "hint",
    "success": "check done",
    "question": "help faq",
    "warning": "attention",
    "failure": "fail missing",
    "danger": "error caution",
    "bug": "",
    "example": "",
    "quote": "cite",
    "secret": "secrets",
}
KINDS = {word: kind for kind, words in _SYNONYMS.items() for word in (kind, *words.split())}
_CALLOUT = re.compile(r"\[!([\w-]+)(?:\|[^\]\n]*)?\]([+-]?)[ \t]*(.*)\n?")
_FOLDS = {"": "!!!", "-": "???", "+": "???+"}


def callouts_plugin(markdown: MarkdownIt) -> None:
    markdown.core.ruler.before("inline", "callouts", _callouts)


def opening(kind: str, title: str, at: Token, fold: str = "") -> list[Token]:
    """Return the tokens that open a box, as the admonition plugin makes them.

    `fold` is `-` for a box that starts folded, `+` for one that starts open, and empty if it does not fold.
    """
    box = Token("admonition_open", "div", 1, map=at.map, markup=_FOLDS[fold], meta={"tag": kind}, block=True)
    if not title:
        return [box]
    heading = Token("admonition_title_open", "p", 1, attrs={"class": "admonition-title"})
    return [box, heading, unparsed(title, at), Token("admonition_title_close", "p", -1, block=True)]


def closing() -> Token:
    return Token("admonition_close", "div", -1, block=True)


def _callouts(state: StateCore) -> None:
    """Turn each quotation that opens with `[!kind]` into a box, and then give every box its look."""
    tokens = state.tokens
    for place in reversed([place for place, token in enumerate(tokens) if token.type == "blockquote_open"]):
        if tokens[place + 1].type == "paragraph_open" and (found := _CALLOUT.match(tokens[place + 2].content)):
            kind, fold, title = found.groups()
            tokens[end_of(tokens, place) - 1] = closing()
            words = tokens[place + 2]
            words.content = words.content[found.end() :]
            words.map = words.map and [words.map[0] + 1, words.map[1]]
            box = opening(kind.lower(), title or kind.capitalize(), tokens[place], fold)
            tokens[place : place + (1 if words.content else 4)] = box
    for place, token in enumerate(tokens):
        if token.type == "admonition_open":
            _dress(tokens, place, is_plain=state.env.get("plain", False))


def _dress(tokens: list[Token], place: int, *, is_plain: bool) -> None:
    """Give the box at `place` its classes, and make it a `details` element if it folds."""
    box, kind = tokens[place], tokens[place].meta["tag"]
    has_title = tokens[place + 1].type == "admonition_title_open"
    if has_title and '"' not in box.info and " " in box.info.strip():
        tokens[place + 2].content = box.info.strip()  # `!!! Beware the dog` has no kind to hide.
    # A project may style kinds of its own. A stranger's could be any class of the theme's.
    given = [name for name in str(box.attrs.get("class", "")).split()[1:] if "collapsible" not in name]
    classes = " ".join(given) if given and not is_plain else KINDS.get(kind, "note" if has_title else "")
    box.attrs = {"class": f"admonition {classes}" if classes else "ts-box"}
    if has_title and box.markup.startswith("?"):
        box.attrs = {"class": classes, **({"open": ""} if box.markup.endswith("+") else {})}
        box.tag = tokens[end_of(tokens, place) - 1].tag = "details"
        tokens[place + 1].tag = tokens[place + 3].tag = "summary"
        tokens[place + 1].attrs = {}
