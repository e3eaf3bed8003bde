"""Export and import. Each format-N.json is a file of that format, and must open for good: never edit one."""

import json
import re
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import keep
from tests.browser.hosts import hosted
from tests.browser.players import Player
from tests.browser.tables import Sheet, apply, exported, fill, import_file, open_fight, open_library, press, stored
from tests.hero import MANUAL, PAGES

TEXT = (Path(__file__).parents[1] / "format-1.json").read_text("utf-8")
FILE = json.loads(TEXT)
SILVER = next(each for each in FILE["characters"] if each["inputs"]["name"] == "Silver")


def fixture(version):
    return json.loads((Path(__file__).parents[1] / f"format-{version}.json").read_bytes())


def contents(file):
    """Return what must outlast a migration, which may rewrite an ending and move an ended fight to a key of its own."""
    entries = [(key.partition(".")[0], entry) for key, log in file["fights"].items() for entry in log]
    lines = {
        (book, entry["id"]): (entry["at"], entry.get("text"), entry.get("undoes"), entry.get("details"))
        for book, entry in entries
    }
    changes = {
        (book, entry["id"]): [each for each in entry.get("changes", ()) if "fighter" in each] for book, entry in entries
    }
    characters = {each["id"]: each | {"ledger": None} for each in file["characters"]}
    return characters, lines, changes, file["rulings"]


def store(player, file):
    """Leave a file's records in storage, as the release that exported it held them."""
    records = {f"character:{each['id']}": each for each in file["characters"]}
    records |= {f"fight:{key}:{entry['id']}": entry for key, log in file["fights"].items() for entry in log}
    records |= {f"ruling:{id}": reading for id, reading in file["rulings"].items()}
    records["playing:dbzx"] = max(key for key in file["fights"] if key.startswith("dbzx"))
    prefix = f"tableside:{urlsplit(player.root).path}:"
    texts = {prefix + key: json.dumps(value) for key, value in records.items()}
    player.open().evaluate("texts => Object.assign(localStorage, texts)", texts)


def with_silver(**changes):
    return FILE | {"characters": [SILVER | {"id": "another"}, SILVER | changes]}


def test_format_1_opens_and_is_exported_whole(player):
    library = open_library(player)
    expect(import_file(player.page, TEXT.encode())).to_contain_text("Imported 6 characters")
    assert contents(again := exported(player.page)) == contents(FILE)
    assert again["version"] == 3
    sheet = Sheet(player.page)
    for name, values in {
        "Silver": {"power_level": 1500, "xp_left": 50, "slots": "5 of 4"},
        "Nail": {"power_level": 595, "hits": 140},
        "Ash": {"flux": 30, "agility": 25},
        "VoltMan": {"hp": 9, "zenni": 1600, "skills_left": "25/25", "freebies_left": "5/5"},
        "Lan": {"will_power": 5},
    }.items():
        library.locator(".ts-people a", has_text=name).click()
        sheet.shows(**values)
        # An input that the sheet no longer has would be passed over in silence.
        inputs = next(each["inputs"] for each in FILE["characters"] if each["inputs"]["name"] == name)
        assert {
            path: sheet.control(path).input_value() for path in inputs if "improved" not in path
        }.items() <= inputs.items()
        player.follow("characters/")
    fight = open_fight(player, "dbzx").is_at("Phase 1 Lady Ninja", "Bizarre, Saibaman")
    fight.shows("Silver", hits=55).shows("Bizarre", power=300).shows("Saibaman", hits=40)
    open_fight(player, "zenfar").is_at("Round 2 Ash", "Raider")


def test_a_file_resaved_by_an_editor_opens_the_same(player):
    open_library(player)
    escaped = json.dumps(FILE, sort_keys=True)
    for name, content in {
        "BOM and CRLF": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        "UTF-16": TEXT.encode("utf-16"),
        "UTF-16 BE": f"\ufeff{TEXT}".encode("utf-16-be"),
        "sorted and escaped": escaped.encode(),
        "Windows-1252": escaped.replace("\\u00c9", "É").encode("cp1252"),
        "numbers unquoted": TEXT.replace('"physical": "13"', '"physical": 13').encode(),
    }.items():
        report = import_file(player.page, content)
        assert contents(exported(player.page)) == contents(FILE), name
        assert ("Check any accents" in report.inner_text()) == (name == "Windows-1252")
        player.page.evaluate("localStorage.clear()")
        open_library(player)


def test_a_bad_file_is_refused_by_name_and_changes_nothing(player):
    open_library(player)
    import_file(player.page, FILE | {"characters": [], "fights": {}})
    before = stored(player.page)
    for content, cause in [
        (b"", "it is empty"),
        (TEXT.encode()[:-40], "not JSON, or is cut short"),
        (TEXT.encode("utf-16")[:-41], "was not imported: it is not"),
        (b"\xef\xbb\xbf" + TEXT.encode("cp1252", "replace"), "save it again as UTF-8"),
        (TEXT.encode("utf-16-le"), "save it again as UTF-8"),
        (b"PK\x03\x04\x14\0\0\0", "not UTF-8 text"),
        (b"[" * 100_000 + b"]" * 100_000, "not a file that Tableside exported"),
        (b" " * (20 * 2**20 + 1), "limit of 20 MB"),
        (FILE | {"version": 4}, "format 4, from a newer Tableside"),
        (FILE | {"characters": {}}, "its characters should be a list"),
        (with_silver(id="another"), "number 2 is wrong: it has the “id” of an earlier one"),
        (with_silver(inputs={"skills": {"body": "1"}}), "its input “skills” is not text"),
        (with_silver(inputs={"notes": "x" * 6_000_000}), "no room"),
        (FILE | {"fights": {"dbzx": [{"id": "a", "at": 1, "changes": [{"by": "ten"}]}]}}, "its “by” is not a number"),
    ]:
        report = import_file(player.page, content, "a&amp;b.json")
        expect(report).to_contain_text("“a&amp;b.json” was not imported")
        expect(report).to_contain_text(cause)
        assert stored(player.page) == before, cause


def test_an_import_overwrites_nothing_unless_asked(player):
    open_fight(player, "dbzx").add("Tak Eon")
    open_library(player)
    mine = SILVER | {"inputs": SILVER["inputs"] | {"mental": "9"}}
    import_file(player.page, FILE | {"characters": [mine], "fights": {}, "rulings": {"dbzx.ties": "succeed"}})
    before = stored(player.page)
    expect(import_file(player.page, FILE)).to_contain_text("both versions are kept of: Silver (fights use yours")
    assert before.items() < (after := stored(player.page)).items()
    expect(report := import_file(player.page, FILE)).to_contain_text("6 characters are already here")
    assert stored(player.page) == after
    press(report, "Use the file's rulings")
    expect(report).to_contain_text("The Dragonball ZX fight is already here")
    stray = [{"id": "a", "at": 1, "changes": [{"fighter": "f", "join": "", "counter": "Hits", "to": 1}]}]
    expect(import_file(player.page, FILE | {"fights": {"house": stray}})).to_contain_text("no such counter here: Hits")
    assert stored(player.page)["ruling:dbzx.ties"] == '"fail"'
    fight = open_fight(player, "dbzx").is_at("Phase 1 Tak Eon")
    fight.switch_to("Silver").shows("Silver", hits=55).shows("Saibaman", hits=40)
    # Each version is told from the other.
    rows = open_library(player).locator(".ts-people a", has_text="Silver")
    expect(rows.locator("b")).to_have_text(["Silver", "Silver (2)"])
    expect(rows.last).to_contain_text("Differs from Silver in mental (7, not 9)")


def test_an_import_says_what_it_did(player):
    open_library(player)
    gone, bare = SILVER | {"deleted": True}, {"format": "tableside", "version": 1}
    expect(import_file(player.page, bare | {"characters": [gone]})).to_contain_text("under Deleted, as in the file")
    report = import_file(player.page, bare | {"characters": [SILVER]})
    expect(report).to_have_text("Brought back from Deleted: Silver.")
    expect(player.page.locator(".ts-people li")).to_have_count(1)
    log = [{"id": "a", "at": 1, "changes": None}, *FILE["fights"]["dbzx"]]
    expect(import_file(player.page, bare | {"fights": {"dbzx": log[:3]}})).to_contain_text("Imported the Dragonball ZX")
    expect(import_file(player.page, bare | {"fights": {"dbzx": log}})).to_contain_text("ZX fight up to date")
    open_fight(player, "dbzx").shows("Silver", hits=55)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_what_each_format_stored_or_linked_opens_whole(player, version):
    store(player, file := fixture(version))
    open_library(player)
    assert contents(exported(player.page)) == contents(file)
    before = stored(player.page)
    expect(import_file(player.page, file)).to_have_text(re.compile(r"^\d+ characters? (is|are) already here"))
    assert stored(player.page) == before
    character = next(each for each in file["characters"] if each["sheet"] == "dbzx.character")
    linked = json.dumps({"format": "tableside", "version": version, "characters": [character]}).encode()
    player.open(f"dbzx/sheet/#character={urlsafe_b64encode(zlib.compress(linked)).decode().rstrip('=')}")
    Sheet(player.page).ready().says("Shared with you").says(character["inputs"]["name"])


def test_format_3_opens_and_is_exported_unchanged(player):
    open_library(player)
    import_file(player.page, file := fixture(3))
    assert exported(player.page) == file
    fight = open_fight(player, "dbzx").shows("Rin", hits=100, power=400).shows("Guard", hits=25)
    expect(fight.card("Rin")).to_contain_text("Hits of 140")
    expect(fight.card("Guard")).to_contain_text("on the wall")
    expect(fight.element.locator("[data-part=losses]")).to_be_empty()


@pytest.mark.parametrize("is_stored", [False, True])
def test_format_2_opens_and_is_exported_whole(player, is_stored):
    file = fixture(2)
    if is_stored:
        store(player, file)
    open_library(player)
    if not is_stored:
        import_file(player.page, file)
    assert contents(exported(player.page)) == contents(file)
    Sheet(player.open("dbzx/sheet/?character=tora")).shows(hits=220).says("sender's ruling").says("Hits −70")
    fight = open_fight(player, "dbzx").shows("Tora", hits=120, power=360).shows("Guard", hits=20)
    expect(fight.element.locator("[data-part=title]")).to_have_text("The gate")
    expect(fight.card("Guard")).to_contain_text("Hits of 50")
    fight.element.get_by_text("Log", exact=True).click()
    expect(fight.element.locator(".ts-log > li").first).to_contain_text("To hit: 4 5 6")
    fight.element.get_by_text("Ended fights").click()
    fight.element.get_by_role("button", name="Ambush").click()
    fight.press("undo").press("undo").shows("Tora", hits=150)
    Sheet(player.open("dbzx/sheet/?character=tora")).ready()
    expect(player.page.locator(".ts-carried")).not_to_contain_text("Hits −70")


@pytest.mark.parametrize("garbage", ['{"id": "cut sho', "null"])
def test_a_damaged_record_spares_the_rest_and_is_exported(player, garbage):
    open_library(player)
    import_file(player.page, FILE)
    keys = [f"character:{SILVER['id']}", f"fight:dbzx:{FILE['fights']['dbzx'][-1]['id']}"]
    spoil = "([key, text]) => localStorage.setItem(Object.keys(localStorage).find(each => each.endsWith(key)), text)"
    for key in keys:
        player.page.evaluate(spoil, [key, garbage])
    expect(open_library(player).locator(".ts-people a")).to_have_count(4)
    assert exported(player.page)["damaged"] == dict.fromkeys(keys, garbage)
    expect(open_fight(player, "dbzx").shows("Silver", hits=130).shows("Bizarre", power=300).element).to_contain_text(
        "damaged"
    )
    Sheet(player.open(f"dbzx/sheet/?character={SILVER['id']}")).says("record is damaged").type(name="New")
    assert stored(player.page)[keys[0]] == garbage


def test_a_strangers_sheet_is_saved_per_site_and_survives_an_update(browser, tmp_path):
    site = keep.built(tmp_path, PAGES, MANUAL)
    with hosted(site) as host, Player(browser, host.url) as player:
        Sheet(player.open("keep/hero/")).ready().type(name="Bryn", might="7", speed="5").says("more than 10")
        open_fight(player, "keep").add("Ash", "Bryn").is_at("Round 1 Bryn", "Ash")
        keep.built(tmp_path, PAGES, MANUAL.replace("2 * might", "3 * might"))
        apply(fill(player.open_calculator("keep.blow"), "Bryn"), "hp", "Ash")
        open_fight(player, "keep").shows("Ash", hp=30 - 21)
        open_library(player)
        import_file(player.page, FILE)
        expect(player.page.locator("[data-list=_strange] li")).to_have_count(5)
        host.prefix = "/another/"
        player.root = player.root.replace("/table/rules/", host.prefix)
        expect(open_library(player).locator(".ts-people li")).to_have_count(0)


def test_a_calculator_loads_the_migration_only_for_an_old_fight(player):
    asked = []
    player.context.on("request", lambda request: asked.append(request.url))
    player.open_calculator("dbzx.damage")
    assert [url for url in asked if "migrat" in url] == []

    def joins(name):
        return [{"fighter": name, "join": "", "set": {"name": name}}, {"fighter": name, "counter": "hits", "to": 30}]

    steps = enumerate([joins("Guard"), [{"end": True}], joins("Thug")])
    log = [{"id": f"e{at}", "at": at, "text": "A line", "changes": changes} for at, changes in steps]
    store(player, {"characters": [], "fights": {"dbzx": log}, "rulings": {}})
    widget = player.open_calculator("dbzx.damage")
    expect(widget.element.locator("ts-apply[data-counter=hits] [data-fighter]")).to_have_text(["Thug 30"])
    assert [url for url in asked if "migrat" in url]
