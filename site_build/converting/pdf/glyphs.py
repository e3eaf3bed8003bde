"""This module gathers a page's characters, as PDFium gives them, into words."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container
from ctypes import addressof, c_double, c_int, create_string_buffer
from typing import Any

from pypdfium2 import raw

from site_build.converting.pdf.page import Box, Look, Span

_LEADER = re.compile(r"(?:[.·…] ?){5,}")
_WORD_END = re.compile(r"[\w,:.]")
_BOLD = re.compile(r"bold|black|heavy|demi|semib|-bd|cmbx|medi(?!um)", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|(?-i:It)\b|cmti", re.IGNORECASE)
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
# PDFium marks a hyphen at a line's end with a code of its own.
_SPELT = {2: "-", 0xFFFE: "-", **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}}
_SPELT |= {code: "\ufffd" for code in range(32) if code != 2 and not chr(code).isspace()}
_RAISED = dict(zip("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", strict=True))
SLANTED = 4


def upright(turn: int, x: float, y: float) -> tuple[float, float]:
    """Return a point as a reader sees it who has turned the page to read text that is `turn` quarter turns round."""
    return (y, x) if turn == 1 else (-x, y) if turn == 2 else (-y, -x) if turn == 3 else (x, -y)


def upright_box(turn: int, box: Box) -> Box:
    (x, y), (other_x, other_y) = upright(turn, box[0], box[1]), upright(turn, box[2], box[3])
    return min(x, other_x), min(y, other_y), max(x, other_x), max(y, other_y)


def spans_of(text: Any, hidden: Container[int] = ()) -> dict[int, list[Span]]:
    """Return the page's words by their quarter turns. The characters at the `hidden` indexes make secret spans."""
    codes = (raw.FPDFText_GetUnicode(text, index) for index in range(raw.FPDFText_CountChars(text)))
    letters = _LEADER.sub(lambda dots: "\t" * len(dots[0]), "".join(chr(min(code, 0x10FFFF)) for code in codes))
    spans: dict[int, list[Span]] = defaultdict(list)
    styles: dict[tuple[float, ...], tuple[Look, int]] = {}
    rect, matrix, x, y = raw.FS_RECTF(), raw.FS_MATRIX(), c_double(), c_double()
    look, turn, drawn, last_font = Look("", 0, frozenset()), 0, 0, 0
    word, space, start, end, base = "", "", 0.0, 0.0, 0.0
    first, is_line_end, is_secret = 0, False, False

    def close() -> None:
        nonlocal word, space
        if word:
            spelt = word if word.isascii() else word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            characters = range(first, first + len(word))
            spans[turn].append(Span(spelt.translate(_SPELT), start, end, base, look, space, characters, is_secret))
            word = space = ""

    for index, letter in enumerate(letters):
        if letter.isspace():
            close()
            space = "typed" if space == "typed" or not raw.FPDFText_IsGenerated(text, index) else "seen"
            is_line_end = letter != " "
            continue
        raw.FPDFText_GetLooseCharBox(text, index, rect)
        left, right = rect.left, rect.right
        if (index in hidden) != is_secret:
            close()
            is_secret = not is_secret
        owner = raw.FPDFText_GetTextObject(text, index)
        is_new = bool(owner) and addressof(owner.contents) != drawn
        if is_new:
            drawn = addressof(owner.contents)
            # Some programs make an object of every glyph.
            raw.FPDFText_GetMatrix(text, index, matrix)
            font = addressof(raw.FPDFTextObj_GetFont(owner).contents)
            key = font, raw.FPDFText_GetFontSize(text, index), matrix.a, matrix.b, matrix.d
            style = styles.get(key) or styles.setdefault(key, _style(text, index, matrix))
            # PDFium misses a narrow space before a word in other type, even if that is only overprinted to look bold.
            least = 0.03 if letter.isupper() and word[-1:].islower() else 0.06
            is_apart = style[0].size == look.size and not turn and left - end > least * look.size
            is_other = font != last_font or (letter.isupper() and not word[-1:].isupper())
            if is_other and is_apart and letter.isalnum() and _WORD_END.match(word[-1:]):
                close()
                space, is_line_end = "seen", False
            if style != (look, turn):
                close()
            (look, turn), last_font = style, font
        if turn:
            left, right = sorted((upright(turn, left, rect.top)[0], upright(turn, right, rect.bottom)[0]))
        if word and not -look.size < left - end < 0.4 * look.size:
            close()
            space = "seen"
        if is_new or not word:
            raw.FPDFText_GetCharOrigin(text, index, x, y)
            if abs((level := upright(turn, x.value, y.value)[1]) - base) > 0.2 * look.size:
                close()
            if not word:
                # PDFium also sees a line's end around a glyph that is spelt out, as hyphens often are.
                is_touching = abs(left - end) < (0.08 if is_line_end else 0.01) * look.size
                space = "" if space == "seen" and is_touching else space
                first, start, end, base = index, left, right, level
        word += _RAISED[letter] if letter in _RAISED and not turn and _is_raised(text, index, look.size) else letter
        end = max(end, right)
    close()
    return spans


def _is_raised(text: Any, index: int, size: float) -> bool:
    """A font's own superscripts have the size and baseline of its digits, so that 10² would be read as 102."""
    other, bottom, base = c_double(), c_double(), c_double()
    raw.FPDFText_GetCharBox(text, index, other, other, bottom, other)
    raw.FPDFText_GetCharOrigin(text, index, other, base)
    return bottom.value - base.value > 0.2 * size


def _style(text: Any, index: int, matrix: Any) -> tuple[Look, int]:
    name, flags = create_string_buffer(200), c_int()
    raw.FPDFText_GetFontInfo(text, index, name, len(name), flags)
    font = name.value.decode(errors="replace").rpartition("+")[2]
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    marks = {
        "b": _BOLD.search(font) or flags.value & _BOLD_FLAG,
        "i": _ITALIC.search(font) or flags.value & _ITALIC_FLAG,
    }
    size = max(1, round(abs(raw.FPDFText_GetFontSize(text, index)) * scale, 1))
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    turn = round(turns) % 4 if abs(turns - round(turns)) < 0.1 else SLANTED
    return Look(font, size, frozenset(filter(marks.get, marks))), turn
