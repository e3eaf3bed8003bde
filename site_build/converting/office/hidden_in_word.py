"""This module finds what a Word file hides, and marks it in the file's XML, since Mammoth would show it like the rest.

A run's own setting decides. If it has none, it is hidden by any of its styles: its own, its paragraph's or its table's.
Word lets two hiding styles cancel out, but such a run is taken as hidden, which is the safe mistake. A run that has the
colour of what is behind it is hidden too.
"""

import re
from collections.abc import Iterable

from bs4 import BeautifulSoup, Tag

from site_build.converting.archives import attribute
from site_build.converting.colours import BLACK, UNKNOWN, WHITE, is_unseen
from site_build.converting.hidden_marks import CLOSE, OPEN, marked

_OFF = ("0", "false", "off")
_HIGHLIGHTS = {"green": "lime", "darkGreen": "green", "darkYellow": "olive", "darkGray": "gray", "lightGray": "silver"}
_HIGHLIGHTS |= {"darkBlue": "navy", "darkRed": "maroon", "darkCyan": "teal", "darkMagenta": "purple"}
"""These are the names in CSS of the highlights that Word names otherwise."""
_HIDDEN_SHAPE = re.compile(r"visibility\s*:\s*hidden", re.IGNORECASE)
_WITHOUT_TEXT = ("sym", "noBreakHyphen", "footnoteReference", "endnoteReference", "inline", "anchor", "imagedata")
"""These show something that has no text of its own to mark. The last three are pictures."""


def mark_hidden_runs(body: BeautifulSoup, notes: list[BeautifulSoup], styles: BeautifulSoup) -> None:
    settings = _Styles(styles)
    paper = attribute(body.find("background"), "color", WHITE)
    # A picture or a shape that floats behind the text may be the dark ground of any white words.
    if any(attribute(anchor, "behindDoc", "0") not in _OFF for anchor in body("anchor")):
        paper = UNKNOWN
    for part in (body, *notes):
        hidden = [each for each in part(["tr", "shape", "group", "rect", "inline", "anchor"]) if _is_hidden_whole(each)]
        hidden += [run for run in part("r") if settings.hides(run) or settings.is_unseen_on(paper, run)]
        # One thing may lie in several that are hidden, as a text box's runs lie in the run that holds the box.
        within = {id(tag): tag for each in hidden for tag in (each, *each(True))}
        for tag in within.values():
            _mark(part, tag)


def _mark(part: BeautifulSoup, tag: Tag) -> None:
    if tag.name == "t":
        tag.string = marked(tag.get_text())
    elif tag.name in _WITHOUT_TEXT and (run := tag.find_parent("r")):
        # Mammoth moves the older kind of picture to the end of its paragraph, away from the marks, unless it is bare.
        if tag.name == "imagedata" and (holder := tag.find_parent("pict")):
            holder.insert_before(tag.extract())
        tag.insert_before(part.new_tag("t", run.namespace, run.prefix, string=OPEN))
        tag.insert_after(part.new_tag("t", run.namespace, run.prefix, string=CLOSE))


def _is_hidden_whole(tag: Tag) -> bool:
    """Tell whether a table's row, a shape or a picture has its own setting to hide it."""
    if tag.name == "tr":
        return bool(_switch(_child(tag, "trPr", "hidden")))
    is_switched_off = attribute(_child(tag, "docPr"), "hidden", "0") not in _OFF
    return is_switched_off or bool(_HIDDEN_SHAPE.search(attribute(tag, "style")))


def _fill_of(box: Tag) -> str:
    """Return the colour of the shape that holds a text box. A box with no fill may lie over anything."""
    shape = box.parent.parent if box.parent else None
    if shape and shape.name == "wsp":
        colour = _child(shape, "spPr", "solidFill", "srgbClr")
        return attribute(colour, "val") if colour and not colour.find(True) else UNKNOWN
    # Word saves each box in this older form too, with its theme's colour worked out: "white [3201]".
    fill = _child(shape, "fill")
    is_plain = attribute(fill, "type", "solid") == "solid" and not attribute(fill, "opacity")
    is_filled = attribute(shape, "filled", "t") in ("t", "true") and attribute(fill, "on", "t") in ("t", "true")
    return attribute(shape, "fillcolor", WHITE).partition(" ")[0] if is_plain and is_filled else UNKNOWN


class _Styles:
    def __init__(self, styles: BeautifulSoup) -> None:
        self._by_id = {attribute(style, "styleId"): style for style in styles("style")}
        self._usual = {
            attribute(style, "type"): style for style in styles("style") if attribute(style, "default", "0") not in _OFF
        }
        self._hides_by_default = bool(_switch(_child(styles.find("rPrDefault"), "rPr", "vanish")))
        self._can_hide = styles.find("vanish") is not None
        self._chains: dict[tuple[str, str], list[Tag]] = {}

    def hides(self, run: Tag) -> bool:
        # A run of an equation has two sets of properties.
        own = [each for each in run.children if isinstance(each, Tag) and each.name == "rPr"]
        for properties in own:
            if (switch := _switch(_child(properties, "vanish"))) is not None:
                return switch
        if not self._can_hide:
            return False
        switches = [_vanishes(chain) for chain in self._chains_of(run)]
        return any(switches) or (self._hides_by_default and False not in switches)

    def is_unseen_on(self, paper: str, run: Tag) -> bool:
        """Tell whether the run surely has the colour of what is behind it."""
        character, paragraph, table = self._chains_of(run)
        holders = [run, *character, *paragraph]
        colour = attribute(_first(holders, "rPr", "color"), "val", "auto")
        # The automatic colour turns white on dark shading, but stays black under a highlight.
        if (highlight := attribute(_first(holders, "rPr", "highlight"), "val", "none")) != "none":
            return is_unseen(BLACK if colour == "auto" else colour, _HIGHLIGHTS.get(highlight, highlight))
        if colour == "auto":
            return False
        shadings = [_first(holders, "rPr", "shd"), _first([run.find_parent("p"), *paragraph], "pPr", "shd")]
        shadings += [_child(cell, "tcPr", "shd") for cell in run.find_parents("tc", limit=1)]
        for shading in filter(None, shadings):
            if attribute(shading, "val", "clear") not in ("clear", "nil"):
                return False
            if (fill := attribute(shading, "fill", "auto")) != "auto":
                return is_unseen(colour, fill)
        # A table may be shaded by its style or by an outer cell.
        tables = run.find_parents("tbl")
        is_table_shaded = len(tables) > 1 or any(style.find("shd") for style in table) or _first(tables, "tblPr", "shd")
        box = run.find_parent("txbxContent")
        return not is_table_shaded and is_unseen(colour, _fill_of(box) if box else paper)

    def _chains_of(self, run: Tag) -> list[list[Tag]]:
        """Return the run's character, paragraph and table styles, each followed by those that it is based on."""
        table = run.find_parent("tbl")
        return [
            self._chain("character", _child(run, "rPr", "rStyle")),
            self._chain("paragraph", _child(run.find_parent("p"), "pPr", "pStyle")),
            self._chain("table", _child(table, "tblPr", "tblStyle")) if table else [],
        ]

    def _chain(self, kind: str, reference: Tag | None) -> list[Tag]:
        name = attribute(reference, "val")
        if (kind, name) not in self._chains:
            style, chain = self._by_id.get(name) or self._usual.get(kind), {}
            while style and id(style) not in chain:
                chain[id(style)] = style
                style = self._by_id.get(attribute(_child(style, "basedOn"), "val"))
            self._chains[kind, name] = list(chain.values())
        return self._chains[kind, name]


def _vanishes(chain: list[Tag]) -> bool | None:
    """Return the nearest setting among the styles. One that hides only a table's first row, say, hides it all."""
    parts = (part for style in chain if attribute(style, "type") == "table" for part in style("tblStylePr"))
    return any(_switch(_child(part, "rPr", "vanish")) for part in parts) or _switch(_first(chain, "rPr", "vanish"))


def _first(tags: Iterable[Tag | None], *names: str) -> Tag | None:
    return next(filter(None, (_child(tag, *names) for tag in tags)), None)


def _child(tag: Tag | None, *names: str) -> Tag | None:
    """Follow the names from child to child. A search at any depth would find the old settings of a tracked change."""
    for name in names:
        children = tag.children if tag else ()
        tag = next((each for each in children if isinstance(each, Tag) and each.name == name), None)
    return tag


def _switch(setting: Tag | None) -> bool | None:
    """Return whether a setting is on, or None if it is not there."""
    return attribute(setting, "val", "1").strip().lower() not in _OFF if setting else None
