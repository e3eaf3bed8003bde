"""This module cuts the secret blocks out of a page's text."""

import re
from collections.abc import Iterator

from site_build.pages.secrets.block_finder import Block, secret_blocks
from site_build.pages.secrets.marks import MARKED, SECRET_CLASS, SECRET_MARK, SEPARATOR
from site_build.pages.secrets.page_text import Cut, Layout, PageText

_LINK_DEFINITION = re.compile(r" {0,3}\[[^\]]+\]: *(?=\S*[./#])\S+ *")
_CONTAINER = {"blockquote_open": r"[ \t]*>?", "list_item_open": r"[ \t]*(?:[-+*]|\d+[.)])?"}


def cut_secret_blocks(text: PageText) -> None:
    """Cut out the secret blocks. The GM's edition loses only their marks, and notes their lines in `text.marked`."""
    if not (blocks := secret_blocks(text)):
        return
    source, layout = text.source, text.layout
    if text.is_for_gm and text.is_for_mkdocs:
        marks = SECRET_MARK.finditer(layout.bare)
        text.cut([Cut(*mark.span(), SECRET_CLASS.sub(f".{MARKED}", mark[0])) for mark in marks])
    elif text.is_for_gm:
        text.marked += (range(text.line_in_file(block.first), text.line_in_file(block.end)) for block in blocks)
        text.cut([cut for mark in SECRET_MARK.finditer(layout.bare) for cut in _unmarked(layout, mark)])
    else:
        definitions = _link_definitions(layout)
        cuts = [_cut(layout, block, definitions) for block in blocks]
        text.taken += (source[cut.start : cut.end] for cut in cuts)
        text.cut(cuts)


def _cut(layout: Layout, block: Block, definitions: set[int]) -> Cut:
    """Return the cut that puts a separator in place of a block.

    The marks of the lists and quotations that hold the block stay, as do the blank lines after it. So do the
    `definitions` of links in a block that nothing holds.
    """
    holders = (
        _CONTAINER.get(holder.type, "")
        for holder in block.holders
        if holder.type == "blockquote_open" or (holder.map and holder.map[0] == block.first)
    )
    prefix = re.compile("".join(holders) + r"[ \t]*").match(layout.source, layout.start_of(block.first))
    assert prefix
    last = block.end - 1
    while last > block.first and not layout.line(last).strip():
        last -= 1
    kept = [] if block.holders else [layout.line(line) for line in range(block.first, last + 1) if line in definitions]
    return Cut(prefix.end(), layout.end_of(last), "\n".join([SEPARATOR, *kept]))


def _link_definitions(layout: Layout) -> set[int]:
    """Return the lines such as `[map]: map.png`, which often end a page. One shows only where a link uses it."""
    lines = (reference["map"][0] for reference in layout.references.values())
    return {line for line in lines if _LINK_DEFINITION.fullmatch(layout.line(line))}


def _unmarked(layout: Layout, mark: re.Match[str]) -> Iterator[Cut]:
    """Take the class out of its braces, and the braces too if it was all that they held."""
    if layout.line(layout.line_at(mark.start())).lstrip(" \t>").startswith((":::", "///")):
        return  # The mark is what makes this line a box.
    others = SECRET_CLASS.sub("", mark[0])
    if re.search(r"[.#=]", others) and "class=" not in mark[0]:
        yield Cut(mark.start(), mark.end(), re.sub(r"(?<=\{) +| +(?=[ }])", "", others))
    else:
        yield Cut(mark.start(), mark.end())
