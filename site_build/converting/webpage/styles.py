"""This module reads the little of CSS that matters here: the weight, slant and size of type, and what is hidden."""

import re
from collections import defaultdict

from bs4 import Tag

from site_build.converting.document import Run
from site_build.pages.html.hiding import Hiding

_MARKS = {"strong": "b", "em": "i", "cite": "i", "del": "s", "strike": "s", "tt": "code", "kbd": "code"}
_MARKS |= {mark: mark for mark in ("b", "i", "s", "sup", "sub", "code")}
_RULE = re.compile(r"(?:^|(?<=[{}]))([^{}]+)\{([^{}]*)\}")
_SETTING = re.compile(r"(?<![\w-])(font-weight|font-style|font-size|vertical-align|text-decoration) *: *([^;!]+)")
_LENGTH = re.compile(r"(\d{0,4}\.?\d{1,8})(pt|px|r?em|%)")
_SIZES = ("x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large")
_POINTS = (7.5, 10, 12, 13.5, 18, 24, 36)
USUAL = Run("", size=12)


class Styles:
    def __init__(self, sheets: list[str]) -> None:
        self._hiding = Hiding(sheets)
        self._rules: dict[str, dict[str, str]] = defaultdict(dict)
        for selectors, settings in _RULE.findall(re.sub(r"/\*[^*]*\*/|<!--|-->", "", "\n".join(sheets))):
            for selector in selectors.rpartition(";")[2].split(","):
                self._rules[selector.strip()].update(_SETTING.findall(settings.lower()))

    def hides(self, tag: Tag) -> bool:
        return self._hiding.hides(tag.name, {name: " ".join(tag.get_attribute_list(name)) for name in tag.attrs})

    def within(self, tag: Tag, outer: Run) -> Run:
        """Return the style of the text in `tag`, given the style of the text around it."""
        marks, size = set(outer.marks), outer.size
        marks.update([_MARKS[tag.name]] if tag.name in _MARKS else [])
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
