"""This module drops running heads and page numbers: what stands apart in a page's margin, and recurs there."""

import re
from collections import Counter
from collections.abc import Iterator

from site_build.converting.pdf.page import Page, Piece

_MARGIN = 0.13
"""A margin is this share of the page's height."""
_NUMBER = re.compile(r"\d{1,4}")


def drop_margins(pages: list[Page], body: float) -> Iterator[str]:
    """Take the running heads and page numbers off the pages, and yield their text."""
    found = [(page, piece, place) for page in pages for piece, place in _outermost(page)]
    seen = Counter(key for key, _ in {(key, page) for page, piece, place in found for key in _keys(page, piece, place)})
    enough = 2 if len(pages) < 6 else 3
    recurring = set()
    for page, piece, place in found:
        most = max(seen[key] for key in _keys(page, piece, place))
        # Large type may be a heading that opens many pages, as "Chapter 3" does the third.
        is_small = piece.size < body * 1.12 or not any(map(str.isalpha, piece.text))
        is_constant = (most if piece.size < body * 1.4 else seen[place, piece.text, None]) > 0.45 * len(pages) > 1
        if most >= enough and (is_small or is_constant):
            recurring.add(piece)
    # A short chapter's running head stands where the others do.
    slots = Counter((place, piece.look) for _, piece, place in found)
    usual = Counter((place, piece.look) for _, piece, place in found if piece in recurring)
    gone = {piece for _, piece, place in found if 2 * usual[place, piece.look] > slots[place, piece.look]}
    gone = {piece for piece in gone if piece in recurring or not piece.is_secret}
    for page in pages:
        yield from (piece.text for piece in (*page.pieces, *page.sideways) if piece in gone)
        page.pictures += [name for piece in page.pieces if piece in gone for name in piece.pictures]
        page.pieces = [piece for piece in page.pieces if piece not in gone]
        page.sideways = [piece for piece in page.sideways if piece not in gone]


def _keys(page: Page, piece: Piece, place: int) -> Iterator[tuple[int, str, int | None]]:
    """Yield what may recur of the piece.

    One key is its words. Each number in it gives another, which is how far that number is from the page's.
    """
    yield place, piece.text, None
    words = _NUMBER.sub("", piece.text).strip() if len(piece.text) > 60 else ""
    for number in _NUMBER.findall(piece.text)[:4]:
        for printed in (page.number, 2 * page.number):  # A spread is two pages.
            yield place, words, int(number) - printed


def _outermost(page: Page) -> Iterator[tuple[Piece, int]]:
    """Yield the lines in the margins that stand clear of the rest, each with its distance from the edge."""
    yield from ((piece, 0) for piece in page.sideways)
    for edge in (page.top, page.bottom):
        inwards = sorted(page.pieces, key=lambda piece: abs(piece.base - edge))[:12]
        count = 0
        for place, piece in enumerate(inwards, 1):
            distance = abs(piece.base - edge)
            if distance > _MARGIN * (page.bottom - page.top) or (count and distance - abs(inwards[0].base - edge) > 25):
                break
            if place == len(page.pieces) or any(
                abs(each.base - piece.base) > 1.7 * each.size for each in inwards[place:][:1]
            ):
                count = place
        yield from ((piece, round((piece.base - edge) / 3)) for piece in inwards[:count])
