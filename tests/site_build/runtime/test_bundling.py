import gzip
import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from site_build.faults import BuildError
from site_build.runtime import bundle, cache, release
from site_build.runtime.compiler import Compiler, Source

CORE = {"engine/__init__.py": b"import json\n"}


def contents(runtime, pack):
    index, _, body = gzip.decompress(runtime.files[runtime.manifest["packs"][pack]]).partition(b"\n")
    files = {}
    for path, size in json.loads(index):
        files[path.removeprefix("/lib/python3.14/")], body = body[:size], body[size:]
    return files


def with_book(source, **others):
    return bundle({"core": CORE, "book": {"book.py": source}, **others})


def test_a_books_standard_modules_travel_in_its_own_pack():
    runtime = with_book(b"import json\ndef average(): import statistics\n")
    assert {"statistics.pyc", "fractions.pyc", "/site/book.pyc"} <= contents(runtime, "book").keys()
    assert "json/decoder.pyc" not in contents(runtime, "book")
    assert "json/decoder.pyc" in contents(runtime, "_standard")
    assert "statistics.pyc" not in contents(runtime, "_standard")


def test_an_import_by_literal_name_is_followed():
    assert "colorsys.pyc" in contents(with_book(b"import importlib\nx = [importlib.import_module('colorsys')]"), "book")


def test_code_keeps_its_docstrings_and_asserts_and_data_is_untouched():
    files = {"book.py": b'"A docstring."\nassert print, "An assert."', "packs/book.json": b"\xff\n{}"}
    shipped = contents(bundle({"core": CORE, "book": files}), "book")
    assert b"A docstring." in shipped["/site/book.pyc"]
    assert b"An assert." in shipped["/site/book.pyc"]
    assert shipped["/site/packs/book.json"] == b"\xff\n{}"


def test_a_pack_needs_those_that_it_imports():
    dice, sums = {"engine/dice/__init__.py": b"from .. import sums"}, {"engine/sums.py": b""}
    runtime = with_book(b"from engine import dice", dice=dice, sums=sums)
    assert runtime.manifest["needs"] == {"book": ["dice", "sums"], "dice": ["sums"]}
    assert runtime.manifest["base"] == ["_standard", "core"]


def test_editing_a_book_renames_only_its_pack():
    before, after = with_book(b"x = 1"), with_book(b"x = 2")
    assert after.files.keys() - before.files.keys() == {after.manifest["packs"]["book"]}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\nimport numpy", "2: the browser's Python cannot import numpy. "),
        (
            "def draw():\n    if draw:\n        from tkinter import Tk",
            "3: the browser's Python cannot import tkinter. ",
        ),
        ("import json.nothing", "1: the browser's Python cannot import json.nothing. "),
        ("import engine.nothing", "1: the browser's Python cannot import engine.nothing. "),
        ("from pyodide import ffi", "1: the browser's Python cannot import pyodide. "),
        ("import multiprocessing.shared_memory", "1: the browser's Python cannot import multiprocessing.shared_memory"),
        ("try:\n    import yaml\nexcept KeyError:\n    pass", "2: the browser's Python cannot import yaml. "),
        (
            "try:\n    import ujson\nexcept ImportError:\n    import orjson",
            "4: the browser's Python cannot import orjson",
        ),
        ("\n\ndef broken(:", "3: invalid syntax"),
        ("x = 1\nreturn x", "2: 'return' outside function"),
    ],
)
def test_an_authors_mistake_is_named_by_file_and_line(tmp_path, source, message):
    file = tmp_path / "my rules.py"
    file.write_text(source)
    with pytest.raises(BuildError, match=re.escape(f"{file}:{message}")):
        with_book(file)


def test_imports_that_never_run_or_may_fail_are_allowed():
    source = b"""
import contextlib, sys, typing
if typing.TYPE_CHECKING: import numpy
if sys.platform == "win32": import msvcrt
with contextlib.suppress(ImportError): import yaml
try: import ujson
except ImportError: import csv
if __name__ == "__main__": import tkinter
"""
    assert "csv.pyc" in contents(with_book(source), "book")


def test_an_unchanged_build_starts_no_compiler(monkeypatch):
    first = with_book(b"x = 1")
    monkeypatch.delattr(subprocess, "Popen")
    assert with_book(b"x = 1") == first


def test_concurrent_builds_from_nothing_agree_with_one_from_a_used_cache(tmp_path, monkeypatch):
    expected = with_book(b"x = {'a', 'b c', 1.5}; y = 'b c' in {'a', 'b c'}")
    kept = {name: release.member(name) for name in (release.WASM, release.GLUE, release.STDLIB)}
    monkeypatch.setattr(release, "member", kept.get)
    monkeypatch.setenv("TABLESIDE_CACHE", str(tmp_path))
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(with_book, [b"x = {'a', 'b c', 1.5}; y = 'b c' in {'a', 'b c'}"] * 2)) == [expected] * 2


def test_bytecode_does_not_depend_on_what_was_compiled_before_it(tmp_path, monkeypatch):
    kept = {name: release.member(name) for name in (release.WASM, release.GLUE, release.STDLIB)}
    monkeypatch.setattr(release, "member", kept.get)
    first = Source("a.py", "def f(é): return é.hit_points, 'é', '+', 'two words', 10**30, (1, 2)".encode(), "a.py")
    second = Source("b.py", "def g(): return 'hit_points', 'é', '+', 'two words', 10**30, (1, 2)".encode(), "b.py")
    made = []
    for order in ([first, second], [second, first]):
        monkeypatch.setenv("TABLESIDE_CACHE", str(tmp_path / order[0].path))
        with Compiler() as compiler:
            made.append(compiler.bytecode(order))
    assert made[0] == made[1]


@pytest.mark.parametrize("damage", [b"", b"\0\0\0\0", b"half an entr"])
def test_a_damaged_cache_entry_is_made_again(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("TABLESIDE_CACHE", str(tmp_path))
    cache.write("entry", b"old")
    (tmp_path / "entry").write_bytes(damage)
    assert cache.remember("entry", lambda: b"new") == cache.read("entry") == b"new"


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TABLESIDE_CACHE", str(tmp_path / "file"))
    assert cache.remember("entry", lambda: b"made") == b"made"
