"""This module judges whether an author's HTML hides an element: by `hidden`, by a class, or by a style.

A style sheet is read only as far as names go. Where a selector also asks where an element stands, every element of
that class or id counts as hidden, since hiding too much is safer than showing too much.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

_SECRET_CLASSES = {"secret", "secrets", "private"}
_REMARK = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_FOR_PRINT = re.compile(r"@media +(?:only +)?print *\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}", re.IGNORECASE)
_RULE = re.compile(r"(?:^|(?<=[{}]))([^{}]+)\{([^{}]*)\}")
_HIDES = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)"
    r"|(?:opacity|font-size)\s*:\s*0(?:\.0+)?(?![\d.]))",
    re.IGNORECASE,
)
_SELECTOR = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|[^,])+")
_NOT_ITS_TEXT = re.compile(r"::|:(?:before|after|empty|hover|first-l)")
_PSEUDO_CLASS = re.compile(r":[\w-]+(?:\([^()]*\))?")
_ATTRIBUTE = re.compile(r"\[\s*([\w-]+)[^\[\]]*\]")
_NAME = re.compile(r"[.#@]?[\w-]+")


class Hiding:
    """Judges the elements of one document, given the text of its style sheets."""

    def __init__(self, sheets: Iterable[str] = ()) -> None:
        self._selectors: defaultdict[str, set[frozenset[str]]] = defaultdict(set)
        """Each selector that hides is the names that an element must have, and is filed under the last of them."""
        for selector, style in rules_in(sheets):
            if is_hiding_style(style):
                for names in filter(None, map(_names_in, selector.split(","))):
                    self._selectors[names[-1]].add(frozenset(names))

    def hides(self, tag: str, attributes: Mapping[str, str]) -> bool:
        """Say whether an element is hidden. Its `class` is given as it is written, with spaces between the names."""
        classes = attributes.get("class", "").lower().split()
        if tag == "template" or "hidden" in attributes or not _SECRET_CLASSES.isdisjoint(classes):
            return True
        if is_hiding_style(attributes.get("style", "")):
            return True
        names = {tag, f"#{attributes.get('id', '').lower()}"}
        names.update(f".{name}" for name in classes)
        names.update(f"@{name}" for name in attributes)
        return any(selector <= names for name in names for selector in self._selectors.get(name, ()))


def rules_in(sheets: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield each selector of the style sheets with its style, except those that are only for print."""
    for selectors, style in _RULE.findall(_FOR_PRINT.sub("", _REMARK.sub("", "\n".join(sheets)))):
        for selector in _SELECTOR.findall(selectors.rpartition(";")[2]):
            yield selector.strip(), style


def is_hiding_style(style: str) -> bool:
    return bool(_HIDES.search(_REMARK.sub("", style)))


def _names_in(selector: str) -> list[str]:
    """Return the names in the last part of a selector that has a class, an id or an attribute, or in its only part."""
    if _NOT_ITS_TEXT.search(selector):
        return []
    simpler = _PSEUDO_CLASS.sub("", _ATTRIBUTE.sub(r"@\1", selector.lower()))
    parts = re.split(r"[\s>+~]+", simpler.strip())
    named = [part for part in parts if re.search("[.#@]", part)]
    if named:
        return _NAME.findall(named[-1])
    return _NAME.findall(parts[0]) if len(parts) == 1 else []
