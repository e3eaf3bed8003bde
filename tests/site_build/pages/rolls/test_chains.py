import json
import re

import pytest

from tests.folders import read_files

GEMS = "| d2 | Gem |\n|-|-|\n| 1 | Opal |\n| 2 | Jade |\n"
BUTTON = "Roll: Rare gems"
OTHERS = {
    "beasts.md": "# Wild beasts\n\n| d2 | Beast |\n|-|-|\n| 1 | Rat |\n| 2 | Bat |\n",
    "daze.md": f"# Daze\n\n{'The target reels about. ' * 12}\n\n| d2 | Act |\n|-|-|\n| 1 | Flee |\n| 2 | Stand |\n",
}


def leads(tmp_path, result):
    """The tables that are rolled, and then the buttons for those that are not."""
    page = f"# Loot\n\n| d2 | Find |\n|-|-|\n| 1 | {result} |\n| 2 | Dust |\n\n## Rare gems\n\n{GEMS}^stones\n"
    book = read_files(tmp_path, {"index.md": page, **OTHERS})
    assert book.faults == []
    wrappers = [token for each in book.pages for token in each.tokens if token.type == "roll_table_open"]
    titles = {roll["id"]: roll["title"] for token in wrappers for roll in json.loads(token.attrs["rolls"])}
    cells = [token.attrs for token in book.page("index.md").tokens]
    rolled = [titles[lead.split("#")[1]] for cell in cells for lead in cell.get("data-leads", "").split()]
    buttons = [words for cell in cells for words in json.loads(cell.get("data-offers", "{}")).values()]
    assert len([each for each in buttons if each.startswith("Again: ")]) == len(set(rolled)) * (result != "Gem")
    return rolled + [each for each in buttons if not each.startswith("Again: ")]


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("Some [gems](#rare-gems)", ["Gem"]),
        ("`dice: [[#^stones]]`", ["Gem"]),
        ("A [[Wild beasts|beast]]".replace("|", r"\|"), ["Beast"]),
        ("Roll for **Rare gem** and keep it", ["Gem"]),
        ("See the Wild Beasts table", ["Beast"]),
        ("Gem", ["Gem"]),
        ("A [Gem] in a box, and roll on the wild beasts table", ["Gem", "Beast"]),
        ("Roll on [this table](#loot) again", ["Find"]),
        ("Roll for [the daze](daze.md)", ["Act"]),
        ("You cast [daze](daze.md)", []),
        ("Roll twice on the Gem table", ["Gem", "Gem"]),
        ("Roll 1d2 on the Gem table", ["Gem"]),
        ("Wirf auf der Tabelle Wild beasts", ["Beast"]),
        ("2d6 coins, and roll for Gem", ["Gem"]),
        ("1d4 [gems](#rare-gems)", ["Gem"]),
        ("Roll three times on the Gem table", ["Gem"]),
        ("Roll on the Gem table or the Wild beasts table", [BUTTON, "Roll: Wild beasts"]),
        ("1d4 rolls on the Gem table", [BUTTON]),
        ("Roll 1d4 times on the Gem table", [BUTTON]),
        ("Roll 1d4 on the Gem table", [BUTTON]),
        ("Wirf 1d4 auf [Gem]", [BUTTON]),
        ("Roll on the Gem table, with +2", [BUTTON]),
        ("Roll twice on the Gem table and keep the better", [BUTTON]),
        ("Do not roll on the Gem table", [BUTTON]),
        ("A gem in a box", []),
        ("Roll on a beast table", []),
    ],
)
def test_a_result_that_links_or_names_a_table_leads_to_it(tmp_path, result, expected):
    assert leads(tmp_path, result) == expected


def test_obsidians_roller_in_the_text_rolls_its_table(tmp_path):
    book = read_files(tmp_path, {"index.md": f"# Loot\n\nTake `dice: [[index#^stones]]`.\n\n{GEMS}\n^stones\n"})
    assert re.search(r'<ts-roll table="#\w+">stones</ts-roll>', book.html("index.md"))
