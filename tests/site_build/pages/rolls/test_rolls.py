import re

import pytest

from site_build.faults import BuildError
from tests.projects import project, read

PAGE = """
# Blows {#blows}

Claws deal d8+d8.

!!! ruling "Only 1d6 counts."
    Not 2d6.

| Roll | Blow |
|---|---|
| 1-73 | Hit |
| 75-00 | Hard hit |
"""


def test_a_gap_is_one_warning_at_its_line_however_often_the_table_is_shown(tmp_path):
    site = read(project(tmp_path, {"index.md": PAGE, "again.md": "# Again\n\n::: rule keep.blows\n"}))
    ((file, line, kind, message, is_error),) = site.faults
    assert (file, line, kind, is_error) == (str(tmp_path / "docs/keep/index.md"), 11, "roll-gap", False)
    assert message == "this d100 table has no row for 74"
    assert "<ts-roll-table" in site.pages["keep/again.md"].html


@pytest.mark.parametrize(
    ("bands", "found"),
    [
        ('Band(1, 4, "Wary"), Band(5, 6, "Calm")', []),
        ('Band(1, 4, "Wary"), Band(5, 5, "Calm"), Band(6, 6, None)', []),
        ('Band(1, 4, "Wary"), Band(5, 5, "Calm")', [(3, "roll-gap")]),
        ('Band(2, 4, "Wary"), Band(5, 6, "Calm")', [(3, "roll-gap")]),
        ('Band(1, 4, "Wary"), Band(5, 7, "Calm")', [(3, "roll-unreachable")]),
    ],
)
def test_a_declared_table_is_checked_against_its_die(tmp_path, bands, found):
    python = (
        f'from rules_core import Band, RangeTable\nMOODS = RangeTable("keep.moods", "d6", [{bands}], {{"Mood": str}})'
    )
    site = read(project(tmp_path, {"index.md": "# Moods\n\n::: table keep.moods\n"}, python))
    assert [(fault.line, fault.kind) for fault in site.faults] == found


def test_an_attribute_settles_a_declared_table(tmp_path):
    table = 'RangeTable("keep.moods", "d6", [Band(1, 3, "Wary"), Band(4, 6, "Calm")], {"Mood": str})'
    python = f"from rules_core import Band, RangeTable\nMOODS = {table}"
    site = read(project(tmp_path, {"index.md": '# Moods\n\n::: table keep.moods\n{dice="2d6kl1"}\n'}, python))
    assert (site.faults, 'data-chance="75%"' in site.pages["keep/index.md"].html) == ([], True)


def test_a_book_sets_its_dialect_and_a_summary_stays_text(tmp_path):
    html = read(project(tmp_path, {"index.md": PAGE}, book={"dice": ["round-up"]})).pages["keep/index.md"].html
    assert '<ts-roll dialect="round-up">2d6</ts-roll>' in html
    assert "Only 1d6 counts." in html


def test_dice_in_the_text_are_read_as_the_pages_table_reads_them(tmp_path):
    pages = {"index.md": "Roll d44.\n\n| d44 | Omen |\n|-|-|\n| 11-24 | Crow |\n| 31-44 | Owl |\n", "b.md": "Roll d44."}
    site = read(project(tmp_path, pages))
    assert '<ts-roll dialect="digit-dice">d44</ts-roll>' in site.pages["keep/index.md"].html
    assert "<ts-roll>d44</ts-roll>" in site.pages["keep/b.md"].html


def test_an_author_says_what_a_word_rolls(tmp_path):
    site = read(project(tmp_path, {"index.md": '# A\n\nRoll a `d8`{dice="d8!"}.\n\nOr `this`{dice="lots"}.'}))
    assert '<ts-roll dice="d8!">d8</ts-roll>' in site.pages["keep/index.md"].html
    assert [(fault.line, fault.kind) for fault in site.faults] == [(5, "roll-setting")]


def test_two_stars_that_multiply_are_no_emphasis(tmp_path):
    page = "# A\n\nTake 1d6*10 gold, (d4+1)*5 silver, d8*level gems and *2d6*."
    html = read(project(tmp_path, {"index.md": page})).pages["keep/index.md"].html
    assert re.findall("<ts-roll[^>]*>(.*?)</ts-roll>", html) == ["1d6*10", "(d4+1)*5", "d8*level", "2d6"]
    assert html.count("<em>") == 1


def test_no_term_is_linked_inside_a_roll(tmp_path):
    page = '# A\n\nRoll Might + d6 with all your Might.\n\n## Might {terms="Might"}\n\nHow strong you are.'
    html = read(project(tmp_path, {"index.md": page})).pages["keep/index.md"].html
    assert '>Might + d6</ts-roll> with all your <a class="ts-term"' in html


def test_an_unknown_dialect_stops_the_build(tmp_path):
    with pytest.raises(BuildError, match="`dice` of keep: There is no dice dialect “pirate”"):
        read(project(tmp_path, {"index.md": PAGE}, book={"dice": "pirate"}))
