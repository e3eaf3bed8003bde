"""A character sent to someone else shows what its sender saw, and changes nothing else of theirs."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import Player
from tests.browser.tables import Fight, Sheet, exported, fill, import_file, open_library, open_sheet, press, stored

RISE = "dbzx.derived-rise"


def raised(player):
    """Hits are 120, or 220 if they rise with Physical."""
    sheet = open_sheet(player, "dbzx.character").type(name="Tora", physical="12", xp="400")
    sheet.type({"basket.0.trait": "physical", "basket.0.points": "10"}).press("Spend XP").shows(hits=120)
    sheet.element.get_by_text("Rulings", exact=True).click()
    return sheet.rule(RISE, "yes").shows(hits=220)


def link_from(player):
    player.context.grant_permissions(["clipboard-read", "clipboard-write"])
    raised(player).press("Copy link").says("Copied")
    return player.page.evaluate("navigator.clipboard.readText()")


@pytest.fixture
def friend(browser, host):
    with Player(browser, host.url) as someone:
        yield someone


def test_a_link_brings_its_ruling_and_is_kept_once(player, friend):
    link = link_from(player)
    for words in ("now your own copy", "already kept"):
        friend.page.goto(link)
        sheet = Sheet(friend.page).shows(hits=220).says("Under its sender's ruling").says("They rise too")
        sheet.press("Keep it").says(words).shows(hits=220)
    assert [key.partition(":")[0] for key in stored(friend.page)] == ["character"]
    sheet.press("Use mine").shows(hits=120)
    press(friend.page, "Undo")
    sheet.shows(hits=220).press("Add to fight")
    Fight(friend.page).ready().shows("Tora", hits=220).add("Tora").shows("Tora 2", hits=220)


def test_add_to_fight_gives_a_fighter_their_sheet_from_a_link_or_from_deleted(player, friend):
    link = link_from(player)
    for name in ("Tora", "Tora 2"):
        friend.page.goto(link)
        Sheet(friend.page).says("Shared with you").press("Add to fight")
        Fight(friend.page).ready().shows(name, hits=220)
    assert len([key for key in stored(friend.page) if key.startswith("character:")]) == 1
    expect(fill(friend.open_calculator("dbzx.damage"), "Tora").control("defense")).to_have_value("110")
    address = player.page.url
    Sheet(player.page).press("Delete")
    player.page.goto(address)
    Sheet(player.page).says("is deleted").press("Add to fight")
    fight = Fight(player.page).ready().count("Tora", "hits", "lose", 20).press("end")
    expect(fight.element.locator("[data-part=losses]")).to_contain_text("Tora: Hits 200 of 220")


def test_a_file_of_either_format_changes_no_ruling_of_the_readers(player, friend):
    raised(player)
    file = exported(player.page, "Export")
    open_library(friend)
    expect(import_file(friend.page, file | {"version": 1})).to_contain_text("under their sender's rulings: Tora")
    expect(import_file(friend.page, file)).to_contain_text("1 character is already here")
    expect(import_file(friend.page, file | {"fights": {}})).to_contain_text("Your rulings are as they were")
    assert f"ruling:{RISE}" not in stored(friend.page)
    friend.page.locator(".ts-people a").click()
    sheet = Sheet(friend.page).shows(hits=220).turn_to("edit")
    sheet.element.get_by_text("Rulings", exact=True).click()
    sheet.rule(RISE, "no").shows(hits=120)
    expect(sheet.element.locator(".ts-carried")).to_be_empty()
    # The other way about: the sender has made no ruling, and the reader has.
    open_library(player)
    import_file(player.page, file | {"rulings": {}})
    player.page.locator(".ts-people a", has_text="Tora (2)").click()
    Sheet(player.page).shows(hits=120)
