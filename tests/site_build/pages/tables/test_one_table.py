"""A table is read once, so it has the same cells and the same dice wherever it is used."""

import json
import re
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings

from calculators.dice.table_rolls import look_up
from site_build.pages.tables.drawing import draw_table
from tests.any_table import any_tables
from tests.folders import read_files
from tests.layers import amend, layered, words
from tests.projects import project, read
from tests.roll_tables import grid, page_of, rolls_in
from tests.salt_road import ask, fenced, messages

GENERATOR = "# Maker\n\n```generator maker\n{trees}\n```"


def chances_on(page):
    """The chance of each result of the page's one roll, by the dice that the page would send to Python."""
    (roll,) = rolls_in(page.tokens)
    assert "offers" not in roll
    results = [
        next(
            inline.children[0].content
            for cell, inline in pairwise(page.tokens)
            if cell.attrs.get("data-row") == f"{roll['id']}-{row}" and "data-key" not in cell.attrs
        )
        for row in range(len(roll["rows"]))
    ]
    reply = look_up(roll)
    shown = reply["chances"] or [reply["note"].removeprefix("Each row: ")] * len(results)
    return {result: float(chance.rstrip("%")) / 100 for result, chance in zip(results, shown, strict=True)}


def chances_drawn(site):
    (shipped,) = (json.loads(file) for path, file in site.packs["keep"].files.items() if "/tables/" in path)
    ((_, cells, ways, _),) = (draw.values() for draw in shipped["draws"])
    return {
        shipped["rows"][row][column]["text"]: Fraction(after - before, ways[-1])
        for (row, column), (before, after) in zip(cells, pairwise([0, *ways]), strict=True)
    }


@settings(max_examples=30)
@given(table=any_tables())
def test_any_table_rolls_alike_on_its_page_embedded_amended_and_in_a_generator(tmp_path_factory, table):
    book = {"index.md": f"# Keep\n\n{table.heading}\n\n{table.written}{table.attribute}", "maker.md": GENERATOR}
    if table.layout == "spreadsheet":
        book |= {"index.md": f"# Keep\n\n{table.heading}\n\n::: table trees\n{table.attribute}"}
        book |= {"trees.csv": table.written}
    else:
        book |= {"card.md": "# Card (d20)\n\nRoll 3d6 for luck.\n\n::: table trees", "quote.md": "::: rule keep.trees"}
    column = (
        "column_2"
        if table.layout.startswith("bare") or (table.layout, table.told_by) == ("across", "heading")
        else "Tree"
    )
    low, high = table.rows[0]
    renamed = amend("trees", f"name | {column}", f"{f'{low}–{high}' if low < high else low} | Larch")
    amended = {word.replace("Ash", "Larch"): chance for word, chance in table.chances.items()}
    for layers, chances in (([], table.chances), ([renamed], amended)):
        site = read(layered(tmp_path_factory.mktemp("wood"), book, *layers))
        assert site.faults == []
        for name in book.keys() - {"maker.md", "trees.csv"}:
            assert chances_on(site.pages[f"keep/{name}"]) == pytest.approx(chances, abs=0.001)
        assert chances_drawn(site) == chances


CAMP = grid(["d6", "Camp", "Rest"], [("1–3", "Ditch", 1), ("4–6", "Barn", 2)])


def dice_on(site, path):
    return [roll["dice"] for roll in rolls_in(site.pages[path].tokens)]


def test_the_line_under_an_embed_sets_the_dice_of_that_copy_alone(tmp_path):
    card = '::: table camp\n\n::: table camp\n{dice="2d6kh1" roll="each"}\n\n::: table camp\n{dice="none"}'
    site = read(project(tmp_path, {"index.md": f'## Camp\n\n{CAMP}{{dice="2d6kl1"}}', "card.md": card}))
    assert (dice_on(site, "keep/index.md"), dice_on(site, "keep/card.md")) == (["2d6kl1"], ["2d6kl1", "2d6kh1"])
    assert [roll.get("each") for roll in rolls_in(site.pages["keep/card.md"].tokens)] == [None, True]


def test_a_table_that_does_not_roll_stays_so_when_embedded_or_amended(tmp_path):
    book = {"index.md": f'## Camp\n\n{CAMP}{{dice="none"}}', "card.md": "Roll d6.\n\n::: table camp"}
    site = read(layered(tmp_path, book, amend("camp", "Camp | Rest", "Barn | 3")))
    assert dice_on(site, "keep/index.md") == dice_on(site, "keep/card.md") == []


@pytest.mark.parametrize(
    "line", ['::: table keep.camp only="Rest"', "::: table camp\n{only=Rest}", "::: rule keep.camp x"]
)
def test_an_option_that_an_embed_does_not_have_is_reported(tmp_path, line):
    (fault,) = read(project(tmp_path, {"index.md": f"# Keep\n\n{line}\n\n## Camp\n\n{CAMP}"})).faults
    assert (fault.line, fault.is_error) == (3 + line.count("\n"), False)
    assert "has no option" in fault.message


def test_a_copy_on_a_page_in_another_language_keeps_its_own_dice(tmp_path):
    table = grid(["W6", "Fund"], [("1–3", "2W6 Taler"), ("4–6", "nichts")])
    files = {"index.md": "# Book\n\n::: table funde", "de.md": f"---\nlang: de\n---\n# Funde\n\n{table}"}
    book = read_files(tmp_path, files)
    assert [roll["dice"] for roll in rolls_in(book.page("index.md").tokens)] == ["W6"]
    assert "<ts-roll>2W6</ts-roll>" in book.html("index.md")


def test_a_copy_leads_to_the_tables_that_its_original_does(tmp_path):
    gems = grid(["d2", "Gem"], [(1, "Jet"), (2, "Opal")])
    loot = grid(["d2", "Loot"], [(1, "Roll for Gem"), (2, "Dust")])
    far = grid(["d2", "Far"], [(1, "Roll on the Gem table"), (2, "Dust")])
    pages = {
        "index.md": f"## Loot\n\n{loot}\n## Gem\n\n{gems}",
        "card.md": "::: table loot\n\n::: table gem",
        "far.md": far,
    }
    site = read(project(tmp_path, pages))
    leads = {name: re.findall(r'data-leads="(.*?)"', site.pages[f"keep/{name}"].html) for name in pages}
    assert len(leads["index.md"]) == 1
    assert leads["index.md"] == leads["card.md"] == leads["far.md"]


def test_a_copied_or_amended_table_keeps_the_marks_of_its_secrets(tmp_path):
    table = "| Camp | Rest |\n|-|-:|\n| Ditch | 1 |\n| [Crypt]{.secret} | [4]{.secret} |\n{.wide}"
    page = f"## Camp\n\n{table}\n\n## Spies\n\n> [!secret]\n> - Odo"
    book = {"index.md": page, "card.md": "::: table camp\n\n::: table spies"}
    layer = amend("camp", "Camp | Rest", "Crypt | 9")
    site = read(layered(tmp_path, book, layer, drafts=True))
    for html in (site.pages["keep/index.md"].html, site.pages["keep/card.md"].html):
        assert '<table class="wide ts-table"' in html
        assert re.search(r'<span class="?ts-secret"?>Crypt</span>', html)
        assert '<td class="ts-secret ts-right">9' in html
    assert re.search(r'<table class="ts-secret ts-table">.*Odo', html, re.DOTALL)


@pytest.mark.parametrize(
    ("source", "marked"),
    [(CAMP, ["tr"]), (grid(["d2", 1, 2], [("Camp", "a", "b"), ("Rest", 1, 2)]), ["th", "td", "td"])],
)
def test_a_row_keeps_its_class_when_it_is_drawn_again_even_as_a_column(source, marked):
    _, ((table, *_),) = page_of(source)
    table.printed[-1][0].row.attrSet("class", "ts-secret")
    assert [token.tag for token in draw_table(table.rows) if token.attrs.get("class") == "ts-secret"] == marked


def test_an_amended_table_keeps_its_title_and_its_merged_keys(tmp_path):
    rows = "<tr><td rowspan=2>1-3<td>Fog<tr><td>Rain<tr><td>4-6<td>Sun"
    table = f"<table><tr><th colspan=2>Roll 1d6<tr><th><th>Sky{rows}</table>"
    site = read(layered(tmp_path, {"index.md": f"## Sky\n\n{table}"}, amend("sky", "name | Sky", "4-6 | Hail")))
    assert (site.faults, dice_on(site, "keep/index.md")) == ([], ["1d6"])
    assert "Roll 1d6 Sky 1-3 Fog Rain 4-6 Hail book: Sun" in words(site.pages["keep/index.md"].html)


def drawn(book):
    return {ask(book, "it", seed=seed)["shown"][0]["text"] for seed in range(80)}


@pytest.mark.parametrize(
    "table",
    [
        grid([""] * 4, [(1, "a", 3, "c"), (2, "b", 4, "d")]) + '{dice="d4"}',
        grid([""] * 4, [(1, "a", 3, "c"), (2, "b", 4, "d")]) + '{dice="none"}',
        grid([""] * 4, [(1, "a", 2, "b"), (3, "c", 4, "d")]) + '{dice="d4"}',
        grid(["d4", "Look", "", "d4", "Look"], [(1, "a", "", 3, "c"), (2, "b", "", 4, "d")]),
        grid(["d4", "Look", "d4", "More looks"], [(1, "a", 3, "c"), (2, "b", 4, "d")]),
        grid(["Look", "d4", "Look", "d4"], [("a", 1, "c", 3), ("b", 2, "d", 4)]),
        grid(["d2", "Look", "d2", "Look"], [(1, "a", 1, "c"), (2, "b", 2, "d")]),
        grid(["Roll", "1–2", "3", "4–5", "6"], [("Look", "a", "b", "c", "d")]),
    ],
)
def test_a_generator_draws_on_every_part_of_a_table(tmp_path, table):
    book = fenced(tmp_path, "{looks}", f"## Looks\n\n{table}", "generator")
    assert (messages(book), drawn(book)) == ([], set("abcd"))


def test_like_rolls_side_by_side_are_rolled_apart_as_their_page_rolls_them(tmp_path):
    table = grid(["d2", "Hat", "d2", "Boot"], [(1, "a", 1, "x"), (2, "b", 2, "y")])
    assert drawn(fenced(tmp_path, "{t.hat}{t.boot}", f"## T\n\n{table}", "generator")) == {"ax", "ay", "bx", "by"}


def test_a_formula_reads_a_row_of_ranges_as_it_is_printed(tmp_path):
    table = grid(["Roll", "1–3", "4–6"], [("Wood", 10, 20), ("Hill", 30, 40)])
    book = fenced(tmp_path, 'values:\n  far: t["Hill"][5]', f"## T\n\n{table}")
    assert ask(book, "it")["values"] == {"far": 40}
