"""This module writes each chapter's lines: its front matter, and its blocks in their lists and secret callouts."""

import json
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from site_build.converting.chapters import LONGEST_NAME, Chapter
from site_build.converting.document import Block, Run, text_of
from site_build.converting.markdown import inline, lines_of
from site_build.converting.secrecy import public_runs
from site_build.pages.headings import anchor_of

_WEB = re.compile(r"(?:https?|mailto):", re.IGNORECASE)


class _Target(NamedTuple):
    chapter: Chapter
    id: str
    is_secret: bool


def write_lines(chapters: list[Chapter]) -> None:
    """Fill in each chapter's `lines` and `starts`. Only a block that something links to is given an id."""
    wanted = {run.link for each in chapters for block in each.blocks for cell in block.cells() for run in cell}
    ids: dict[Block, str] = {}
    targets: dict[str, _Target] = {}
    for chapter in chapters:
        taken: Counter[str] = Counter()
        for block in chapter.blocks:
            if linked := wanted.intersection(block.anchors):
                id = _id_for(block)
                taken[id] += 1
                ids[block] = id if taken[id] == 1 and id else f"{id or 'section'}-{taken[id]}"
                for anchor in linked:
                    if anchor not in targets or targets[anchor].is_secret:
                        targets[anchor] = _Target(chapter, ids[block], block.is_secret)
    for chapter in chapters:
        if (markdown := chapter.document.markdown) is not None:
            chapter.lines = markdown.removesuffix("\n").split("\n")
        else:
            chapter.lines = list(_front_matter(chapter, is_first=chapter is chapters[0]))
            _Writer(chapter, ids, targets).write(chapter.blocks, is_in_secret=chapter.is_draft)


def _id_for(block: Block) -> str:
    if block.is_secret:
        return "secret"
    return anchor_of(text_of(public_runs(block))).strip("-_")[:LONGEST_NAME] if block.kind == "heading" else "note"


def _front_matter(chapter: Chapter, *, is_first: bool) -> Iterator[str]:
    settings = {
        "title": chapter.title,
        "lang": chapter.document.language if is_first else "",
        "draft": chapter.is_draft,
    }
    if lines := [f"{name}: {_as_yaml(value)}" for name, value in settings.items() if value]:
        yield from ("---", *lines, "---")


def _as_yaml(value: object) -> str:
    """A comment or a secret can open even in front matter, so the signs that might open one are written as codes."""
    return re.sub(r"%(?=%)|[<{]", lambda sign: f"\\u{ord(sign[0]):04x}", json.dumps(value, ensure_ascii=False))


class _Writer:
    def __init__(self, chapter: Chapter, ids: dict[Block, str], targets: dict[str, _Target]) -> None:
        self._chapter, self._ids, self._targets = chapter, ids, targets
        self._folder = posixpath.dirname(chapter.path)

    def write(self, blocks: list[Block], *, is_in_secret: bool, margin: str = "", outer_lists: int = 0) -> None:
        """Add the blocks' lines, each after `margin`. The margin itself stands within `outer_lists` lists."""
        markers: list[str] = []
        """This holds the last marker of each list that is open."""
        lines, previous = self._chapter.lines, None
        for needs_callout, alike in groupby(blocks, lambda block: block.is_secret and not is_in_secret):
            group = list(alike)
            for block in group:
                depth = min(max(0, _lists_around(block) - outer_lists), len(markers))
                indent = " " * len("".join(markers[:depth]))
                marker = _marker(block, markers[depth : depth + 1]) if block.kind == "item" else ""
                follows_item = previous and previous.kind == "item" and previous.is_quoted == block.is_quoted
                is_tight = marker and follows_item and (markers[depth:] or block.number in (None, 1))
                if needs_callout:
                    lines += ["", f"{indent}> [!secret]"] if lines else ["> [!secret]"]
                    self.write(group, is_in_secret=True, margin=f"{indent}> ", outer_lists=depth)
                    markers, previous = markers[:depth], None
                    break
                if lines and not is_tight:
                    is_in_quote = block.is_quoted and previous and previous.is_quoted
                    lines.append(f"{margin}>" if is_in_quote else margin.rstrip())
                self._chapter.starts[block] = len(lines) + 1
                for line in self._lines_of(block, indent, marker):
                    lines.append(margin + (line.replace("](pictures/", "](../pictures/") if self._folder else line))
                markers, previous = [*markers[:depth], marker] if marker else markers[:depth], block

    def _lines_of(self, block: Block, indent: str, marker: str) -> list[str]:
        def address(run: Run) -> str:
            return self._address(run, block)

        id = self._ids.get(block)
        if block.kind == "heading":
            words = inline([run._replace(link="") for run in block.runs], address, "b i").replace("\n", " ")
            words = words.rstrip(":¶ ").replace("#", "\\#")
            if words.endswith("}") and not words.endswith("]{.secret}"):
                words = f"{words[:-1]}&#125;"  # Braces that end a heading would be read as its attributes.
            return [f"{'#' * block.level} {words}" + (f" {{#{id}}}" if id else "")]
        lines = lines_of(block, address, indent, marker)
        if not id:
            return lines
        target = f'<a id="{id}"></a>'
        is_prose = block.text and block.kind in ("paragraph", "item")
        return [*lines[:-1], lines[-1] + target] if is_prose else [target, "", *lines]

    def _address(self, run: Run, block: Block) -> str:
        is_secret = run.is_secret or block.is_secret
        if not (target := self._targets.get(run.link)):
            if _WEB.match(run.link):
                return run.link
            link = "A hidden link" if is_secret else f"A link to {run.link[:80]}"
            block.doubts.append(f"{link} leads nowhere in the book, so only its words were kept")
            return ""
        if target.is_secret and not is_secret:
            block.doubts.append("A link leads to something hidden, so only its words were kept")
            return ""
        page = "" if target.chapter is self._chapter else posixpath.relpath(target.chapter.path, self._folder or ".")
        return f"{page}#{target.id}"


def _lists_around(block: Block) -> int:
    """Return how many lists the block stands in, apart from an item's own."""
    if block.kind == "heading":
        return 0
    return block.level - 1 if block.kind == "item" else block.level


def _marker(item: Block, before: list[str]) -> str:
    """Markdown numbers a list itself, so where the source skips or repeats a number, another sign starts a new list."""
    if item.number is None:
        return "- "
    last = before[0] if before and before[0] != "- " else f"{item.number - 1}. "
    sign = last[-2]
    if last[:-2] != str(item.number - 1):
        sign = ")" if sign == "." else "."
    return f"{item.number}{sign} "
