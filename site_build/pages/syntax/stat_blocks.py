"""This module shows a `statblock` fence, the YAML of Obsidian's Fantasy Statblocks. Its texts are Markdown."""

import re
from collections.abc import Iterator, Mapping

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from site_build.pages.secrets.marking import without_marks
from site_build.pages.secrets.secret_settings import without_secret_settings
from site_build.pages.syntax.faults import complain
from site_build.pages.syntax.front_matter import settings_in
from site_build.pages.tokens import line_of, paragraph, unparsed

_KIND = ("size", "type", "subtype", "alignment")
_FOR_THE_PLUGIN = {
    "layout",
    "dice",
    "render",
    "columns",
    "columnwidth",
    "columnheight",
    "forcecolumns",
    "bestiary",
    "statblock",
}
_LABELS = {"skillsaves": "Skills", "modifier": "Initiative", "monster": "Based on", "extends": "Based on"}
_SIGNED = ("saves", "skillsaves", "modifier")
_SCORES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
"""The format means these by a list of six `stats`."""
_BASES = ("extends", "monster", "creature")
_RECALLED = {*_KIND, *_SIGNED, "name", "ac", "hp", "hit_dice", "speed", "stats", "senses", "languages", "cr", "spells"}
"""A stat block shows these keys of front matter, and its lists of traits. Others may be settings, which stay unseen."""
_LINK = re.compile(r"!?\[\[[^\[\]\n]+\]\]|!?\[[^\[\]\n]*\]\([^()\n]*\)")
_PUNCTUATION = "![]{}:#,"
_STAND_INS = "".join(chr(0xFDD0 + place) for place in range(len(_PUNCTUATION)))
"""Unicode keeps these for a program's own use. They stand for a link's punctuation while YAML is read."""


def stat_blocks_plugin(markdown: MarkdownIt) -> None:
    markdown.core.ruler.after("block", "stat_blocks", _stat_blocks)


def _stat_blocks(state: StateCore) -> None:
    if "statblock" in state.src:
        own = state.tokens[0].meta if state.tokens and state.tokens[0].type == "front_matter" else {}
        if not state.env.get("drafts"):
            own = without_secret_settings(own)
        state.tokens = [made for token in state.tokens for made in _expanded(token, state, own)]


def is_creature(front_matter: Mapping[str, object]) -> bool:
    """Say whether front matter holds a creature, which the plugin marks with `statblock: true`."""
    return front_matter.get("statblock") is True


def figures_in(fields: Mapping[str, object]) -> list[tuple[str, str]]:
    """Return the label and the text of each field that may hold a figure."""
    figures = [(_spelled(key), _words(value)) for key, value in fields.items() if isinstance(value, str)]
    return [(without_marks(label), without_marks(value)) for label, value in figures + _scores(fields)]


def _expanded(fence: Token, state: StateCore, front_matter: Mapping[str, object]) -> list[Token]:
    """Return the tokens that show a stat block. Any other token, or a fence that is not YAML, is returned alone."""
    if fence.type != "fence" or fence.info.strip() != "statblock":
        return [fence]
    try:
        # YAML would read a link as a list.
        hiding = str.maketrans(_PUNCTUATION, _STAND_INS)
        given = _with_links(settings_in(_LINK.sub(lambda link: link[0].translate(hiding), fence.content)))
        if not (given and isinstance(given, dict)):
            raise ValueError("it has no lines such as `hp: 9`")
    except ValueError as error:
        complain(
            state.env, line_of(fence), "left-out", f"this stat block is not YAML, so it is shown as typed: {error}"
        )
        return [fence]
    if not state.env.get("drafts"):
        given = without_secret_settings(given)
    fields = {str(key).lower(): value for key, value in given.items() if _words(value)}
    base: Mapping[str, object] = {}
    for key in (key for key in _BASES if key in fields):
        if is_creature(front_matter) and _words(fields[key]) == _words(front_matter.get("name", "")):
            base = front_matter
            del fields[key]
        else:
            message = "this stat block draws on another creature. Only the figures written here are shown"
            complain(state.env, line_of(fence), "left-out", message)
    recalled = {key: value for key, value in base.items() if key in _RECALLED or _holds_traits(value)}
    fields = _amended(recalled, fields)
    name = _words(fields.pop("name", "") or fields.pop("monster", "") or fields.pop("creature", ""))
    opening = Token("statblock_open", "ts-creature", 1, attrs={"class": "ts-statblock"}, map=fence.map, block=True)
    opening.meta = {"name": without_marks(name), "figures": figures_in({**base, **fields})}
    return [
        opening,
        *(_line(name, fence, "ts-statblock-name") if name else ()),
        Token("statblock_bar", "", 0, hidden=True),
        *_body(fields, fence),
        Token("statblock_close", "ts-creature", -1, block=True),
    ]


def _with_links(value: object) -> object:
    """Return any value of YAML with its links' punctuation put back."""
    if isinstance(value, dict):
        return {_with_links(key): _with_links(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_with_links, value))
    return value.translate(str.maketrans(_STAND_INS, _PUNCTUATION)) if isinstance(value, str) else value


def _amended(base: Mapping[str, object], given: Mapping[str, object]) -> dict[str, object]:
    """Return a creature's fields with those given. `actions` replaces, `actions-` removes, and `actions+` adds."""
    fields = {**base, **{key: value for key, value in given.items() if not key.endswith(("+", "-"))}}
    for key in (key for key in given if key.endswith("-") and isinstance(fields.get(key[:-1]), list)):
        removed = _listed(given[key])
        fields[key[:-1]] = [each for each in _listed(fields[key[:-1]]) if not any(_fits(each, one) for one in removed)]
    for key in (key for key in given if key.endswith("+")):
        fields[key[:-1]] = [*_listed(fields.get(key[:-1], [])), *_listed(given[key])]
    return {key: value for key, value in fields.items() if _words(value)}


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _fits(trait: object, wanted: object) -> bool:
    """Say whether a trait has all that is given of another, which is its name and perhaps its description."""
    if isinstance(trait, dict) and isinstance(wanted, dict):
        return all(trait.get(key) == value for key, value in wanted.items())
    return trait == wanted


def _body(fields: dict[str, object], at: Token) -> Iterator[Token]:
    """Yield the tokens of all that stands under the creature's name. This takes some keys out of `fields`."""
    if kind := ", ".join(_words(fields.pop(key)) for key in _KIND if key in fields):
        yield from _line(f"*{kind}*", at)
    if "hp" in fields and "hit_dice" in fields:
        fields["hp"] = f"{_words(fields['hp'])} ({_words(fields.pop('hit_dice'))})"
    for key, value in fields.items():
        if key in _FOR_THE_PLUGIN:
            continue
        if key == "image":
            picture = _words(value).lstrip("!")
            yield from _line(f"!{picture}" if picture.startswith("[[") else f"![](<{picture}>)", at)
        elif key == "stats" and (scores := _scores(fields)):
            yield Token("bullet_list_open", "ul", 1, attrs={"class": "ts-scores"}, block=True)
            for label, score in scores:
                yield Token("list_item_open", "li", 1)
                yield from (unparsed(f"**{label}** {score}", at), Token("list_item_close", "li", -1, block=True))
            yield Token("bullet_list_close", "ul", -1, block=True)
        elif isinstance(value, list) and (key == "spells" or _holds_traits(value)):
            yield from _line(_label(key), at, "ts-statblock-part")
            for each in value:
                yield from _line(_trait(each), at)
        else:
            yield from _line(f"**{_label(key)}** {_words(value, is_signed=key in _SIGNED)}", at)


def _scores(fields: Mapping[str, object]) -> list[tuple[str, str]]:
    """Return each ability's label and score, or none unless `stats` is a list of six."""
    stats = fields.get("stats")
    is_usual = isinstance(stats, list) and len(stats) == len(_SCORES) and all(isinstance(each, str) for each in stats)
    return list(zip(_SCORES, stats, strict=True)) if is_usual and isinstance(stats, list) else []


def _is_trait(value: object) -> bool:
    return isinstance(value, dict) and ("name" in value or "desc" in value)


def _holds_traits(value: object) -> bool:
    return isinstance(value, list) and any(map(_is_trait, value))


def _trait(value: object) -> str:
    """Return the Markdown of a trait or an action: its name and description, other figures, and its own traits."""
    if not (isinstance(value, dict) and _is_trait(value)):
        return _words(value)
    name, words = _words(value.get("name", "")).rstrip(".:"), _words(value.get("desc", ""))
    rest = {key: each for key, each in value.items() if key not in ("name", "desc") and each not in ("", "0")}
    inner = [each for key in list(rest) if _holds_traits(rest[key]) for each in rest.pop(key)]
    parts = (name and f"***{name}.***", words, f"({_words(rest)})" if rest else "", *map(_trait, inner))
    return " ".join(filter(None, parts))


def _words(value: object, *, is_signed: bool = False) -> str:
    """Return any value of YAML as one line. If it `is_signed`, a bare number gains a plus."""
    if isinstance(value, dict):
        pairs = ((_label(str(key)), _words(each, is_signed=is_signed)) for key, each in value.items())
        return ", ".join(f"{label}{'' if is_signed else ':'} {words}" for label, words in pairs)
    if isinstance(value, list):
        return ", ".join(filter(None, (_words(each, is_signed=is_signed) for each in value)))
    words = " ".join(str(value).split())
    return f"+{words}" if is_signed and words.isdigit() else words


def _label(key: str) -> str:
    """Return the label that is shown for a key, such as “AC” for `ac` and “Hit dice” for `hit_dice`."""
    return _LABELS.get(key) or _spelled(key)


def _spelled(key: str) -> str:
    words = " ".join(key.replace("_", " ").split())
    return words.upper() if len(words) <= 3 else words[:1].upper() + words[1:]


def _line(words: str, at: Token, css_class: str = "") -> list[Token]:
    """Return a paragraph of this Markdown, on the lines of `at`."""
    tokens = paragraph(unparsed(words, at))
    if css_class:
        tokens[0].attrs["class"] = css_class
    return tokens
