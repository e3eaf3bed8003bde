"""This module repairs an OpenDocument file's XML where Pandoc would lose a table's head or misplace its cells."""

from bs4 import BeautifulSoup, Tag

from site_build.converting.document import MERGED, MOST_COLUMNS, Document, UnreadableError
from site_build.converting.office.tabbed_tables import TAB


def mend_open_document(document: Document, body: BeautifulSoup) -> None:
    """Rewrite the body so that Pandoc keeps all of it, and note merged cells and equations as doubts.

    Pandoc 2 drops sections, tables' heads and pictures among styled words, and moves cells left into merged ones.
    """
    for holder in body(["section", "table-header-rows"]):
        holder.unwrap()
    for covered in body("covered-table-cell"):
        covered.extract()
    for number, table in enumerate(body("table"), 1):
        if _unmerge(body, table("table-row", recursive=False)):
            document.doubts.append((f"table {number}", MERGED))
    for frame in body("frame"):
        for span in frame.find_parents("span"):
            span.unwrap()
    for tab in body("tab"):
        tab.replace_with(TAB)
    if body.find("object"):
        document.doubts.append(
            ("somewhere", "An equation or a chart may have been left out. Save as .docx to keep equations")
        )


def _unmerge(body: BeautifulSoup, rows: list[Tag]) -> bool:
    """Put an empty cell in each place that a merged one covers, and return whether there was any."""
    ends: dict[int, int] = {}
    """This holds, for each column, the row at which it is free again."""
    has_merged = False
    for down, row in enumerate(rows):
        across = 0
        for cell in row("table-cell", recursive=False):
            while ends.get(across, 0) > down:
                cell.insert_before(body.new_tag("table:table-cell"))
                across += 1
            tall, wide = (int(str(cell.attrs.pop(f"table:number-{way}-spanned", 1))) for way in ("rows", "columns"))
            if across + wide > MOST_COLUMNS:
                raise UnreadableError(f"has a table of more than {MOST_COLUMNS} columns")
            ends |= dict.fromkeys(range(across, across + wide), down + tall)
            across += 1
            has_merged |= tall * wide > 1
    return has_merged
