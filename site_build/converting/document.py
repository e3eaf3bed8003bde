"""This module holds what every format is read into: a flat list of blocks, each knowing its place in the source."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from site_build.project.decoding import decode

KEY = re.compile(r"[-−–+]?\d+(?: ?[-–—] ?\d+|\+)?")
"""This matches the number or range that opens a row of a roll table."""
DIE = re.compile(r"\d*[dw](?:\d+|%)|roll|die", re.IGNORECASE)
"""This matches the head of a roll table's first column."""
MARKER = re.compile(r"(?:(?P<number>\d{1,3})[.)]\s|[-–*+]\s|[•◦▪▫■□●○‣⁃∙·▶►➢➤✦❖◆♦\uf0a7\uf0b7\uf0d8\uf076])\s*(?=\S)")
"""This matches the number or bullet that opens an item of a list. Word's bullets are in the private range."""
MOST_COLUMNS = 100
MERGED = "The table has merged cells. Their words stand in the first of them"
_SENTENCE_END = re.compile(r"[.!?…:。！？][\"'”’»)\]*]*$")


class UnreadableError(Exception):
    """A file cannot be imported. The message is worded to follow the file's name."""


class Run(NamedTuple):
    """A run is some words in one style. A line end in them is kept."""

    text: str
    marks: frozenset[str] = frozenset()
    """The marks have HTML's names: b, i, s, sup, sub and code."""
    size: float = 0
    """The size of type is in points, or is 0 if the source does not say."""
    link: str = ""
    """The link is an address, or one of some block's `anchors`."""
    picture: str = ""
    """If the run is a picture, this is its name in `Document.pictures`, and the text describes it."""
    is_secret: bool = False
    """This is true if the source hides the run."""


Runs = list[Run]


@dataclass(eq=False)
class Block:
    kind: Literal["heading", "paragraph", "item", "table", "verbatim", "rule"]
    place: str
    runs: Runs = field(default_factory=list)
    level: int = 0
    """A heading's level is 0 until it is ranked. For any other block, this is how many lists it is in."""
    number: int | None = None
    """An item has a number if its list is numbered."""
    is_quoted: bool = False
    rows: list[list[Runs]] = field(default_factory=list)
    has_head: bool = True
    is_secret: bool = False
    """This is true if the source hides the whole block."""
    anchors: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return text_of(self.runs)

    def cells(self) -> list[Runs]:
        return [self.runs, *(cell for row in self.rows for cell in row)]


@dataclass(eq=False)
class Document:
    file: Path
    blocks: list[Block] = field(default_factory=list)
    source: list[tuple[str, str]] = field(default_factory=list)
    """This holds each place and its text, as read before any was arranged. The output is checked against it."""
    dropped: list[str] = field(default_factory=list)
    """This text was left out on purpose: running heads, page numbers, and a table's head on its later pages."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    title: str = ""
    language: str = ""
    markdown: str | None = None
    """A file that is Markdown already is kept here as it is, and has no blocks."""
    doubts: list[tuple[str, str]] = field(default_factory=list)
    """These doubts belong to no block, so each comes with its place in the source."""


def decoded(document: Document) -> str:
    text, doubted = decode(document.file.read_bytes())
    if "\0" in text:
        raise UnreadableError("is not text")
    if doubted:
        doubt = "The file is not Unicode, so some letters may be wrong. If they are, save it as UTF-8"
        document.doubts.append((f"line {doubted}", doubt))
    return text


def text_of(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs if not run.picture).strip()


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text.rstrip()[-8:]))


def usual_size(runs: Iterable[Run]) -> float:
    sizes: Counter[float] = Counter()
    for run in runs:
        sizes[run.size] += len(run.text.strip())
    return max(sizes, key=sizes.__getitem__, default=0)


def is_bold(runs: Iterable[Run]) -> bool:
    lettered = [run for run in runs if any(map(str.isalnum, run.text))]
    return bool(lettered) and all("b" in run.marks for run in lettered)


def as_item(block: Block) -> Block:
    """Make the block an item if it is a paragraph that opens with a typed bullet or number, and return it."""
    if block.kind == "paragraph" and (found := MARKER.match(block.text)):
        block.kind, block.level = "item", max(1, block.level)
        block.number = int(found["number"]) if found["number"] else None
        typed = "".join(run.text for run in block.runs if not run.picture)
        left = found.end() + len(typed) - len(typed.lstrip())
        for place, run in enumerate(block.runs):
            if left > 0 and not run.picture:
                block.runs[place], left = run._replace(text=run.text[left:]), left - len(run.text)
    return block
