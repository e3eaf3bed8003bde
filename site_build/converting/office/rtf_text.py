"""This module follows an RTF file's groups, to mend what Pandoc knows nothing of: colours, deletions and text boxes.

It takes a file whose hidden text is in small capitals already, and puts in them the text that has the colour of its
ground. Text that a tracked change deleted is dropped. Text boxes move to the end, where Pandoc will read them.
"""

import re
from dataclasses import dataclass, field

from site_build.converting.colours import BLACK, UNKNOWN, WHITE, is_unseen
from site_build.converting.document import Document
from site_build.converting.office.text_boxes import MOVED

_TOKEN = re.compile(
    rb"(?P<text>(?:[^\\{}]|\\'..|\\[\\{}~_-]|\\(?:u-?\d+|e[mn]dash|[lr](?:dbl)?quote|bullet)(?![a-z]) ?)++)"
    rb"|\\(?P<word>[a-z]+|\*)(?P<number>-?\d{1,9})? ?|\\?.",
    re.DOTALL,
)
_COLOUR = re.compile(rb"\\red(\d+)\s*\\green(\d+)\s*\\blue(\d+)")
_FILL = re.compile(rb"fillColor\}\s*\{\\sv (\d{1,9})\}")
_NO_PLAIN_FILL = re.compile(rb"fFilled\}\s*\{\\sv 0|fillType\}\s*\{\\sv [1-9]")
_HIDDEN_SHAPE = re.compile(rb"fHidden\}\s*\{\\sv 1")
_OF_LETTERS = (b"scaps", b"deleted", b"cf", b"highlight", b"chcbpat", b"cb", b"chshdng")
_OF_PARAGRAPHS = (b"cbpat", b"shading", b"intbl", b"itap")
_NOT_TEXT = (b"*", b"fonttbl", b"colortbl", b"stylesheet", b"info", b"pict", b"listtext", b"pntext")


@dataclass
class _Group:
    paper: str
    settings: dict[bytes, int] = field(default_factory=dict)
    is_text: bool = True
    is_hidden_whole: bool = False
    """This is true in a note or a text box whose place in the text is hidden."""
    box_start: int | None = None
    """In the group that is a text box, this is how many pieces were written before it."""


def with_text_mended(document: Document, saved: bytes) -> bytes:
    colours = _Colours(saved)
    groups = [_Group(_paper_of(saved))]
    pieces: list[bytes] = []
    boxes: list[bytes] = []
    shape_start = 0
    for token in _TOKEN.finditer(saved):
        group, piece, word = groups[-1], token[0], token["word"]
        if piece == b"{":
            groups.append(_Group(group.paper, dict(group.settings), group.is_text, group.is_hidden_whole))
        elif piece == b"}" and len(groups) > 1:
            if (start := groups.pop().box_start) is not None:
                boxes.append(rb"{\pard\plain %b\par}" % b"".join(pieces[start:]))
                del pieces[start:]
        elif token["text"] and group.settings.get(b"deleted"):
            piece = b" " if pieces and re.fullmatch(rb"\\[a-z]+-?\d*", pieces[-1]) else b""
        elif token["text"] and group.is_text and piece.strip():
            # Hidden text is marked afresh, since Pandoc ends a style of letters at each \pard.
            if group.is_hidden_whole or group.settings.get(b"scaps") or colours.is_unseen_in(group):
                piece = rb"{\scaps %b}" % piece
        elif word == b"scaps" and not group.is_text:
            piece = rb"\expnd0 "  # Pandoc would take a hidden style of letters for the usual style of paragraphs.
        elif word == b"shp":
            shape_start = token.end()
        elif word == b"shptxt":
            shape, shape_start = saved[shape_start : token.start()], token.end()
            group.paper = _fill_in(shape)
            group.is_hidden_whole |= bool(_HIDDEN_SHAPE.search(shape))
            group.is_text, group.box_start, piece = True, len(pieces), b""
        elif word:
            _follow(group, word, int(token["number"] or 1))
            if group.is_text:
                colours.follow_table(word, int(token["number"] or 0))
        if word in (b"shptxt", b"footnote"):
            group.is_hidden_whole |= bool(group.settings.get(b"scaps") or group.settings.get(b"deleted"))
            group.settings = {}
        pieces.append(piece)
    if not boxes:
        return b"".join(pieces)
    document.doubts.append(("the last paragraphs", MOVED))
    return b"".join(pieces).rpartition(b"}")[0] + rb"\par" + b"".join(boxes) + b"}"


def _follow(group: _Group, word: bytes, number: int) -> None:
    if word in _OF_LETTERS or word in _OF_PARAGRAPHS:
        group.settings[word] = number
    elif word in (b"plain", b"pard"):
        for name in _OF_LETTERS if word == b"plain" else _OF_PARAGRAPHS:
            group.settings.pop(name, None)
    elif word in _NOT_TEXT:
        group.is_text = False


class _Colours:
    def __init__(self, saved: bytes) -> None:
        entries = saved.partition(rb"\colortbl")[2].partition(b"}")[0].split(b";")
        found = enumerate(map(_COLOUR.search, entries))
        self._table = {number: f"rgb({b','.join(each.groups()).decode()})" for number, each in found if each}
        self._fills = [""]
        """These are the fills of the row's cells, and last of the cell that is being described."""
        self._cell = 0

    def follow_table(self, word: bytes, number: int) -> None:
        if word == b"trowd":
            self._fills = [""]
        elif word == b"clcbpat":
            self._fills[-1] = self._fills[-1] or self._table.get(number, "")
        elif word == b"clshdng" and number:
            self._fills[-1] = UNKNOWN
        elif word == b"cellx":
            self._fills.append("")
        elif word == b"cell":
            self._cell += 1
        elif word == b"row":
            self._cell = 0

    def is_unseen_in(self, group: _Group) -> bool:
        settings = group.settings
        ink, highlight, *fills = (
            self._table.get(settings.get(name, -1), "") for name in (b"cf", b"highlight", b"chcbpat", b"cb", b"cbpat")
        )
        if highlight:
            return is_unseen(ink or BLACK, highlight)
        # A pattern mixes two colours, and an inner table is described only after its text.
        if settings.get(b"chshdng") or settings.get(b"shading") or settings.get(b"itap", 0) > 1:
            return False
        if settings.get(b"intbl") or self._cell:
            fills += self._fills[self._cell : self._cell + 1]
        return is_unseen(ink, next(filter(None, fills), group.paper))


def _paper_of(saved: bytes) -> str:
    if rb"\shpfblwtxt1" in saved.partition(rb"\sectd")[2]:
        return UNKNOWN  # A shape behind the text may be the dark ground of any white words.
    background = saved.partition(rb"\background")[2].partition(rb"\pard")[0]
    return _fill_in(background) if _FILL.search(background) else WHITE


def _fill_in(shape: bytes) -> str:
    if _NO_PLAIN_FILL.search(shape):
        return UNKNOWN
    fill = _FILL.search(shape)
    return int(fill[1]).to_bytes(4, "little")[:3].hex() if fill else WHITE
