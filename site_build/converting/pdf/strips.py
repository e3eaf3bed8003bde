"""This module cuts a column into strips, and finds its tables: runs of strips with gaps in the same places."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise, product, starmap

from site_build.converting.document import MARKER
from site_build.converting.pdf.page import Edge, Piece, joined

_MOST_CELLS = 30
_FARTHEST_ROW = 3.6
_TIGHT = 1.6
"""Lines are set tight if their baselines are under this many ems apart."""


class Strip:
    """A strip is pieces that share some of their height: a line, or a row's lines if it centres its cells."""

    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces: list[Piece] = []
        for piece in sorted(pieces, key=lambda piece: piece.left):
            last = self.pieces[-1] if self.pieces else None
            if (
                last
                and abs(piece.base - last.base) < 0.5 * last.size
                and -1 < piece.left - last.right < 0.3 * last.size
            ):
                piece = joined([self.pieces.pop(), piece])
            self.pieces.append(piece)
        self.first, self.last = min(piece.base for piece in pieces), max(piece.base for piece in pieces)
        self.size = max(pieces, key=lambda piece: len(piece.text)).size
        self.looks = {piece.look for piece in pieces}
        self.gaps: list[tuple[float, float]] = []
        reach = self.pieces[0].right
        for piece in self.pieces[1:]:
            if piece.left > reach:
                self.gaps.append((reach, piece.left))
            reach = max(reach, piece.right)
        opening = self.pieces[0].text
        is_hanging = len(self.gaps) == 1 and self.gaps[0][1] - self.gaps[0][0] < 2.5 * self.size
        self.marker = MARKER.match(f"{opening} x") if is_hanging and len(opening) < 5 else None

    def shares_a_gap(self, other: "Strip") -> bool:
        if self.marker and not self.marker["number"]:
            return False
        return any(
            start < their_end and their_start < end for start, end in self.gaps for their_start, their_end in other.gaps
        )

    def is_like(self, other: "Strip") -> bool:
        """Tell whether this strip has the other's columns and type, and does not count from 1 again."""
        if self.looks != other.looks or len(self.gaps) != len(other.gaps) or re.match(r"0?1\b", self.pieces[0].text):
            return False
        return all(
            max(own[0], their[0]) < min(own[1], their[1]) for own, their in zip(self.gaps, other.gaps, strict=True)
        )

    def bridges(self, other: "Strip") -> bool:
        return any(piece.left < start and piece.right > end for piece in self.pieces for start, end in other.gaps)


def strips_of(downwards: list[Piece], edges: list[Edge]) -> list[Strip]:
    groups: list[list[Piece]] = []
    bottom = -1e9
    for piece in downwards:
        if piece.top > bottom or any(_is_ruled_off(above, piece, edges) for above in groups[-1][-_MOST_CELLS:]):
            groups.append([])
        groups[-1].append(piece)
        bottom = max(bottom, piece.bottom)
    return list(map(Strip, groups))


def _is_ruled_off(above: Piece, piece: Piece, edges: list[Edge]) -> bool:
    """A cell that is merged down two rows shares some height with both, but a rule still parts their other cells."""
    if above.right < piece.left or piece.right < above.left:
        return False
    between = edges[bisect(edges, (above.base + 0.3 * above.size,)) : bisect(edges, (piece.top,))]
    return any(
        edge.start < min(above.left, piece.left) and max(above.right, piece.right) < edge.end for edge in between
    )


def edges_between(edges: list[Edge], upper: Strip, lower: Strip, left: float, right: float) -> bool:
    """Tell whether a rule or a stripe's side runs right across between two strips, whole or a cell at a time."""
    between = [edge for edge in edges if upper.last < edge.at < lower.first - 0.4 * lower.size]
    return all(any(edge.start - 1 < x < edge.end + 1 for edge in between) for x in (left + 2, right - 2))


def runs_of(strips: list[Strip], edges: list[Edge]) -> Iterator[tuple[bool, list[Strip]]]:
    """Yield the strips in runs, each with whether it may be a table."""
    done = place = 0
    while place < len(strips):
        if not strips[place].gaps or strips[place].marker:
            place += 1
            continue
        start, end = _start_of(strips, place, done), _end_of(strips, place, edges)
        yield False, strips[done:start]
        yield True, strips[start:end]
        done = place = end
    yield False, strips[done:]


def _start_of(strips: list[Strip], seed: int, limit: int) -> int:
    """A first row's tallest cell may begin above its other cells."""
    start, row = seed, strips[seed]
    while start > limit:
        above = strips[start - 1]
        piece = above.pieces[0]
        is_drawn_in_row = piece.order > row.pieces[0].order
        is_tight = strips[start].first - above.last < _TIGHT * row.size and (
            is_drawn_in_row or above.looks <= row.looks
        )
        is_in_row = piece.left > row.gaps[0][0] or (
            piece.order + 1 == row.pieces[0].order and "b" in piece.look.marks and piece.right < row.gaps[0][1]
        )
        if not is_tight or above.bridges(row) or not is_in_row:
            break
        start -= 1
    return start


def _end_of(strips: list[Strip], seed: int, edges: list[Edge]) -> int:
    head = row = strips[seed]
    end, widest, has_body = seed + 1, 0.0, False
    left, right = head.pieces[0].left, head.gaps[-1][1] + 4
    for place, (above, strip) in enumerate(pairwise(strips[seed:]), seed + 1):
        distance = (strip.first - above.last) / row.size
        is_edged = distance > 2.4 and edges_between(edges, above, strip, left, right)
        if distance > (_FARTHEST_ROW if is_edged or row is head else max(2.4, 1.4 * widest)):
            break
        if strip.size > 1.12 * max(head.size, row.size) or place - end > 3:
            break
        if strip.gaps:
            is_head_again = has_body and strip.looks == head.looks and distance > 1.15 * widest
            if is_head_again or not strip.shares_a_gap(row):
                break
            has_body |= strip.looks != head.looks
            row, end, widest = strip if len(strip.gaps) >= len(row.gaps) - 1 else row, place + 1, max(widest, distance)
        elif strip.bridges(row) and strip.bridges(head):
            # A label across the table, such as "Heavy armour", has more rows under it and no new head.
            below = strips[place + 1 : place + 2]
            if not (has_body and place == end and any(starmap(Strip.is_like, product(below, strips[seed:place][-3:])))):
                break
        elif place == end and strip.size > 0.85 * row.size:
            is_indented = strip.pieces[0].left > row.gaps[0][0] and not strip.pieces[0].text.isupper()
            is_wrapped = distance < _TIGHT and any(
                _continues(strip, each) for each in strips[max(seed, place - 3) : place]
            )
            if is_wrapped or (is_indented and distance < _TIGHT):
                end += 1
    return end


def _continues(strip: Strip, above: Strip) -> bool:
    """Tell whether the strip is a cell's next line. Text after a table is under a column too, but not drawn next."""
    piece = strip.pieces[0]
    over = (each for each in above.pieces if each.left < piece.right and piece.left < each.right)
    return piece.left >= above.pieces[0].right or any(each.order + 1 == piece.order for each in over)
