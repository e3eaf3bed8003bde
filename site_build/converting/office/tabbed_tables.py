"""This module finds the tables that were typed in a word processor as lines with tabs in them."""

from itertools import groupby

from site_build.converting.document import Block, Document, text_of
from site_build.converting.hidden_marks import marked_text_of, runs_of_marked
from site_build.converting.text.typed_tables import Line, tables_in

TAB = "\u2003"
"""An em space stands for a tab, which would not last through HTML."""


def gather_tabbed(document: Document) -> None:
    """Replace each stretch of paragraphs with tabs in them by a table, if they line up as one."""
    blocks: list[Block] = []
    for is_tabbed, alike in groupby(document.blocks, _is_tabbed):
        own = list(alike)
        texts = (text for block in own for text in marked_text_of(block.runs).strip().split("\n")) if is_tabbed else ()
        parts = list(filter(None, tables_in([Line(0, text.replace(TAB, "\t")) for text in texts])))
        if len(parts) == 1 and isinstance(table := parts[0], Block):
            table.place, table.anchors = own[0].place, [anchor for block in own for anchor in block.anchors]
            for cell in table.cells():
                cell[:] = runs_of_marked(text_of(cell))
            own = [table]
        elif is_tabbed and len(own) > 2:
            own[0].doubts.append("These lines have tabs in them, and may be a table")
        blocks += own
    document.blocks = blocks


def _is_tabbed(block: Block) -> bool:
    is_plain = block.kind == "paragraph" and not any(run.picture or run.link for run in block.runs)
    return is_plain and all(TAB in line.strip() and len(line) < 200 for line in block.text.split("\n"))
