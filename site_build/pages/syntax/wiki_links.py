"""This module parses `[[Page#Heading|words]]` and `![[Page]]`.

Their tokens have `meta["wiki"]`, since a page's name is looked up differently from an address.
"""

import re
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]\n]{1,500})\]\](?!\()")
_PICTURE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|bmp|svg)$", re.IGNORECASE)
_INLINE_ROLL = re.compile(r"(?:/r(?:oll)? +)?(\d*d\d+(?:[-+*/ \dd]|k[hl]?)*)")
"""Roll20 and Foundry write dice in the same brackets, as `[[1d6]]`."""
_SIZE = re.compile(r"(\d+)(?:x\d+)?")


def wiki_links_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("link", "wiki_link", _wiki_link)


def _wiki_link(state: StateInline, silent: bool) -> bool:
    """Read double brackets as dice, a picture or a link."""
    if state.src[state.pos] not in "![" or not (found := WIKI_LINK.match(state.src, state.pos, state.posMax)):
        return False
    name, _, words = (part.strip() for part in found[2].replace("\\|", "|").partition("|"))
    if not name or state.linkLevel:
        return False
    state.pos = found.end()
    if silent:
        return True
    if not words and (roll := _INLINE_ROLL.fullmatch(name)):
        state.pending += roll[1]
    elif found[1] and _PICTURE.search(name):
        size = _SIZE.fullmatch(words.rpartition("|")[2])
        image = state.push("image", "img", 0)
        image.attrs = {"src": quote(name), "alt": "", **({"width": size[1]} if size else {})}
        image.children = [Token("text", "", 0, content=(words.rpartition("|")[0] if size else words) or name)]
        image.meta["wiki"] = (name,)
    else:
        link = state.push("link_open", "a", 1)
        link.attrs["href"] = quote(name)
        # GitHub's wikis put the words first.
        link.meta = {"wiki": (name, words) if words else (name,), "is_embed": bool(found[1])}
        state.push("text", "", 0).content = words or " › ".join(filter(None, name.split("#"))).strip() or name
        state.push("link_close", "a", -1)
    return True
