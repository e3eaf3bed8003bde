"""An amendment to a table in Python is read in its layer's language, in the build and in the browser alike."""

import json
from fractions import Fraction

import pytest

from calculators.layers import Amendment, Layer
from site_build.runtime.packs import _amendments
from tests.layers import amend, layered
from tests.projects import read

PYTHON = """
    from dataclasses import dataclass
    from fractions import Fraction

    from rules_core import Table

    @dataclass(frozen=True)
    class Load:
        name: str
        kg: Fraction
        steps: tuple[Fraction, ...]

    LOADS = Table("keep.loads", [Load("Anvil", Fraction(40), (Fraction(1),))], {"Load": lambda row: row.name})
"""


@pytest.mark.parametrize(
    ("lang", "kg", "steps"), [("de", Fraction(3, 2), (Fraction(3, 2), 2)), ("en", 1500, (1, 5, 2))]
)
def test_an_amended_figure_is_read_in_the_language_of_the_book_beneath(tmp_path, lang, kg, steps):
    pages = {"index.md": f"---\nlang: {lang}\n---\n# Keep\n\n## Loads\n\n::: table keep.loads"}
    layer = "## Iron\n\n" + amend("keep.loads", "name | kg | steps", "Anvil | 1,500 | 1,5; 2")
    site = read(layered(tmp_path, pages, layer, python=PYTHON))
    [built] = site.declarations.tables["keep.loads"]
    in_browser = site.declarations.printed.tables["keep.loads"]
    Layer(Amendment(*each) for each in json.loads(json.dumps(_amendments(site))))(in_browser)
    assert [(row.kg, row.steps) for row in (built, *in_browser)] == [(kg, steps)] * 2
