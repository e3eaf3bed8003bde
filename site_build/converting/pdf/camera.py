"""This module draws a part of a PDF's page with and without some of its objects, to find where those objects show."""

import math
from collections.abc import Sequence
from typing import Any

from PIL import Image, ImageChops
from pypdfium2 import PdfBitmap, raw

from site_build.converting.colours import FAINTEST
from site_build.converting.pdf.glyphs import upright_box
from site_build.converting.pdf.objects import Drawn
from site_build.converting.pdf.page import Box

Pixels = tuple[int, int, int, int]

_MOST_PIXELS = 12_000_000
_SEEN = [0 if difference < FAINTEST else 255 for difference in range(256)]


class Camera:
    """A camera sees the page turned so that its text is upright. Boxes are given to it in those axes."""

    def __init__(
        self, source: Any, turn: int, scale: float, within: Box | None = None, *, is_grey: bool = False
    ) -> None:
        self._source, self._is_grey = source, is_grey
        self._turn = (turn - source.get_rotation() // 90) % 4
        self._left, self._top, right, bottom = page = upright_box(turn, source.get_bbox())
        width, height = max(1, right - self._left), max(1, bottom - self._top)
        self.scale = min(scale, math.sqrt(_MOST_PIXELS / (width * height)), _MOST_PIXELS / 1000 / max(width, height))
        self._size = math.ceil(width * self.scale), math.ceil(height * self.scale)
        self._across, self._down = self._size[0] / width, self._size[1] / height
        self._frame = (0, 0, *self._size)
        self._frame = self.pixels(within or page)
        self._whole = self.picture()

    def pixels(self, box: Box) -> Pixels:
        """Return the part of the camera's pictures that the box covers, which has no area if it is out of view."""
        left, top, right, bottom = self._frame
        return (
            min(max(int((box[0] - self._left) * self._across), left), right) - left,
            min(max(int((box[1] - self._top) * self._down), top), bottom) - top,
            min(max(int((box[2] - self._left) * self._across + 1), left), right) - left,
            min(max(int((box[3] - self._top) * self._down + 1), top), bottom) - top,
        )

    def holds(self, left: float, right: float) -> bool:
        """Tell whether a stretch of a line lies within the page's sides."""
        return left >= self._left and (right - self._left) * self._across <= self._size[0]

    def picture(self, without: Sequence[Drawn] = ()) -> Image.Image:
        left, top, right, bottom = self._frame
        format = raw.FPDFBitmap_Gray if self._is_grey else raw.FPDFBitmap_BGR
        bitmap = PdfBitmap.new_native(max(1, right - left), max(1, bottom - top), format)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, bitmap.width, bitmap.height)
        _switch(without, is_on=False)
        raw.FPDF_RenderPageBitmap(bitmap, self._source, -left, -top, *self._size, self._turn, raw.FPDF_ANNOT)
        _switch(without, is_on=True)
        picture: Image.Image = bitmap.to_pil()
        return picture

    def ink_of(self, objects: Sequence[Drawn], *, without: Sequence[Drawn] = ()) -> Image.Image:
        """Return a picture that is black except where the objects show, on the page as it is `without` some others."""
        before = self.picture(without) if without else self._whole
        difference = ImageChops.difference(before, self.picture([*objects, *without]))
        return difference.point(_SEEN) if self._is_grey else difference.point(_SEEN * 3).convert("L")


def _switch(objects: Sequence[Drawn], *, is_on: bool) -> None:
    for each in objects:
        raw.FPDFPageObj_SetIsActive(each.handle, is_on)
