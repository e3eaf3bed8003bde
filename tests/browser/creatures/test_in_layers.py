"""A layer's creatures join its book's fight, and a fight that format 2 saved under the layer's own id still opens."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from site_build.with_mkdocs.building import build
from tests.browser.players import gone_offline
from tests.browser.tables import Fight, import_file, open_fight, open_library, press
from tests.layers import layered

BOOK = {"index.md": "---\ncreatures: {counters: [Hit Points]}\n---\n# Keep\n\n## Boar\n\n8 Hit Points"}
LAYER = "## Eel\n\n```statblock\nname: Eel\nhp: 9\n```\n\n## Stings\n\nA sting does 1d4+1."
JOINS = [
    {"fighter": "f", "join": "", "creature": "ours/#creature-eel", "set": {"name": "Eel", "initiative": "14"}},
    {"fighter": "f", "counter": "hp", "to": 9},
]
LOG = [
    {"id": "a", "at": 1, "text": "Eel joins", "changes": JOINS},
    {"id": "b", "at": 2, "text": "Eel: HP −2", "changes": [{"fighter": "f", "counter": "hp", "by": -2}]},
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("layered")
    build(layered(root / "book", BOOK, LAYER), root / "site")
    return root / "site"


@pytest.fixture
def warden(browser, site):
    with gone_offline(browser, site) as someone:
        yield someone


def test_a_layers_creatures_and_dice_go_to_its_books_fight(warden):
    page = warden.open("ours/")
    press(page.locator("ts-creature"), "Add to fight")
    expect(page.locator("ts-creature")).to_contain_text("1 in the fight")
    page.locator("ts-roll", has_text="1d4+1").tap()
    expect(page.locator(".ts-roll-card [data-fighter]")).to_contain_text("Eel")
    fight = open_fight(warden, "ours").shows("Eel", hit_points=9)
    expect(fight.element).to_have_attribute("data-book", "keep")
    expect(page.locator(".ts-games")).to_be_hidden()


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_fight_saved_under_the_layer_opens_whole(warden, is_stored):
    if is_stored:
        prefix = f"tableside:{urlsplit(warden.root).path}:"
        texts = {f"{prefix}fight:ours:{entry['id']}": json.dumps(entry) for entry in LOG}
        warden.open().evaluate("texts => Object.assign(localStorage, texts)", texts)
    else:
        open_library(warden)
        import_file(warden.page, {"format": "tableside", "version": 2, "fights": {"ours": LOG}})
    warden.open("fight/").locator(".ts-games [data-book=ours]").click()
    expect(warden.page.locator("ts-fight[data-book=ours]")).to_be_visible()
    fight = Fight(warden.page).ready().shows("Eel", hp=7).is_at("Round 1 Eel (at 14)")
    fight.press("undo").shows("Eel", hp=9)
