"""This module reads a book's or a page's `lang`."""

import re

from rules_core import InputError

_TAG = re.compile(r"([a-z]{2}|fil|yue)(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?")


def language(given: object) -> str:
    """Return a tag such as `de` or `pt-BR` in its usual case, or nothing if none is given. Raises InputError."""
    text = "no" if given is False else str(given or "").strip().lower()  # YAML reads Norwegian as false.
    if not text:
        return ""
    if not (tag := _TAG.fullmatch(text)):
        raise InputError(f"“{str(given)[:40]}” is not a language's code, such as de, ja or pt-BR.")
    return "-".join(filter(None, [tag[1], (tag[2] or "").title(), (tag[3] or "").upper()]))


def language_or_none(given: object) -> str:
    try:
        return language(given)
    except InputError:
        return ""
