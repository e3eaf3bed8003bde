"""This module puts a page's text in reading order. It cuts at the tallest gutter, then does the same with each part.

A gap between a table's columns looks like a gutter. What tells them apart is that the file crosses it on every row.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise, takewhile
from statistics import median
from typing import NamedTuple

from site_build.converting.document import KEY
from site_build.converting.pdf.page import Edge, Piece

_MOST_CANDIDATES = 30
_MOST_PASSED = 60
_DEEPEST = 30
_TALLEST_CELL = 9
"""A cell is at most this many ems tall. A longer step up is to the top of the next column."""

Step = tuple[Piece, Piece]


class _Gutter(NamedTuple):
    height: float
    left: list[Piece]
    right: list[Piece]


def column_starts(pieces: Iterable[Piece]) -> list[float]:
    """Return where the book's later columns usually begin."""
    running = [piece for piece in pieces if piece.is_running]
    measure = median([piece.right - piece.left for piece in running] or [0])
    lefts = Counter(round(piece.left) for piece in running if 0.85 < (piece.right - piece.left) / (measure or 1) < 1.15)
    usual = [left for left, count in lefts.items() if count > 0.05 * lefts.total()]
    return [left for left in usual if left - min(usual) > 0.8 * measure]


def columns_of(pieces: list[Piece], edges: list[Edge], starts: list[float], depth: int = 0) -> Iterator[list[Piece]]:
    drawn = sorted(pieces, key=lambda piece: piece.order)
    steps = [
        step
        for place, step in enumerate(pairwise(drawn), 1)
        if _is_along_row(*step, starts) and not _climbs_rows(drawn[max(0, place - _MOST_PASSED) : place], step[1])
    ]
    downwards = sorted(pieces, key=lambda piece: piece.top)
    breaks = _breaks(downwards)
    lefts = Counter(piece.left // 2 * 2 - 1 for piece in pieces)
    candidates = lefts.most_common(_MOST_CANDIDATES) if depth < _DEEPEST else []
    gutters = (gutter for x, _ in candidates for gutter in _gutters(x, downwards, steps, breaks, edges))
    if not (gutter := max(gutters, key=lambda gutter: gutter.height, default=None)):
        if pieces:
            yield downwards
        return
    inside = {*gutter.left, *gutter.right}
    top = min(piece.top for piece in inside)
    above = [piece for piece in pieces if piece not in inside and piece.top < top]
    below = [piece for piece in pieces if piece not in inside and piece.top >= top]
    for part in (above, gutter.left, gutter.right, below):
        yield from columns_of(part, edges, starts, depth + 1)


def _is_along_row(one: Piece, other: Piece, starts: list[float]) -> bool:
    rise = (one.base - other.base) / one.size
    is_new_column = rise > 0.8 and any(
        one.right < start and -1.5 < other.left - start < 1.5 * one.size for start in starts
    )
    return other.left > one.right and -3 < rise < _TALLEST_CELL and not is_new_column


def _climbs_rows(before: list[Piece], piece: Piece) -> bool:
    """Tell whether the file went up past whole rows to draw `piece`, as it does to begin a table beside another."""
    passed = takewhile(lambda each: each.base > piece.top, reversed(before))
    openings = [one for one, earlier in pairwise(passed) if one.right < earlier.left and one.base > earlier.base]
    return len(openings) > 1 or any(KEY.fullmatch(each.text) for each in openings)


def _breaks(downwards: list[Piece]) -> set[Piece]:
    """Return the pieces before which the file has drawn everything above them, and nothing below."""
    latest = accumulate((piece.order for piece in downwards), max)
    lowest = accumulate((piece.bottom for piece in downwards), max)
    earliest = list(accumulate((piece.order for piece in reversed(downwards)), min))[-2::-1]
    return {
        piece
        for piece, before, bottom, after in zip(downwards[1:], latest, lowest, earliest, strict=False)
        if before < after and bottom < piece.top
    }


def _gutters(
    x: float, downwards: list[Piece], steps: list[Step], breaks: set[Piece], edges: list[Edge]
) -> Iterator[_Gutter]:
    across = [(one, other) for one, other in steps if one.right < x < other.left]
    if _is_prose(across):
        across, breaks = [], set()
    bars = [(piece.top, piece.bottom) for piece in downwards if piece.left < x < piece.right]
    bars += [(min(one.top, other.top), max(one.bottom, other.bottom)) for one, other in across]
    bars.sort(reverse=True)
    bands: list[list[list[Piece]]] = [[[]]]
    """A band holds the pieces between two bars, in a list for each stretch between breaks."""
    barred = -1e9
    for piece in downwards:
        while bars and bars[-1][0] < piece.bottom:
            barred = max(barred, bars.pop()[1])
            bands.append([[]])
        if piece.top > barred:
            if piece in breaks:
                bands[-1].append([])
            bands[-1][-1].append(piece)
    for left, right in (sides for band in bands for sides in _side_by_side(x, band)):
        height = min(left[-1].bottom, right[-1].bottom) - max(left[0].top, right[0].top)
        width = min(piece.left for piece in right) - max(piece.right for piece in left)
        is_tall = height > 1.5 * left[0].size or (height > 0 and len(left) + len(right) > 4)
        if is_tall and width > 3 and not _is_table(x, left, right, steps, edges):
            yield _Gutter(height, left, right)


def _side_by_side(x: float, slabs: list[list[Piece]]) -> Iterator[tuple[list[Piece], list[Piece]]]:
    """A left column may begin by itself above a slab, and a right one run on by itself below it."""
    sides = [
        ([piece for piece in slab if piece.left <= x], [piece for piece in slab if piece.left > x]) for slab in slabs
    ]
    for place, (left, right) in enumerate(sides):
        if left and right:
            above = list(takewhile(lambda side: not side[1], reversed(sides[:place])))
            below = takewhile(lambda side: not side[0], sides[place + 1 :])
            yield (
                [*(piece for side, _ in reversed(above) for piece in side), *left],
                [*right, *(piece for _, side in below for piece in side)],
            )


def _is_prose(across: list[Step]) -> bool:
    """Tell whether the steps join lines of prose, since some programs draw a line of each column by turns."""
    return sum(one.is_running and other.is_running for one, other in across) > max(2, len(across) / 4)


def _is_table(x: float, left: list[Piece], right: list[Piece], steps: list[Step], edges: list[Edge]) -> bool:
    """Tell whether the two sides are a table that was drawn column by column.

    Such a table has short entries in line with their neighbours, which are figures or have stripes.
    """
    few, many = sorted((left, right), key=len)
    bases = {round(piece.base) + off for piece in many for off in (-1, 0, 1)}
    inside = {*left, *right}
    if sum(round(piece.base) in bases for piece in few) < 0.8 * len(few) or sum(one in inside for one, _ in steps) > 2:
        return False
    narrow = [side for side in (left, right) if median((piece.right - piece.left) / piece.size for piece in side) < 9]
    are_figures = any(2 * sum(not piece.text[0].isalpha() for piece in side) > len(side) for side in narrow)
    crossing = sum(edge.start < x < edge.end and few[0].top < edge.at < few[-1].bottom for edge in edges)
    return are_figures or (bool(narrow) and crossing > 1)
