import json
import logging
import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from site_build.faults import BuildError
from site_build.project.settings import BUNDLED
from site_build.with_mkdocs.building import build
from site_build.writing.output import mark_as_ours, staged
from tests.browser.keep import keep
from tests.projects import project


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def write(out, **files):
    with staged(out) as folder:
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        mark_as_ours(folder)


def differing(one, other):
    return {path for path in one | other if one.get(path) != other.get(path)}


def test_mkdocs_builds_the_same_bytes_on_another_day(site, tmp_path):
    another_day = os.environ | {"SOURCE_DATE_EPOCH": "86400", "PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet", "--site-dir", tmp_path]
    subprocess.run(command, cwd=BUNDLED, env=another_day, check=True)
    assert differing(contents(tmp_path), contents(site)) == set()


def test_properdocs_builds_the_same_site_but_for_its_name(site, tmp_path):
    command = [sys.executable, "-m", "properdocs", "build", "-f", "mkdocs.yml", "--strict", "--quiet", "-d", tmp_path]
    subprocess.run(command, cwd=BUNDLED, check=True)
    assert b"ProperDocs" in (tmp_path / "index.html").read_bytes()
    theirs, ours = (
        {path: re.sub(rb'<meta name="generator".*', b"", saved) for path, saved in contents(each).items()}
        for each in (tmp_path, site)
    )
    assert differing(theirs, ours) == {"tableside-files.json"}  # It holds each page's digest.


def test_neither_the_date_nor_the_folder_is_in_a_site_with_an_address(tmp_path, monkeypatch):
    for day, name in enumerate(("here", "there")):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(day * 86400))
        build(keep(tmp_path / name), tmp_path / f"{name}-site", site_url="https://example.org/rules/")
    here = contents(tmp_path / "here-site")
    assert b"<loc>https://example.org/rules/keep/cellar/</loc>" in here["sitemap.xml"]
    assert differing(here, contents(tmp_path / "there-site")) == set()


def test_a_failed_build_leaves_the_last_one_whole(tmp_path):
    build(keep(tmp_path), out := tmp_path / "site")
    before = contents(out)
    (tmp_path / "keep.py").write_text("def (")
    with pytest.raises(BuildError):
        build(tmp_path, out)
    assert contents(out) == before


def test_a_build_replaces_only_what_the_last_one_wrote(tmp_path):
    write(tmp_path, old="1", kept="1")
    (tmp_path / "CNAME").write_text("mine")
    write(tmp_path, kept="2")
    assert {path: text for path, text in contents(tmp_path).items() if path[0] != "."} == {
        "kept": b"2",
        "CNAME": b"mine",
    }
    with pytest.raises(BuildError, match="CNAME is in the way"):
        write(tmp_path, CNAME="ours")


def test_a_persons_file_in_a_folder_of_ours_outlives_every_build(tmp_path):
    write(tmp_path, **{"assets/a.js": "1", "inn/index.html": "1", "gone/deep/index.html": "1"})
    for path in ("assets/my-map.png", "inn/notes.txt"):
        (tmp_path / path).write_text("mine")
    for _ in range(2):
        write(tmp_path, **{"assets/b.js": "2"})
    before = contents(tmp_path)
    assert before.keys() == {".tableside", "assets/b.js", "assets/my-map.png", "inn/notes.txt"}
    assert not (tmp_path / "gone").exists()
    with pytest.raises(BuildError, match=r"my-map\.png is in the way"):
        write(tmp_path, **{"assets/my-map.png": "ours", "new": "3"})
    assert contents(tmp_path) == before


def test_a_mark_that_names_whole_folders_still_spares_a_persons_file(tmp_path):
    build(project(tmp_path, {"index.md": "# Keep", "plot.md": "# Plot"}), out := tmp_path / "site")
    (out / ".tableside").write_text(json.dumps([entry.name for entry in out.glob("[!.]*")]))
    (out / "assets/my-map.png").write_text("mine")
    (tmp_path / "docs/keep/plot.md").unlink()
    build(tmp_path, out)
    build(tmp_path, tmp_path / "fresh")
    assert differing(contents(out), contents(tmp_path / "fresh")) == {"assets/my-map.png"}


def test_a_mark_cannot_reach_outside_its_folder(tmp_path):
    write(out := tmp_path / "site", page="1")
    (tmp_path / "thesis").write_text("mine")
    (out / "link").symlink_to(tmp_path)
    (out / ".tableside").write_text(json.dumps(["../thesis", str(tmp_path / "thesis"), "link/thesis", "page"]))
    write(out, page="2")
    assert (tmp_path / "thesis").read_text() == "mine"


@pytest.mark.parametrize("has_own_file", [False, True])
def test_a_name_may_change_its_case_on_a_disk_that_ignores_case(tmp_path, monkeypatch, has_own_file):
    def as_on_disk(path):
        found = Path("/")
        for part in Path(path).parts[1:]:
            names = os.listdir(found) if os.access(found, os.F_OK) else []  # noqa: PTH208
            found /= next((name for name in names if name.lower() == part.lower()), part)
        return found

    write(tmp_path, **{"Inn/index.html": "1", "Map.png": "1"})
    if has_own_file:
        (tmp_path / "Inn/.DS_Store").write_text("mine")
    with monkeypatch.context() as disk:
        for name in ("stat", "lstat"):
            usual = getattr(os, name)
            disk.setattr(
                os,
                name,
                lambda path, usual=usual, **rest: usual(path if "dir_fd" in rest else as_on_disk(path), **rest),
            )
        assert (tmp_path / "MAP.PNG").exists()
        write(tmp_path, **{"inn/index.html": "2", "map.png": "2"})
    own = {"inn/.DS_Store"} if has_own_file else set()
    assert contents(tmp_path).keys() == {".tableside", "inn/index.html", "map.png", *own}


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    with pytest.raises(BuildError, match="did not write"):
        write(tmp_path, page="1")
    assert contents(tmp_path) == {"thesis.txt": b"years of work"}


def test_a_swap_that_fails_half_way_is_undone(tmp_path, monkeypatch):
    write(tmp_path, a="1", b="1")
    before, replace = contents(tmp_path), Path.replace

    def fail_on_b(source, target):
        if source.parts[-2:] == ("new", "b"):
            raise OSError("No space left on device")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", fail_on_b)
    with pytest.raises(BuildError, match="No space left"):
        write(tmp_path, a="2", b="2")
    assert contents(tmp_path) == before


def test_a_build_that_fails_spares_the_site_of_one_that_ran_beside_it(tmp_path, caplog, monkeypatch):
    out, is_waiting = tmp_path / "site", threading.Event()
    caplog.set_level(logging.INFO, "tableside")
    monkeypatch.setattr(caplog.handler, "filters", [lambda record: is_waiting.set()])
    with ThreadPoolExecutor() as pool, pytest.raises(KeyError), staged(out):
        other = pool.submit(write, out, page="theirs")
        assert is_waiting.wait(60)
        raise KeyError
    other.result()
    assert contents(out) == {"page": b"theirs", ".tableside": b'["page"]'}


KILLED = """
import os, sys
from pathlib import Path
from site_build.writing.output import staged

moves, replace = iter(range(int(sys.argv[2]))), Path.replace
Path.replace = lambda *paths: replace(*paths) if next(moves, None) is not None else os._exit(9)
with staged(Path(sys.argv[1])) as folder:
    (folder / "b").mkdir(), (folder / "b/c").write_text("2"), (folder / "c").write_text("2")
"""


@pytest.mark.parametrize("has_site", [False, True])
def test_after_a_kill_at_any_move_the_next_build_succeeds_and_cleans_up(tmp_path, has_site):
    for moves in count():
        out = tmp_path / str(moves)
        if has_site:
            write(out, **{"a": "1", "b/old": "1"})
            (out / "b/mine").write_text("mine")
        status = subprocess.run([sys.executable, "-c", KILLED, out, str(moves)]).returncode
        write(out, d="3")
        assert sorted(entry.name for entry in out.iterdir()) == [".tableside", *(["b"] if has_site else []), "d"]
        assert contents(out).keys() - {".tableside"} == ({"b/mine", "d"} if has_site else {"d"})
        if status != 9:
            break
    assert (status, moves) == (0, 5 if has_site else 3)


def test_a_failure_ends_with_no_word_of_mkdocs_own(tmp_path):
    with pytest.raises(BuildError) as raised:
        build(project(tmp_path, {"index.md": "[x](gone.md)"}), tmp_path / "site")
    assert str(raised.value) == "Nothing was written."
    assert not (tmp_path / "site").exists()
