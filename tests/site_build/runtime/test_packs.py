import gzip
import json
import logging

import pytest

from site_build.project.settings import BUNDLED
from site_build.runtime.packs import ship_python
from site_build.with_mkdocs.projects import from_project
from tests.folders import folder, read_files
from tests.projects import project, read


def fetched(site, *packs):
    """The paths of the books' and our own files that arrive when a question names these packs."""
    manifest = site.built["runtime"]
    names = {*manifest["base"], *packs, *(each for pack in packs for each in manifest["needs"].get(pack, ()))}
    archives = (gzip.decompress(site.files[manifest["packs"][name]]) for name in names)
    paths = (path for archive in archives for path, _ in json.loads(archive.partition(b"\n")[0]))
    return sorted(path.removeprefix("/site/") for path in paths if path.startswith("/site/"))


def shipped(site):
    ship_python(site)
    return site


@pytest.fixture(scope="module")
def bundled():
    return shipped(read(BUNDLED))


@pytest.mark.parametrize("id", ["house", "sheets", "fuzion", "core"])
def test_a_book_ships_its_own_code_whatever_its_id(tmp_path, id):
    site = shipped(read(project(tmp_path, {"index.md": "# Mine"}, "X = 1", book={"id": id, "pages": "keep"})))
    assert f"_tableside_book_{id}_0.pyc" in fetched(site, id)
    everything = fetched(site, *site.built["runtime"]["packs"])
    assert [path for path in everything if "/house/" in path or "/fuzion/" in path] == []


def test_a_calculator_waits_for_no_sheet_and_no_other_book(bundled):
    paths = fetched(bundled, "dbzx")
    assert {"calculators/dbzx/damage.pyc", "rules_core/fuzion/checks.pyc", "packs/dbzx.json"} <= set(paths)
    assert [path for path in paths if "sheet" in path or "house" in path] == []


def test_a_site_with_no_house_rules_fetches_no_code_for_them(bundled):
    assert [path for path in fetched(bundled, "dbzx", "dbzx_sheet", "dbzx_actions") if "/layers/" in path] == []


def test_only_actions_fetch_the_code_that_draws_controls(bundled):
    assert [path for path in fetched(bundled, "dbzx", "dbzx_sheet", "dice") if "controls" in path] == []
    assert "calculators/controls/boxes.pyc" in fetched(bundled, "dbzx_actions")


def test_a_sheet_brings_its_door_and_no_file_travels_twice(bundled):
    assert "calculators/sheets/door.pyc" in fetched(bundled, "zenfar_sheet")
    everything = fetched(bundled, *bundled.built["runtime"]["packs"])
    assert len(everything) == len(set(everything))


def test_a_step_can_ask_for_a_pack_on_a_site_with_no_python(tmp_path):
    site = read_files(tmp_path, {"index.md": "# Fen"}).site
    site.packs["_tracker"].modules.add("calculators.sheets.door")
    site.packs["book"].files["packs/rows.json"] = b"[]"
    ship_python(site)
    assert {"calculators/sheets/door.pyc", "calculators/sheets/fights.pyc"} <= set(fetched(site, "_tracker"))
    assert {"packs/rows.json", "packs/book.json"} <= set(fetched(site, "book"))
    assert "calculators/sheets/door.pyc" not in fetched(site, "book", "dice")


@pytest.mark.parametrize("name", ["calculators/__init__.py", "rules_core.py"])
def test_a_module_that_shadows_ours_is_warned_of(tmp_path, caplog, name):
    with caplog.at_level(logging.WARNING):
        from_project(BUNDLED).declarations()
        from_project(folder(project(tmp_path, {"index.md": ""}), {name: ""})).declarations()
    (message,) = caplog.messages
    assert message.startswith(f"{tmp_path / name}:1: this shadows Tableside's own")
