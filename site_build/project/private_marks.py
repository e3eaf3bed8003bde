"""This module reads the front matter that keeps a page private in Hugo, Obsidian, Jekyll and digital gardens."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

from site_build.faults import Fault

ALL_SECRET = "is all secret"
"""Reading a page adds this to its front matter if nothing is left of it but that."""
PUBLISH_DATES = ("publishdate", "pubdate")
_EXPIRY_DATES = ("expirydate", "unpublishdate")
_YES, _NO = ("true", "yes", "y", "on", "1"), ("false", "no", "n", "off", "0")
_UNSET = ("", "none", "null", "~")


def why_marked(meta: Mapping[str, object]) -> str:
    """Return why this front matter keeps its page private, or nothing if it does not."""
    if ALL_SECRET in meta:
        return "all of it is secret"
    for given, value in meta.items():
        name = str(given).lower()
        if isinstance(value, dict):
            if name == "params" and (why := why_marked(value)):
                return why
            if name in ("build", "_build") and (word := _word(value.get("render"))) in ("never", "link", "false"):
                return f"it is marked `render: {word}`"
        elif _is_private(name, word := _word(value)):
            return f"it is marked `{given}: {word}`"
    return ""


def _is_private(name: str, word: str) -> bool:
    """Say whether a setting of this name and value keeps its page private.

    A value that is not understood does, unless the name is also an ordinary word of a game.
    """
    if word in _UNSET:
        return False
    if name in ("draft", "drafts", "private"):
        return word not in _NO
    if name in ("publish", "dg-publish"):
        return word not in _YES and is_future(word) is not False
    if name == "published":
        return word in _NO
    if name in ("headless", "hidden", "secret"):
        return word in _YES
    if name in PUBLISH_DATES:
        return is_future(word) is not False
    return name in _EXPIRY_DATES and not is_future(word)


def is_yes(value: object) -> bool:
    return _word(value) in _YES


def is_yes_or_no(value: object) -> bool:
    """Say whether a setting is a yes or a no, rather than a text."""
    return str(value).lower() in (*_YES, *_NO)


def is_future(date: object) -> bool | None:
    """Return whether a date is yet to come, or None if it is no date."""
    try:
        moment = datetime.fromisoformat(re.sub(r" +(?=[-+Z]\d*:?\d*$)", "", _word(date).upper()))
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC) > datetime.now(UTC)


def _word(value: object) -> str:
    """Return a setting's value in lower case, without quotation marks or a remark after `#`."""
    if isinstance(value, list):  # Obsidian can save any property as a list.
        return _word(value[0]) if value else ""
    return str(value).partition("#")[0].strip("\"' ").lower()


def left_out(file: object, why: str) -> Fault:
    """Return the warning that a private file is left out of the players' edition."""
    return Fault(str(file), 1, "draft", f"left out: {why}. --drafts builds it too", is_error=False)
