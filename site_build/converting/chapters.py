"""This module cuts documents into a page for each chapter, and writes each page's lines."""

import json
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from site_build.converting.document import Block, Document
from site_build.converting.markdown import inline, lines_of
from site_build.pages.headings import anchor_of
from site_build.project.names import describes, title_from

_WEB = re.compile(r"(?:https?|mailto):", re.IGNORECASE)
_LONGEST_NAME = 50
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
    lines: list[str] = field(default_factory=list)
    starts: dict[Block, int] = field(default_factory=dict)
    """This holds the line on which each block starts."""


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
    _write(chapters)
    return chapters


def _cut(document: Document) -> list[Chapter]:
    blocks = document.blocks
    headings = [block for block in blocks if block.kind == "heading"]
    title = _title_among(headings, blocks)
    rest = [heading for heading in headings if heading is not title]
    levels = sorted(heading.level for heading in rest)
    named = document.title if describes(document.title) else title_from(f"{document.file.stem}.md")
    chapters = [Chapter(document, "index.md", [], "" if title else named)]
    starts = {heading for heading in rest if len(levels) > 1 and heading.level <= levels[1]}
    starts |= _within_longest(blocks, starts) - {title}
    for block in blocks:
        if block in starts:
            chapters.append(Chapter(document, _name(len(chapters), len(starts), block.text) + ".md", []))
        chapters[-1].blocks.append(block)
    for chapter in chapters:
        trail = [0] if chapter.title else []
        for heading in (block for block in chapter.blocks if block.kind == "heading"):
            trail = [*trail[:1], *(level for level in trail[1:] if level < heading.level), heading.level]
            heading.level = min(6, len(trail))
    return chapters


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
    words = "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", title.lower())))[:_LONGEST_NAME].strip("-")
    return f"{number:0{max(2, len(str(total)))}}-{words or 'chapter'}"


def _write(chapters: list[Chapter]) -> None:
    wanted = {run.link for each in chapters for block in each.blocks for cell in block.cells() for run in cell}
    ids: dict[Block, str] = {}
    homes: dict[str, tuple[Chapter, str]] = {}
    for chapter in chapters:
        taken: Counter[str] = Counter()
        for block in chapter.blocks:
            if linked := wanted.intersection(block.anchors):
                id = anchor_of(block.text).strip("-_")[:_LONGEST_NAME] if block.kind == "heading" else "note"
                taken[id] += 1
                ids[block] = id if taken[id] == 1 and id else f"{id or 'section'}-{taken[id]}"
                homes |= {anchor: (chapter, ids[block]) for anchor in linked if anchor not in homes}
    for chapter in chapters:
        chapter.lines = list(_front_matter(chapter, is_first=chapter is chapters[0]))
        _write_blocks(chapter, ids, homes)


def _front_matter(chapter: Chapter, *, is_first: bool) -> Iterator[str]:
    settings = {"title": chapter.title, "lang": chapter.document.language if is_first else ""}
    if lines := [f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in settings.items() if value]:
        yield from ("---", *lines, "---")


def _write_blocks(chapter: Chapter, ids: dict[Block, str], homes: dict[str, tuple[Chapter, str]]) -> None:
    folder = posixpath.dirname(chapter.path)

    def address(link: str) -> str:
        if link in homes:
            home, id = homes[link]
            return ("" if home is chapter else posixpath.relpath(home.path, folder or ".")) + f"#{id}"
        if not _WEB.match(link):
            block.doubts.append(f"A link to {link[:80]} leads nowhere in the book, so only its words were kept")
        return link if _WEB.match(link) else ""

    markers: list[str] = []
    """This holds the last marker of each list that is open."""
    lines, previous = chapter.lines, None
    for block in chapter.blocks:
        depth = 0 if block.kind == "heading" else min(block.level - (block.kind == "item"), len(markers))
        marker = _marker(block, markers[depth : depth + 1]) if block.kind == "item" else ""
        is_tight = marker and previous and previous.kind == "item" and previous.is_quoted == block.is_quoted
        if lines and not (is_tight and (markers[depth:] or block.number in (None, 1))):
            lines.append(">" if block.is_quoted and previous and previous.is_quoted else "")
        chapter.starts[block] = len(lines) + 1
        if block.kind == "heading":
            words = inline([run._replace(link="") for run in block.runs], address, "b i").replace("\n", " ")
            words = words.rstrip(":¶ ").replace("#", "\\#")
            written = [f"{'#' * block.level} {words}" + (f" {{#{ids[block]}}}" if block in ids else "")]
        else:
            written = lines_of(block, address, " " * len("".join(markers[:depth])), marker)
            if block in ids:
                target = f'<a id="{ids[block]}"></a>'
                written = (
                    [*written[:-1], written[-1] + target] if block.text and not block.rows else [target, "", *written]
                )
        lines += (line.replace("](pictures/", "](../pictures/") if folder else line for line in written)
        markers, previous = [*markers[:depth], marker] if marker else markers[:depth], block


def _marker(item: Block, before: list[str]) -> str:
    """Markdown numbers a list itself, so where the source skips or repeats a number, another sign starts a new list."""
    if item.number is None:
        return "- "
    last = before[0] if before and before[0] != "- " else f"{item.number - 1}. "
    sign = last[-2]
    if last[:-2] != str(item.number - 1):
        sign = ")" if sign == "." else "."
    return f"{item.number}{sign} "
