"""This module judges the letters that PDFium cannot draw, because neither the file nor this computer has their font.

They leave no ink to look for, so each is judged by its settings and by what is drawn at its place.
"""

from ctypes import c_int, c_ulong, c_ushort, sizeof
from typing import Any

from pypdfium2 import raw

from site_build.converting.colours import are_alike
from site_build.converting.pdf.camera import Camera
from site_build.converting.pdf.glyphs import upright_box
from site_build.converting.pdf.objects import Character, Drawn


def is_blank(character: Character) -> bool:
    left, top, right, bottom = character.box
    return character.letter.isalnum() and min(right - left, bottom - top) < 0.02


def hidden_blanks(blanks: list[Character], source: Any, objects: list[Drawn], turn: int) -> list[Character]:
    """Return those that are invisible, on a layer, off the page, the colour of their ground, or under a later shape."""
    camera = Camera(source, turn, 1)
    page = camera.picture()
    orders = {each.address: order for order, each in enumerate(objects)}
    covers = [(order, upright_box(turn, each.bounds())) for order, each in enumerate(objects) if _is_opaque(each)]

    def is_hidden(character: Character) -> bool:
        owner, (*colour, opacity) = character.owner, character.owner.fill()
        x, y = (character.box[0] + character.box[2]) / 2, character.box[1] - 2
        left, top, right, bottom = spot = camera.pixels((x, y, x, y))
        if left == right or top == bottom or not opacity or owner.is_invisible or _is_on_layer(owner):
            return True
        if are_alike(colour, page.crop(spot).tobytes()):
            return True
        own_order = orders[owner.address]
        return any(order > own_order and box[0] < x < box[2] and box[1] < y < box[3] for order, box in covers)

    return list(filter(is_hidden, blanks))


def _is_opaque(drawn: Drawn) -> bool:
    if drawn.kind == raw.FPDF_PAGEOBJ_PATH:
        raw.FPDFPath_GetDrawMode(drawn.handle, is_filled := c_int(), c_int())
        return bool(is_filled.value) and not raw.FPDFPageObj_HasTransparency(drawn.handle)
    return bool(drawn.kind == raw.FPDF_PAGEOBJ_IMAGE)


def _is_on_layer(drawn: Drawn) -> bool:
    """PDFium does not tell whether a layer is on, so any layer counts."""
    for index in range(raw.FPDFPageObj_CountMarks(drawn.handle)):
        name = (c_ushort * 3)()
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(drawn.handle, index), name, sizeof(name), c_ulong())
        if bytes(name).decode("utf-16le", "replace") == "OC\0":
            return True
    return False
