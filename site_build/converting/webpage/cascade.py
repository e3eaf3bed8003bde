"""This module finds the elements of a page that its styles hide, and those whose text has the colour of its ground.

A rule that hides an element holds whatever other rules say, which is the safe mistake. Colours follow CSS's cascade,
since a dark ground that was overlooked would make secrets of white words that anyone can read.
"""

import re
from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

import soupsieve
from bs4 import BeautifulSoup, Tag

from site_build.converting.colours import BLACK, UNKNOWN, WHITE, channels_of, is_unseen
from site_build.pages.html.hiding import Hiding, is_hiding_style, rules_in

_FOR_DARK_MODE = re.compile(r"@media[^{}@]{0,200}color-scheme *: *dark[^{}@]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}")
_SETTING = re.compile(
    r"(?:^|;)\s*(--[\w-]+|color(?:-scheme)?|background(?:-color|-image|-clip)?|position)\s*:([^;!]*)(!?)"
)
_OFF_THE_PAGE = re.compile(r"(?<![\w-])(?:left|top|margin-left|text-indent)\s*:\s*-(?:999|\d{4,9})[a-z]", re.IGNORECASE)
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)")
_LONGEST_VALUE = 200
_BRACKETS = re.compile(r"\[[^\[\]]*\]|\([^()]*\)")
_NAME = re.compile(r"[.#]?[\w-]+")
_CLASS_OR_ID = re.compile(r"\[[^\[\]]*\]|([.#])((?:[\w-]|\\.)+)")
_NOTES = ("li", "aside", "div", "p")
_OLD_ATTRIBUTES = {"color": "color", "text": "color", "bgcolor": "background-color", "background": "background-image"}


class _Rule(NamedTuple):
    weight: tuple[int, ...]
    """Of two rules that set one thing, the heavier holds. Its ids, classes and tags count, and then its place."""
    selector: soupsieve.SoupSieve
    style: str
    names: frozenset[str]
    """An element that it selects has each of these names, or lies in one that has. This is far quicker to test."""


class _Look(NamedTuple):
    ink: str
    ground: str
    variables: dict[str, str]


class Cascade:
    """This judges every element at once, since a selector may depend on a menu or a button that is later dropped."""

    def __init__(self, page: BeautifulSoup, sheets: list[str]) -> None:
        _add_row_groups(page)
        hiding = _Rules([(selector, style) for selector, style in rules_in(sheets) if _hides(style)])
        in_daylight = rules_in(_FOR_DARK_MODE.sub("", sheet) for sheet in sheets)
        colouring = _Rules([(selector, style) for selector, style in in_daylight if _SETTING.search(style.lower())])
        by_names = Hiding(f"{selector} {{ display: none }}" for selector in hiding.unread)
        self._hidden: set[int] = set()
        self._looks = {id(page): _Look(BLACK, WHITE, {})}
        for tag in page(True):
            attributes = {name: " ".join(tag.get_attribute_list(name)) for name in tag.attrs}
            if by_names.hides(tag.name, attributes) or _hides(attributes.get("style", "")) or hiding.styles_of(tag):
                self._hidden.add(id(tag))
            styles = [_browsers_style(tag)]
            styles += [f"{name}:{attributes[old]}" for old, name in _OLD_ATTRIBUTES.items() if attributes.get(old)]
            styles += [*colouring.styles_of(tag), attributes.get("style", "")]
            self._looks[id(tag)] = _look_within(self._looks[id(tag.parent)], _settings_in(styles))
        self._hide_notes(page)

    def hides(self, tag: Tag) -> bool:
        return id(tag) in self._hidden

    def is_text_unseen(self, tag: Tag) -> bool:
        """Tell whether the element's own text cannot be seen. Its pictures can, and so may the text of those in it."""
        look = self._looks[id(tag)]
        return is_unseen(look.ink, look.ground)

    def _hide_notes(self, page: BeautifulSoup) -> None:
        """Hide each footnote whose marks, the raised links that come before it, are all hidden."""
        are_marks_hidden: dict[str, bool] = {}
        for tag in page(True):
            if any(are_marks_hidden.get(f"#{tag[key]}") for key in ("id", "name") if tag.has_attr(key)):
                self._hidden.add(id(tag if tag.name in _NOTES else tag.find_parent(_NOTES)))
            if tag.name == "a" and (tag.sup or tag.find_parent("sup") or "noteref" in str(tag.attrs)):
                href, is_hidden = str(tag.get("href")), any(map(self.hides, [tag, *tag.parents]))
                are_marks_hidden[href] = is_hidden and are_marks_hidden.get(href, True)


class _Rules:
    """Each rule is filed under a name that its elements must have, so that few are tried on any one element."""

    def __init__(self, rules: list[tuple[str, str]]) -> None:
        self._by_name: defaultdict[str, list[_Rule]] = defaultdict(list)
        self.unread: list[str] = []
        for place, (selector, style) in enumerate(rules):
            if not (compiled := _compiled(selector)):
                self.unread.append(selector)
                continue
            bare = _BRACKETS.sub("*", selector.lower())
            classes = selector.count("[") + len(re.findall(r"[.:]", bare))
            weight = bare.count("#"), classes, len(re.findall(r"(?:^|[\s>+~])\w", bare)), place
            # What stands before a + or a ~ is no ancestor, and names with escapes are left to the selector.
            lineage = "" if re.search(r"[\\(|]", bare) else re.sub(r"^.*[+~]|:[\w-]+", "", bare, flags=re.DOTALL)
            last = _NAME.findall(re.split(r"[\s>]", lineage)[-1])
            rule = _Rule(weight, compiled, style, frozenset(_NAME.findall(lineage)))
            self._by_name[last[-1] if last else ""].append(rule)

    def styles_of(self, tag: Tag) -> list[str]:
        """Return the styles of the rules that select the element, with the heaviest last."""
        rules = [rule for name in ("", *_names_of(tag)) for rule in self._by_name.get(name, ())]
        if not rules:
            return []
        names = {name for each in (tag, *tag.parents) for name in _names_of(each)}
        rules = [rule for rule in rules if rule.names <= names and rule.selector.match(tag)]
        return [rule.style for rule in sorted(rules, key=lambda rule: rule.weight)]


def _names_of(tag: Tag) -> set[str]:
    names = tag.name, f"#{tag.get('id', '')}", *(f".{name}" for name in tag.get_attribute_list("class"))
    return {name.lower() for name in names}


def _hides(style: str) -> bool:
    return is_hiding_style(style) or bool(_OFF_THE_PAGE.search(style))


def _browsers_style(tag: Tag) -> str:
    if tag.name == "a" and tag.has_attr("href"):
        return "color: blue"
    return "color: black; background: yellow" if tag.name == "mark" else ""


def _compiled(selector: str) -> soupsieve.SoupSieve | None:
    """Return None for a selector that cannot be followed. Names match in either case, as on a page with no doctype."""

    def in_either_case(found: re.Match[str]) -> str:
        if not found[1]:
            return re.sub(r"^(\[\w+)\|(?!=)", r"\1\\:", found[0])  # HTML's parsers keep epub:type as one name.
        return f'[{"class~" if found[1] == "." else "id"}="{found[2]}" i]'

    if "&" in selector or "::" in selector:
        return None
    try:
        return soupsieve.compile(re.sub(r":(?:link|any-link)\b", "[href]", _CLASS_OR_ID.sub(in_either_case, selector)))
    except (soupsieve.SelectorSyntaxError, NotImplementedError, ValueError):
        return None


def _add_row_groups(page: BeautifulSoup) -> None:
    """A browser puts a table's bare rows in a `tbody`, which a selector may count on."""
    for table in page("table"):
        for is_bare, rows in groupby(table(True, recursive=False), lambda child: child.name == "tr"):
            if is_bare:
                first, *rest = rows
                first.wrap(page.new_tag("tbody")).extend(rest)


def _settings_in(styles: list[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    found = [setting for style in styles for setting in _SETTING.findall(style.lower())]
    for name, value, _ in sorted(found, key=lambda setting: setting[2]):  # What is !important comes last.
        if name == "background":
            settings.pop("background-image", None)
        settings["background-color" if name == "background" else name] = value.strip()
    return settings


def _look_within(outer: _Look, settings: dict[str, str]) -> _Look:
    ink, ground, variables = outer

    def value_of(name: str) -> str:
        value = _VARIABLE.sub(lambda used: variables.get(used[1], used[2] or UNKNOWN), settings.get(name, ""))
        return value.strip()[:_LONGEST_VALUE]

    if own := [name for name in settings if name.startswith("--")]:
        variables = dict(variables)
        for name in own:
            variables[name] = value_of(name)
    if value_of("color-scheme") in ("dark", "only dark"):
        ink, ground = WHITE, UNKNOWN
    if value_of("color") not in ("", "inherit", "unset", "currentcolor"):
        ink = value_of("color")
    if value_of("position") in ("absolute", "fixed"):
        ground = UNKNOWN  # It may lie over a picture.
    fill = value_of("background-color").replace("currentcolor", ink)
    fill = re.sub(r"\b(?:none|inherit|initial|unset|(?:no-)?repeat|scroll|0%? 0%?$)", "", fill).strip()
    channels = channels_of(fill)
    if fill and not (channels and channels[3] == 0):
        ground = fill
    if value_of("background-image") not in ("", "none"):
        ground = UNKNOWN
    if value_of("background-clip") == "text":
        ink = UNKNOWN  # The letters are filled with the ground.
    return _Look(ink, ground, variables)
