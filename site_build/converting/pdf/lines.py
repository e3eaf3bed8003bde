"""This module gathers a page's words into lines, and cuts those into pieces at their wide gaps."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from site_build.converting.pdf.page import Edge, Piece, Span

_WIDEST_TRACKING = 0.6
"""The letters of one word are at most this many ems apart."""


def pieces_of(spans: list[Span], walls: list[Edge]) -> list[Piece]:
    parts = (part for line in _lines(spans) for part in _parted(_untracked(line), walls))
    pieces: list[Piece] = []
    for piece in (Piece(part, order) for order, part in enumerate(parts)):
        last = pieces[-1] if pieces else piece
        is_drop_cap = len(last.text) == 1 and last.text.isupper() and last.size > 1.9 * piece.size
        if is_drop_cap and -piece.size < piece.left - last.right < piece.size:
            opening = pieces.pop().spans[0]._replace(look=piece.look, base=piece.base)
            piece = Piece([opening, piece.spans[0]._replace(space=""), *piece.spans[1:]], piece.order)
        pieces.append(piece)
    return pieces


def _lines(spans: list[Span]) -> Iterator[list[Span]]:
    line: list[Span] = []
    for span in spans:
        if line:
            size = min(span.look.size, line[-1].look.size)
            if abs(span.base - line[-1].base) > 0.7 * size or span.left < line[-1].right - size:
                yield line
                line = []
        line.append(span)
    if line:
        yield line


def _gap(before: Span, after: Span) -> float:
    """Return the gap between two spans, in ems."""
    return (after.left - before.right) / max(before.look.size, after.look.size)


def _untracked(line: list[Span]) -> list[Span]:
    """Close up letter-spaced type, in which PDFium sees a space after each letter."""
    starts = [place for place, pair in enumerate(pairwise(line), 1) if _gap(*pair) > 2.5 * _WIDEST_TRACKING]
    for start, end in pairwise([0, *starts, len(line)]):
        spans = line[start:end]
        letters = sum(len(span.text) == 1 and span.text.isalpha() for span in spans)
        unseen = [_gap(*pair) for pair in pairwise(spans) if pair[1].space == "seen"]
        if letters < max(3, 0.55 * len(spans)) or 2 * len(unseen) < letters:
            continue
        if (tracking := median_low(unseen)) < _WIDEST_TRACKING:
            for place, (before, after) in enumerate(pairwise(spans), start + 1):
                is_word = after.space == "typed" or _gap(before, after) > tracking + 0.13
                gap = 0.25 * after.look.size if is_word else 0
                line[place - 1] = line[place - 1]._replace(right=after.left - gap)
                line[place] = after._replace(space="typed" if is_word else "")
    return line


def _parted(line: list[Span], walls: list[Edge]) -> Iterator[list[Span]]:
    """Cut the line at each gap that is more than a space. A justified line's spaces are wide too, but all alike."""
    gaps = [_gap(*pair) for pair in pairwise(line)]
    spaces = sorted(gap for gap, span in zip(gaps, line[1:], strict=True) if span.space)
    is_prose = sum(len(span.text) > 1 and span.text[0].islower() for span in line) > max(1, len(line) // 3)
    usual = spaces[len(spaces) // 3] if spaces and is_prose else 0
    start = 0
    for place, gap in enumerate(gaps, 1):
        before, span = line[place - 1 : place + 1]
        widest = max(0.8 if span.space == "typed" else 0.55, min(usual * 1.4, 2.2))
        if gap > widest or (
            gap > 0.35 and any(before.right < at < span.left and top < span.base < foot for at, top, foot in walls)
        ):
            yield line[start:place]
            start = place
    yield line[start:]
