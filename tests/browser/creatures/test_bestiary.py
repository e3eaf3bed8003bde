"""A plain folder's creatures, from their pages to the end of a fight, with no network and no Python of its own."""

import re

import pytest
from playwright.sync_api import expect

from site_build.with_mkdocs.building import build
from tests.browser.players import gone_offline
from tests.browser.tables import Fight, exported, open_fight, press
from tests.folders import folder

FILLERS = "".join(f"## Beetle {number}\n\n{number} HP, 2 STR\n\n" for number in range(1, 31))
BOOK = {
    "index.md": """
        ---
        creatures: {pages: [beasts.md], counters: [HP, STR], initiative: d6 + DEX}
        ---
        # The Fen

        Beware the [bog rat](beasts.md#bog-rat). A sword does 1d4+10.

        ```calculator blow
        title: A blow
        inputs:
          armour: {label: Armour, opens: 1}
        values:
          swing: d2 + 2
          hurt: swing - armour
        ```
        """,
    "beasts.md": f"# Beasts\n\n## Bog rat\n\n30 HP, 6 STR, DEX +20, bite (d4)\n\n- It hunts in threes.\n\n{FILLERS}",
    "heron.md": """
        # Héron

        ```statblock
        name: Grey Héron
        size: Large
        type: bird
        ac: 12
        hp: 19
        hit_dice: 3d10 + 3
        stats: [8, 16, 12, 2, 10, 4]
        actions:
          - name: Beak
            desc: "It stabs for `dice: 2d4` damage."
        ```
        """,
}


@pytest.fixture(scope="module")
def fen(tmp_path_factory):
    root = tmp_path_factory.mktemp("fen")
    build(folder(root / "book", BOOK), root / "site")
    return root / "site"


@pytest.fixture
def warden(browser, fen):
    with gone_offline(browser, fen) as someone:
        yield someone


def test_creatures_join_from_their_page_a_preview_and_the_filter(warden):
    page = warden.open("beasts/")
    rat = page.locator('ts-creature[name="Bog rat"]')
    press(rat, "More")
    press(rat, "Add to fight")
    expect(rat).to_contain_text("2 in the fight")
    press(page.locator(".ts-notice"), "Undo")
    expect(rat).not_to_contain_text("in the fight")
    warden.follow("")
    page.get_by_role("link", name="bog rat").tap()
    preview = page.locator(".ts-preview")
    preview.get_by_label("How many").fill("3")
    press(preview, "Add to fight")
    preview.get_by_role("link", name="3 in the fight").tap()
    fight = Fight(page).ready().shows("Bog rat", hp=30, str=6).shows("Bog rat 3", hp=30)
    joiners = fight.element.locator("[data-part=joiners] button")
    expect(joiners).to_have_text(["Extra"])
    fight.find("beetle")
    expect(fight.element).to_contain_text("and 6 more")
    fight.count("Bog rat", "hp", "lose", 4).shows("Bog rat", hp=26)
    fight.find("HERON gr").add("Grey Héron").shows("Grey Héron", hp=19, str=8)
    expect(page.locator(".ts-toolbar")).not_to_contain_text("Characters")
    fight.prepared().get_by_role("link", name="Export or import").tap()
    expect(page.locator("ts-characters:defined")).to_be_visible()
    file = exported(page)
    assert (file["characters"], file["fights"]["book"][-1]["text"]) == ([], "Grey Héron joins")


def test_a_fight_is_played_from_initiative_to_damage(warden):
    fight = open_fight(warden, "book").find("rat").add("Bog rat").find("heron").add("Grey Héron").find("")
    page = warden.page
    fight.add_extra("Ash", {"hp": 5}, initiative="10.5").is_at("Round 1 Ash (at 10.5)", "Bog rat, Grey Héron")
    press(fight.element, "Roll for those with none")
    fight.is_at(re.compile(r"Round 1 Bog rat \(at 2[1-6]\)"))
    expect(fight.element.locator(".ts-who b")).to_have_text(["Bog rat", "Ash", "Grey Héron"])

    def harm(dice, name):
        dice.tap()
        card = page.locator(".ts-roll-card")
        rolled = int(card.get_by_label("Amount to take").input_value())
        card.locator("[data-fighter]", has_text=name).tap()
        return card, rolled

    fight.card("Grey Héron").locator(".ts-who").tap()
    card, rolled = harm(fight.panel.locator("ts-roll", has_text="2d4"), "Ash")
    assert 2 <= rolled <= 8
    expect(card).to_contain_text(f"Ash: HP −{rolled}")
    press(card, "Undo")
    card.get_by_label("Amount to take").fill("1")
    card.locator("[data-fighter]", has_text="Ash").tap()
    card.get_by_label("Counter to take it from").select_option("STR")
    card.locator("[data-fighter]", has_text="Bog rat").tap()
    page.keyboard.press("Escape")
    press(fight.panel, "Done")
    fight.shows("Ash", hp=4).shows("Bog rat", hp=30, str=5)
    fight.card("Bog rat").locator(".ts-who").tap()
    expect(fight.panel).to_contain_text("It hunts in threes.")
    press(fight.panel, "Add a copy")
    fight.shows("Bog rat 2", str=6).press("next").is_at("Round 1 Ash (at 10.5)")
    warden.follow("")
    _, rolled = harm(page.locator("article ts-roll").first, "Grey Héron")
    assert 11 <= rolled <= 14
    page.go_back()
    fight.shows("Grey Héron", hp=19 - rolled)
    warden.follow("")
    blow = warden.calculator("book.blow").ready()
    expect(blow.element.locator(".ts-harm")).to_have_count(0)
    blow.element.locator("[data-roll]").tap()
    blow.element.locator(".ts-harm [data-fighter]", has_text="Ash").tap()
    expect(blow.element.locator(".ts-harm")).to_contain_text(f"Ash: HP −{blow.output('hurt').text_content()} (4 →")


def test_real_dice_typed_in_a_calculator_can_be_taken_off_a_fighter(warden):
    fight = open_fight(warden, "book").find("rat").add("Bog rat")
    warden.follow("")
    blow = warden.calculator("book.blow").ready().type(swing_shown="2").shows(hurt=3)
    blow.element.locator(".ts-harm [data-fighter]", has_text="Bog rat").tap()
    blow.type(swing_shown="").ready()
    expect(blow.element.locator(".ts-harm")).to_have_count(0)
    warden.page.go_back()
    fight.ready().shows("Bog rat", hp=27)


def test_a_creatures_dice_are_rolled_in_its_books_dialect(browser, tmp_path):
    # Under round-up, each face gives 1. In common notation, each gives 0.
    book = {"index.md": "---\ndice: round-up\ncreatures: {counters: [HP]}\n---\n# Fen\n\n## Gnat\n\nHP 1d4/5\n"}
    build(folder(tmp_path / "book", book), tmp_path / "site")
    with gone_offline(browser, tmp_path / "site") as warden:
        gnat = warden.open().locator("ts-creature")
        press(gnat, "Add to fight")
        expect(gnat).to_contain_text("1 in the fight")
        open_fight(warden, "book").add("Gnat").shows("Gnat", hp=1).shows("Gnat 2", hp=1)


def test_damage_to_a_blank_counter_is_a_tally_until_the_counter_has_a_figure(warden):
    fight = open_fight(warden, "book").add_extra("Mist", {})
    page, last = warden.page, fight.element.locator("[data-part=last]")
    fight.count("Mist", "hp", "lose", 8).shows("Mist", hp="—")
    expect(last).to_have_text("Mist: HP −8 (8 lost in all)")
    warden.follow("")
    page.locator("article ts-roll").first.tap()
    card = page.locator(".ts-roll-card")
    card.get_by_label("Amount to take").fill("3")
    card.locator("[data-fighter]").tap()
    expect(card).to_contain_text("Mist: HP −3 (11 lost in all)")
    expect(card.locator("[data-fighter]")).to_have_text("Mist 11 lost")
    fight = open_fight(warden, "book").shows("Mist", hp="—")
    expect(fight.card("Mist")).to_contain_text("HP 11 lost")
    fight.count("Mist", "hp", "max", 20).shows("Mist", hp=9)
    fight.press("undo").shows("Mist", hp="—")
    fight.count("Mist", "hp", "set", 6).shows("Mist", hp=6)
    expect(last).to_have_text("Mist: HP set to 6 (now 6)")
