"""This module parses notes such as `!!! ruling "…"`, which say whose word a statement is and fold its evidence."""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin

from site_build.pages.tokens import inline, markup

LABELS = {"ruling": "Our ruling", "erratum": "Erratum", "inferred": "Inferred", "gap": "Not in the book"}


def notes_plugin(markdown: MarkdownIt) -> None:
    markdown.use(admon_plugin)
    markdown.core.ruler.push("notes", _fold_notes)


def note(kind: str, summary: Token, evidence: list[Token]) -> list[Token]:
    """Return a note's tokens. The first has its kind in `meta["note"]`, and the third is the inline summary."""
    box, line = ("details", "summary") if evidence else ("div", "p")
    badge = markup(f'<span class="ts-badge" data-standing="{kind}">{LABELS[kind]}</span> ')
    return [
        Token("note_open", box, 1, attrs={"class": "ts-note"}, meta={"note": kind}, block=True),
        Token("summary_open", line, 1),
        inline(badge, *summary.children or ()),
        Token("summary_close", line, -1),
        *evidence,
        Token("note_close", box, -1, block=True),
    ]


def _fold_notes(state: StateCore) -> None:
    """Turn each titled box whose kind is one of `LABELS` into a note."""
    folded: list[Token] = []
    opened: list[int] = []
    for token in state.tokens:
        folded.append(token)
        if token.type == "admonition_open":
            opened.append(len(folded) - 1)
        elif token.type == "admonition_close":
            start = opened.pop()
            opening, title = folded[start : start + 2]
            if opening.meta["tag"] in LABELS and title.type == "admonition_title_open":
                folded[start:] = note(opening.meta["tag"], folded[start + 2], folded[start + 4 : -1])
                folded[start].map = opening.map
    state.tokens = folded
