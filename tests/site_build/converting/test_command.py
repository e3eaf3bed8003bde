import errno
import subprocess
import sys
from collections import Counter
from itertools import count
from pathlib import Path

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


@pytest.mark.parametrize("name", ["a.md", "a.markdown"])
def test_markdown_is_copied_as_it_is(tmp_path, name):
    page = "---\ndraft: true\n---\n# Plot\n\nA [spy]{.secret} %% or two %%\n\n<!-- ask -->\n\n# Aside {.secret}\n"
    (tmp_path / name).write_bytes(page.replace("\n", "\r\n").encode("utf-8-sig"))
    (tmp_path / "b.txt").write_text("Hold the gate.")
    assert main(["import", str(tmp_path / name), "--out", str(tmp_path / "alone")]) == 0
    assert (tmp_path / "alone" / "index.md").read_bytes() == page.encode()
    assert main(["import", str(tmp_path / "b.txt"), str(tmp_path / name), "--out", str(tmp_path / "both")]) == 0
    assert (tmp_path / "both" / "02-a.md").read_bytes() == page.encode()


@pytest.mark.parametrize("step", ["write_bytes", "rename"])
@pytest.mark.parametrize(("error", "code"), [(OSError(errno.ENOSPC, "No space left"), 1), (KeyboardInterrupt(), 130)])
@pytest.mark.parametrize("is_new", [True, False])
def test_a_failed_import_leaves_nothing_and_the_retry_works(tmp_path, monkeypatch, step, error, code, is_new):
    (source := tmp_path / "a.html").write_text("<h1>Arms</h1><p>Cut.<h1>Harm</h1><p>Ouch.")
    out = tmp_path / "books" / "keep"
    if not is_new:
        (out / ".git").mkdir(parents=True)
    before, real, calls = set(tmp_path.rglob("*")), getattr(Path, step), count()

    def failing(*arguments):
        real(*arguments)
        if next(calls) == 1:
            raise error

    with monkeypatch.context() as patch:
        patch.setattr(Path, step, failing)
        assert main(["import", str(source), "--out", str(out)]) == code
    assert set(tmp_path.rglob("*")) == before
    assert main(["import", str(source), "--out", str(out)]) == 0
    assert {file.name for file in out.iterdir()} - {".git"} == {"index.md", "01-arms.md", "02-harm.md", "doubts.txt"}


def test_the_retry_works_after_the_process_dies(tmp_path):
    (source := tmp_path / "a.txt").write_text("Hold the gate.")
    arguments = ["import", str(source), "--out", str(out := tmp_path / "keep")]
    dying = "import os, pathlib, site_build.command as command; pathlib.Path.rename = lambda *_: os._exit(9)"
    assert subprocess.run([sys.executable, "-c", f"{dying}; command.main({arguments!r})"]).returncode == 9
    assert main(arguments) == 0
    assert {file.name for file in out.iterdir()} == {"index.md", "doubts.txt"}
