"""This module keeps a page's pictures. One that shows is kept as the page shows it, and a hidden one by itself."""

from io import BytesIO
from typing import Any

from PIL import Image
from pypdfium2 import PdfBitmap, raw

from site_build.converting.document import Document
from site_build.converting.pdf.camera import Camera
from site_build.converting.pdf.glyphs import upright_box
from site_build.converting.pdf.objects import Drawn
from site_build.converting.pdf.page import Box, Page
from site_build.converting.pictures import keep_picture

_SMALLEST = 60
_MOST_PICTURES = 8
_WIDEST_PIXELS = 1200
_GLANCE = 0.25
"""A page is drawn at this scale to see whether a picture shows."""


def pictures_among(objects: list[Drawn]) -> list[Drawn]:
    """Return the page's largest pictures, largest first, without those that are only icons."""
    boxes = [(each, each.bounds()) for each in objects if each.kind == raw.FPDF_PAGEOBJ_IMAGE]
    sizes = [(each, box[2] - box[0], box[3] - box[1]) for each, box in boxes]
    sizes.sort(key=lambda size: -size[1] * size[2])
    return [each for each, width, height in sizes if min(width, height) > _SMALLEST][: 4 * _MOST_PICTURES]


def keep_pictures(document: Document, source: Any, page: Page, turn: int, pictures: list[Drawn]) -> None:
    shown = []
    camera = Camera(source, turn, _GLANCE) if pictures else None
    for picture in pictures:
        if camera and camera.ink_of([picture]).getbbox():
            shown.append(picture.bounds())
        elif name := _keep_hidden(document, source, picture):
            page.hidden_pictures.append(name)
    _keep_shown(document, source, page, turn, shown)


def _keep_hidden(document: Document, source: Any, picture: Drawn) -> str:
    """Keep the picture as it would look on white paper, and return its name, or "" if it would be blank."""
    if not (bitmap := raw.FPDFImageObj_GetRenderedBitmap(source.pdf, source, picture.handle)):
        return ""
    alone = PdfBitmap.from_raw(bitmap).to_pil().convert("RGBA")
    alone.thumbnail((_WIDEST_PIXELS, _WIDEST_PIXELS))
    on_paper = Image.alpha_composite(Image.new("RGBA", alone.size, "white"), alone)
    return _keep(document, on_paper) if any(on_paper.convert("L").histogram()[:240]) else ""


def _keep(document: Document, picture: Image.Image) -> str:
    picture.convert("RGB").save(saved := BytesIO(), "JPEG", quality=80)
    return keep_picture(document, saved.getvalue())


def _keep_shown(document: Document, source: Any, page: Page, turn: int, boxes: list[Box]) -> None:
    """Keep each picture as the page shows it, with its mask and labels. One under much text is only a background."""
    bounds = source.get_bbox()
    source.set_rotation(90 * turn % 360)
    taken: list[Box] = []
    for box in boxes:
        box = (max(box[0], bounds[0]), max(box[1], bounds[1]), min(box[2], bounds[2]), min(box[3], bounds[3]))
        left, top, right, bottom = upright_box(turn, box)
        across = [piece for piece in page.pieces if piece.left < right and piece.right > left]
        over = [piece for piece in across if top < piece.base < bottom and not piece.is_secret]
        covered = sum((piece.right - piece.left) * piece.size for piece in over)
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
        taken.append(box)
        count = len(document.pictures)
        name = _keep(document, picture.to_pil())
        below = min((piece for piece in across if piece.base > bottom), key=lambda piece: piece.base, default=None)
        if len(document.pictures) > count:  # An ornament is kept only once.
            (below or page).pictures.append(name)
