"""This module finds the cells that an Excel sheet hides: by their row, their column, their format or their colour."""

from typing import Any
from xml.parsers.expat import ParserCreate
from zipfile import ZipFile

from site_build.converting.archives import attribute, related_part, relations_of, xml_of
from site_build.converting.sheets.cell_formats import hides

_LAST_COLUMN = 16_384
_LEAST_HEIGHT, _LEAST_WIDTH = 2, 0.3
"""Nothing can be read in a row of fewer points, or a column of fewer characters."""
_WHITE = "FFFFFF"


def sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Return the name of each sheet's part in the zip, by the sheet's title."""
    workbook = related_part(archive, "", "officeDocument", "xl/workbook.xml")
    parts = {relation.id: relation.part for relation in relations_of(archive, workbook)}
    return {
        attribute(each, "name"): parts.get(attribute(each, "id"), "") for each in xml_of(archive, workbook)("sheet")
    }


class HiddenCells:
    """This reads the sheet's XML itself, as openpyxl tells nothing of rows and columns when it streams a sheet."""

    def __init__(self, archive: ZipFile, part: str) -> None:
        self._rows: set[int] = set()
        self._columns: dict[int, bool] = {}
        self._row = 0
        self._usual: dict[str, str] = {}
        self._has_other_fills = False
        """A table's style or a conditional format may fill cells that have no fill of their own."""
        parser = ParserCreate()
        parser.StartElementHandler = self._read_element
        with archive.open(part) as markup:
            parser.ParseFile(markup)

    def __contains__(self, cell: Any) -> bool:
        is_usual_narrow = float(self._usual.get("defaultColWidth", _LEAST_WIDTH)) < _LEAST_WIDTH
        if cell.row in self._rows or self._columns.get(cell.column, is_usual_narrow):
            return True
        return hides(cell.value, cell.number_format or "") or self._is_colour_of_its_fill(cell)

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
        elif name in ("tablePart", "conditionalFormatting"):
            self._has_other_fills = True

    def _is_colour_of_its_fill(self, cell: Any) -> bool:
        if not cell.has_style or not cell.font.color:
            return False
        pattern = getattr(cell.fill, "patternType", "gradient")
        if pattern == "solid":
            return _name_of(cell.font.color) == _name_of(cell.fill.fgColor)
        return not pattern and not self._has_other_fills and _name_of(cell.font.color) == _WHITE


def _name_of(colour: Any) -> str:
    """Return a name that is the same for each way of writing white or black."""
    if colour.type == "rgb":
        return str(colour.rgb)[-6:].upper()
    plain = {("theme", 0): _WHITE, ("indexed", 1): _WHITE, ("indexed", 9): _WHITE, ("theme", 1): "000000"}
    name = f"{colour.type} {colour.value} {colour.tint}"
    return name if colour.tint else plain.get((colour.type, colour.value), name)
