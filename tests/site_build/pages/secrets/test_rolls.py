"""A secret must not change what a public roll, table or formula gives."""

import json
import re
from html import unescape

import pytest

from site_build.command import main
from tests.folders import folder, read_files
from tests.projects import project, read

ROWS = "|-|-|\n| 1 | A |\n| 2 | B |\n| 3 | C |\n| 4 | D |\n" + "".join(
    f"| [{n}]{{.secret}} | [Wolf]{{.secret}} |\n" for n in (5, 6)
)
GENERATOR = "\n```generator rumour\n{town}\n```"


def dice_of(book):
    return [
        roll["dice"]
        for rolls in re.findall(r' rolls="([^"]*)"', book.html("index.md"))
        for roll in json.loads(unescape(rolls))
    ]


def answer(capsys, root, *words):
    assert main(["calc", "--project", str(root), "--json", *words]) == 0
    return json.loads(capsys.readouterr().out)["values"]


@pytest.mark.parametrize("table", [f"| d6 | Rumour |\n{ROWS}", f'| Roll | Rumour |\n{ROWS}{{dice="d6"}}\n'])
def test_a_table_with_secret_rows_keeps_the_dice_that_it_names(tmp_path, table):
    book = read_files(tmp_path, {"index.md": f"# Town\n\n{table}{GENERATOR}"})
    assert (dice_of(book), book.faults, "book.rumour" in book.site.declarations.calculators) == (["d6"], [], True)


@pytest.mark.parametrize(
    "table",
    [
        f"| Roll | Rumour |\n{ROWS}",
        "<table><tr><th>Roll<th>Rumour</tr>"
        + "".join(f"<tr{' hidden' if n > 4 else ''}><td>{n}<td>A</tr>" for n in range(1, 7))
        + "</table>\n",
    ],
)
def test_its_dice_are_not_guessed_from_the_rows_that_are_left(tmp_path, table):
    players, gm = (
        read_files(tmp_path, {"index.md": f"# Town\n\n{table}{GENERATOR}"}, drafts=each) for each in (False, True)
    )
    assert (dice_of(players), dice_of(gm), gm.faults) == ([], ["d6"], [])
    assert ["has secret rows" in fault.message for fault in players.site.faults] == [True]


@pytest.mark.parametrize(
    "secret",
    [
        "| Item | Cost |\n|-|-|\n| Rope | 1 |\n{.secret}",
        "| [Item]{.secret} | |\n|-|-|\n| [Rope]{.secret} | [1]{.secret} |",
    ],
)
def test_a_name_means_one_table_in_both_editions(tmp_path, capsys, secret):
    public = "".join(f"\n\n| Item | Cost |\n|-|-|\n| Rope | {cost} |" for cost in (10, 100))
    fence = '```calculator rope\nvalues:\n  first: prices["Rope"].cost\n  second: prices_2["Rope"].cost\n```'
    folder(tmp_path, {"index.md": f"# Town\n\n## Prices\n\n{secret}{public}\n\n{fence}"})
    for edition in ([], ["--drafts"]):
        assert answer(capsys, tmp_path, "book.rope", *edition) == {"first": 10, "second": 100}


def test_the_gm_rolls_dice_with_their_secret_part(tmp_path):
    source = "# Town\n\nRoll 1d6[+2]{.secret}, or [3]{.secret}d8."
    plain = read_files(tmp_path / "a", {"index.md": source}, drafts=True).html("index.md")
    own = read(project(tmp_path / "b", {"index.md": source}, drafts=True)).pages["keep/index.md"].html
    for html in (plain, own):
        assert set(re.findall(r'<ts-roll dice="([^"]*)"', html)) == {"1d6+2", "3d8"}


def test_the_gms_creature_has_its_secret_name_and_figures(tmp_path):
    source = "# Town\n\n```statblock\nname: Newt [King]{.secret}\nhp: [9]{.secret}\n```"
    (creature,) = read_files(tmp_path, {"index.md": source}, drafts=True).site.bestiaries["book"].creatures
    assert (creature.name, list(creature.counters.values())) == ("Newt King", [9])


def test_a_spreadsheet_with_a_mark_is_left_out_whole(tmp_path):
    book = read_files(tmp_path, {"index.md": "# Town\n\n::: table cast", "cast.csv": "Who,What\nBaker,[Wolf]{.secret}"})
    assert ("Wolf" in book.html("index.md"), ("cast.csv", 1, "draft") in book.faults) == (False, True)
