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


def test_a_book_sets_its_dialect_and_a_summary_stays_text(tmp_path):
    html = read(project(tmp_path, {"index.md": PAGE}, book={"dice": ["round-up"]})).pages["keep/index.md"].html
    assert '<ts-roll dialect="round-up">2d6</ts-roll>' in html
    assert "Only 1d6 counts." in html


def test_an_unknown_dialect_stops_the_build(tmp_path):
    with pytest.raises(BuildError, match="`dice` of keep: There is no dice dialect “pirate”"):
        read(project(tmp_path, {"index.md": PAGE}, book={"dice": "pirate"}))
