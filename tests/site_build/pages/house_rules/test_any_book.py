"""A layer over a folder of Markdown, whose calculators read the tables in its pages and spreadsheets."""

import json
import re

import pytest

from rules_core import Standing
from site_build.command import main
from site_build.faults import BuildError
from tests import layers
from tests.folders import Reading, folder
from tests.layers import amend, words
from tests.projects import read
from tests.salt_road import FILES


@pytest.fixture
def layered(tmp_path):
    """Adds to the page that `tableside new --amend` writes, and reads the site."""
    assert main(["new", "--amend", str(folder(tmp_path / "road", FILES)), str(tmp_path / "table")]) == 0

    def add(*lines):
        with (tmp_path / "table/docs/ours/index.md").open("a", encoding="utf-8") as page:
            page.write("\n## Salt\n\n" + "".join(lines))
        return read(tmp_path / "table")

    return add


def ask(site, name, **inputs):
    return site.declarations.calculators[f"book.{name}"].run(inputs, {})


def test_a_spreadsheets_rows_are_changed_added_and_removed(layered):
    site = layered(
        amend("weapons", "weapon | damage", "Knife | d10"),
        amend("book.weapons add", "name | damage", "Whip | d4"),
        amend("weapons remove", "name", "Sabre"),
    )
    assert not site.faults
    assert site.declarations.calculators["book.attack"].opens["weapon"] == "knife"
    knife, whip, pike = (ask(site, "attack", weapon=name, armour="0", guard="3") for name in ("knife", "whip", "pike"))
    assert [each.numbers["damage_mean"] for each in (knife, whip, pike)] == [5.5, 2.5, 7]
    marked = [step.text for step in knife.steps if step.standing is Standing.HOUSE]
    assert "Knife: Damage is d10 here, and d6 in the book" in marked[0]
    assert not any(step.amended for step in pike.steps)
    page = words(site.pages["book/index.md"].html)
    assert "Knife d10 book: d6 2,5 Pike 2d6 1200 Whip added d4 House rule Struck out: Sabre. See Salt." in page


def test_a_pages_table_is_changed_where_it_is_written_and_still_rolls(layered, tmp_path):
    site = layered(
        amend("scars", "guard lost | mark", "3-4 | Shaken"), amend("trades", "name | 2d6", "spy | 11-12", "drover | 10")
    )
    assert not site.faults
    scarred = ask(site, "attack", weapon="pike", armour="0", guard="3", roll_shown="1 2")
    assert any("Mark is Shaken here" in step.text for step in scarred.steps)
    assert "3–4 Shaken book: Winded: rest for 1d4 hours" in words(site.pages["book/index.md"].html)
    html = site.pages["book/people.md"].html
    assert "10 book: 10–11 drover 11-12 book: 12 spy" in words(html)
    plain = Reading(tmp_path / "road").html("people.md")
    assert html.count("<ts-roll") == plain.count("<ts-roll") > 0


def test_a_roll_tables_row_is_named_by_its_range_under_name(layered):
    site = layered(amend("scars", "name | mark", "3-4 | Shaken"))
    assert "3–4 Shaken book: Winded" in words(site.pages["book/index.md"].html)


def test_a_list_gains_and_loses_entries(layered):
    site = layered(amend("names add", "name", "Wren"), amend("names remove", "name", "Mira", "Odo", "Tamsin", "Ulf"))
    assert "Wren is added here" in ask(site, "stranger", seed="1").steps[0].text
    assert "Names Wren added House rule Struck out: Mira, Odo, Tamsin, Ulf." in words(site.pages["book/people.md"].html)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        (amend("wepons", "name | damage", "Knife | d4"), r"index.md:\d+: there is no table.*mean book.weapons\?"),
        (amend("weapons", "name | damage", "Knive | d4"), r"index.md:\d+: .*no row “Knive”.*mean Knife\?"),
        (amend("weapons", "name | prise", "Knife | 4"), r"index.md:\d+: .*no column “prise”.*mean [pP]rice\?"),
        (
            amend("weapons", "name | price", "Knife | dear"),
            r"index.md:\d+: “dear” under Price: this column holds figures",
        ),
    ],
)
def test_a_mistake_is_told_and_list_still_shows_the_right_names(layered, tmp_path, capsys, line, told):
    with pytest.raises(BuildError, match=told):
        layered(line)
    assert main(["list", "--project", str(tmp_path / "table")]) == 1
    assert "book.weapons\n    columns: Weapon | Damage | Price\n    rows: Knife; Sabre; Pike" in capsys.readouterr().out


def test_list_gives_each_table_once_with_the_rows_that_it_has_here(layered, tmp_path, capsys):
    layered(amend("weapons add", "name", "Whip"), amend("goals add", "aim", "rest"))
    capsys.readouterr()
    assert main(["list", "--tables", "--json", "--project", str(tmp_path / "table")]) == 0
    assert {table["id"]: table["rows"][-1] for table in json.loads(capsys.readouterr().out)} == {
        "book.scars": "A broken arm, which takes a season to knit",
        "book.trades": "spy",
        "book.goals": "rest",
        "book.weapons": "Whip",
        "book.unused": "X",
    }


@pytest.mark.parametrize("book", ["dbzx", "house", "zenfar", "megaman"])
def test_a_new_layer_over_each_of_our_books_is_without_fault(tmp_path, book):
    assert main(["new", "--amend", book, str(tmp_path)]) == 0
    site = read(tmp_path)
    assert not site.faults
    assert "When the book is silent" in words(site.pages["ours/changes.md"].html)


@pytest.mark.parametrize(
    ("book", "into", "told"),
    [("dbz", "table", "dbzx"), ("road", "road", "not empty"), ("road", "road/table", "inside the book")],
)
def test_new_refuses_and_writes_nothing(tmp_path, monkeypatch, capsys, book, into, told):
    monkeypatch.chdir(folder(tmp_path / "road", FILES).parent)
    before = set(tmp_path.rglob("*"))
    assert main(["new", "--amend", book, into]) == 1
    assert told in capsys.readouterr().err
    assert set(tmp_path.rglob("*")) == before


def test_a_books_dice_mean_the_same_in_its_layer_and_where_its_rule_is_quoted(tmp_path):
    book = {"index.md": "---\ndice: plus-keeps-highest\n---\n# Keep\n\n## Blows\n\nRoll d8+d8."}
    root = layers.layered(tmp_path, book, "Roll d6+d6.")
    folder(root, {"docs/other/index.md": "# Other\n\n::: rule keep.blows\n\nRoll d4+d4."})
    (root / "mkdocs.yml").write_text((root / "mkdocs.yml").read_text().replace("books:\n", "books:\n    - id: other\n"))
    pages = read(root).pages
    rolls = re.findall(r"<ts-roll([^>]*)>([^<]*)", pages["ours/index.md"].html + pages["other/index.md"].html)
    assert {dice: "plus-keeps-highest" in said or "kh" in said for said, dice in rolls} == {
        "d6+d6": True,
        "d8+d8": True,
        "d4+d4": False,
    }
