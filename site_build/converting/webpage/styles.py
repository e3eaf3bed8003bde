"""This module reads the little of CSS that matters here: the weight, slant and size of type, and what is hidden."""

import re
from collections import defaultdict

from bs4 import BeautifulSoup, Tag

from site_build.converting.document import Run
from site_build.converting.webpage.cascade import Cascade
from site_build.pages.html.hiding import rules_in

_MARKS = {"strong": "b", "em": "i", "cite": "i", "del": "s", "strike": "s", "tt": "code", "kbd": "code"}
_MARKS |= {mark: mark for mark in ("b", "i", "s", "sup", "sub", "code")}
_SETTING = re.compile(r"(?<![\w-])(font-weight|font-style|font-size|vertical-align|text-decoration) *: *([^;!]+)")
_LENGTH = re.compile(r"(\d{0,4}\.?\d{1,8})(pt|px|r?em|%)")
_SIZES = ("x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large")
_POINTS = (7.5, 10, 12, 13.5, 18, 24, 36)
USUAL = Run("", size=12)


class Styles(Cascade):
    def __init__(self, page: BeautifulSoup, sheets: list[str]) -> None:
        super().__init__(page, sheets)
        self._rules: dict[str, dict[str, str]] = defaultdict(dict)
        for selector, settings in rules_in(sheets):
            self._rules[selector].update(_SETTING.findall(settings.lower()))

    def within(self, tag: Tag, outer: Run) -> Run:
        """Return the style of the text in `tag`, given the style of the text around it."""
        marks, size = set(outer.marks), outer.size
        if tag.name in _MARKS:
            marks.add(_MARKS[tag.name])
        settings = dict(self._rules.get(tag.name, {}))
        for name in tag.get_attribute_list("class"):
            settings |= self._rules.get(f".{name}", {}) | self._rules.get(f"{tag.name}.{name}", {})
        settings.update(_SETTING.findall(str(tag.get("style", "")).lower()))
        signs = {"font-weight": ("b", "bold|[6-9]00"), "font-style": ("i", "italic|oblique")}
        signs |= {"vertical-align": ("sup", "super"), "text-decoration": ("s", "line-through")}
        for name, (mark, pattern) in signs.items():
            if name in settings and "inherit" not in settings[name]:
                (marks.add if re.search(pattern, settings[name]) else marks.discard)(mark)
        given = settings.get("font-size", "").strip()
        if length := _LENGTH.fullmatch(given):
            size = float(length[1]) * {"pt": 1, "px": 0.75, "em": size, "rem": USUAL.size, "%": size / 100}[length[2]]
        elif given in _SIZES:
            size = _POINTS[_SIZES.index(given)]
        elif tag.name == "font" and re.fullmatch(r"[-+]?\d", step := str(tag.get("size"))):
            size = _POINTS[min(6, max(0, int(step) + (2 if step[0] in "+-" else -1)))]
        elif tag.name == "big":
            size *= 1.2
        return outer._replace(
            marks=frozenset(marks), size=min(size, 1000), is_secret=outer.is_secret or self.hides(tag)
        )
