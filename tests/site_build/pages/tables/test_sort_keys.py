"""The order that the build gives a column's cells."""

import re

import pytest

from rules_core.dice.notation import Dialect
from site_build.pages.notation import Notation
from site_build.pages.tables.sort_keys import sort_keys
from tests.layers import amend, layered
from tests.projects import read
from tests.roll_tables import grid


@pytest.mark.parametrize(
    ("lang", "rising"),
    [
        # The means are 0, 2, 2.5, 4.2, 7.2, 10.5, 12.2, 13.8, 14.5 and 35.
        ("", ["3dF", "4d6>=4", "d4", "d6!", "2d20kl1", "3d6", "4d6kh3", "2d20kh1", "d20+4", "(1d4+1) × 10"]),
        ("", ["–1d4", "1d4 − 1", "2", "d6 + your Might", "1d8 fire", "d%"]),
        ("", ["−3", "-1", "1/4", "½", "×1.25", "1½", "~2", "3, 4, 5", "4th", "up to 5", "6–20", "+9", "1,200", "2k"]),
        ("", ["3 inches", "50 cm", "5 ft.", "2 m", "10–20 m", "1 km", "2 miles"]),
        ("", ["30 s", "1 minute", "1d4 hours", "8+ hours", "2 days"]),
        ("", ["5 cp", "1 sp", "15 cp", "1.200 gp", "2d6gp", "1,200 gp"]),
        ("de", ["0,5 GM", "1,500 GM", "2 GM", "30 GM", "1.200 GM", "1.200,5 GM", "10.000 GM"]),
        ("de", ["W4", "3", "1W6", "2W6"]),
        ("fr", ["0,5 po", "2 po", "1 200 po"]),
        ("de-CH", ["0.5 Fr", "2 Fr", "1’200 Fr"]),
    ],
)
def test_amounts_are_ranked_by_their_size_or_their_mean(lang, rising):
    assert sort_keys(rising, Notation.of(Dialect.COMMON, lang)) == list(map(str, range(len(rising))))


def test_dice_are_ranked_in_the_books_dialect():
    assert sort_keys(["d8+d8", "7"], Notation()) == ["1", "0"]
    assert sort_keys(["d8+d8", "7"], Notation(Dialect.PLUS_KEEPS_HIGHEST)) == ["0", "1"]


def test_words_blanks_and_dice_with_slow_odds_have_no_rank():
    column = ["Varies", "Mach 1,000", "—", "n/a", "", "900d100kh400", "7", "2d6"]
    assert sort_keys(column, Notation()) == ["", " Mach 1000", "-", "-", "-", "", "0", "0"]


def test_each_row_has_its_keys_under_house_rules_and_in_a_copy(tmp_path):
    table = grid(["Ware", "Price", "Note"], [(name, price, "Plain") for price, name in enumerate("ABCDEFGH", 1)])
    book = {"index.md": f"# Keep\n\n## Wares\n\n{table}", "card.md": "# Card\n\n::: table wares"}
    site = read(layered(tmp_path, book, amend("wares", "Ware | Price", "A | 50")))
    for page in ("keep/index.md", "keep/card.md"):
        assert re.findall(r'<tr data-sort="(.*?)"', site.pages[page].html) == [f"|{rank}" for rank in "70123456"]


def test_coins_that_we_do_not_know_are_sorted_each_among_its_own():
    rising = ["1,5 GM", "10 GM", "1.000 GM", "1 KM", "150 KM", "5 SM", "12 SM"]
    assert sort_keys(rising, Notation.of(Dialect.COMMON, "de")) == list("0123456")
