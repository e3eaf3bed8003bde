"""This module finds the characters that a PDF's page hides.

There are many ways to hide text: a layer that is off, its colour, a clip, a mask, or something drawn over it. One test
finds them all. A character is hidden if the page looks the same there when it is drawn without that character.

A quick look at the page with and without all its text clears most words. The others are looked at closely, a character
at a time, and text that shares a place is taken away by turns, so that one text's ink is not taken for another's.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from ctypes import addressof, c_double
from itertools import groupby
from typing import Any

from PIL import Image
from pypdfium2 import raw

from site_build.converting.pdf.blank_glyphs import hidden_blanks, is_blank
from site_build.converting.pdf.camera import Camera, Pixels
from site_build.converting.pdf.glyphs import upright_box
from site_build.converting.pdf.objects import Character, Drawn
from site_build.converting.pdf.page import Span, overlap

_QUICK_SCALE, _CLOSE_SCALE = 1, 2
_MOST_TURNS = 16
"""Text that lies in a deeper pile than this cannot be read, and is taken as hidden."""
_COPY_REACH = 5
"""PDFium passes over a text object that repeats one of this many before it, as an outline or a shadow does."""


class _Area:
    """An area is a set of pixels, kept as the bits of one number for each row."""

    def __init__(self) -> None:
        self._rows: dict[int, int] = defaultdict(int)
        self._twice: dict[int, int] = defaultdict(int)

    def add(self, box: Pixels) -> None:
        bits = _bits(box)
        for row in range(box[1], box[3]):
            self._twice[row] |= self._rows[row] & bits
            self._rows[row] |= bits

    def meets(self, box: Pixels, *, twice: bool = False) -> bool:
        """Tell whether any pixel of the box was added, or was added twice."""
        bits, rows = _bits(box), self._twice if twice else self._rows
        return any(rows[row] & bits for row in range(box[1], box[3]))


def _bits(box: Pixels) -> int:
    """The pixel at each end is left out, since neighbours share it."""
    return ((1 << max(0, box[2] - box[0] - 2)) - 1) << (box[0] + 1)


class Sight:
    """A sight of one page tells which of its characters can be seen. Its boxes are in the page's upright axes."""

    def __init__(self, source: Any, text: Any, objects: list[Drawn], turn: int) -> None:
        self._source, self._text, self._objects, self._turn = source, text, objects, turn
        self._texts = [each for each in objects if each.kind == raw.FPDF_PAGEOBJ_TEXT]
        self._orders = {each.address: order for order, each in enumerate(self._texts)}
        self._camera = Camera(source, turn, _QUICK_SCALE, is_grey=True)
        self.lacks_font = False
        self.crowded: set[int] = set()
        """These are the places of the characters that share their ground with another word."""

    def hidden_among(self, spans: dict[int, list[Span]]) -> list[Character]:
        """Return the hidden characters of the page's words, which are given by their quarter turns."""
        turned = self._characters(span for turn, others in spans.items() if turn != self._turn for span in others)
        doubtful = list(self._doubtful(spans[self._turn], turned))
        words = [span for span in doubtful if any(map(str.isalnum, span.text))]
        characters = [*turned, *self._characters(words)]
        hidden = self.unseen([each for each in characters if not is_blank(each)])
        if blanks := list(filter(is_blank, characters)):
            fonts = (raw.FPDFTextObj_GetFont(each.owner.handle) for each in blanks)
            self.lacks_font = not all(map(raw.FPDFFont_GetIsEmbedded, fonts))
            hidden += hidden_blanks(blanks, self._source, self._objects, self._turn)
        # Punctuation that stands alone matters only beside a hidden word.
        if hidden:
            hidden += self.unseen(self._characters(span for span in doubtful if not any(map(str.isalnum, span.text))))
        return hidden

    def unseen(self, characters: list[Character], *, without: Iterable[Drawn] = ()) -> list[Character]:
        """Return those of the characters that do not show, on the page as it is `without` some other objects."""
        if not characters:
            return []
        lefts, tops, rights, bottoms = zip(*(each.box for each in characters), strict=True)
        camera = Camera(self._source, self._turn, _CLOSE_SCALE, (min(lefts), min(tops), max(rights), max(bottoms)))
        owned: dict[int, list[Character]] = defaultdict(list)
        for character in characters:
            owned[character.owner.address].append(character)
        seen = set()
        for owners in self._turns([own[0].owner for own in owned.values()]):
            ink = camera.ink_of([copy for owner in owners for copy in self._with_copies(owner)], without=list(without))
            seen |= {each.place for owner in owners for each in owned[owner.address] if _shows(each, ink, camera)}
        return [each for each in characters if each.place not in seen]

    def _doubtful(self, spans: list[Span], turned: list[Character]) -> Iterator[Span]:
        """Yield the words that have a gap in their ink, or whose ink may be another word's."""
        staying = {each.owner.address for each in turned}
        ink = self._camera.ink_of([each for each in self._texts if not staying or each.address not in staying])
        area = _Area()
        for span in spans:
            area.add(self._band(span, 0.75, -0.2))
        profiles: dict[tuple[int, int], bytes] = {}
        for span in spans:
            left, top, right, bottom = middle = self._band(span, 0.45, 0.2)
            if (top, bottom) not in profiles:
                profiles[top, bottom] = bytes(ink.crop((0, top, ink.width, bottom)).getprojection()[0])
            profile = profiles[top, bottom][left:right]
            gap = bytes(max(1, round(0.4 * span.look.size * self._camera.scale)))
            if area.meets(middle, twice=True):
                self.crowded.update(span.characters)
                yield span
            elif not any(profile[1:-1]) or not self._camera.holds(span.left, span.right):
                yield span
            elif gap in profile:  # Often the gap is only a full stop, or the mouth of a C.
                letters = (each for each in self._characters([span]) if each.letter.isalnum())
                if not all(_shows(each, ink, self._camera) for each in letters):
                    yield span

    def _band(self, span: Span, top: float, bottom: float) -> Pixels:
        """Return the part of the word that lies between two heights above its baseline, in ems."""
        size = span.look.size
        return self._camera.pixels((span.left, span.base - top * size, span.right, span.base - bottom * size))

    def _characters(self, spans: Iterable[Span]) -> list[Character]:
        characters = []
        left, right, bottom, top = c_double(), c_double(), c_double(), c_double()
        for place in (place for span in spans for place in span.characters):
            if handle := raw.FPDFText_GetTextObject(self._text, place):
                raw.FPDFText_GetCharBox(self._text, place, left, right, bottom, top)
                box = upright_box(self._turn, (left.value, bottom.value, right.value, top.value))
                letter = chr(min(raw.FPDFText_GetUnicode(self._text, place), 0x10FFFF))
                owner = self._texts[self._orders[addressof(handle.contents)]]
                # PDFium can misplace letters that the file spells out for their glyph, as it does for small capitals.
                whole = upright_box(self._turn, owner.bounds())
                is_misplaced = not overlap(box, (whole[0] - 1, whole[1] - 1, whole[2] + 1, whole[3] + 1))
                characters.append(Character(place, letter, whole if is_misplaced else box, owner))
        return characters

    def _turns(self, owners: list[Drawn]) -> list[list[Drawn]]:
        """Share the objects out so that no two in one turn overlap."""
        turns: list[tuple[_Area, list[Drawn]]] = [(_Area(), []) for _ in range(_MOST_TURNS)]
        for owner in owners:
            left, top, right, bottom = upright_box(self._turn, owner.bounds())
            fringe = 0.15 * min(right - left, bottom - top)
            box = self._camera.pixels((left, top + fringe, right, bottom - fringe))
            for area, members in turns:
                if not area.meets(box):
                    area.add(box)
                    members.append(owner)
                    break
        return [members for _, members in turns if members]

    def _with_copies(self, owner: Drawn) -> Iterator[Drawn]:
        """Yield the object, and those that repeat it and so have no characters of their own."""
        yield owner
        after, box = self._orders[owner.address] + 1, owner.bounds()
        near = 0.3 * min(box[2] - box[0], box[3] - box[1])
        for other in self._texts[after : after + _COPY_REACH]:
            is_in_place = all(abs(own - its) <= near for own, its in zip(box, other.bounds(), strict=True))
            if is_in_place and raw.FPDFTextObj_GetText(other.handle, self._text, None, 0) <= len(
                "\0".encode("utf-16le")
            ):
                yield other


def _shows(character: Character, ink: Image.Image, camera: Camera) -> bool:
    """Tell whether enough of the character shows. A box that covers a word often leaves its tails sticking out."""
    left, top, right, bottom = character.box
    across, down = ink.crop(camera.pixels(character.box)).getprojection()
    inked = [row for row, has_ink in enumerate(down) if has_ink]
    if not inked:
        return False
    # Only letters with case, and digits, have ink at every height.
    is_solid = unicodedata.category(character.letter) in ("Ll", "Lu", "Nd")
    height = len(inked) if is_solid else inked[-1] - inked[0] + 1
    is_wide_enough = not is_solid or sum(across) > 0.3 * (right - left) * camera.scale
    return is_wide_enough and height > 0.45 * (bottom - top) * camera.scale


def worded(hidden: list[Character], spans: dict[int, list[Span]]) -> set[int]:
    """Return the places of the hidden characters that keep something from a reader.

    Lone punctuation does not, and nor does one letter of a longer word, which a covering box often catches.
    """
    letters = {each.place: each.letter for each in hidden}
    for span in (span for own in spans.values() for span in own if len(span.text) > 3):
        unseen = [place for place in span.characters if letters.get(place, "").isalnum()]
        if len(unseen) == 1 and letters[unseen[0]].islower() and not any(map(str.isdigit, span.text)):
            del letters[unseen[0]]
    places = sorted(place for own in spans.values() for span in own for place in span.characters)
    stretches = (list(alike) for is_hidden, alike in groupby(places, letters.__contains__) if is_hidden)
    return {place for stretch in stretches if any(letters[each].isalnum() for each in stretch) for place in stretch}
