"""This module reads the colours of an Excel file, which may be given by a theme or a palette and then tinted."""

from colorsys import hls_to_rgb, rgb_to_hls
from typing import Any
from zipfile import ZipFile

from openpyxl.styles.colors import COLOR_INDEX

from site_build.converting.archives import attribute, related_part, xml_of
from site_build.converting.colours import BLACK, UNKNOWN, WHITE, channels_of

_THEME = ("lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)), "hlink", "folHlink")


class Palette:
    def __init__(self, archive: ZipFile, workbook: str) -> None:
        theme = xml_of(archive, related_part(archive, workbook, "theme", "xl/theme/theme1.xml"))
        self._colours = {("theme", 0): WHITE, ("theme", 1): BLACK}
        for number, name in enumerate(_THEME):
            if (slot := theme.find(name)) and (colour := slot.find(True)):
                self._colours["theme", number] = attribute(colour, "lastClr") or attribute(colour, "val")
        styles = xml_of(archive, related_part(archive, workbook, "styles", "xl/styles.xml"))
        indexed = [attribute(each, "rgb") for each in styles("rgbColor")] or COLOR_INDEX
        self._colours |= {("indexed", number): colour[-6:] for number, colour in enumerate(indexed[:64])}

    def colour_of(self, colour: Any) -> str:
        """Return one of openpyxl's colours as `is_unseen` takes it, or "" if there is none."""
        if colour is None:
            return ""
        plain = (
            str(colour.rgb)[-6:] if colour.type == "rgb" else self._colours.get((colour.type, colour.value), UNKNOWN)
        )
        if not colour.tint or not (channels := channels_of(plain)):
            return plain
        hue, light, saturation = rgb_to_hls(*(channel / 255 for channel in channels[:3]))
        light += colour.tint * (light if colour.tint < 0 else 1 - light)
        return bytes(round(255 * channel) for channel in hls_to_rgb(hue, light, saturation)).hex()
