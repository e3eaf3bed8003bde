"""This module reads what a page draws besides text: the rules and stripes of tables, bullets, and pictures."""

from collections.abc import Iterator
from ctypes import c_float, c_int
from io import BytesIO
from itertools import pairwise
from typing import Any

from pypdfium2 import PdfMatrix, raw

from site_build.converting.document import Document
from site_build.converting.pdf.glyphs import upright
from site_build.converting.pdf.page import Edge, Page
from site_build.converting.pictures import keep_picture

Box = tuple[float, float, float, float]

_MOST_SEGMENTS = 600
_MOST_PATHS = 3000
"""A page with more paths than this, or a path with more segments, is taken for art."""
_DEEPEST = 6
_SMALLEST_PICTURE = 60
_MOST_PICTURES = 8
_WIDEST_PIXELS = 1200


def read_drawings(source: Any, page: Page, turn: int) -> list[Box]:
    """Add the edges and bullets to the page, and return where its pictures are, in the file's own axes."""
    pictures, paths = [], 0
    sides = [c_float() for _ in range(4)]
    tops = (raw.FPDFPage_GetObject(source, index) for index in range(raw.FPDFPage_CountObjects(source)))
    for kind, drawn, outer in _objects(tops, PdfMatrix(), 0):
        raw.FPDFPageObj_GetBounds(drawn, *sides)
        box = outer.on_rect(*(side.value for side in sides))
        width, height = box[2] - box[0], box[3] - box[1]
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            if min(width, height) > _SMALLEST_PICTURE:
                pictures.append(box)
        elif min(width, height) > 1.5 and max(width, height) < 6:
            page.dots.append(upright(turn, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2))
        elif (paths := paths + 1) < _MOST_PATHS:
            for (x, y), (next_x, next_y) in _strokes(drawn, _placed(drawn, outer), turn):
                if abs(y - next_y) < 0.5 and abs(x - next_x) > 8:
                    page.edges.append(Edge(y, min(x, next_x), max(x, next_x)))
                elif abs(x - next_x) < 0.5 and abs(y - next_y) > 6:
                    page.walls.append(Edge(x, min(y, next_y), max(y, next_y)))
    page.edges.sort()
    return pictures


def _objects(objects: Iterator[Any], outer: Any, depth: int) -> Iterator[tuple[int, Any, Any]]:
    for drawn in objects:
        kind = raw.FPDFPageObj_GetType(drawn)
        if kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST:
            inner = (raw.FPDFFormObj_GetObject(drawn, index) for index in range(raw.FPDFFormObj_CountObjects(drawn)))
            yield from _objects(inner, _placed(drawn, outer), depth + 1)
        elif kind in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE):
            yield kind, drawn, outer


def _placed(drawn: Any, outer: Any) -> Any:
    raw.FPDFPageObj_GetMatrix(drawn, matrix := raw.FS_MATRIX())
    return PdfMatrix.from_raw(matrix).multiply(outer)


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


def keep_pictures(document: Document, source: Any, page: Page, turn: int, boxes: list[Box]) -> None:
    """Keep each picture as the page shows it, with its mask and labels. One under much text is only a background."""
    bounds = source.get_bbox()
    source.set_rotation(90 * turn % 360)
    taken: list[Box] = []
    for box in sorted(boxes, key=lambda box: (box[0] - box[2]) * (box[3] - box[1]))[: 4 * _MOST_PICTURES]:
        box = (max(box[0], bounds[0]), max(box[1], bounds[1]), min(box[2], bounds[2]), min(box[3], bounds[3]))
        (left, right), (top, bottom) = map(sorted, zip(upright(turn, *box[:2]), upright(turn, *box[2:]), strict=True))
        across = [piece for piece in page.pieces if piece.left < right and piece.right > left]
        covered = sum((each.right - each.left) * each.size for each in across if top < each.base < bottom)
        is_within = any(
            old[0] <= box[0] and old[1] <= box[1] and old[2] >= box[2] and old[3] >= box[3] for old in taken
        )
        is_whole_page = (
            page.pieces and len(across) == len(page.pieces) and bottom - top > 0.9 * (page.bottom - page.top)
        )
        if is_within or is_whole_page or len(taken) == _MOST_PICTURES or min(box[2] - box[0], box[3] - box[1]) < 1:
            continue
        if covered > 0.04 * (right - left) * (bottom - top):
            continue
        margins = [box[0] - bounds[0], box[1] - bounds[1], bounds[2] - box[2], bounds[3] - box[3]]
        scale = min(2, _WIDEST_PIXELS / max(right - left, bottom - top))
        picture = source.render(scale=scale, crop=[margins[(side + turn) % 4] for side in range(4)])
        picture.to_pil().convert("RGB").save(saved := BytesIO(), "JPEG", quality=80)
        taken.append(box)
        count = len(document.pictures)
        name = keep_picture(document, saved.getvalue())
        below = min((piece for piece in across if piece.base > bottom), key=lambda piece: piece.base, default=None)
        if len(document.pictures) > count:  # An ornament is kept once.
            (below or page).pictures.append(name)
