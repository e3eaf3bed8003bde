"""This module sets aside the hidden text that has no room on its page, and later adds it after that page's blocks.

Hidden text with a place of its own is arranged with the rest. Text that lies on other text, or off the page, would only
tangle the columns and tables.
"""

from collections import defaultdict
from itertools import groupby

from site_build.converting.document import Block, Document, Run
from site_build.converting.pdf.flow import Flow
from site_build.converting.pdf.lines import pieces_of
from site_build.converting.pdf.page import Box, Page, Span

_LONGEST_CHANCE = 200
"""Hidden text of up to this many characters may repeat the next page's by chance, and so is kept."""


def set_aside(spans: list[Span], page: Page, crowded: set[int], bounds: Box | None) -> list[Span]:
    """Move to the page's asides each stretch of hidden words that is crowded or out of bounds, and return the others.

    Words that are turned from the rest of the page have no bounds, and are always set aside if hidden.
    """

    def has_room(span: Span) -> bool:
        if not bounds or not crowded.isdisjoint(span.characters):
            return False
        return bounds[0] < span.right and span.left < bounds[2] and bounds[1] < span.base < bounds[3]

    kept = []
    for is_secret, alike in groupby(spans, lambda span: span.is_secret):
        stretch = list(alike)
        if is_secret and not all(map(has_room, stretch)):
            page.asides.append(pieces_of(stretch, []))
        else:
            kept += stretch
    return kept


def add_asides(document: Document, pages: list[Page], body: float) -> None:
    """Put each page's asides and hidden pictures after the last block that starts on it, or on a page before it."""
    numbers = {page.place: page.number for page in pages}
    blocks: dict[int, list[Block]] = defaultdict(list)
    number = 1
    for block in document.blocks:
        number = max(number, numbers[block.place])
        blocks[number].append(block)
    document.blocks, furniture = [], set(document.dropped)
    for page in pages:
        document.blocks += blocks[page.number]
        # A page that was cut from a spread still holds the text of the page that faced it.
        facing = [other for other in pages[max(0, page.number - 2) : page.number + 1] if other is not page]
        shown = " ".join(piece.text for other in facing for piece in other.pieces if not piece.is_secret)
        for pieces in page.asides:
            length = sum(len(piece.text) for piece in pieces)
            if length > _LONGEST_CHANCE and all(piece.text in shown or piece.text in furniture for piece in pieces):
                document.dropped += [piece.text for piece in pieces]
                continue
            alone = Page(page.number, page.top, page.bottom, pieces)
            Flow(aside := Document(document.file), [alone], body).add(alone, {})
            document.blocks += aside.blocks
            document.dropped += aside.dropped
        for name in page.hidden_pictures:
            document.blocks.append(Block("paragraph", page.place, [Run("", picture=name, is_secret=True)]))
