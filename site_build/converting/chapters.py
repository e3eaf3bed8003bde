"""This module cuts documents into a page for each chapter. Only public headings shape the book and name its files."""

import re
from dataclasses import dataclass, field

from site_build.converting.document import Block, Document, text_of
from site_build.converting.secrecy import public_runs
from site_build.project.file_names import describes, title_from

LONGEST_NAME = 50
_LONGEST_CHAPTER = 20_000
_LONGEST_TITLE_PAGE = 0.2
"""A first heading with more than this share of the book under it is a chapter, not the title."""


@dataclass(eq=False)
class Chapter:
    document: Document
    path: str
    blocks: list[Block]
    title: str = ""
    """The chapter has a title here only if no heading gives it one."""
    is_draft: bool = False
    """A chapter is a draft if the source hides all of it."""
    lines: list[str] = field(default_factory=list)
    starts: dict[Block, int] = field(default_factory=dict)
    """This holds the line on which each block starts."""

    @property
    def text(self) -> str:
        return "\n".join([*self.lines, ""])


def chapters_of(documents: list[Document], *, has_main: bool) -> list[Chapter]:
    """Cut the documents into chapters. With `has_main`, the first is the book, and the others follow it."""
    chapters = _cut(documents[0]) if has_main else []
    others = documents[1:] if has_main else documents
    first = max(1, len(chapters))
    for number, document in enumerate(others, first):
        parts = _cut(document)
        name = _name(number, first + len(others), document.file.stem)
        for part in parts:
            part.path = f"{name}/{part.path}" if len(parts) > 1 else f"{name}.md"
        chapters += parts
    return chapters


def _cut(document: Document) -> list[Chapter]:
    blocks = [block for block in document.blocks if not block.is_secret]
    headings = [block for block in blocks if block.kind == "heading"]
    title = _title_among(headings, blocks)
    rest = [heading for heading in headings if heading is not title]
    levels = sorted(heading.level for heading in rest)
    named = document.title if describes(document.title) else title_from(f"{document.file.stem}.md")
    chapters = [Chapter(document, "index.md", [], "" if title else named)]
    starts = {heading for heading in rest if len(levels) > 1 and heading.level <= levels[1]}
    starts |= _within_longest(blocks, starts) - {title}
    chapter_level = max((start.level for start in starts), default=title.level if title else 0)
    starts |= _secret_starts(document.blocks, starts, chapter_level)
    for block in document.blocks:
        if block in starts:
            name = _name(len(chapters), len(starts), "secret" if block.is_secret else text_of(public_runs(block)))
            chapters.append(Chapter(document, f"{name}.md", [], is_draft=block.is_secret))
        chapters[-1].blocks.append(block)
    for chapter in chapters:
        _level_headings(chapter)
    return chapters


def _secret_starts(blocks: list[Block], starts: set[Block], chapter_level: int) -> set[Block]:
    """Return the secret headings of a chapter's rank that have nothing public between them and the next chapter."""
    found = set()
    is_rest_secret = True
    for block in reversed(blocks):
        is_rest_secret = block in starts or (is_rest_secret and block.is_secret)
        if is_rest_secret and block.is_secret and block.kind == "heading" and block.level <= chapter_level:
            found.add(block)
    return found


def _level_headings(chapter: Chapter) -> None:
    """Number the levels from 1 with no gaps. A secret heading is never the page's title, nor above a public one."""
    trail = public_trail = [0] if chapter.title else []
    for heading in (block for block in chapter.blocks if block.kind == "heading"):
        is_aside = heading.is_secret and not chapter.is_draft
        above = (trail or [0]) if is_aside else public_trail
        trail = [*above[:1], *(level for level in above[1:] if level < heading.level), heading.level]
        heading.level = min(6, len(trail))
        if not is_aside:
            public_trail = trail


def _within_longest(blocks: list[Block], starts: set[Block]) -> set[Block]:
    """A chapter that is long, and most of the book, is really the book: its sections are the chapters."""
    parts: list[list[Block]] = [[]]
    for block in blocks:
        if block in starts:
            parts.append([])
        parts[-1].append(block)
    longest = max(parts, key=_length)
    sections = [block for block in longest[1:] if block.kind == "heading"]
    if _length(longest) < max(_LONGEST_CHAPTER, 0.6 * _length(blocks)):
        return set()
    top = min((section.level for section in sections), default=0)
    return {section for section in sections if section.level == top}


def _length(blocks: list[Block]) -> int:
    return sum(len(run.text) for block in blocks for cell in block.cells() for run in cell)


def _title_among(headings: list[Block], blocks: list[Block]) -> Block | None:
    if not headings or _length(blocks[: blocks.index(headings[0])]) > 200:
        return None
    first, *rest = headings
    equal = next((heading for heading in rest if heading.level <= first.level), None)
    if not equal:
        return first
    opening = blocks[: blocks.index(equal)]
    is_title_page = not any(block.kind in ("heading", "table") for block in opening if block is not first)
    is_title_page &= not _length(opening[: opening.index(first)])
    is_short = _length(opening) < _LONGEST_TITLE_PAGE * _length(blocks)
    return first if is_title_page and is_short and not re.search(r"\d|^intro", first.text, re.IGNORECASE) else None


def _name(number: int, total: int, title: str) -> str:
    words = "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", title.lower())))[:LONGEST_NAME].strip("-")
    return f"{number:0{max(2, len(str(total)))}}-{words or 'chapter'}"
