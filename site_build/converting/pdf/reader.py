"""This module opens a PDF, refuses one that cannot be read, and takes its pages through the steps of this package."""

import re
from collections import Counter, defaultdict
from contextlib import closing
from itertools import chain
from typing import Any

from pypdfium2 import PdfDocument, PdfiumError, raw

from site_build.converting.document import Block, Document, UnreadableError
from site_build.converting.pdf.asides import add_asides, set_aside
from site_build.converting.pdf.drawings import read_drawings
from site_build.converting.pdf.flow import Flow
from site_build.converting.pdf.glyphs import SLANTED, spans_of, upright_box
from site_build.converting.pdf.hidden_text import Sight, worded
from site_build.converting.pdf.lines import pieces_of
from site_build.converting.pdf.margins import drop_margins
from site_build.converting.pdf.objects import Drawn, objects_of
from site_build.converting.pdf.page import Look, Page, Piece, Span
from site_build.converting.pdf.page_pictures import keep_pictures, pictures_among
from site_build.converting.pdf.painted_text import painted_among
from site_build.converting.pdf.scans import STAMP, ocr_among
from site_build.pages.progress import counting
from site_build.project.file_names import folded

_MOST_PAGES = 3000
_MOST_CHARACTERS = 50_000
"""A page may have this many characters. A dense one has a tenth as many."""
_SAMPLE = 40
_UNMAPPED = re.compile("[\ufffd\ue000-\uefff\uf100-\uf8ff]")
_MAY_COPY = 1 << 4
_NO_FONT = "A font is missing, so text in it that is hidden by a clip or a layer may be public. Check for that"
_OCR = (
    "Unseen text was taken for a scan's OCR layer, and is public. Check it against the pages, as OCR misreads figures"
)


def read(document: Document) -> None:
    try:
        with closing(PdfDocument(document.file)) as pdf:
            _refuse_unfit(pdf)
            pages = [_page(document, pdf, index) for index in counting("Reading pages", range(len(pdf)))]
            outline = _outline(pdf)
            document.title = re.sub(r"^Microsoft \w+ - |\.\w{3,4}$", "", pdf.get_metadata_value("Title")).strip()
            if not raw.FPDF_GetDocPermissions(pdf) & _MAY_COPY:
                document.doubts.append(
                    ("all through", "Its publisher asks that its text not be copied. Keep this to yourself")
                )
    except PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError("is locked with a password. Open it, and save a copy without one") from error
        raise UnreadableError("is damaged, or is not a PDF") from error
    pieces = [piece for page in pages for piece in page.pieces]
    if not (body := _body_of(pieces or [piece for page in pages for aside in page.asides for piece in aside])):
        return
    document.dropped += drop_margins(pages, body.size)
    flow = Flow(document, pages, body.size)
    for page in counting("Arranging pages", pages):
        flow.add(page, outline[page.number])
    _headings_by_font(flow.paragraphs.lines, body)
    add_asides(document, pages, body.size)
    for block in document.blocks:
        if len(block.rows) == 1:
            block.doubts.append("This row stands alone, and may belong to a table near it")


def _body_of(pieces: list[Piece]) -> Look | None:
    """Return the look of the prose. Tables and stat blocks may hold more words, but in smaller type."""
    looks: Counter[Look] = Counter()
    for piece in pieces:
        looks[piece.look] += len(piece.text)
    running = Counter(piece.look for piece in pieces if piece.is_running)
    common = [look for look, count in looks.most_common() if 4 * count > max(looks.values())]
    return max(common[:1] + [look for look in common if running[look] > 9], key=lambda look: look.size, default=None)


def _refuse_unfit(pdf: Any) -> None:
    if len(pdf) > _MOST_PAGES:
        raise UnreadableError(
            f"has {len(pdf):,} pages, and the most is {_MOST_PAGES:,}. Split it, and import the parts"
        )
    sample = range(0, len(pdf), 1 + len(pdf) // _SAMPLE)
    scanned = 0
    for index in sample:
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
            if text.count_chars() > STAMP:
                return
            boxes = (picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
            if not text.count_chars() or any(2 * (box[3] - box[1]) > page.get_height() for box in boxes):
                scanned += 1
    if scanned == len(sample):
        raise UnreadableError("is a scan: its pages are pictures, with no text layer. Run it through OCR first")


def _page(document: Document, pdf: Any, index: int) -> Page:
    with closing(pdf[index]) as source, closing(source.get_textpage()) as text:
        if text.count_chars() > _MOST_CHARACTERS:
            raise UnreadableError(f"has over {_MOST_CHARACTERS:,} characters on page {index + 1}, the most for a page")
        spans = spans_of(text.raw)
        turn = max(range(SLANTED), key=lambda turn: (len(spans[turn]), 90 * turn == source.get_rotation()))
        bounds = upright_box(turn, source.get_bbox())
        page = Page(index + 1, bounds[1], bounds[3])
        objects = objects_of(source)
        hidden, crowded = _hidden_characters(document, source, text.raw, objects, turn, spans)
        if hidden:
            spans = spans_of(text.raw, hidden)
            for way, own in spans.items():
                spans[way] = set_aside(own, page, crowded, bounds if way == turn else None)
        read_drawings(objects, page, turn)
        pictures = pictures_among(objects)
        page.pieces = pieces_of(spans.pop(turn, []), page.walls)
        page.sideways = [piece for others in spans.values() for piece in pieces_of(others, [])]
        keep_pictures(document, source, page, turn, pictures)
    words = "\n".join(piece.text for piece in chain(page.pieces, page.sideways, *page.asides))
    document.source.append((page.place, words))
    if not words and pictures:
        document.doubts.append((page.place, "The page is only a picture, so any words on it cannot be searched"))
    if unmapped := _UNMAPPED.findall(words):
        document.doubts.append((page.place, f"The PDF does not say what {len(unmapped)} of its characters are"))
    return page


def _hidden_characters(
    document: Document, source: Any, text: Any, objects: list[Drawn], turn: int, spans: dict[int, list[Span]]
) -> tuple[set[int], set[int]]:
    """Return the places of the page's hidden characters, and of those that share their ground with another word."""
    sight = Sight(source, text, objects, turn)
    hidden = sight.hidden_among(spans)
    if sight.lacks_font:
        document.doubts.append(("all through", _NO_FONT))
    if not hidden:
        return set(), set()
    seen = sum(len(span.characters) for own in spans.values() for span in own) - len(hidden)
    if ocr := ocr_among(hidden, source, objects, turn, sight, seen):
        document.doubts.append(("all through", _OCR))
    hidden = [each for each in hidden if each.place not in ocr]
    painted = painted_among(hidden, source, objects, turn)
    return worded([each for each in hidden if each.place not in painted], spans), sight.crowded


def _outline(pdf: Any) -> dict[int, dict[str, int]]:
    outline: dict[int, dict[str, int]] = defaultdict(dict)
    for entry in pdf.get_toc():
        if (place := entry.get_dest()) and (index := place.get_index()) is not None and folded(entry.get_title()):
            outline[index + 1].setdefault(folded(entry.get_title()), entry.level + 1)
    return outline


def _headings_by_font(paragraphs: dict[Block, list[Piece]], body: Look) -> None:
    """Type of the body's size is a heading's if the outline's headings use it, or it is capitals in another font."""
    outlined = {lines[0].look for block, lines in paragraphs.items() if block.kind == "heading"} - {body}
    for block, (line, *rest) in paragraphs.items():
        is_display = line.look in outlined or (line.text.isupper() and line.look.font != body.font)
        is_whole = not rest and all(span.look.font == line.look.font for span in line.spans)
        if block.kind == "paragraph" and is_display and is_whole and re.fullmatch(r"[^\W\d][^.,]{2,60}", line.text):
            block.kind = "heading"
