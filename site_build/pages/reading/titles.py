"""This module gives a page its title: its front matter's, else the heading over all of it, else its file's name."""

import re

from markdown_it.token import Token

from site_build.model import Page
from site_build.pages.tokens import inline, plain, text
from site_build.project.file_names import describes, folded, title_from

_CHAPTER = re.compile(r"(?:chapter|part|introduction|(?:table of )?contents|1[.:]?) ?\b", re.IGNORECASE)


def give_title(page: Page) -> None:
    """Set a page's title, and make sure that it has an H1, by raising its top heading or by adding one."""
    tokens, named = page.tokens, title_from(page.name)
    given = " ".join(page.meta["title"].split()) if isinstance(page.meta.get("title"), str) else ""
    starts = [place for place, token in enumerate(tokens) if token.type == "heading_open"]
    top = min((tokens[place].tag for place in starts), default="")
    highest = [place for place in starts if tokens[place].tag == top]
    words = plain([tokens[highest[0] + 1]]) if highest else ""
    opens_page = bool(highest) and not any(map(_has_words, tokens[: highest[0]]))
    is_cover = page.path == f"{page.book.prefix}index.md"
    expected = given or named
    is_alike = bool(folded(words)) and (folded(words) in folded(expected) or folded(expected) in folded(words))
    if top == "h1":
        is_title = len(highest) == 1 or is_alike or not describes(expected)
        is_title |= opens_page and is_cover and not _CHAPTER.match(words)
    else:
        is_sole = len(highest) == 1
        is_unnamed = not given and not describes(named) and (is_sole or not (is_cover and _CHAPTER.match(words)))
        is_title = opens_page and (
            folded(words) == folded(expected) or is_unnamed or (is_sole and (is_alike or not describes(expected)))
        )
    if words and is_title:
        page.title = given or words
        raise_headings(tokens, highest[0], is_sole=len(highest) == 1)
    else:
        page.title = expected or page.book.title
        opening = Token("heading_open", "h1", 1, block=True)
        tokens[:0] = [opening, inline(text(page.title)), Token("heading_close", "h1", -1, block=True)]


def _has_words(token: Token) -> bool:
    """Say whether a token shows any words. Pictures do not count, since a logo or badges may stand over a title."""
    return bool(plain([child for child in token.children or [token] if child.type not in ("image", "inline")]))


def raise_headings(tokens: list[Token], title: int, *, is_sole: bool = True) -> None:
    """Make the heading at `title` an H1. If it stands over the rest, they rise with it."""
    if rise := int(tokens[title].tag[1]) - 1:
        for token in tokens if is_sole else tokens[title : title + 3]:
            if token.type in ("heading_open", "heading_close"):
                token.tag = f"h{max(1, int(token.tag[1]) - rise)}"
