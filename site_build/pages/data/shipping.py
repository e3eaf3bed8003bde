"""This module puts tables, fences and data files in their books' packs, where Python finds them in the browser."""

import json

from calculators.data.formats import CalculatorJson, GeneratorJson, TableJson
from site_build.model import Site
from site_build.project.python.data_files import data_files

DOOR = "calculators.data.shipped"


def ship(site: Site, book: str, kind: str, id: str, written: TableJson | CalculatorJson | GeneratorJson) -> None:
    site.packs[book].files[f"packs/{kind}/{id}.json"] = json.dumps(written, separators=(",", ":")).encode()


def ship_data_files(site: Site) -> None:
    """Ship the files that the books' Python opens. This must come after every step that runs that Python."""
    for book, modules in site.declarations.modules.items():
        if files := data_files(modules):
            site.packs[book].files.update(files)
