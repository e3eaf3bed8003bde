"""This module reads a sheet's conditional formats. It judges only those that test a cell against a constant."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from openpyxl.styles.differential import DifferentialStyle
from openpyxl.worksheet.cell_range import CellRange

from site_build.converting.archives import related_part
from site_build.converting.colours import UNKNOWN
from site_build.converting.sheets.cell_colours import Palette


class Look(NamedTuple):
    """Each part is "" if it is not set."""

    ink: str = ""
    fill: str = ""
    number_format: str = ""

    def over(self, under: "Look") -> "Look":
        return Look(*(own or other for own, other in zip(self, under, strict=True)))


class ConditionalFormat(NamedTuple):
    cells: CellRange
    rule: Element
    look: Look

    def holds_for(self, cell: Any) -> bool | None:
        """Return whether the condition holds, or None if that cannot be told."""
        kind, value = self.rule.get("type"), cell.value
        constants = [_constant(each.text or "") for each in self.rule if each.tag.endswith(("}formula", "}f"))]
        if kind == "expression" and constants and isinstance(constants[0], float):
            return bool(constants[0])
        if kind == "cellIs" and constants and None not in constants and isinstance(value, str | int | float):
            return _compared(value, self.rule.get("operator", ""), constants)
        if kind == "containsText" and (words := self.rule.get("text")) and not re.search("[*?~]", words):
            return words.lower() in str(value).lower()
        return {"colorScale": True, "containsBlanks": False, "containsErrors": cell.data_type == "e"}.get(kind or "")


def conditional_formats(archive: ZipFile, workbook: str, sheet: str, palette: Palette) -> list[ConditionalFormat]:
    """Return the formats of the sheet's part, with those that prevail last."""
    shared = list(_elements(archive, related_part(archive, workbook, "styles", "xl/styles.xml"), "dxf"))
    formats = []
    for group in _elements(archive, sheet, "conditionalFormatting"):
        # A rule that refers to another sheet is saved in a newer form, which holds its own range and style.
        ranges = group.get("sqref") or group.findtext("{*}sqref", "")
        for rule in group.findall("{*}cfRule"):
            style = shared[int(rule.attrib["dxfId"])] if "dxfId" in rule.attrib else rule.find("{*}dxf")
            look = Look(fill=UNKNOWN) if rule.get("type") == "colorScale" else _look_of(style, palette)
            formats += [ConditionalFormat(_cells_in(each), rule, look) for each in ranges.split() if any(look)]
    return sorted(formats, key=lambda format: -int(format.rule.get("priority", 0)))


def _elements(archive: ZipFile, part: str, name: str) -> Iterator[Element]:
    if part in archive.namelist():
        with archive.open(part) as markup:
            for _, element in iterparse(markup):
                if element.tag.endswith(f"}}{name}"):
                    yield element
                elif element.tag.endswith("}row"):
                    element.clear()


def _cells_in(reference: str) -> CellRange:
    """A range of whole columns or rows names only those."""
    reference = re.sub(r"^([A-Z]+):([A-Z]+)$", r"\g<1>1:\g<2>1048576", reference.replace("$", ""))
    return CellRange(re.sub(r"^(\d+):(\d+)$", r"A\1:XFD\2", reference))


def _look_of(element: Any, palette: Palette) -> Look:
    if element is None:
        return Look()
    style: Any = DifferentialStyle.from_tree(element)
    fill = ""
    if style.fill and style.fill.tagname == "gradientFill":
        fill = UNKNOWN
    elif element.find(".//{*}bgColor") is not None:  # Here, unlike in a cell's own style, this is the solid colour.
        fill = palette.colour_of(style.fill.bgColor)
    ink = palette.colour_of(style.font.color) if style.font else ""
    return Look(ink, fill, style.numFmt.formatCode if style.numFmt else "")


def _constant(formula: str) -> str | float | None:
    if words := re.fullmatch(r'"([^"]*)"', formula):
        return words[1]
    return float(formula) if re.fullmatch(r"-?\d+(\.\d+)?", formula) else {"TRUE": 1.0, "FALSE": 0.0}.get(formula)


def _compared(value: str | float, operator: str, constants: list[Any]) -> bool | None:
    # Excel puts all words after all numbers, and ignores their case.
    own, *limits = (
        (isinstance(each, str), each.lower() if isinstance(each, str) else each) for each in (value, *constants)
    )
    low, high = min(limits), max(limits)
    results = {"equal": own == low, "notEqual": own != low, "between": low <= own <= high}
    results |= {"lessThan": own < low, "lessThanOrEqual": own <= low, "notBetween": not low <= own <= high}
    return (results | {"greaterThan": own > low, "greaterThanOrEqual": own >= low}).get(operator)
