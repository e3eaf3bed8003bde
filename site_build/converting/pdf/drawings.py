"""This module reads the shapes that a page draws: the rules and stripes that part a table's rows, and bullets."""

from collections.abc import Iterator
from ctypes import c_float, c_int
from itertools import pairwise
from typing import Any

from pypdfium2 import raw

from site_build.converting.pdf.glyphs import upright
from site_build.converting.pdf.objects import Drawn
from site_build.converting.pdf.page import Edge, Page

_MOST_SEGMENTS = 600
_MOST_PATHS = 3000
"""A page with more paths than this, or a path with more segments, is taken for art."""


def read_drawings(objects: list[Drawn], page: Page, turn: int) -> None:
    """Add the edges and bullets to the page."""
    paths = 0
    for path in (each for each in objects if each.kind == raw.FPDF_PAGEOBJ_PATH):
        box = path.bounds()
        width, height = box[2] - box[0], box[3] - box[1]
        if min(width, height) > 1.5 and max(width, height) < 6:
            page.dots.append(upright(turn, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2))
        elif (paths := paths + 1) < _MOST_PATHS:
            for (x, y), (next_x, next_y) in _strokes(path.handle, path.matrix(), turn):
                if abs(y - next_y) < 0.5 and abs(x - next_x) > 8:
                    page.edges.append(Edge(y, min(x, next_x), max(x, next_x)))
                elif abs(x - next_x) < 0.5 and abs(y - next_y) > 6:
                    page.walls.append(Edge(x, min(y, next_y), max(y, next_y)))
    page.edges.sort()


def _strokes(path: Any, matrix: Any, turn: int) -> Iterator[tuple[tuple[float, float], ...]]:
    """Yield the path's straight lines. One path may hold every stripe of a table."""
    raw.FPDFPath_GetDrawMode(path, is_filled := c_int(), is_stroked := c_int())
    count = raw.FPDFPath_CountSegments(path)
    if count > _MOST_SEGMENTS or not (is_filled.value or is_stroked.value):
        return
    points, x, y = [], c_float(), c_float()
    for index in range(count):
        raw.FPDFPathSegment_GetPoint(segment := raw.FPDFPath_GetPathSegment(path, index), x, y)
        points.append((upright(turn, *matrix.on_point(x.value, y.value)), raw.FPDFPathSegment_GetType(segment)))
    yield from ((start, end) for (start, _), (end, kind) in pairwise(points) if kind == raw.FPDF_SEGMENT_LINETO)
