"""This module finds the text that has no ink of its own, but whose letters are painted by other means.

A heading that is filled with a gradient or a picture is made in this way, and so is type that was turned into shapes.
"""

from itertools import groupby
from typing import Any

from PIL import Image, ImageChops, ImageStat
from pypdfium2 import raw

from site_build.converting.colours import FAINTEST
from site_build.converting.pdf.camera import Camera
from site_build.converting.pdf.objects import Character, Drawn

_SCALE = 2
_WITHOUT_INK = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)


def painted_among(hidden: list[Character], source: Any, objects: list[Drawn], turn: int) -> set[int]:
    """Return the places of the characters whose very shapes stand out on the page when it is drawn with no text."""
    inkless = [each for each in hidden if each.owner.mode in _WITHOUT_INK or not each.owner.fill()[3]]
    if not inkless:
        return set()
    owners = list({each.owner.address: each.owner for each in inkless}.values())
    settings = [(owner.mode, owner.fill()) for owner in owners]
    for owner in owners:
        _restyle(owner, raw.FPDF_TEXTRENDERMODE_FILL, [255, 0, 255, 255])
    camera = Camera(source, turn, _SCALE)
    others = [each for each in objects if each.kind != raw.FPDF_PAGEOBJ_TEXT]
    shapes = camera.ink_of(owners, without=others).point(lambda value: 255 if value else 0)
    for owner, (mode, fill) in zip(owners, settings, strict=True):
        _restyle(owner, mode, fill)
    bare = camera.picture([each for each in objects if each.kind == raw.FPDF_PAGEOBJ_TEXT])
    painted = set()
    inkless.sort(key=lambda each: each.place)
    # Within a word the places count up by one, so each one's distance from its turn in the list is the same.
    for _, numbered in groupby(enumerate(inkless), lambda pair: pair[1].place - pair[0]):
        word = [each for _, each in numbered]
        boxes = [camera.pixels(each.box) for each in word]
        if 2 * sum(_stands_out(bare.crop(box), shapes.crop(box)) for box in boxes) > len(word):
            painted |= {each.place for each in word}
    return painted


def _restyle(text: Drawn, mode: int, fill: list[int]) -> None:
    raw.FPDFTextObj_SetTextRenderMode(text.handle, mode)
    raw.FPDFPageObj_SetFillColor(text.handle, *fill)


def _stands_out(picture: Image.Image, shape: Image.Image) -> bool:
    """Tell whether the picture is of one colour around the shape, and of another within it."""
    ground = ImageChops.invert(shape)
    if not shape.getbbox() or not ground.getbbox():
        return False
    within, around = ImageStat.Stat(picture, shape), ImageStat.Stat(picture, ground)
    bands = zip(within.mean, around.mean, around.stddev, strict=True)
    return any(abs(inner - outer) > FAINTEST + 3 * spread for inner, outer, spread in bands)
