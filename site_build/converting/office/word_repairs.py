"""This module repairs a Word file's XML where Mammoth would lose a list's numbers or an equation."""

from collections import defaultdict

from bs4 import BeautifulSoup, Tag

from site_build.converting.document import Document
from site_build.converting.hidden_marks import OPEN, marked, unmarked

NUMBER = "list-number-"
"""A bookmark whose name starts with this carries a list item's number through Mammoth."""


def value_of(parent: Tag | None, name: str, otherwise: str = "") -> str:
    found = parent.find(name) if parent else None
    return str(found.get("w:val", otherwise)) if found else otherwise


def mend_word(document: Document, body: BeautifulSoup, styles: dict[object, Tag], numbering: BeautifulSoup) -> None:
    _number_items(body, styles, numbering)
    for formula in body("oMath"):
        text = _spelt(formula)
        if OPEN in text:
            text = marked(text)
            document.doubts.append(("a hidden equation", "It was written on one line. Check it"))
        else:
            document.doubts.append(("an equation", f"It was written on one line, as {text[:200]}. Check it"))
        (run := body.new_tag("w:r")).append(body.new_tag("w:t", string=text))
        formula.replace_with(run)
    for group in body("oMathPara"):
        group.unwrap()


def _number_items(body: BeautifulSoup, styles: dict[object, Tag], numbering: BeautifulSoup) -> None:
    """Bookmark each list item with its number.

    Mammoth counts every list from 1, though Word's may start anywhere, and go on after a paragraph.
    """
    lists = {each.get("w:numId"): each for each in numbering("num")}
    starts = {
        (kind.get("w:abstractNumId"), level.get("w:ilvl")): value_of(level, "start", "1")
        for kind in numbering("abstractNum")
        for level in kind("lvl")
    }
    counts: dict[str, dict[str, int]] = defaultdict(dict)
    begun = set()
    for place, own in enumerate(body("pPr")):
        style = styles.get(value_of(own, "pStyle"))
        id, level = (value_of(own, name) or value_of(style, name, "0") for name in ("numId", "ilvl"))
        if id not in lists or not own.parent or own.parent.name != "p":
            continue
        kind = value_of(lists[id], "abstractNumId")
        counts[kind] = count = {outer: number for outer, number in counts[kind].items() if outer <= level}
        restart = (
            "" if (id, level) in begun else value_of(lists[id].find("lvlOverride", {"w:ilvl": level}), "startOverride")
        )
        begun.add((id, level))
        count[level] = (
            count[level] + 1 if level in count and not restart else int(restart or starts.get((kind, level), "1"))
        )
        own.insert_after(body.new_tag("w:bookmarkStart", attrs={"w:name": f"{NUMBER}{count[level]}-{place}"}))


def _spelt(math: Tag) -> str:
    if math.name == "t":
        return math.get_text()
    parts = [_spelt(part) for part in math.children if isinstance(part, Tag) and not part.name.endswith("Pr")]
    closed = [part if unmarked(part).isalnum() or not part else f"({part})" for part in parts]
    if math.name == "d":
        signs = (math.dPr and math.dPr.find(name) for name in ("begChr", "endChr"))
        opening, closing = (sign.get("m:val", "") if sign else usual for sign, usual in zip(signs, "()", strict=True))
        return f"{opening}{', '.join(parts)}{closing}"
    if math.name == "f":
        return f"({'/'.join(closed)})"
    sign = {"sSup": "^", "sSub": "_", "rad": "√"}.get(math.name)
    return sign.join(closed) if sign else "".join(parts)
