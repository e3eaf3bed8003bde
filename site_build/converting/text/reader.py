"""This module finds a text's tables, joins its wrapped lines, and then tells headings and lists from paragraphs."""

import re
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from site_build.converting.document import MARKER, Block, Document, Run, as_item, decoded, ends_sentence
from site_build.converting.headings import is_name, rank_by_wording
from site_build.converting.joiner import Joiner
from site_build.converting.text.typed_tables import RULE, Line, tables_in

_SHORT = 45
_WIDTHS = range(40, 133)
_UNFINISHED = re.compile(r"(?:[,+=(/]|\b(?:a|an|and|the|of|or|to|per|vs\.))$|\([^)]*$")
_HASHES = re.compile(r"(#{1,6}) +(?=\S)")
_SECTION = re.compile(r"\d{1,2}((?:\.\d{1,2})+)\.? +(?=[A-Z])")
_FIELD = re.compile(r"[A-Z][\w/() -]{0,25}(?::| -) ")
_UNIT = re.compile(r"[A-Z]{2} [a-z]")
"""This matches a unit that follows a figure, as in "XP per level"."""
_LABEL = re.compile(r"[^:]{2,40}?(?=(?::| -) .{25})")


class _Manner(NamedTuple):
    """A manner says how the file was typed."""

    width: int
    """The lines are wrapped at this width, which is 0 if they are not wrapped."""
    is_spaced: bool
    """This is true if blank lines part the paragraphs."""
    pairs: set[tuple[str, str]]
    """These words stand side by side somewhere in the file."""


@dataclass
class _Unit:
    """A unit is a paragraph, or a line that stands by itself."""

    lines: list[Line]
    is_apart: bool
    """This is true if a blank line or a table comes before the unit."""
    text: str = ""
    underline: str = ""
    """The unit is underlined with this sign, which is doubled if the same line runs above it."""


def read(document: Document) -> None:
    text = decoded(document)
    lines = [Line(number, line.replace("\f", "").rstrip()) for number, line in enumerate(text.split("\n"), 1)]
    document.source = [(f"line {line.number}", line.text) for line in lines]
    joiner = Joiner(line.text for line in lines)
    is_spaced = 12 * sum(not line.text for line in lines[:-1]) > len(lines)
    manner = _Manner(_wrapped_at(lines), is_spaced, {pair for line in lines for pair in pairwise(line.text.split())})
    underlined: dict[str, list[Block]] = {}
    for part in tables_in(lines):
        if isinstance(part, Block):
            document.blocks.append(part)
            continue
        units = _units(part, manner)
        for unit in units:
            unit.text = joiner.joined(line.text for line in unit.lines)
        for unit, block in zip(units, _blocks(units, is_spaced), strict=True):
            document.blocks.append(block)
            if unit.underline and len(unit.text) < 2 * _SHORT and not _HASHES.match(unit.text):
                underlined.setdefault(unit.underline, []).append(block)
    captions = _rank_underlined(document.blocks, list(underlined.values()))
    while document.blocks and document.blocks[-1].kind == "heading" and not document.blocks[-1].level:
        document.blocks[-1].kind = "paragraph"
    rank_by_wording(document.blocks)
    for caption in captions:
        caption.kind, caption.level = "heading", 6


def _rank_underlined(blocks: list[Block], styles: list[list[Block]]) -> list[Block]:
    """Rank each way of underlining below those met before it. Return the lines of any way that only names tables."""
    above_tables = {block for block, following in pairwise(blocks) if following.kind == "table"}
    captions, level = [], 0
    for headings in styles:
        is_caption = above_tables.issuperset(headings)
        if is_caption:
            captions += headings
        else:
            level += 1
        for block in headings:
            block.kind, block.level = ("paragraph", 0) if is_caption else ("heading", level)
    return captions


def _wrapped_at(lines: list[Line]) -> int:
    """Return the width at which sentences run on to the next line, or 0 if they do not."""
    running = sorted(
        len(line.text)
        for line, following in pairwise(lines)
        if len(line.text) in _WIDTHS and following.text.lstrip()[:1].islower() and not ends_sentence(line.text)
    )
    is_wrapped = len(running) > sum(len(line.text) > _WIDTHS[-1] for line in lines) / 2
    return running[len(running) * 9 // 10] if is_wrapped else 0


def _units(lines: list[Line], manner: _Manner) -> list[_Unit]:
    units: list[_Unit] = []
    is_apart = True
    texts = {line.number: line.text.strip() for line in lines}
    for line in lines:
        if RULE.fullmatch(line.text) and not is_apart and len(units[-1].lines) == 1:
            sign = line.text.strip()[0]
            is_boxed = texts.get(line.number - 2) == texts[line.number]
            units[-1].underline = sign + sign if is_boxed else sign
        elif line.text and not RULE.fullmatch(line.text):
            if not is_apart and manner.width and _runs_on(units[-1].lines, line.text, manner):
                units[-1].lines.append(line)
            else:
                units.append(_Unit([line], is_apart))
        is_apart = not line.text or bool(RULE.fullmatch(line.text))
    return units


def _runs_on(lines: list[Line], after: str, manner: _Manner) -> bool:
    before, word = lines[-1].text, after.split()[0]
    is_full = len(before) + len(word) >= manner.width * 0.85
    if marker := MARKER.match(after.lstrip()):
        is_in_list = MARKER.match(lines[0].text.lstrip()) or marker["number"] in (None, "1")
        return not is_in_list and not ends_sentence(before)
    if _HASHES.match(before) or (len(before) > _WIDTHS[-1] and ends_sentence(before)):
        return False
    if word[0].islower() or _UNFINISHED.search(before[-60:]) or (before[-1].isdigit() and _UNIT.match(after)):
        return True
    if _FIELD.match(after) or (after.startswith(("  ", "\t")) and not manner.is_spaced and ends_sentence(before)):
        return False
    if ends_sentence(before):
        is_label = before.endswith(":") and len(before) < _SHORT and after.strip().isdigit()
        return is_label or (is_full and (manner.is_spaced or not is_name(after)))
    # A web page saved as text also breaks lines wherever its markup did, even within a name.
    is_known = (before.split()[-1], word) in manner.pairs
    is_one_word = len(lines) == 1 and " " not in before
    is_split_name = (is_one_word and not after.endswith(":") and (is_name(after) or after[0] == "(")) or is_known
    so_far = " ".join(line.text for line in lines[:4])
    is_mid_sentence = len(lines) > 1 and so_far[0].isalpha() and not is_name(so_far) and not is_name(after)
    return is_full or is_mid_sentence or (is_split_name and not manner.is_spaced)


def _unmarked_items(units: list[_Unit], is_spaced: bool) -> set[int]:
    """Return the places of short lines that stand close together, and so are a list.

    A name or two at the head of lines that are not names is no part of the list.
    """
    entries = [len(each.text) < 1.5 * _SHORT and not each.text.endswith(":") and not each.underline for each in units]
    follow_colon = [False, *(unit.text.endswith(":") for unit in units)]
    for is_named, alike in groupby(range(len(units)), lambda place: entries[place] and is_name(units[place].text)):
        places = list(alike)
        if (
            is_named
            and len(places) < 3
            and not follow_colon[places[0]]
            and (not is_spaced or units[places[0]].is_apart)
        ):
            entries[places[0] : places[-1] + 1] = [False] * len(places)
    stretches = list(accumulate(unit.is_apart for unit in units))
    listed: set[int] = set()
    for (_, is_entry), alike in groupby(range(len(units)), lambda place: (stretches[place], entries[place])):
        places = list(alike)
        if is_entry and len(places) >= (2 if follow_colon[places[0]] else 3):
            listed.update(places)
    return listed


def _blocks(units: list[_Unit], is_spaced: bool) -> list[Block]:
    blocks = [Block("paragraph", f"line {unit.lines[0].number}", [Run(unit.text)]) for unit in units]
    listed = _unmarked_items(units, is_spaced)
    for place, (unit, block) in enumerate(zip(units, blocks, strict=True)):
        if hashes := _HASHES.match(unit.text):
            block.kind, block.level, block.runs = "heading", len(hashes[1]), [Run(unit.text[hashes.end() :])]
        elif unit.underline and len(unit.text) < 2 * _SHORT:
            block.kind = "heading"
        elif (section := _SECTION.match(unit.text)) and is_name(unit.text[section.end() :]):
            block.kind, block.level = "heading", section[1].count(".") + 1
        elif MARKER.match(unit.text):
            indent = len(unit.lines[0].text.expandtabs(4)) - len(unit.lines[0].text.expandtabs(4).lstrip())
            block.level = 1 + indent // 2
            as_item(block)
        elif place in listed:
            block.kind, block.level = "item", 1
        elif is_name(unit.text, is_apart=is_spaced) and (unit.is_apart or not is_spaced):
            block.kind = "heading"
        # A name that opens its paragraph is bold, so that search finds it as a name.
        if block.kind != "heading" and (label := _LABEL.match(block.text)) and is_name(label[0]):
            block.runs = [Run(label[0], frozenset("b")), Run(block.text[label.end() :])]
    _level_lists(blocks)
    return blocks


def _level_lists(blocks: list[Block]) -> None:
    """Turn each item's level from its indent into its depth in its list."""
    for is_item, alike in groupby(blocks, lambda block: block.kind == "item"):
        if is_item:
            items = list(alike)
            depths = {indent: depth for depth, indent in enumerate(sorted({item.level for item in items}), 1)}
            for item in items:
                item.level = min(depths[item.level], 6)
