"""This module tells a scan's OCR layer from hidden text. Both are unseen, but OCR repeats what a picture shows."""

from typing import Any

from PIL import Image, ImageFilter, ImageStat
from pypdfium2 import raw

from site_build.converting.pdf.camera import Camera
from site_build.converting.pdf.glyphs import upright_box
from site_build.converting.pdf.hidden_text import Sight
from site_build.converting.pdf.objects import Character, Drawn
from site_build.converting.pdf.page import Box, overlap

STAMP = 80
"""A scanner may stamp this many characters on a page."""
_SCALE = 2
_MOST_PICTURES = 100
"""Some scanners cut a page into strips."""
_LEAST_DETAIL = 8
"""Print has at least this much detail, as the mean of 255 that an edge filter gives."""


def ocr_among(
    hidden: list[Character], source: Any, objects: list[Drawn], turn: int, sight: Sight, seen: int
) -> set[int]:
    """Return the places of the characters that are OCR, on a page where `seen` other characters show.

    OCR is invisible or transparent text over the scan, or else ordinary text that the scan then covers. The invisible
    mode has hardly any other use, so on a page that is only a picture it is trusted without a look for print.
    """
    pictures = [each for each in objects if each.kind == raw.FPDF_PAGEOBJ_IMAGE]
    page = upright_box(turn, source.get_bbox())
    boxes = sorted((upright_box(turn, each.bounds()) for each in pictures), key=_area)[-_MOST_PICTURES:]
    on_page = [each for each in hidden if overlap(each.box, page) and any(overlap(each.box, box) for box in boxes)]
    is_scan = 2 * sum(map(_area, boxes)) > _area(page) and seen <= max(STAMP, len(hidden) / 10)
    invisible = [each for each in on_page if each.owner.is_invisible]
    if invisible and is_scan and (not seen or len(invisible) > max(STAMP, seen)):
        return {each.place for each in invisible}
    if is_scan and not invisible:
        never_seen = {each.place for each in sight.unseen(on_page, without=pictures)}
        candidates = [each for each in on_page if each.place not in never_seen or not each.owner.fill()[3]]
    else:
        candidates = invisible
    if candidates and _lie_on_print(candidates, source, objects, turn):
        return {each.place for each in candidates}
    return set()


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _lie_on_print(characters: list[Character], source: Any, objects: list[Drawn], turn: int) -> bool:
    """Tell whether the page without its text has far more detail under the characters than just above and below."""
    camera = Camera(source, turn, _SCALE, is_grey=True)
    bare = camera.picture([each for each in objects if each.kind == raw.FPDF_PAGEOBJ_TEXT])
    detail = bare.filter(ImageFilter.FIND_EDGES)
    under, around = Image.new("L", bare.size), Image.new("L", bare.size)
    owners = {each.owner.address: each.owner for each in characters}
    boxes = [upright_box(turn, owner.bounds()) for owner in owners.values()]
    for left, top, right, bottom in boxes:
        around.paste(255, camera.pixels((left, 2 * top - bottom, right, 2 * bottom - top)))
    for box in boxes:
        under.paste(255, camera.pixels(box))
        around.paste(0, camera.pixels(box))
    if not under.getbbox() or not around.getbbox():
        return False
    return ImageStat.Stat(detail, under).mean[0] > max(_LEAST_DETAIL, 3 * ImageStat.Stat(detail, around).mean[0])
