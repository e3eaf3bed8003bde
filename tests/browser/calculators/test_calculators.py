import json

from playwright.sync_api import expect

from calculators.door import calculate
from calculators.fields import RollButton
from site_build.pages.embeds.widgets import as_typed
from site_build.project.python.calculator_checks import example_readings
from tests.books import DECLARED
from tests.browser.players import Player

ANSWER_TO = """([id, inputs]) => new Promise((resolve) => {
    const widget = document.querySelector(`ts-calculator[name="${id}"]`);
    widget.addEventListener("tableside:answered", (event) => resolve(event.detail), { once: true });
    widget.open(inputs);
})"""


def test_every_calculator_and_example_agrees_with_cpython(player, site):
    cases = [(each.calculator, each.inputs, example_readings(each)) for each in DECLARED.examples.values()]
    for calculator in DECLARED.calculators.values():
        seeds = {field.name: "9007199254740991" for field in calculator.form.fields if isinstance(field, RollButton)}
        cases += [(calculator, calculator.opens, {}), *[(calculator, {**calculator.opens, **seeds}, {})] * bool(seeds)]
    homes = {each["id"]: each["url"].partition("#")[0] for each in json.loads((site / "calculators.json").read_bytes())}
    page = player.open()
    for calculator, inputs, rulings in sorted(cases, key=lambda case: homes[case[0].id]):
        if page.url != player.root + homes[calculator.id]:
            player.follow(homes[calculator.id])
            expect(page.locator("ts-calculator:not([data-state=ready])")).to_have_count(0)
        theirs = page.evaluate(ANSWER_TO, [calculator.id, as_typed(calculator.form.fields, inputs) | rulings])
        ours = calculate(calculator, inputs, rulings).answer
        assert ours["ok"]
        assert {key: theirs.get(key) for key in ours} == ours, calculator.id


def test_the_opening_answer_needs_no_script(browser, host):
    with Player(browser, host.url, java_script_enabled=False) as player:
        player.open(player.address_of("dbzx.xp"))
        xp = player.calculator("dbzx.xp").is_in("static")
        expect(xp.output("xp")).to_have_attribute("data-value", "750")
        expect(xp.output("xp")).to_be_visible()


def test_bad_input_keeps_the_text_and_clears_the_answer(player):
    xp = player.open_calculator("dbzx.xp").type(target="25k").shows(xp=1850).says("= 25,000")
    xp.type(target="<b>1OO").is_in("invalid").says("“<b>1oo” is not a number")
    expect(xp.control("target")).to_have_value("<b>1OO")
    expect(xp.control("target")).to_have_attribute("aria-invalid", "true")
    expect(xp.element.locator("output[data-value]")).to_have_count(0)
    xp.type(target="1,").is_in("unfinished")
    expect(xp.element).not_to_contain_text("Finish typing")
    xp.control("target").blur()
    xp.says("Finish typing")
    xp.type(target="1,500").shows(xp=750)
    expect(player.page.locator("#ts-announcer")).to_contain_text("750")


def test_an_ambiguous_number_offers_its_readings(player):
    throw = player.open_calculator("dbzx.throw").type(distance="1.500 km").is_in("invalid")
    throw.element.get_by_role("button", name="1.5 km").click()
    throw.shows(distance_m=1500)


def test_a_ruling_holds_across_the_site_and_a_link_only_borrows(player):
    xp = player.open_calculator("dbzx.xp").type(target="405").shows(xp=5)
    xp.element.get_by_role("button", name="Copy link").click()
    link = xp.element.get_by_label("Link to share").input_value()
    xp.rule("dbzx.xp-steps", "whole-steps").shows(xp=10)
    expect(player.page.locator('[data-reading-of="dbzx.xp-steps"]')).to_contain_text("hole")

    player.page = player.context.new_page()
    player.page.goto(link)
    xp = player.calculator("dbzx.xp").shows(xp=5).says("another ruling than yours")
    player.calculator("dbzx.xp-reach").type(start="900", xp="150").shows(reach=990)
    xp.element.get_by_role("button", name="Use mine").click()
    xp.shows(xp=10)

    player.page = player.context.new_page()
    player.open("dbzx/calculators/")
    player.calculator("dbzx.xp").type(target="405").shows(xp=10)


def test_a_link_with_an_unknown_choice_is_refused_not_guessed(player):
    path, _, anchor = player.address_of("dbzx.xp").partition("#")
    player.open(f"{path}?ts-calculator=dbzx.xp&trait=%3Cimg%3E&start=1&target=2#{anchor}")
    player.calculator("dbzx.xp").is_in("invalid").says("Choose one of")


def test_try_it_fills_the_calculator_and_clears_the_rest(player):
    example = next(
        each
        for each in DECLARED.examples.values()
        if each.calculator.id == "dbzx.energy-blast" and "radius" not in each.inputs
    )
    blast = player.open_calculator("dbzx.energy-blast").type(radius="7", dice="1")
    player.page.locator(f"#example-{example.id.replace('.', '-')}").get_by_role("link", name="Try it").click()
    blast.shows(**{**example.printed, **example.erratum})
    expect(blast.control("radius")).to_have_value("")
    expect(blast.element).to_be_in_viewport()


def test_inputs_and_place_survive_going_away_and_reloading(player):
    page = player.page
    xp = player.open_calculator("dbzx.xp").type(target="7 mill").shows(xp=4300)
    player.follow("zenfar/")
    expect(page.locator(".ts-site-name")).to_have_text("Zenfar")
    assert page.evaluate("scrollY") == 0
    page.go_back()
    xp.shows(xp=4300)
    expect(xp.element).to_be_in_viewport()
    page.reload()
    xp.shows(xp=4300)


def test_rows_are_added_removed_and_renumbered(player):
    basket = player.open_calculator("dbzx.xp-basket")
    rows = basket.element.locator(".ts-rows > ol > li")
    for _ in range(rows.count()):
        rows.first.get_by_role("button").click()
    basket.is_in("unfinished")
    for place, target in enumerate(["11", "12", "14"]):
        basket.type(
            {f"raises.{place}.trait": "combat", f"raises.{place}.start": "10", f"raises.{place}.target": target}
        )
    basket.shows(xp=140)
    rows.nth(1).get_by_role("button").click()
    basket.shows(xp=100)
    expect(basket.control("raises.1.target")).to_have_value("14")


def test_the_menu_works_by_keyboard(player):
    page = player.open("zenfar/")
    page.get_by_role("button", name="Menu").press("Enter")
    expect(page.locator(".ts-menu [aria-current]")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Menu")).to_be_focused()
    expect(page.locator(".ts-menu")).to_be_hidden()


def test_a_long_list_of_calculators_is_reached_by_chapter(player):
    page = player.open("dbzx/calculators/")
    page.locator(".ts-jumps").first.get_by_role("link", name="Grabs").tap()
    jump = page.locator(".ts-jumps").get_by_role("link", name="Break free")
    expect(jump).to_be_in_viewport()
    jump.tap()
    expect(page.get_by_role("group", name="Break free").first).to_be_in_viewport()
