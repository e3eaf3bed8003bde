"""Which pages their author has marked as not for publishing, as Hugo, Obsidian, Jekyll and digital gardens do."""

from collections.abc import Mapping

from site_build.faults import Fault

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_MARKS = {"draft": _YES, "private": _YES, "publish": _NO, "published": _NO, "dg-publish": _NO}
_UNRENDERED = {"render": ("never", "false")}
_NESTED: dict[str, Mapping[str, tuple[str, ...]]] = {"params": _MARKS, "build": _UNRENDERED, "_build": _UNRENDERED}
"""Hugo's."""


def draft_mark(meta: Mapping[str, object], marks: Mapping[str, tuple[str, ...]] = _MARKS) -> str:
    """The line of front matter that keeps a page private, if any does."""
    for name, value in meta.items():
        word = str(value).partition("#")[0].strip("\"' ").lower()
        if word in marks.get(str(name).lower(), ()):
            return f"{name}: {word}"
        if isinstance(value, dict) and name in _NESTED and (mark := draft_mark(value, _NESTED[name])):
            return mark
    return ""


def left_out(file: object, why: str) -> Fault:
    return Fault(str(file), 1, "draft", f"left out: {why}. --drafts builds it too", is_error=False)
