"""This module takes out of a page its links to what is private. A link's words stay, and an embed or picture goes."""

from collections.abc import Callable, Iterator

from markdown_it.token import Token

from site_build.pages.tokens import plain


def without_links(tokens: list[Token], is_hidden: Callable[[Token], bool]) -> list[Token]:
    """Return the tokens without each link, picture and `:::` line that `is_hidden`.

    A list's item that is only such links goes too.
    """
    emptied: set[int] = set()
    for place, token in enumerate(tokens):
        if token.type == "embed" and is_hidden(token):
            emptied.add(place)
        elif token.children and _unlink(token, is_hidden):
            is_all_of_item = tokens[place - 2].type == "list_item_open"
            if tokens[place - 1].tag == "p" and (is_all_of_item or not token.children):
                emptied.update(range(place - 1, place + 2))
    return list(_except(tokens, emptied))


def _except(tokens: list[Token], places: set[int]) -> Iterator[Token]:
    """Yield the tokens that are not at these places. An item or a list goes with the last of what it held."""
    kept: list[tuple[int, Token]] = []
    for place, token in enumerate(tokens):
        if place in places:
            continue
        is_closing = token.nesting < 0 and token.tag in ("li", "ul", "ol")
        if is_closing and kept[-1][1].nesting > 0 and kept[-1][0] < place - 1:
            kept.pop()
        else:
            kept.append((place, token))
    return (token for _, token in kept)


def _unlink(words: Token, is_hidden: Callable[[Token], bool]) -> bool:
    """Take the hidden links out of an inline token, and return whether it held nothing else."""
    kept: list[Token] = []
    rest: list[Token] = []
    link: Token | None = None
    for child in words.children or ():
        if child.type == "image" and is_hidden(child):
            continue
        if child.type == "link_open" and is_hidden(child):
            link = child
        elif link and child.type == "link_close":
            link = None
        elif not link:
            kept.append(child)
            rest.append(child)
        elif not link.meta.get("is_embed"):
            kept.append(child)
    is_changed = len(kept) < len(words.children or ())
    words.children = kept
    return is_changed and not plain(rest) and not any(child.type == "image" for child in rest)
