"""A table rolls alike on its page, embedded and amended, whether it is read in place or in a preview."""

import pytest
from playwright.sync_api import expect

from rules_core import percent
from site_build.with_mkdocs.building import build
from tests.any_table import AnyTable
from tests.browser.hosts import hosted
from tests.browser.players import Player
from tests.layers import amend, layered

ROWS = [(1, 1), (2, 2), (3, 4), (5, 6)]
TABLES = {
    "down": AnyTable("2d6kl1", ROWS, "down", "attribute"),
    "across": AnyTable("2d6kl1", ROWS, "across", "label"),
    "halves": AnyTable("2d6kl1", ROWS, "halves", "heading"),
}
BEAST = "## Boar\n\n8 HP"
MOTH = "## Moth\n\n3d4! HP\n\n"


@pytest.fixture(scope="module")
def reader(browser, tmp_path_factory):
    pages = {"beasts.md": f"---\ncreatures: {{counters: [HP]}}\n---\n# Beasts\n\n{BEAST}", "index.md": "# Keep\n\n"}
    for name, table in TABLES.items():
        pages[f"{name}.md"] = f"# {name}\n\n{table.heading}\n\n{table.written}{table.attribute}"
        pages[f"{name}-card.md"] = f"# Card\n\n## Copy\n\nRoll 3d6 for luck.\n\n::: table {name}-trees"
        pages["index.md"] += f"- [{name}]({name}.md#trees)\n- [{name}-card]({name}-card.md#copy)\n"
    layer = MOTH + "## Elms\n\n" + amend("down-trees", "name | Tree", "3–4 | Larch")
    root = layered(tmp_path_factory.mktemp("wood"), pages, layer)
    build(root, root / "site")
    with hosted(root / "site") as server, Player(browser, server.url) as someone:
        yield someone


@pytest.mark.parametrize("copy", ["", "-card"])
@pytest.mark.parametrize("name", TABLES)
def test_a_preview_rolls_as_the_page_does(reader, name, copy):
    def check(table):
        chances = table.locator("[data-chance]").evaluate_all("cells => cells.map((cell) => cell.dataset.chance)")
        assert sorted(chances) == sorted(map(percent, TABLES[name].chances.values()))
        table.get_by_role("textbox").fill("6 3")
        marked = table.locator("[aria-current]:not([data-key])")
        expect(marked).to_have_text(["Larch book: Fir" if name == "down" else "Fir"])
        table.get_by_role("button", name="Roll 2d6").tap()
        expect(table).to_have_attribute("data-state", "ready")
        total = int(table.locator("output").get_attribute("data-value"))
        low, high = next(row for row in ROWS if total <= row[1])
        expect(table.locator("[aria-current][data-key]")).to_have_text([f"{low}–{high}" if low < high else str(low)])

    check(reader.open(f"keep/{name}{copy}/").locator("ts-roll-table"))
    page = reader.open("keep/")
    page.locator("article").get_by_role("link", name=f"{name}{copy}", exact=True).first.tap()
    expect(page.get_by_role("dialog")).to_have_attribute("data-state", "ready")
    check(page.get_by_role("dialog").locator("ts-roll-table"))


def test_a_layers_creature_joins_its_books_fight(reader):
    for path in ("keep/beasts/", "ours/"):
        page = reader.open(path)
        page.get_by_role("button", name="Add to fight").tap()
        expect(page.get_by_role("link", name="1 in the fight")).to_be_visible()
    page.get_by_role("link", name="1 in the fight").tap()
    expect(page.locator("article")).to_contain_text("Boar")
    expect(page.locator("article")).to_contain_text("Moth")
