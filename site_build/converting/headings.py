"""This module finds the headings that were only bold or large, and gives every heading its level."""

import math
import re
from itertools import pairwise

from site_build.converting.document import Block, Document, ends_sentence, is_bold, text_of, usual_size

LARGER = 1.12
"""Type is large if it is at least this many times the size of the body's type."""
_LONGEST = 120
_LONGEST_BOLD = 70
_NUMBERED = re.compile(r"(?:chapter|part|book|appendix) (?:\d+|[IVX]+|[A-Z]|one|two|three|four|five)\b", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"[=<>]|(?::| -) .*\d|[,;]$|^\W*\d+\W*$")
_MINOR = re.compile(r"an?|and|as|at|by|do|for|from|in|into|of|on|or|the|they|to|vs\.|with")


def is_name(text: str, *, is_apart: bool = False) -> bool:
    """Tell whether a line with nothing to mark it could be a heading. Between blank lines, it needs fewer capitals."""
    words = re.sub(r" \(.*\)$", "", text.removesuffix(":")).split()
    if not words or len(words) > 8 or len(text) > 100 or text.endswith((".", "!", "-")):
        return False
    if _NUMBERED.match(text):
        return True
    if _NOT_A_NAME.search(text) or ": " in text or text.startswith("By ") or not text[0].isupper():
        return False
    small = sum(word[0].islower() and not _MINOR.fullmatch(word) for word in words)
    figures = sum(any(map(str.isdigit, word)) for word in words)
    may_be_small = not text.endswith(":") and (is_apart or (len(words) <= 3 and "," not in text))
    return (may_be_small or not small) and (figures < 2 or text.endswith(":"))


def find_headings(document: Document) -> None:
    blocks = document.blocks
    body = usual_size(run for block in blocks if block.kind in ("paragraph", "item") for run in block.runs)
    for block, following in pairwise(blocks):
        if (
            block.kind == "paragraph"
            and not block.level
            and not block.is_quoted
            and _stands_out(block, following, body)
        ):
            block.kind = "heading"
    headings = [block for block in blocks if block.kind == "heading"]
    # The public headings are ranked again by themselves, so that none stands under one that players cannot see.
    levels = _levels(headings, body) | _levels([heading for heading in headings if not heading.is_secret], body)
    for heading, level in levels.items():
        heading.level = level


def guess_headings(document: Document) -> None:
    """Take short lines for headings if the document shows no other. Some formats lose their sizes of type."""
    blocks = document.blocks
    if any(block.kind == "heading" or is_bold(block.runs) for block in blocks):
        return
    for block, following in pairwise(blocks):
        if block.kind == "paragraph" and is_name(block.text, is_apart=True) and not is_name(following.text):
            block.kind = "heading"
    rank_by_wording(blocks)


def rank_by_wording(blocks: list[Block]) -> None:
    """With no type to go by, headings are equals, unless some are chapters by their numbers or a shared first word."""
    headings = [block for block in blocks if block.kind == "heading" and not block.level]
    empty = {block: following for block, following in pairwise(blocks) if block.kind == following.kind == "heading"}
    series: dict[str, list[int]] = {}
    for place, heading in enumerate(headings):
        name = "" if _NUMBERED.match(heading.text) else "A" if heading.text.isupper() else heading.text.split()[0] + " "
        series.setdefault(name, []).append(place)
    chapters: set[int] = set()
    for name, places in series.items():
        is_spread = 4 * (places[-1] - places[0]) > len(headings) > 2 * len(places) - 2
        is_series = len(places) > 3 and len(name) > 4 and any(headings[place] in empty for place in places)
        if len(places) > 1 and (not name or (is_spread and (name == "A" or is_series))):
            chapters.update(places)
    marked = max((block.level for block in blocks if block.kind == "heading"), default=0)
    first, under = min(chapters, default=len(headings)), set(empty.values())
    are_labels_few = 2 * sum(heading.text.endswith(":") for heading in headings) < len(headings)
    for place, heading in enumerate(headings):
        is_top = place in chapters or (place < first and (heading not in under or place == 1))
        is_title = heading is blocks[0]
        heading.level = 1 if is_title else marked + (1 if is_top else 2)
        if are_labels_few and heading.text.endswith(":"):
            heading.level += 1
    if headings:
        headings[0].doubts.append("Nothing marks the headings, so short lines were taken for them. Check their levels")


def _stands_out(block: Block, following: Block, body: float) -> bool:
    runs = [run for run in block.runs if not run.is_secret]
    text, size = text_of(runs), usual_size(runs)
    if not any(map(str.isalpha, text)) or len(text) > _LONGEST:
        return False
    if body and size >= body * LARGER:
        return size >= body * 1.4 or not (text.endswith((".", ",")) or len(text) > _LONGEST_BOLD)
    is_label = (
        ends_sentence(text) and not text.endswith("?") and not (text.endswith(":") and following.kind != "paragraph")
    )
    is_short = len(text) <= _LONGEST_BOLD and "\n" not in text and not _NOT_A_NAME.search(text)
    return is_bold(runs) and is_short and not is_label and not text[0].islower()


def _levels(headings: list[Block], body: float) -> dict[Block, int]:
    """A heading with no level goes under the last one that outranks it in size, capitals or weight."""
    trail: list[tuple[int, tuple[float, bool, bool]]] = []
    levels = {heading: heading.level for heading in headings}
    for heading in headings:
        runs = [run for run in heading.runs if not run.is_secret]
        size = usual_size(runs)
        look = (round(size * 2) / 2, text_of(runs).isupper() and not size, is_bold(runs))
        if heading.level:
            trail = [each for each in trail if each[0] < heading.level]
            look = look if size > body * LARGER else (math.inf, True, True)
        else:
            equal = 0
            while trail and trail[-1][1] <= look:
                level, other = trail.pop()
                equal = level if other == look else equal
            levels[heading] = equal or (trail[-1][0] if trail else 0) + 1
        trail.append((levels[heading], look))
    return levels
