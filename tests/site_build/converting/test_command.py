import sys
from collections import Counter

import pytest

from site_build.command import main
from site_build.converting.document import Document
from site_build.converting.word_count import tally
from tests.imported import refusal


def test_it_never_overwrites(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("Hold the gate.")
    assert main(["import", str(tmp_path / "a.txt"), "--out", str(tmp_path)]) == 1
    assert "is not empty" in capsys.readouterr().err
    assert [file.name for file in tmp_path.iterdir()] == ["a.txt"]


@pytest.mark.parametrize("name", ["a.txt", "a.pdf", "a.docx"])
def test_build_names_the_command(tmp_path, capsys, name):
    (tmp_path / name).write_text("Hold the gate.")
    assert main(["build", str(tmp_path / name), "--out", str(tmp_path / "site")]) == 1
    assert "tableside import" in capsys.readouterr().err


def test_a_missing_library_names_the_extra(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "mammoth", None)
    monkeypatch.delitem(sys.modules, "site_build.converting.office.word", raising=False)
    (tmp_path / "a.docx").touch()
    assert "tableside[import]" in refusal(tmp_path / "a.docx", capsys)


def test_a_file_past_the_limit_is_not_read(tmp_path, capsys):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(10_000_001)
    assert "over 10 MB" in refusal(tmp_path / "a.txt", capsys)


def test_the_count_sees_a_lost_word_and_an_added_one_but_not_a_rejoined_one(tmp_path):
    document = Document(tmp_path, source=[("line 1", "Lose 12 Hits when fall-\ning. Page 3")], dropped=["Page 3"])
    count = tally(document, ["Lose 13 Hits when falling."])
    assert (count.lost, count.added) == (Counter(["12"]), Counter(["13"]))
    assert tally(document, ["Lose 21 Hits when falling."]).lost == Counter(["12"])
