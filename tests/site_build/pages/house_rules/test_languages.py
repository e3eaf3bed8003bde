"""An amendment to a table in Python is read in its layer's language, in the build and in the browser alike."""

import json
from fractions import Fraction

import pytest

from calculators.layers import Amendment, Layer
from rules_core.working import recording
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


def test_a_layers_prose_is_read_in_its_books_language(tmp_path):
    site = read(layered(tmp_path, {"index.md": "---\nlang: de\n---\n# Keep"}, "Wirf 2W6."))
    assert ("<ts-roll" in site.pages["ours/index.md"].html, site.faults) == (True, [])


def test_a_generator_cites_a_house_rule_only_when_it_draws_that_row(tmp_path):
    rows = "".join(f"| {n} | Find {n} |\n" for n in range(1, 5))
    book = {"index.md": f"# Keep\n\n## Loot\n\n| d4 | What |\n|-|-|\n{rows}\n```generator find\n{{loot}}\n```"}
    layer = "## Ours\n\n" + amend("keep.loot", "d4 | What", "4 | Crown")
    generator = read(layered(tmp_path, book, layer)).declarations.calculators["keep.find"]
    seen = set()
    for seed in range(30):
        with recording() as steps:
            (text,) = generator.function(generator.form.fields[0].read(str(seed), "seed", None))
        seen.add((text.text == "Crown", any(step.amended for step in steps)))
    assert seen == {(True, True), (False, False)}
