"""Making fights ahead, adding several fighters at once, and what is carried from one fight to the next."""

from playwright.sync_api import expect

from tests.browser.tables import Fight, Sheet, fill, open_fight, open_sheet, press

FIRST_CHARACTER = "Object.keys(localStorage).find((key) => key.includes(':character:')).split(':').at(-1)"


def test_fights_are_made_ahead_and_switched_between(player):
    fight = open_fight(player, "dbzx").add("Silver").count("Silver", "hits", "lose", 30)
    names = fight.element.locator(".ts-who b")
    fight.prepare("<b>The gate</b>").find("ninj", 3)
    expect(fight.element.locator("[data-part=joiners] button")).to_have_text(["Lady Ninja", "Extra: ninj"])
    press(fight.element, "Lady Ninja")
    expect(names).to_have_text(["Lady Ninja", "Lady Ninja 2", "Lady Ninja 3"])
    fight.press("undo").find("Guard", 0)
    press(fight.element, "Extra: Guard")
    expect(names).to_have_count(0)
    fight.find("Guard", 2)
    press(fight.element, "Extra: Guard")
    fight.panel.locator("[data-counter=hits] input").fill("40")
    press(fight.panel, "Done")
    fight.shows("Guard", hits=40).shows("Guard 2", hits=40)
    tab = player.context.new_page()
    tab.goto(player.page.url)
    expect(tab.locator("ts-fight:visible [data-part=title]")).to_have_text("<b>The gate</b>")
    fight.switch_to("Unnamed fight").shows("Silver", hits=100)
    Fight(tab).shows("Silver", hits=100)
    fight.press("undo").shows("Silver", hits=130).switch_to("The gate").press("end").press("undo")
    player.page.reload()
    fight.shows("Guard 2", hits=40)
    erase = fight.prepared().locator("li", has_text="The gate").get_by_role("button", name="Erase")
    erase.click()
    fight.shows("Guard 2", hits=40)
    player.page.once("dialog", lambda question: question.accept())
    erase.click()
    expect(names).to_have_text(["Silver"])


def test_lasting_losses_are_carried_to_the_sheet_and_into_a_fight_made_ahead(player):
    open_sheet(player, "dbzx.character").type(name="Tora", physical="12").press("Add to fight")
    sheet_url = f"dbzx/sheet/?character={player.page.evaluate(FIRST_CHARACTER)}"
    fight = Fight(player.page).ready().prepare("Ambush").add("Tora", "Tora", "Silver")
    for name, counter, lost in (
        ("Tora", "hits", 45),
        ("Tora", "power", 9),
        ("Tora 2", "hits", 5),
        ("Silver", "hits", 7),
    ):
        fight.count(name, counter, "lose", lost)
    offer = fight.press("end").element.locator("[data-part=losses]")
    expect(offer.locator("label")).to_have_text(["Tora: Hits 75 of 120"])
    press(offer, "Carry to their sheets")
    expect(offer).to_be_empty()
    fight.press("undo").add("Tora").shows("Tora", hits=120).press("undo")
    press(offer, "Carry to their sheets")
    fight.add("Tora").shows("Tora", hits=75, power=400).switch_to("Unnamed fight").shows("Tora", hits=75)
    expect(fight.card("Tora")).to_contain_text("Hits of 120")
    sheet = Sheet(player.open(sheet_url)).shows(hits=120).says("Carries from a fight: Hits −45").press("Recover")
    expect(sheet.element.locator(".ts-carried")).to_be_empty()
    open_fight(player, "dbzx").shows("Tora", hits=120)


def test_the_offer_to_carry_waits_through_the_next_fight_until_it_is_answered(player):
    open_sheet(player, "dbzx.character").type(name="Tora", physical="12").press("Add to fight")
    fight = Fight(player.page).ready().count("Tora", "hits", "lose", 45).press("end").add("Silver", "Tora")
    offer = fight.element.locator("[data-part=losses]")
    player.page.reload()
    expect(offer.locator("label")).to_have_text(["Tora: Hits 75 of 120"])
    fight.count("Tora", "hits", "lose", 5).shows("Tora", hits=115)
    press(offer, "Carry to their sheets")
    fight.shows("Tora", hits=70)
    press(player.page.locator(".ts-notice"), "Undo")
    fight.shows("Tora", hits=115)
    offer.get_by_role("checkbox").uncheck()
    fight.add("Bizarre").prepare("Ambush")
    press(offer, "Leave them")
    expect(offer).to_be_empty()
    fight.add("Tora").shows("Tora", hits=120)
    ended = fight.element.locator(".ts-ended")
    ended.locator("summary").click()
    expect(ended.locator("li")).to_contain_text(["Ended: Tora (75 of 120)"])
    player.page.once("dialog", lambda question: question.accept())
    press(ended, "Erase all of these")
    expect(ended).to_be_hidden()
    fight.switch_to("Silver").shows("Tora", hits=115)


def test_a_prepared_fight_follows_the_sheet_wholly_wherever_it_is_shown(player):
    sheet = open_sheet(player, "dbzx.character").type(name="Tora", physical="12", mental="5", xp="900")
    address = player.page.url
    sheet.press("Add to fight")
    fight = Fight(player.page).ready().add("Silver").is_at("Phase 1 Silver").prepare("Ambush").add("Tora")
    fight.count("Tora", "hits", "lose", 30).shows("Tora", hits=90)
    player.page.goto(address)
    sheet.ready().type({"basket.0.trait": "hits", "basket.0.points": "20"})
    sheet.type({"basket.1.trait": "mental", "basket.1.points": "4"}).press("Spend XP").shows(hits=140)
    damage = fill(player.open_calculator("dbzx.damage"), "Tora")
    expect(damage.control("hits")).to_have_value("110")
    fight = open_fight(player, "dbzx").shows("Tora", hits=110).press("undo").shows("Tora", hits=140)
    fight.switch_to("Unnamed fight").shows("Tora", hits=140).is_at("Phase 1 Tora")
    tab = player.context.new_page()
    tab.goto(address)
    Sheet(tab).ready().turn_to("edit").press("Undo last spending").shows(hits=120)
    fight.shows("Tora", hits=120).is_at("Phase 1 Silver")


def test_a_mistyped_maximum_can_be_mended_and_a_copy_starts_afresh(player):
    fight = open_fight(player, "dbzx").add_extra("Guard", {"hits": 400}, combat="9").count("Guard", "hits", "set", 40)
    hits = fight.card("Guard").locator("[data-counter=hits]")
    expect(hits).to_have_text("40 Hits")
    fight.count("Guard", "hits", "lose", 10).count("Guard", "hits", "max", 50)
    expect(hits).to_have_text("40 Hits of 50")
    fight.change("Guard", deflection="120", hold="held").press("next").is_at("Phase 1 is over")
    fight.move("Guard", "Add a copy").shows("Guard 2", hits=50).is_at("Phase 1 Guard 2")
    expect(fight.card("Guard 2").locator(".ts-who small")).to_have_text("Combat\xa09")
    fight.add("Silver").count("Silver", "hits", "set", 55)
    expect(fight.card("Silver")).to_contain_text("Hits of 130")
