"""This module finds the cells that an Excel sheet hides: by their row, their column, their format or their colour."""

from typing import Any
from xml.parsers.expat import ParserCreate
from zipfile import ZipFile

from site_build.converting.archives import attribute, related_part, relations_of, xml_of
from site_build.converting.colours import BLACK, UNKNOWN, WHITE, is_unseen
from site_build.converting.sheets.cell_colours import Palette
from site_build.converting.sheets.cell_formats import hides
from site_build.converting.sheets.conditional_formats import ConditionalFormat, Look, conditional_formats

_LAST_COLUMN = 16_384
_LEAST_HEIGHT, _LEAST_WIDTH = 2, 0.3
"""Nothing can be read in a row of fewer points, or a column of fewer characters."""
_MOST_LOOKS = 64
"""Each doubtful condition doubles the ways in which a cell may look. Past this many, the cell is in doubt."""


def sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Return the name of each sheet's part in the zip, by the sheet's title."""
    workbook = _workbook_part(archive)
    parts = {relation.id: relation.part for relation in relations_of(archive, workbook)}
    return {
        attribute(each, "name"): parts.get(attribute(each, "id"), "") for each in xml_of(archive, workbook)("sheet")
    }


def _workbook_part(archive: ZipFile) -> str:
    return related_part(archive, "", "officeDocument", "xl/workbook.xml")


class HiddenCells:
    """This reads the sheet's XML itself, as openpyxl tells nothing of rows and columns when it streams a sheet."""

    def __init__(self, archive: ZipFile, part: str) -> None:
        self._rows: set[int] = set()
        self._columns: dict[int, bool] = {}
        self._row = 0
        self._usual: dict[str, str] = {}
        self._has_table = self._has_formats = False
        parser = ParserCreate()
        parser.StartElementHandler = self._read_element
        with archive.open(part) as markup:
            parser.ParseFile(markup)
        workbook = _workbook_part(archive)
        self._palette = Palette(archive, workbook)
        self._formats = conditional_formats(archive, workbook, part, self._palette) if self._has_formats else []
        self._formats_of_row: tuple[int, list[ConditionalFormat]] = 0, []

    def hides(self, cell: Any) -> bool | None:
        """Return whether the cell is hidden, or None if that depends on a condition that cannot be judged."""
        is_usual_narrow = float(self._usual.get("defaultColWidth", _LEAST_WIDTH)) < _LEAST_WIDTH
        if cell.row in self._rows or self._columns.get(cell.column, is_usual_narrow):
            return True
        looks = [self._own_look(cell)]
        for format in self._formats_over(cell):
            holds = format.holds_for(cell)
            if holds is not False:
                changed = [format.look.over(look) for look in looks]
                looks = list(dict.fromkeys(changed if holds else looks + changed))
            if len(looks) > _MOST_LOOKS:
                return None
        verdicts = {hides(cell.value, format) or is_unseen(ink or BLACK, fill or WHITE) for ink, fill, format in looks}
        return verdicts.pop() if len(verdicts) == 1 else None

    def _read_element(self, name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2]
        is_hidden = attributes.get("hidden") in ("1", "true")
        if name == "row":
            self._row = int(float(attributes.get("r", self._row + 1)))
            height = attributes.get("ht") or self._usual.get("defaultRowHeight")
            is_sized = "ht" in attributes or self._usual.get("customHeight") in ("1", "true")
            if is_hidden or (is_sized and height and float(height) < _LEAST_HEIGHT):
                self._rows.add(self._row)
        elif name == "col" and "min" in attributes:
            first, last = int(attributes["min"]), min(int(attributes.get("max", attributes["min"])), _LAST_COLUMN)
            is_narrow = float(attributes.get("width", _LEAST_WIDTH)) < _LEAST_WIDTH
            self._columns |= dict.fromkeys(range(max(1, first), last + 1), is_hidden or is_narrow)
        elif name == "sheetFormatPr":
            self._usual = attributes
        elif name == "tablePart":
            self._has_table = True
        elif name == "conditionalFormatting":
            self._has_formats = True

    def _own_look(self, cell: Any) -> Look:
        ink, pattern = self._palette.colour_of(cell.font.color), getattr(cell.fill, "patternType", "gradient")
        fill = ""
        if pattern == "solid":
            fill = self._palette.colour_of(cell.fill.fgColor)
        elif pattern or (self._has_table and is_unseen(ink, WHITE)):
            fill = UNKNOWN  # A table's style may give white words a dark fill.
        return Look(ink, fill, cell.number_format or "")

    def _formats_over(self, cell: Any) -> list[ConditionalFormat]:
        if self._formats_of_row[0] != cell.row:
            in_row = [each for each in self._formats if each.cells.min_row <= cell.row <= each.cells.max_row]
            self._formats_of_row = cell.row, in_row
        return [each for each in self._formats_of_row[1] if each.cells.min_col <= cell.column <= each.cells.max_col]
