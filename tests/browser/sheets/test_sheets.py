"""Sheets, and filling calculators from them."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.players import Player
from tests.browser.tables import Sheet, exported, fill, import_file, open_library, open_sheet, press, stored

AWKWARD = '<img src=x onerror="alert(1)"> & "Ünï" 𝔘 #?%'


def only_character(page):
    (text,) = (text for key, text in stored(page).items() if key.startswith("character:"))
    return json.loads(text)


def test_a_new_character_is_saved_as_typed_and_a_bad_field_spoils_no_other(player):
    sheet = open_sheet(player, "dbzx.character").shows(points_left=40)
    assert stored(player.page) == {}
    typed = {"name": AWKWARD, "mental": "7", "combat": "1,", "physical": "10+3", "move": "abc", "skills.power": "7"}
    typed |= {"powers.0.kind": "flight", "powers.0.speed": "Mach 4", "notes": f"One\n{AWKWARD}"}
    sheet.type(typed).shows(points_left=20, hits=130, defense=65).says("40 Power, DV 4")
    assert only_character(player.page)["inputs"] == typed
    player.page.reload()
    sheet.shows(hits=130).says("Not counted until mended: Combat, Move.").turn_to("edit")
    for name, text in typed.items():
        expect(sheet.control(name)).to_have_value(text)
    expect(sheet.control("move")).to_have_attribute("aria-invalid", "true")
    expect(sheet.control("powers.0.dice")).to_be_hidden()
    expect(sheet.element.locator(".ts-title strong")).to_have_text(AWKWARD)
    expect(open_library(player).locator(".ts-people b")).to_have_text(AWKWARD)
    expect(player.page.locator("article img")).to_have_count(0)


def test_a_sample_leads_to_its_calculators_and_is_copied_when_changed(player):
    player.open("dbzx/samples/").locator("[href$='sample=silver']").click()
    sheet = Sheet(player.page).shows(base=23, points_left=0).says("fill 5 slots")
    sheet.follow("Biggest blast")
    player.calculator("dbzx.biggest-blast").shows(dice=310, dv=31)
    player.page.go_back()
    assert stored(player.page) == {}
    sheet.shows(base=23).type({"skills.power": "8"}).shows(base=24).says("1 skill point over")
    assert only_character(player.page)["inputs"]["powers.1.bends"] == "5"
    sheet.press("Delete")
    press(player.page, "Restore")
    player.page.locator(".ts-people a").click()
    sheet.shows(base=24)


def test_spending_xp_can_be_undone_after_a_reload(player):
    sheet = open_sheet(player, "dbzx.character", "silver")
    sheet.type({"xp": "800", "basket.0.trait": "power-level", "basket.0.points": "1.1k"})
    sheet.type({"basket.1.trait": "power", "basket.1.points": "1"}).shows(basket_xp=751, power_level=400)
    sheet.press("Spend XP").says("Spent 751 XP on 2 raises.").shows(power_level=1500, base=24, xp_left=49)
    player.page.reload()
    sheet.ready().type(xp="800+100").press("Undo last spending").shows(power_level=400, base=23, xp_left=900)
    expect(sheet.control("basket.0.points")).to_have_value("1100")


def test_two_tabs_keep_each_others_changes_and_fields_that_neither_knows(player):
    open_library(player)
    later = {"id": "a", "sheet": "dbzx.character", "inputs": {"mental": "5", "aura": "gold"}, "portrait": [1]}
    import_file(player.page, {"format": "tableside", "version": 1, "characters": [later]})
    here = Sheet(player.open("dbzx/sheet/?character=a")).ready()
    tab = player.context.new_page()
    tab.goto(player.page.url)
    there = Sheet(tab).ready()
    here.type(combat="16")
    there.shows(combat=16).type(physical="13")
    here.shows(hits=130).type(mental="")
    there.shows(points_left=11)
    saved = only_character(tab)
    assert (saved["inputs"], saved["portrait"]) == ({"aura": "gold", "combat": "16", "physical": "13"}, [1])
    # A tab that was frozen has heard nothing of the other's changes.
    tab.add_init_script("addEventListener('storage', event => event.stopImmediatePropagation())")
    tab.reload()
    there.ready()
    here.type(move="4").ready()
    there.type(combat="17").shows(combat=17, move=4)


def test_a_shared_link_overwrites_nothing(player, browser, host):
    sheet = open_sheet(player, "megaman.navi", "voltman").type(name=AWKWARD).press("Copy link")
    link = sheet.element.locator(".ts-link").input_value()
    assert link.startswith(f"{host.url}megaman/navi-sheet/#character=")
    sheet.type(strength="9")
    before = stored(player.page)
    player.page.goto(link)
    sheet.says("Shared with you").shows(attributes_left="23/23", skills_left="25/25", freebies_left="5/5")
    assert stored(player.page) == before
    sheet.press("Keep it")
    assert before.items() < stored(player.page).items()
    player.page.goto(link[:-20])
    sheet.says("cut short")
    player.open("megaman/navi-sheet/?character=nobody")
    sheet.says("not on this device")


def test_calculators_fill_from_one_character_or_two(player):
    grab = fill(player.open_calculator("dbzx.grab"), "Silver", "Lady Ninja").shows(attacker_base=24, defender_base=25)
    fill(grab, "Bizarre", "Tak Eon").shows(attacker_base=28, defender_base=30)
    player.follow(player.address_of("dbzx.contest"))
    contest = fill(player.calculator("dbzx.contest"), "Bizarre", "Silver").type(kind="escape-a-pin")
    expect(contest.control("attacker")).to_have_value("22")
    expect(contest.control("defender")).to_have_value("13")
    player.follow(player.address_of("megaman.pool"))
    pool = fill(player.calculator("megaman.pool"), "VoltMan")
    press(pool.element, "Cannon Chips")
    expect(pool.control("dice")).to_have_value("3")


def test_a_pinned_calculator_fills_too(player):
    player.open_calculator("dbzx.power-slots").element.locator(".ts-actions .ts-pin").click()
    player.follow("pins/")
    fill(player.calculator("dbzx.power-slots").ready(), "Bugaboo").shows(slots=9)


@pytest.mark.parametrize(
    ("sabotage", "words"),
    [
        ("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }", "storage is full"),
        ("Object.defineProperty(window, 'localStorage', { get() { throw Error() } })", "does not let the site save"),
    ],
)
def test_what_cannot_be_saved_is_said_and_can_be_exported(player, sabotage, words):
    player.context.add_init_script(sabotage)
    sheet = open_sheet(player, "zenfar.character").type(name="Ash", endurance="20").shows(endurance_score=40)
    expect(sheet.element.get_by_role("alert")).to_contain_text(words)
    assert exported(player.page)["characters"][0]["inputs"] == {"name": "Ash", "endurance": "20"}


@pytest.mark.parametrize(("answer", "words"), [("true", "has agreed to keep"), ("false", "has not agreed")])
def test_persistence_is_asked_for(player, answer, words):
    player.context.add_init_script(f"navigator.storage.persist = async () => {answer}")
    open_sheet(player, "house.character").type(name="Nail", race="namek").says(words).says("Hide Ki 10")


def test_typing_is_saved_when_python_cannot_start(player):
    player.context.route("**/*.wasm*", lambda route: route.abort())
    sheet = Sheet(player.open("dbzx/sheet/")).is_in("failed").type(physical="13").is_in("failed")
    assert only_character(player.page)["inputs"] == {"physical": "13"}
    player.context.unroute("**/*.wasm*")
    sheet.press("Retry").shows(hits=130)


def test_a_sheet_works_from_a_file(browser, portable):
    with Player(browser, f"{portable.as_uri()}/") as player:
        player.open("dbzx/sheet.html?sample=silver")
        sheet = Sheet(player.page).ready().type(physical="14").shows(hits=140)
        player.page.reload()
        sheet.shows(hits=140).press("Add to fight")
        expect(player.page.locator(".ts-fighters [data-counter=hits] b")).to_have_text("140")


def test_firefox_from_a_file_is_warned_that_its_pages_share_nothing(browser, portable):
    with Player(browser, f"{portable.as_uri()}/", user_agent="Mozilla/5.0 Gecko/20100101 Firefox/153.0") as player:
        expect(player.open("characters.html").get_by_role("alert")).to_contain_text("each page's saves")


def test_a_sheet_prints_its_figures_and_no_controls(player):
    sheet = open_sheet(player, "dbzx.character", "bizarre").turn_to("edit")
    player.page.emulate_media(media="print")
    expect(sheet.element.get_by_text("Heavenly Bolt")).to_be_visible()
    expect(player.page.locator("button:visible, input:visible, select:visible")).to_have_count(0)


def test_a_sample_prints_on_one_page(player):
    open_sheet(player, "dbzx.character", "silver")
    assert player.page.pdf().count(b"/Type /Page\n") == 1


def test_a_calculator_loads_nothing_of_the_sheets(player):
    asked = []
    player.context.on("request", lambda request: asked.append(request.url))
    player.open_calculator("dbzx.grab")
    assert [url for url in asked if "pack-dbzx." in url]
    assert [url for url in asked if "sheet" in url.rpartition("/")[2]] == []


def test_a_press_that_waits_for_python_says_that_it_is_not_done(player):
    held = []
    player.context.route("**/*.wasm*", lambda route: held.append(route))
    sheet = Sheet(player.open("dbzx/sheet/")).is_in("loading")
    sheet.type({"xp": "50", "basket.0.trait": "hits", "basket.0.points": "10"}).press("Spend XP").says("Not done yet")
    for route in held:
        route.continue_()
    player.context.unroute("**/*.wasm*")
    sheet.says("Spent 10 XP")
