"""This module joins lines into paragraphs, items and headings. A paragraph runs on across columns, pages and tables."""

import re
from collections import defaultdict
from itertools import pairwise
from statistics import median

from site_build.converting.document import MARKER, Block, Run, as_item, ends_sentence
from site_build.converting.headings import LARGER
from site_build.converting.joiner import Joiner
from site_build.converting.pdf.page import Page, Piece
from site_build.project.file_names import folded

_MOST_INTERRUPTIONS = 6
"""This many blocks may stand between the two halves of a paragraph."""

_BEFORE_A_NUMBER = re.compile(r"\b(?:by|of|to|is|at|than|an?)$")

Outlined = dict[Piece, tuple[int, Piece]]
"""This holds, for each line of a heading, the heading's level and its first line."""


class Paragraphs:
    def __init__(self, blocks: list[Block], pages: list[Page], joiner: Joiner, body: float) -> None:
        self._blocks, self._joiner, self._body = blocks, joiner, body
        self._leading = _leadings(pages)
        self.lines: dict[Block, list[Piece]] = {}
        self._margins: dict[Block, float] = {}
        """This holds how far right each block's last line could have run."""
        self._indents: list[float] = []
        """These are the left edges of the lists that are open."""

    def add(self, page: Page, lines: list[Piece], outlined: Outlined) -> None:
        block = None
        for line in lines:
            level, opening = outlined.get(line, (0, None))
            has_dot = any(0 < line.left - x < 2.5 * line.size and line.top < y < line.base for x, y in page.dots)
            if level or has_dot:
                block = block if level and opening is not line else None
            elif block:
                block = block if block.kind != "heading" and self._runs_on(block, line) else None
            else:
                block = self._unfinished(line)
            self._blocks += page.picture_blocks(line.pictures)
            if block:
                self._joiner.extend(block.runs, line.runs())
            else:
                runs = [Run("• ", is_secret=line.is_secret), *line.runs()] if has_dot else line.runs()
                block = as_item(Block("heading" if level else "paragraph", page.place, runs, level))
                outer = [left for left in self._indents if line.left - 60 < left < line.left - 4]
                self._indents = [*outer, line.left] if block.kind == "item" else []
                block.level = len(self._indents) or level
                self._blocks.append(block)
            self.lines.setdefault(block, []).append(line)
            self._margins[block] = max(
                each.right for each in lines if abs(each.left - line.left) < 3 * line.size and each.size == line.size
            )

    def _is_full(self, block: Block) -> bool:
        last = self.lines[block][-1]
        return self._margins[block] - last.right < 2.5 * last.size < (last.right - last.left) / 5

    def _runs_on(self, block: Block, line: Piece) -> bool:
        last = self.lines[block][-1]
        distance, size = (line.base - last.base) / last.size, last.size
        is_mid_sentence = line.text[0].islower() and not ends_sentence(last.text)
        if abs(line.size - size) > (0.15 if is_mid_sentence else 0.04) * size:
            return False
        if size > LARGER * self._body:
            return line.look == last.look and 0 < distance < 1.45
        if distance > self._leading.get(round(size), 1.4) * (1.5 if is_mid_sentence else 1.12):
            return False
        if marker := MARKER.match(line.text):
            # A sum or a number that ends a sentence may open a line too.
            may_be_text = (
                (marker["number"] or "1") != "1" or line.text[0] in "-–+*" or _BEFORE_A_NUMBER.search(last.text)
            )
            is_beside = block.kind == "item" and line.left < self.lines[block][0].left + 4
            return bool(may_be_text) and not is_beside and not ends_sentence(last.text) and self._is_full(block)
        return is_mid_sentence or last.text.endswith((",", "-", "\xad")) or not self._looks_new(block, line)

    def _looks_new(self, block: Block, line: Piece) -> bool:
        """Tell whether the line starts a paragraph.

        The signs are an indent, a bold opening, and a first word that would have fitted on the line before.
        """
        first, last = self.lines[block][0], self.lines[block][-1]
        size, has_ended = last.size, ends_sentence(last.text)
        shift = (line.left - last.left) / size
        if abs(shift) > 0.6 and (first is not last or (shift < 0 if block.kind == "item" else shift > 0 and has_ended)):
            return True
        is_short_first = first is last and not self._is_full(block)
        if "b" in line.spans[0].look.marks and (has_ended or (is_short_first and "b" in first.spans[0].look.marks)):
            return True
        if is_short_first and "b" in last.look.marks - line.look.marks:
            return True
        word = next((span.left for span in line.spans[1:] if span.space), line.right) - line.left
        margin = self._margins[block]
        return last.right + word + size * (1 if has_ended else 3) < margin or margin - last.left < 12 * size

    def _unfinished(self, line: Piece) -> Block | None:
        """Return the paragraph that a column's first line, or the first after a table, goes on with, if any."""
        if MARKER.match(line.text) or line.size > LARGER * self._body:
            return None
        is_small = line.text[0].islower()
        for block in reversed(self._blocks[-_MOST_INTERRUPTIONS:]):
            last = self.lines[block][-1] if block in self.lines and block.kind != "heading" else None
            if last and abs(last.size - line.size) < 0.04 * line.size and not ends_sentence(last.text):
                is_title = "b" in line.spans[0].look.marks or line.text.isupper() or line.look.font != last.look.font
                if is_small or (self._is_full(block) and not is_title):
                    return block
            if not is_small and (block.text or block.rows):
                break
        return None


def outlined_in(columns: list[list[Piece]], outline: dict[str, int]) -> Outlined:
    """Find the lines that the outline names. If a heading's words stand twice on the page, the larger type wins."""
    if not outline:
        return {}
    found: dict[str, list[Piece]] = {}
    for lines in columns:
        for start, line in enumerate(lines):
            for own in (lines[start : start + count] for count in (1, 2, 3)):
                words = folded("".join(each.text for each in own))
                if words in outline and not own[-1].text.endswith((".", ",")):
                    if words not in found or line.size > found[words][0].size:
                        found[words] = own
                    break
    return {line: (outline[words], lines[0]) for words, lines in found.items() for line in lines}


def _leadings(pages: list[Page]) -> dict[int, float]:
    """Return, for each size of type, the ems between lines that are surely of one sentence."""
    found: dict[int, list[float]] = defaultdict(list)
    for one, other in (pair for page in pages for pair in pairwise(page.pieces)):
        ems = (other.base - one.base) / one.size
        if one.size == other.size and other.text[0].islower() and 0.8 < ems < 2.6:
            found[round(one.size)].append(ems)
    return {size: median(ems) for size, ems in found.items()}
