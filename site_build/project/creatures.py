"""This module reads the `creatures` setting, from mkdocs.yml or from a page's front matter."""

import re
from dataclasses import dataclass

from rules_core import InputError
from rules_core.dice.notation import parse
from site_build.faults import nearest

MOST_COUNTERS = 3
"""This many counters fit beside a name on a phone."""
_KEYS = ("pages", "counters", "initiative")
_LONGEST = 40
_WITH_BONUS = re.compile(r"(.+?) *\+ *([^\W\d_]{2,}(?: [^\W\d_]+)*)")


@dataclass(frozen=True)
class Creatures:
    pages: tuple[str, ...] = ()
    """These are files, folders or patterns, from the book's folder."""
    counters: tuple[str, ...] = ("HP",)
    """These are labels, as the book writes them. A section is a creature if it gives the first."""
    initiative: str = "d20"
    bonus: str = ""
    """This is the label of the figure that a creature adds to its initiative."""
    given: frozenset[str] = frozenset()
    """These are the keys that the author wrote. A layer of house rules takes the others from its book."""


def is_setting(given: object) -> bool:
    """Say whether front matter gives the setting, since its `creatures` may just be a list of who lives there."""
    return isinstance(given, dict) and not given.keys().isdisjoint(_KEYS)


def read_creatures(given: object) -> Creatures:
    """Read the setting from YAML. Raises InputError."""
    if not isinstance(given, dict):
        raise InputError("write it like {pages: [bestiary.md], counters: [HP]}")
    for key in (str(key) for key in given if key not in _KEYS):
        raise InputError(f"it has no setting `{key}`.{nearest(key, _KEYS)}")
    counters = _texts(given, "counters", split=True) or Creatures.counters
    if len(counters) > MOST_COUNTERS:
        raise InputError(f"`counters` takes at most {MOST_COUNTERS}, which is as many as fit on a phone")
    for label in (label for label in counters if len(label) > _LONGEST or not re.search(r"[^\W\d_]", label)):
        raise InputError(f"a counter is a short label such as HP, not “{label[:_LONGEST]}”")
    if len(set(map(counter_name, counters))) < len(counters):
        raise InputError("`counters` names one twice")
    written = " ".join(_texts(given, "initiative")) or Creatures.initiative
    if len(written) > 2 * _LONGEST:
        raise InputError("`initiative` is too long")
    found = _WITH_BONUS.fullmatch(written)
    dice, bonus = found.groups() if found else (written, "")
    try:
        parse(dice)
    except InputError as error:
        raise InputError(f"`initiative` is dice such as d20, or d20 + DEX: {error}") from error
    return Creatures(_texts(given, "pages"), counters, dice, bonus, frozenset(given))


def counter_name(label: str) -> str:
    """Return what a saved fight calls the counter with this label."""
    return "_".join(re.findall(r"\w+", label.casefold()))


def _texts(given: dict[object, object], key: str, *, split: bool = False) -> tuple[str, ...]:
    value = given.get(key) or []
    if split and isinstance(value, str):
        value = value.split(",")
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) for each in values):
        raise InputError(f"`{key}` takes text, or a list of texts")
    return tuple(filter(None, (" ".join(str(each).split()) for each in values)))
