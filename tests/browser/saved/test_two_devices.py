"""Play goes on apart on a phone and a laptop, and files pass between them."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import Player
from tests.browser.tables import Fight, Sheet, exported, import_file, open_fight, open_library, open_sheet, press


@pytest.fixture
def laptop(browser, host):
    """This device's clock is a day behind the phone's."""
    with Player(browser, host.url) as someone:
        someone.context.add_init_script("{ const now = Date.now; Date.now = () => now() - 864e5; }")
        yield someone


def backup(player):
    open_library(player)
    return exported(player.page)


def bring(player, file):
    open_library(player)
    return import_file(player.page, file)


def rin_in_a_fight(player):
    sheet = open_sheet(player, "dbzx.character").type(name="Rin", physical="12", combat="10", xp="400")
    sheet.press("Add to fight")
    return Fight(player.page).ready()


def buy(player, skill):
    open_library(player).locator(".ts-people a").click()
    raises = {"basket.0.trait": skill, "basket.0.points": "5"}
    Sheet(player.page).ready().type(raises).press("Spend XP").says("Spent")


def strike(player):
    """Return the words on the button for Rin's Strike."""
    actions = open_fight(player, "dbzx").element.locator("ts-actions[aria-busy=false]")
    return actions.get_by_role("button", name="Strike").first.inner_text()


def test_rin_comes_back_hurt_and_on_her_new_sheet(player, laptop):
    rin_in_a_fight(player)
    untrained = strike(player)
    bring(laptop, backup(player))
    open_fight(laptop, "dbzx").count("Rin", "hits", "lose", 70).shows("Rin", hits=50)
    buy(laptop, "fighting")
    report = bring(player, backup(laptop))
    expect(report).to_contain_text("Brought up to date: Rin in bought")
    expect(report).to_contain_text("fight up to date. Now Rin has 50 of 120 Hits.")
    expect(player.page.locator(".ts-people li")).to_have_count(1)
    assert strike(player) == strike(laptop) != untrained
    expect(Fight(player.page).shows("Rin", hits=50).card("Rin")).to_contain_text("Hits of 120")


def test_play_on_both_devices_merges_alike_and_is_carried_once(player, laptop):
    rin_in_a_fight(player)
    bring(laptop, backup(player))
    for device, lost, skill in ((player, 10, "fighting"), (laptop, 30, "evasion")):
        open_fight(device, "dbzx").count("Rin", "hits", "lose", lost).shows("Rin", hits=120 - lost)
        buy(device, skill)
    files = [backup(laptop), backup(player)]
    for device, file, whose in zip((player, laptop), files, ("yours", "the file's"), strict=True):
        report = bring(device, file)
        expect(report).to_contain_text("Merged the file's play with yours")
        expect(report).to_contain_text(f"both versions are kept of: Rin (fights use {whose}")
        expect(device.page.locator(".ts-people b")).to_have_text(["Rin", "Rin (2)"])
        press(open_fight(device, "dbzx").shows("Rin", hits=80).press("end").element, "Carry to their sheets")
    bring(player, backup(laptop))
    fight = open_fight(player, "dbzx").add("Rin").shows("Rin", hits=80)
    expect(fight.element.locator("[data-part=losses]")).to_be_empty()


def test_a_backup_reverses_no_hit_and_brings_back_a_fight_that_has_ended(player):
    rin_in_a_fight(player).count("Rin", "hits", "lose", 40).press("undo").shows("Rin", hits=120)
    file = backup(player)
    open_fight(player, "dbzx").press("redo").shows("Rin", hits=80)
    expect(bring(player, file)).to_contain_text("fight is already here")
    open_fight(player, "dbzx").shows("Rin", hits=80).press("end").add("Silver").press("end").add("Bizarre")
    expect(report := bring(player, file)).to_contain_text("It has since ended")
    press(report, "Bring it back")
    fight = open_fight(player, "dbzx").shows("Rin", hits=80)
    fight.switch_to("Bizarre").shows("Bizarre", hits=200)


def test_a_file_that_ends_the_running_fight_says_so(player, laptop):
    rin_in_a_fight(player)
    bring(laptop, backup(player))
    open_fight(laptop, "dbzx").press("end")
    open_fight(player, "dbzx").count("Rin", "hits", "lose", 5).shows("Rin", hits=115)
    expect(report := bring(player, backup(laptop))).to_contain_text("The file ends it")
    press(report, "Bring it back")
    open_fight(player, "dbzx").shows("Rin", hits=115)


def test_two_fights_of_one_name_and_cast_are_told_apart(player, laptop):
    for device, lost in ((player, 10), (laptop, 30)):
        open_fight(device, "dbzx").add("Silver").count("Silver", "hits", "lose", lost).shows("Silver", hits=130 - lost)
    expect(bring(player, backup(laptop))).to_contain_text("Another fight is in play")
    rows = open_fight(player, "dbzx").prepared().locator("li")
    expect(rows.locator("b")).to_have_text(["Unnamed fight", "Unnamed fight (2)"])
    expect(rows).to_contain_text(["Silver (120 of 130)Last: Silver: Hits −10", "Silver (100 of 130)"])


def test_the_fight_page_opens_on_an_imported_fight_and_says_when_it_has_ended(player, laptop):
    open_fight(player, "zenfar").add_extra("Guard")
    open_library(player)
    bring(laptop, exported(player.page))
    fight = Fight(laptop.open("fight/")).ready()
    expect(fight.card("Guard")).to_be_visible()
    expect(fight.press("end").element.locator("[data-part=then]")).to_have_text("This fight has ended.")
