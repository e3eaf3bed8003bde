"""This module reads a run of strips as the rows and cells of a table."""

from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

from site_build.converting.document import KEY
from site_build.converting.pdf.page import Edge, Piece
from site_build.converting.pdf.strips import Strip, edges_between

Row = list[list[Piece]]


def rows_of(strips: list[Strip], edges: list[Edge]) -> list[Row]:
    """Return the table's rows, or none if the strips are only short columns of prose."""
    cuts = _cuts(strips)
    starts = _starts(strips, cuts)
    lines = _merged([_placed(strip, cuts, starts) for strip in strips])
    left = min(strip.pieces[0].left for strip in strips)
    right = max(strip.pieces[-1].left for strip in strips) + 4
    near = [edge for edge in edges if strips[0].last < edge.at < strips[-1].first]
    edged = [edges_between(near, upper, lower, left, right) for upper, lower in pairwise(strips)]
    chained = [_is_chained(upper, lower) for upper, lower in pairwise(lines)]
    keyed = [bool(line[0]) and any(line[1:]) for line in lines[1:]]
    # Every row of some tables is ruled or striped, while others rule only the head. Some are drawn a column at a time.
    is_ruled = sum(edged) > 1 and all(
        edge or chain for edge, chain, key in zip(edged, chained, keyed, strict=True) if key
    )
    drawn = sorted((piece.order, place) for line in lines for place, cell in enumerate(line) for piece in cell)
    is_by_column = (
        all(one <= other for (_, one), (_, other) in pairwise(drawn)) and sum(bool(line[0]) for line in lines) > 1
    )
    if is_by_column and sum(map(_is_prose, zip(*lines, strict=True))) > 1:
        return []
    rows = [lines[0]]
    for place, line in enumerate(lines[1:]):
        distance = (strips[place + 1].first - strips[place].last) / strips[place].size
        is_new = keyed[place] or distance > 1.6 or (bool(line[0]) and line[0][0].text[0].isupper())
        looks = strips[place].looks
        is_after_head = len(rows) == len(looks) == 1 and looks.isdisjoint(strips[place + 1].looks)
        may_part = is_by_column or not chained[place]
        if edged[place] or (may_part and (is_after_head or (is_new and not is_ruled))):
            rows.append(line)
        else:
            rows[-1] = [above + cell for above, cell in zip(rows[-1], line, strict=True)]
    return rows


def is_crowded(rows: list[Row]) -> bool:
    """Tell whether two cells may have been read as one: a figure stands over another, or runs into the next column."""
    wrapped = [cell for row in rows for cell in row if len(cell) > 1]
    if any(sum(bool(KEY.fullmatch(piece.text)) for piece in cell) > 1 for cell in wrapped):
        return True
    # If the file draws some cell's lines in one go, it draws them all so.
    if len({all(other.order - one.order == 1 for one, other in pairwise(cell)) for cell in wrapped}) > 1:
        return True
    starts = [min((piece.left for cell in column for piece in cell), default=1e9) for column in zip(*rows, strict=True)]
    return any(
        piece.right > start + 2 and any(map(str.isdigit, piece.text))
        for row in rows[1:]
        if sum(map(bool, row)) > 1
        for cell, start in zip(row, starts[1:], strict=False)
        for piece in cell
    )


def _cuts(strips: list[Strip]) -> list[float]:
    """Return where the columns part: between pieces, wherever few rows run across and more have a gap."""
    sides = sorted(
        (x, step) for strip in strips for each in strip.pieces for x, step in ((each.left, 1), (each.right, -1))
    )
    gaps = [gap for strip in strips for gap in strip.gaps]
    cuts, crossing = [], 0
    for (x, step), (next_x, next_step) in pairwise(sides):
        crossing += step
        middle = (x + next_x) / 2
        if step < 0 < next_step and 2 * crossing < sum(start <= middle <= end for start, end in gaps):
            cuts.append(middle)
    return cuts


def _starts(strips: list[Strip], cuts: list[float]) -> list[float]:
    """Return where each column but the first begins."""
    lefts = [piece.left for strip in strips for piece in strip.pieces]
    return [min(left for left in lefts if left >= cut) for cut in cuts]


def _placed(strip: Strip, cuts: list[float], starts: list[float]) -> Row:
    line: Row = [[] for _ in range(len(cuts) + 1)]
    for whole in sorted(strip.pieces, key=lambda piece: (round(piece.base / 3), piece.left)):
        for piece in _split(whole, starts):
            line[bisect(cuts, piece.left)].append(piece)
    return line


def _split(piece: Piece, starts: list[float]) -> Iterator[Piece]:
    """Cut the piece where a column starts, since a cell so full that it nearly touches the next is read with it."""
    crossed = [start for start in starts if piece.left + 1 < start < piece.right]
    places = [
        place
        for place, span in enumerate(piece.spans)
        if span.space and any(0 <= span.left + 0.01 - start < 0.6 for start in crossed)
    ]
    if not places:
        yield piece
        return
    for start, end in pairwise([0, *filter(None, places), None]):
        yield Piece(piece.spans[start:end], piece.order)


def _merged(lines: list[Row]) -> list[Row]:
    """Merge neighbouring columns that no line fills both of, such as a centred head and the entries beside it."""
    columns = [list(column) for column in zip(*lines, strict=True)]
    kept = columns[:1]
    for column in columns[1:]:
        if any(one and other for one, other in zip(kept[-1], column, strict=True)) or _alternate(kept[-1], column):
            kept.append(column)
        else:
            kept[-1] = [one + other for one, other in zip(kept[-1], column, strict=True)]
    return [list(line) for line in zip(*kept, strict=True)]


def _alternate(left: list[list[Piece]], right: list[list[Piece]]) -> bool:
    """Tell whether the file steps from one column to the other, as along a row with cells at unlike heights."""
    ends = {piece.order + 1 for cell in left for piece in cell}
    return sum(piece.order in ends for cell in right for piece in cell) > 1


def _is_prose(column: tuple[list[Piece], ...]) -> bool:
    return any(len(piece.text) > 25 for cell in column for piece in cell)


def _is_chained(upper: Row, lower: Row) -> bool:
    """Tell whether the file went straight from a line of a cell to the line below it."""
    return any(
        above and cell and above[-1].order + 1 == cell[0].order for above, cell in zip(upper, lower, strict=True)
    )
