import re
from pathlib import Path

from site_build import pipeline

MANUAL = (Path(__file__).parent.parent / "docs/manual/contributing.md").read_text("utf-8")


def test_the_manuals_step_passes_the_manuals_test(tmp_path, monkeypatch):
    names = {}
    for example in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        exec(example, names)
    monkeypatch.setattr(pipeline, "_READING", (*pipeline._READING, names["report_bare_pictures"]))
    names["test_a_picture_with_no_description_is_reported"](tmp_path)


def test_each_file_that_it_names_is_there():
    root = Path(__file__).parent.parent
    named = set(re.findall(r"`([\w/-]+/[\w.-]*)`", MANUAL)) - {"site_build/pages/pictures.py", "fuzion/", "bench/"}
    starts = (root, root / "site_build", root / "site_build/browser")
    assert [name for name in named if not any((start / name).exists() for start in starts)] == []
