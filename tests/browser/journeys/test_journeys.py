"""Eight things that a table does, from end to end, on a phone, with the server gone after one visit."""

from playwright.sync_api import expect

from tests.browser.tables import apply, fill, open_fight, open_sheet


def find(player, words, calculator):
    """Search, and open the first hit on that calculator's page."""
    path = player.address_of(calculator).partition("#")[0]
    top_three = [hit.url.partition("#")[0] for hit in player.search(words)[:3]]
    player.look_up(words, top_three.index(player.root + path))
    return player.calculator(calculator).ready()


def go_to(player, calculator):
    player.follow(player.address_of(calculator))
    return player.calculator(calculator).ready()


def test_payday(offline_player):
    offline_player.open("dbzx/")
    xp = find(offline_player, "exp", "dbzx.xp")
    xp.type(trait="power-level", start="400", target="1,500").shows(xp=750)
    expect(xp.element.locator(".ts-grid tbody td")).to_have_text(
        ["400", "1,000", "600", "100", "1,000", "1,500", "50", "0"]
    )
    xp.type(target="25k").shows(xp=1850).type(target="7 mill").shows(xp=4300)
    reach = offline_player.calculator("dbzx.xp-reach")
    reach.type(start="400", xp="300").shows(reach=700).type(start="900").shows(reach=2000)
    reach.type(xp="150").shows(reach=999, left=51).says("100 XP fee")
    reach.rule("dbzx.xp-steps", "whole-steps").shows(reach=990, left=60)


def test_biggest_blast(offline_player):
    open_sheet(offline_player, "dbzx.character", "silver").shows(base=23).follow("Biggest blast")
    biggest = offline_player.calculator("dbzx.biggest-blast").ready()
    expect(biggest.control("base")).to_have_value("23")
    biggest.type(chance="80%").shows(dice=310, dv=31, needed=8, chance="83.8%")
    expect(biggest.element.get_by_label("A tie succeeds")).to_be_checked()
    biggest.type(radius="2 m").shows(dice=210)
    blast = fill(offline_player.calculator("dbzx.energy-blast").ready(), "Silver")
    blast.type(dice="50", bends="5").shows(power=50, dv=30, chance="90.7%")
    blast.type(dice="200", bends="", after_dice="100", after_phases="5").shows(dv=120, chance=0).says("Impossible")


def test_struggle_abort_shield(offline_player):
    page = offline_player.page
    fight = open_fight(offline_player, "dbzx").add("Silver", "Bizarre")
    fight.press("next").press("next").is_at("Phase 1 is over").press("next").is_at("Phase 2 Silver").press(
        "next"
    ).is_at("Phase 2 Bizarre")
    struggle = find(offline_player, "beam struggle", "dbzx.beam-struggle")
    struggle.type({"phases.0.first": "100", "phases.0.second": "80"}, gap="60").shows(from_second=10)
    struggle.type({"phases.1.first": "100", "phases.1.second": "140"}).shows(from_first=10)

    page.locator("ts-calculator[name='dbzx.beam-struggle'] + p").get_by_role("link", name="abort", exact=True).tap()
    expect(page.locator("dialog.ts-preview")).to_contain_text("it costs next Phase's")
    page.keyboard.press("Escape")
    page.wait_for_function("!history.state.isPreviewing")  # Its step back would overtake the next address.
    fight = (
        open_fight(offline_player, "dbzx")
        .move("Silver", "Abort")
        .press("next")
        .press("next")
        .is_at("Phase 3 Bizarre", "")
    )

    damage = fill(go_to(offline_player, "dbzx.damage"), "Silver")
    damage.type(barrier="100", dice="50").shows(reflected=50, through=0).type(dice="140").shows(through=40)
    apply(damage.type(total="140").shows(hits_lost=75, hits_left=55), "hits", "Silver")
    page.get_by_role("link", name="Fight", exact=True).tap()
    fight.ready().shows("Silver", hits=55)
    page.reload()
    fight.ready().shows("Silver", hits=55).press("undo").shows("Silver", hits=130)


def test_grab_and_throw(offline_player):
    offline_player.open("dbzx/")
    grab = fill(find(offline_player, "grapple", "dbzx.grab"), "Bizarre", "Tak Eon")
    grab.shows(attacker_base=28, defender_base=30).rule("dbzx.grab-skill", "evasion").shows(defender_base=25)
    escape = fill(offline_player.calculator("dbzx.escape").ready(), "Tak Eon", "Bizarre")
    expect(escape.control("held")).to_have_value("15")
    expect(escape.control("holder")).to_have_value("25")

    throw = go_to(offline_player, "dbzx.throw")
    throw.type(distance="5 km").shows(height_m="1.25 km", seconds=30, phases=10, fall_dice=833, estimated=False)
    expect(offline_player.page.locator(".ts-example .ts-note", has_text="Erratum").first).to_contain_text("2.5 km")
    expect(offline_player.page.locator("#ruling-dbzx-fall-dice")).to_contain_text("833")
    throw.type(distance="1/2 km").shows(height_m=125, seconds=10, phases=3)
    throw.type(distance="1,5 km").shows(estimated=True)
    neighbours = throw.element.get_by_role("table", name="Between two printed rows").locator("td:first-child")
    expect(neighbours).to_have_text(["1 km", "1.5 km (estimate)", "5 km"])


def test_puppet(offline_player):
    offline_player.open("dbzx/")
    control = find(offline_player, "mindcontrol", "dbzx.mind-control")
    control.type(margin="45").shows(phases_opposed=15, phases_unwilling=25, phases_willing=35, phases_inclined=44)
    control.type(margin="30").shows(phases_opposed=1)
    control.type(margin="9").shows(phases_inclined=8, phases_willing=0, phases_unwilling=0, phases_opposed=0)
    control.type(margin="0").shows(phases_inclined=0)
    offline_player.calculator("dbzx.mind-control-margin").type(tier="opposed", phases="10").shows(margin=40)


def test_house_rules_night(offline_player):
    offline_player.open("house/")
    deflect = find(offline_player, "deflect", "house.deflect")
    deflect.type(attack="100", deflection="150", reflect="won").shows(reflected=50, through=0)
    deflect.type(reflect="lost").shows(blocking=75, through=25, spent=150)
    deflect.type(deflection="220", reflect="won").shows(reflected=100)

    duel = go_to(offline_player, "house.duel")
    for place, (attacker, defender) in enumerate([(150, 100), (150, 250), (400, 0)]):
        duel.type({f"phases.{place}.attacker": attacker, f"phases.{place}.defender": defender})
    duel.shows(dice=350)
    surpluses = duel.element.locator(".ts-grid td:last-child")
    expect(surpluses).to_have_text(["50 at the defender", "50 at the attacker", "350 at the defender"])

    gravity = find(offline_player, "gravity", "house.gravity").type(body="12", start="0", weeks="4")
    gravity.shows(xp=390, forced=195)
    removed = offline_player.search("extra actions")[0]
    assert removed.book == "house"
    assert "removed" in removed.text.lower()


def test_zenfar_swing(offline_player):
    offline_player.open("zenfar/")
    swing = go_to(offline_player, "zenfar.attack")
    swing.type(attribute1="25", attribute2="20", skill="20", opposing="20", stance="offensive").shows(score=65)
    swing.type(hit_roll="66").shows(hit=False).type(foe_stance="offensive").shows(score=85, hit=True)
    swing.type(weapon="fluxsaber", flux="30", multiple_roll="92", weapon_total="18", armour_total="7")
    swing.shows(damage=29, flux=25).says("Armour comes off after the multiple")
    swing.type(multiple_roll="74").says("no row for 74").type(multiple_roll="00").shows(multiple=3, stunned=True)
    powers = go_to(offline_player, "zenfar.powers")
    powers.type(skill="32", sphere="2").shows(powers=5).type(skill="37").shows(powers=6)


def test_net_battle(offline_player):
    voltman = open_sheet(offline_player, "megaman.navi", "voltman")
    voltman.shows(attributes_left="23/23", skills_left="25/25", freebies_left="5/5")
    go_to(offline_player, "megaman.skill-cost").type(rating="5", attribute="3").shows(cost=7)

    attack = go_to(offline_player, "megaman.attack").type(skill="6", range="30m").shows(target=5)
    attack.type(defaulting=True).shows(target=8)
    attack.type(defaulting=False, shown="1, 12, 2, 6, 6, 5").shows(successes=4, multiple=2)
    attack.rule("megaman.beat", "exceed").shows(successes=3)

    go_to(offline_player, "megaman.dodge").type(skill="6").shows(target=8).type(quick=True).shows(target=6)
    go_to(offline_player, "megaman.turns").type(initiative="14").shows(turns=5)
    go_to(offline_player, "megaman.upgrade-reach").type(zenni="1,600").shows(upgrades=2, left=100)
