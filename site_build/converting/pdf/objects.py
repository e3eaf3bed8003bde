"""This module lists what a PDF's page draws: its text, paths and pictures, with those inside its forms."""

from collections.abc import Iterator
from ctypes import addressof, c_float, c_uint
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, raw

from site_build.converting.pdf.page import Box


class Drawn(NamedTuple):
    kind: int
    """The kind is one of PDFium's `FPDF_PAGEOBJ_` numbers."""
    handle: Any
    outer: Any
    """This matrix places the form that holds the object."""

    @property
    def address(self) -> int:
        return addressof(self.handle.contents)

    @property
    def mode(self) -> int:
        """Return how a text is drawn, as one of PDFium's `FPDF_TEXTRENDERMODE_` numbers."""
        return int(raw.FPDFTextObj_GetTextRenderMode(self.handle))

    @property
    def is_invisible(self) -> bool:
        return bool(self.mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE)

    def fill(self) -> list[int]:
        """Return the red, green, blue and opacity of the object's fill, each of 255."""
        parts = [c_uint(), c_uint(), c_uint(), c_uint(255)]
        raw.FPDFPageObj_GetFillColor(self.handle, *parts)
        return [part.value for part in parts]

    def bounds(self) -> Box:
        """Return the object's box in the file's own axes."""
        left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
        raw.FPDFPageObj_GetBounds(self.handle, left, bottom, right, top)
        box: Box = self.outer.on_rect(left.value, bottom.value, right.value, top.value)
        return box

    def matrix(self) -> Any:
        raw.FPDFPageObj_GetMatrix(self.handle, matrix := raw.FS_MATRIX())
        return PdfMatrix.from_raw(matrix).multiply(self.outer)


class Character(NamedTuple):
    place: int
    """This is its index in PDFium's text of the page."""
    letter: str
    box: Box
    """This is the box of its ink, in the page's upright axes."""
    owner: Drawn


def objects_of(source: Any) -> list[Drawn]:
    """Return the page's objects in the order that they are drawn."""
    handles = (raw.FPDFPage_GetObject(source.raw, index) for index in range(raw.FPDFPage_CountObjects(source.raw)))
    return list(_within(handles, PdfMatrix()))


def _within(handles: Iterator[Any], outer: Any) -> Iterator[Drawn]:
    for handle in handles:
        drawn = Drawn(raw.FPDFPageObj_GetType(handle), handle, outer)
        if drawn.kind == raw.FPDF_PAGEOBJ_FORM:
            inner = (raw.FPDFFormObj_GetObject(handle, index) for index in range(raw.FPDFFormObj_CountObjects(handle)))
            yield from _within(inner, drawn.matrix())
        else:
            yield drawn
