"""This module holds what is known of a PDF's page. Lengths are in points, and y runs down."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from site_build.converting.document import Block, Run, Runs

Box = tuple[float, float, float, float]
"""A box is its least x and y, then its greatest."""


def overlap(one: Box, other: Box) -> bool:
    """Tell whether two boxes touch or overlap."""
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


class Look(NamedTuple):
    font: str
    size: float
    marks: frozenset[str]


class Span(NamedTuple):
    """A span is a word, or the part of a word that has one look."""

    text: str
    left: float
    right: float
    base: float
    look: Look
    space: str
    """The space before the span is "typed", or "seen" if only the gap suggests one, or "" if there is none."""
    characters: range
    """These are the indexes of its characters in PDFium's text of the page."""
    is_secret: bool


class Edge(NamedTuple):
    """An edge is a rule or a side of a stripe. It lies `at` one coordinate, and runs from `start` to `end`."""

    at: float
    start: float
    end: float


class Piece:
    """A piece is words on one baseline with no wide gap between them: a line of a paragraph, or of a cell."""

    __slots__ = ("base", "bottom", "left", "look", "order", "pictures", "right", "size", "spans", "text", "top")

    def __init__(self, spans: list[Span], order: int) -> None:
        self.spans = spans
        self.order = order
        """This is its turn in the file, which nearly always draws a table row by row, and text column by column."""
        lengths: dict[Look, int] = {}
        for span in spans:
            lengths[span.look] = lengths.get(span.look, 0) + len(span.text)
        self.look = max(lengths, key=lengths.__getitem__)
        self.size = self.look.size
        self.base = next(span.base for span in spans if span.look == self.look)
        self.left, self.right = spans[0].left, spans[-1].right
        self.top, self.bottom = self.base - 0.7 * self.size, self.base + 0.15 * self.size
        self.text = "".join(f" {span.text}" if span.space else span.text for span in spans).strip()
        self.pictures: list[str] = []
        """These pictures stand just above the piece."""

    @property
    def is_running(self) -> bool:
        """Tell whether the piece is from the middle of a sentence."""
        return len(self.text) > 25 and self.text[0].islower()

    @property
    def is_secret(self) -> bool:
        return all(span.is_secret for span in self.spans)

    def runs(self) -> Runs:
        runs: Runs = []
        for span in self.spans:
            is_raised = span.look.size < 0.85 * self.size and self.base - span.base > 0.2 * self.size
            marks = span.look.marks | {"sup"} if is_raised else span.look.marks
            if runs and span.space:
                runs[-1] = runs[-1]._replace(text=runs[-1].text + " ")
            if runs and runs[-1].marks == marks and runs[-1].is_secret == span.is_secret:
                runs[-1] = runs[-1]._replace(text=runs[-1].text + span.text)
            else:
                runs.append(Run(span.text, marks, self.size, is_secret=span.is_secret))
        return runs


def joined(pieces: Iterable[Piece]) -> Piece:
    first, *rest = pieces
    if not rest:
        return first
    spans = list(first.spans)
    for piece in rest:
        is_apart = piece.left - spans[-1].right > 0.12 * piece.size
        spans += [piece.spans[0]._replace(space="seen" if is_apart else ""), *piece.spans[1:]]
    whole = Piece(spans, first.order)
    whole.pictures = [name for piece in (first, *rest) for name in piece.pictures]
    return whole


@dataclass(eq=False)
class Page:
    number: int
    top: float
    bottom: float
    pieces: list[Piece] = field(default_factory=list)
    sideways: list[Piece] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    """These edges are level."""
    walls: list[Edge] = field(default_factory=list)
    """These edges are upright."""
    dots: list[tuple[float, float]] = field(default_factory=list)
    """These are the centres of bullets that are drawn, not typed."""
    pictures: list[str] = field(default_factory=list)
    """These pictures have no text below them."""
    asides: list[list[Piece]] = field(default_factory=list)
    """Each of these is a stretch of hidden text that has no room among the page's other pieces."""
    hidden_pictures: list[str] = field(default_factory=list)

    @property
    def place(self) -> str:
        return f"page {self.number}"

    def picture_blocks(self, names: list[str]) -> list[Block]:
        return [Block("paragraph", self.place, [Run("", picture=name)]) for name in names]
