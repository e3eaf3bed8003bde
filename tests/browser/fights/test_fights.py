"""The fight tracker."""

from playwright.sync_api import expect

from tests.browser.audits import SMALL_TARGETS, needs_axe, violations
from tests.browser.hosts import launch_chromium
from tests.browser.players import Player
from tests.browser.tables import Fight, apply, fill, open_fight, open_library, open_sheet, press, stored


def test_damage_is_applied_in_one_tap_survives_a_reload_and_is_undone(player):
    fight = open_fight(player, "dbzx").add("Silver", "Bizarre")
    fight.element.get_by_role("link", name="Damage taken").click()
    damage = fill(player.calculator("dbzx.damage").ready(), "Silver").type(dice="40", total="140")
    damage.shows(hits_left=55)
    apply(damage, "hits", "Silver")
    expect(damage.element.locator("ts-apply [data-fighter]").first).to_have_text("Silver 55")
    player.page.reload()
    expect(damage.element.locator("ts-apply [data-fighter]").first).to_have_text("Silver 55")
    press(damage.element, "Undo")
    expect(damage.element.locator("ts-apply [data-fighter]").first).to_have_text("Silver 130")
    apply(damage, "hits", "Silver")
    fill(damage, "Silver")
    expect(damage.control("hits")).to_have_value("55")
    damage.type(total="x").is_in("invalid")
    expect(damage.element.locator("ts-apply [data-fighter]").first).to_be_disabled()
    fight = open_fight(player, "dbzx").shows("Silver", hits=55, power=400).shows("Bizarre", hits=200)
    expect(fight.element.locator("[data-part=last]")).to_have_text("Silver: Hits −75 (130 → 55)")
    fight.press("undo").shows("Silver", hits=130).press("redo").shows("Silver", hits=55)
    fight.press("end").is_at("Phase 1").press("undo").shows("Silver", hits=55)


def test_a_barrier_noted_in_the_fight_is_one_more_tap_and_does_not_pass_to_the_next_target(player):
    fight = open_fight(player, "dbzx").add("Silver", "Bizarre").change("Silver", deflection="120", maka_wara="30")
    fight.element.get_by_role("link", name="Damage taken").click()
    damage = fill(player.calculator("dbzx.damage").ready().type(dice="140", barrier="5"), "Silver").shows(through=140)
    press(damage.element, "Maka Wara 30")
    damage.shows(through=110)
    press(damage.element, "Deflection 120")
    damage.shows(through=20)
    fill(damage, "Bizarre").shows(through=140)
    expect(damage.element.locator("[data-variant]")).to_have_count(0)
    fill(damage, "Silver")
    press(damage.element, "Deflection 120")
    fill(damage.shows(through=20).type(barrier="40"), "Bizarre").shows(through=140)


def test_aborts_extra_actions_and_acting_first(player):
    fight = open_fight(player, "dbzx").add("Bizarre", "Lady Ninja", "Silver")
    fight.is_at("Phase 1 Silver", "Lady Ninja, Bizarre").press("next").is_at("Phase 1 Lady Ninja")
    fight.move("Silver", "Abort").move("Bizarre", "Abort").is_at("Phase 1 Lady Ninja", "")
    fight.move("Bizarre", "Aim, block, dodge or wait").change(
        "Lady Ninja", next_actions="1", deflection="50", hold="held"
    )
    expect(fight.card("Lady Ninja")).to_contain_text("Deflection\xa050 · Held")
    # Two taps with no wait between them are two steps.
    fight.element.locator("[data-do=next]").evaluate("next => { next.click(); next.click() }")
    fight.is_at("Phase 2 Bizarre", "Lady Ninja, Lady Ninja (action 2)")


def test_an_extra_takes_amounts_as_people_type_them(player):
    name = "<b>Saibaman</b>"
    fight = open_fight(player, "dbzx").add_extra(name, {"hits": 40, "power": 1200}, note="<i>green</i>")
    fight.count(name, "power", "lose", "0.5k").shows(name, power=700).count(name, "hits", "lose", "30+20")
    fight.shows(name, hits="−10").count(name, "hits", "gain", "1OO")
    expect(fight.panel.locator(".ts-status")).not_to_be_empty()
    player.page.keyboard.press("Escape")
    fight.move(name, "Add a copy").shows(f"{name} 2", hits=40).move(name, "Remove")
    expect(fight.element.locator(".ts-fighters small").first).to_have_text("<i>green</i>")
    fight.press("undo").shows(name, hits="−10")


def test_fighters_are_listed_as_they_will_act(player):
    fight = open_fight(player, "dbzx").add("Bizarre", "Silver", "Lady Ninja")
    names = fight.element.locator(".ts-who b")
    expect(names).to_have_text(["Silver", "Lady Ninja", "Bizarre"])
    fight.press("next")
    expect(names).to_have_text(["Lady Ninja", "Bizarre", "Silver"])
    fight.press("undo")
    expect(names).to_have_text(["Silver", "Lady Ninja", "Bizarre"])
    fight.change("Bizarre", mental="20")
    expect(names).to_have_text(["Bizarre", "Silver", "Lady Ninja"])
    expect(fight.card("Bizarre").locator(".ts-who")).to_be_focused()


def test_done_does_not_drop_a_typed_amount(player):
    fight = open_fight(player, "dbzx")
    press(fight.element, "Extra")
    hits, power = (fight.panel.locator(f"[data-counter={counter}] input") for counter in ("hits", "power"))
    hits.fill("40")
    hits.press("Enter")
    power.fill("1.2k")
    press(fight.panel, "Done")
    fight.shows("Extra", hits=40, power="1,200").card("Extra").locator("[data-counter=hits]").click()
    hits.fill("15")
    press(fight.panel, "Done")
    expect(fight.panel.locator(".ts-status")).to_contain_text("Press Lose, Gain or Set")
    hits.press("Enter")
    fight.shows("Extra", hits=25)


def test_search_from_a_fight_puts_its_book_first(player):
    player.open("megaman/")
    open_fight(player, "dbzx")
    assert player.search("initiative")[0].book == "dbzx"


def test_initiative_falls(player):
    fight = open_fight(player, "megaman").add("VoltMan").is_at("Turn 1 has not begun")
    expect(fight.element).to_contain_text("everyone rolls")
    press(fight.element, "Roll initiative for all")
    expect(fight.element.locator("[data-part=last]")).to_contain_text("VoltMan rolls")
    fight.change("VoltMan", initiative="14").add_extra("Mettaur", initiative="3")
    fight.is_at("Turn 1 VoltMan (at 14)", "Mettaur (at 3)").press("next").press("next").press("next")
    fight.is_at("Turn 2 VoltMan (at 11)", "")


def test_zenfar_goes_by_hand_and_a_swing_costs_flux(player):
    sheet = open_sheet(player, "zenfar.character").type(name="Ash", agility="25", strength="20", flux="30")
    sheet.type({"skills.0.skill": "melee-combat", "skills.0.points": "20", "weapons.0.weapon": "fluxsaber"})
    sheet.says("score 65").press("Add to fight")
    fight = Fight(player.page).ready().add_extra("Raider", {"hits": 40}).is_at("Round 1 Ash", "Raider")
    fight.move("Raider", "Act earlier").is_at("Round 1 Raider", "Ash")
    swing = fill(player.open_calculator("zenfar.attack"), "Ash").type(
        opposing="20", stance="offensive", armour="nanoarmor"
    )
    swing.type(hit_roll="40", multiple_roll="92", weapon_total="18", armour_total="7").shows(score=65, damage=29)
    apply(swing, "hits", "Raider")
    apply(swing, "flux", "Ash")
    open_fight(player, "zenfar").shows("Raider", hits=11).shows("Ash", flux=25)


def test_two_tabs_changing_one_counter_at_once_both_count(player):
    here = open_fight(player, "dbzx").add("Silver")
    tab = player.context.new_page()
    # This tab hears nothing of the other, as if both changes came at the same instant.
    tab.add_init_script("addEventListener('storage', event => event.stopImmediatePropagation())")
    tab.goto(player.page.url)
    there = Fight(tab).ready()
    here.count("Silver", "hits", "lose", 30)
    there.count("Silver", "hits", "lose", 5).shows("Silver", hits=125)
    here.shows("Silver", hits=95)
    tab.reload()
    there.shows("Silver", hits=95).press("undo")
    here.shows("Silver", hits=100)


def test_a_word_typed_is_one_step_and_nothing_stored_is_rewritten(player):
    fight = open_fight(player, "dbzx").add("Silver")
    fight.card("Silver").locator(".ts-who").click()
    note = fight.panel.locator("[name=note]")
    note.press_sequentially("on the")
    expect(fight.card("Silver")).to_contain_text("on the")
    before = stored(player.page)
    note.press_sequentially(" roof")
    player.page.reload()
    expect(fight.card("Silver")).to_contain_text("on the roof")
    expect(fight.press("undo").card("Silver").locator(".ts-who small")).to_have_text("Mental\xa07 · Combat\xa016")
    expect(fight.element.locator("[data-part=last]")).to_have_text("Silver joins")
    fight.press("redo").press("end").add("Bizarre").press("end").press("undo").shows("Bizarre", hits=200)
    expect(fight.press("undo").press("undo").card("Silver")).to_contain_text("on the roof")
    assert before.items() < stored(player.page).items()


WATCH_ORDER = """
    window.orders = new Set();
    new MutationObserver(() => {
        const names = [...document.querySelectorAll(".ts-who b")];
        const seen = names.filter((name) => name.checkVisibility({ visibilityProperty: true }));
        if (seen.length) orders.add(seen.map((name) => name.textContent).join());
    }).observe(document, { subtree: true, childList: true, attributes: true });
"""


def test_a_reload_never_shows_the_fighters_out_of_order(player):
    fight = open_fight(player, "dbzx").add("Bizarre", "Silver", "Lady Ninja")
    player.page.add_init_script(WATCH_ORDER)
    for before_reload in ("", "localStorage.removeItem(Object.keys(localStorage).find(key => /turns:/.test(key)))"):
        player.page.evaluate(before_reload)
        player.page.reload()
        fight.ready()
        assert player.page.evaluate("[...orders]") == ["Silver,Lady Ninja,Bizarre"]
    # The order that was last worked out is shown at once, so the counters do not wait for Python.
    player.context.route("**/*.wasm*", lambda route: None)
    player.page.reload()
    fight.count("Silver", "hits", "lose", 5).shows("Silver", hits=125)
    expect(fight.element).to_have_attribute("data-state", "loading")
    assert player.page.evaluate("[...orders]") == ["Silver,Lady Ninja,Bizarre"]


@needs_axe
def test_a_fight_and_a_filled_sheet_are_accessible_at_360_px(auditor):
    def faults():
        assert auditor.page.evaluate("document.documentElement.scrollWidth") == 360
        return [*violations(auditor.page), *auditor.page.evaluate(SMALL_TARGETS)]

    sheet = open_sheet(auditor, "dbzx.character", "silver")
    assert faults() == []
    sheet.type(name="S" * 80, move="x").ready()
    assert faults() == []
    sheet.press("Add to fight")
    fight = Fight(auditor.page).ready().add("Bizarre").count("Bizarre", "hits", "lose", 999)
    # Adding a fighter scrolls the page, and a link half under the header would count as too small.
    auditor.page.wait_for_function("!Object.values(history.state ?? {}).includes(true)")
    auditor.page.mouse.wheel(0, -2000)
    auditor.page.wait_for_function("scrollY === 0")
    # Tall enough that the buttons at the foot cut no control in half, which a scroll would mend.
    auditor.page.set_viewport_size({"width": 360, "height": 1200})
    assert faults() == []
    fight.card("Bizarre").locator(".ts-who").focus()
    auditor.page.keyboard.press("Enter")
    assert faults() == []
    auditor.page.keyboard.press("Escape")
    expect(fight.card("Bizarre").locator(".ts-who")).to_be_focused()
    fill(auditor.open_calculator("dbzx.damage"), "Bizarre")
    assert faults() == []
    open_library(auditor)
    assert faults() == []


def test_a_sheet_and_a_fight_work_offline(offline_player):
    open_sheet(offline_player, "house.character").type(name="Nail", physical="14").press("Add to fight")
    Fight(offline_player.page).ready().shows("Nail", hits=140, energy=400)


def test_they_work_over_plain_http(playwright, host):
    """As from a laptop on the table, where a page has no clipboard and cannot ask for lasting storage."""
    with (
        launch_chromium(playwright, "--host-resolver-rules=MAP laptop.test 127.0.0.1", "--no-proxy-server") as browser,
        Player(browser, host.url.replace("127.0.0.1", "laptop.test")) as player,
    ):
        sheet = open_sheet(player, "dbzx.character", "silver").type(physical="14").says("has not agreed")
        assert not player.page.evaluate("isSecureContext")
        player.page.goto(sheet.press("Copy link").element.locator(".ts-link").input_value())
        sheet.says("Shared with you").press("Add to fight")
        Fight(player.page).ready().shows("Silver", hits=140)
