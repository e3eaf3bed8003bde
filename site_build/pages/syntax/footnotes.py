"""This module makes footnotes of ordinary links and anchors, so that they work when their text is on another page."""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from site_build.pages.syntax.faults import complain
from site_build.pages.tokens import inline, line_of, markup


def footnotes_plugin(markdown: MarkdownIt) -> None:
    markdown.use(footnote_plugin)
    markdown.core.ruler.before("footnote_tail", "unused_footnotes", _keep_unused)
    markdown.core.ruler.after("footnote_tail", "footnote_links", _as_links)


def _keep_unused(state: StateCore) -> None:
    """Keep and report the notes that the footnote plugin would drop.

    It drops a note that nothing refers to, and one of any two that have the same label.
    """
    if "footnotes" not in state.env:
        return
    notes = state.env["footnotes"].setdefault("list", {})
    unclaimed = {note.get("label") for note in notes.values()}
    for token in state.tokens:
        if token.type == "footnote_reference_open":
            if (label := token.meta["label"]) not in unclaimed:
                complain(state.env, line_of(token), "footnote", f"nothing refers to this footnote [^{label}]")
                token.meta["label"] = f"{label} {len(notes)}"
                notes[len(notes)] = {"label": token.meta["label"], "count": 0, "is_unused": True}
            unclaimed.discard(label)


def _as_links(state: StateCore) -> None:
    """Turn the plugin's tokens into a list's items, each with a link back to its first reference."""
    if not (notes := state.env.get("footnotes", {}).get("list")):
        return
    tokens: list[Token] = []
    for token in state.tokens:
        number = token.meta["id"] + 1 if token.type in ("footnote_open", "footnote_anchor") else 0
        if token.type == "footnote_open":
            token = Token("list_item_open", "li", 1, meta={"anchor": f"fn{number}"}, block=True)
        elif token.type == "footnote_close":
            token = Token("list_item_close", "li", -1, block=True)
        elif token.type == "footnote_anchor":
            if token.meta["subId"] or notes[number - 1].get("is_unused"):
                continue
            token = inline(markup(" "), *_link(f"fnref{number}", "↩\ufe0e"))
        elif token.children:
            token.children = [each for child in token.children for each in _reference(child)]
        tokens.append(token)
    state.tokens = tokens


def _reference(token: Token) -> list[Token]:
    """Return a raised link to the note if this token refers to one, and otherwise the token itself."""
    if token.type != "footnote_ref":
        return [token]
    number = token.meta["id"] + 1
    opening = Token("sup_open", "sup", 1, meta={"anchor": f"fnref{number}"})
    return [opening, *_link(f"fn{number}", f"[{number}]"), Token("sup_close", "sup", -1)]


def _link(anchor: str, sign: str) -> list[Token]:
    return [Token("link_open", "a", 1, attrs={"href": f"#{anchor}"}), markup(sign), Token("link_close", "a", -1)]
