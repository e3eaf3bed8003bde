"""This module shows front matter that is part of the rules, such as a spell's `level: 3`, as GitHub and Obsidian do."""

import re
from collections.abc import Mapping

from markdown_it.token import Token

from site_build.pages.parser import literal, parse_generated
from site_build.pages.reading.covers import names_a_cover
from site_build.pages.syntax.wiki_links import WIKI_LINK
from site_build.project.creatures import is_setting

# These names are settings, to other tools or to us, and are not shown.
_SETTINGS = re.compile(
    r"title|linktitle|layout|template|permalink|slug|url|id|uid|redirect_.*|(?:grand_)?parent|ancestor|nav[_-].*|order"
    r"|has_(?:children|toc)|child_nav_order|sidebar.*|pagination.*|hide|hide_.*|toc|toc_.*|search|search_.*|sitemap"
    r"|alias(?:es)?|css.*|publish(?:ed)?|draft|dg-.*|date|created|updated|modified|last_?mod.*|icon|image|banner|lang"
    r"|comments|terms|obsidian.*|renderer|theme|systems|snippets|cascade"
    r"|(?:header-|include-)\w+|geometry|documentclass|classoption|papersize|colorlinks|(?:link|url)color"
    r"|(?:main|sans|mono|math)font|font(?:size|family)"
)
_ORDER_OR_DIALECT = re.compile(r"-?\d+|[a-z6]+-[a-z0-9, -]+|d\d+(?:, [a-z6, -]+)?")


def properties(meta: Mapping[str, object]) -> list[Token]:
    """Return the tokens of a list of the front matter's properties, or none if it holds only settings."""
    meta = {name: value for name, value in meta.items() if not (name == "creatures" and is_setting(value))}
    shown = {name: words for name, value in meta.items() if not _SETTINGS.fullmatch(name) and (words := _words(value))}
    if names_a_cover(meta):
        del shown["cover"]
    if shown.keys() <= {"weight", "dice"}:  # Alone, these order a page and set the dialect.
        shown = {name: words for name, words in shown.items() if not _ORDER_OR_DIALECT.fullmatch(words)}
    lines = (f"- **{literal(name.replace('_', ' ').capitalize())}** {_linked(words)}" for name, words in shown.items())
    if not shown:
        return []
    tokens = parse_generated("\n".join(lines))
    tokens[0].attrs["class"] = "ts-properties"
    return tokens


def _words(value: object) -> str:
    """Return any value of front matter as the words that a reader sees."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return "; ".join(f"{name}: {_words(each)}" for name, each in value.items())
    return ", ".join(map(_words, value)) if isinstance(value, list) else str(value).strip()


def _linked(words: str) -> str:
    """Return Markdown that shows these words exactly, except that their wiki links still work."""
    parts = WIKI_LINK.split(" ".join(words.split()))
    return " ".join(
        filter(
            None,
            (f"[[{part}]]" if place % 3 == 2 else literal(part) for place, part in enumerate(parts) if place % 3 != 1),
        )
    )
