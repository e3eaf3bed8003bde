"""This module decides how many words make the name of a number, as in `1d8 + your Strength modifier`.

A number is remembered by its name, so a word too many is harmless, and a word too few may join two names. In a language
whose small words are not listed here, names are only longer.
"""

import re
from collections.abc import Sequence

_ARTICLES = {"your", "the", "a", "an", "my"}
_LEADING = {*_ARTICLES, "half", "twice"}
_LINKS = {"of", "de", "du", "di"}
_STOPS = {"damage", "roll", "add", "and", "or", "but", "per", "for", "to", "in", "on", "at", "as", "by", "if", "is"}
_STOPS |= {"when", "then", "with", "from", "each", "against", "vs", "versus"}
_QUANTITIES = {"modifier", "mod", "bonu", "level", "score", "rank", "rating", "skill", "size", "armor", "armour"}
_EFFECTS = {"poison", "disease", "paralysis", "special", "save"}
_OWNER = re.compile(r"(?i)their|its|his|her|\w+['’]s")


def length_after(words: Sequence[str], *, is_closed: bool) -> int:
    """Return how many of the `words` after a sign are a name.

    A name runs to the end of the phrase, or of its first capitals or word of quantity.
    Words that are `is_closed` by another sign run on to it.
    """
    size = 1
    while size < len(words) and (_is_leading(words[size - 1]) or words[size].lower() not in _STOPS):
        last, following = words[size - 1 : size + 1]
        goes_on = is_closed or _is_leading(last) or _is_marked(following) or following in _LINKS
        if _is_marked(last) and not goes_on:
            break
        size += 1
    return 0 if words[0].lower() in _EFFECTS and not _is_quantity(words[size - 1]) else size


def length_before(words: Sequence[str]) -> int:
    """Return how many of the `words` before a sign, which come nearest first, are a name.

    The farthest word may have a capital only because it starts the sentence.
    """
    size = 1
    while size < len(words) and words[size].lower() not in _STOPS | _ARTICLES:
        last, earlier = words[size - 1 : size + 1]
        is_run = last.istitle() and earlier.istitle() and size + 1 < len(words)
        if not (is_run or (size == 1 and _is_quantity(last)) or _OWNER.fullmatch(earlier)):
            break
        size += 1
    return size


def is_surely_number(words: Sequence[str]) -> bool:
    is_owned = words[0].lower() in ("your", "half", "twice") or _OWNER.fullmatch(words[0])
    return bool(is_owned or _is_quantity(words[-1]) or re.fullmatch("[A-Z]{2,4}", " ".join(words)))


def labels(names: list[str]) -> dict[str, str]:
    """Return the label by which each name is asked for. In “their Combat + Fighting”, the Fighting is theirs too."""
    found, owner = {}, [word for name in names[:1] for word in name.split()[:-1][:1] if _OWNER.fullmatch(word)]
    for name in names:
        words = (name[1:-1] if name[0] in "([【〈《" else name).split()
        is_owned = words[0].lower() in ("your", "my") or _OWNER.fullmatch(words[0])
        if len(words) > 1 and words[0].lower() in _ARTICLES:
            del words[0]
        found[name] = " ".join(words if is_owned else [*owner, *words])
    return found


def _is_leading(word: str) -> bool:
    return word.lower() in _LEADING or bool(_OWNER.fullmatch(word))


def _is_quantity(word: str) -> bool:
    return word.lower().removesuffix("s") in _QUANTITIES


def _is_marked(word: str) -> bool:
    return not word.islower() or _is_quantity(word)
