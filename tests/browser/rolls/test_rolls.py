import pytest
from playwright.sync_api import expect

from rules_core.dice import Roller, chance_at_least
from site_build.with_mkdocs.building import build
from tests.browser.hosts import hosted
from tests.browser.players import Player
from tests.projects import project

PAGE = """# Loot

Claws deal d8+d8. A hoard holds 20d1000000 coins, and a word on the far right: 4d6kh3.

| d100 | Blow |
|---|---|
| 1-73 | Hit |
| 75-89 | Hard hit |
| 90–00 | Crushing hit |

<table><tr><th>d23<th>Place<th>Beast
<tr><td>11-13<td rowspan=2>Cave<td>Rat
<tr><td>21-22<td>Bat
<tr><td>23<td colspan=2>Nothing</table>

## Names (d100)

| | | | |
|---|---|---|---|
""" + "".join(f"| **{n}** | Name {n} | **{n + 50}** | Name {n + 50} |\n" for n in range(1, 51))
PAGE += "\n## Sneaking\n\nTo sneak, roll d100 <= 65 - 20.\n"


@pytest.fixture(scope="module")
def keep(tmp_path_factory):
    root = project(tmp_path_factory.mktemp("rolls"), {"index.md": PAGE}, book={"dice": "plus-keeps-highest"})
    build(root, root / "site")
    with hosted(root / "site") as server:
        yield server.url


@pytest.fixture(scope="module")
def reader(browser, keep):
    with Player(browser, keep) as someone:
        yield someone


@pytest.fixture
def page(reader):
    return reader.open("keep/")


def card_of(page):
    card = page.locator(".ts-roll-card:popover-open")
    expect(card).to_have_attribute("data-state", "ready")
    return card


def total(card):
    return int(card.locator("output[name=total]").get_attribute("data-value"))


def test_a_tap_shows_each_die_and_the_odds_on_the_screen(page):
    page.get_by_role("button", name="4d6kh3").tap()
    card = card_of(page)
    kept = card.locator(".ts-faces b").all_inner_texts()
    assert (len(kept), card.locator(".ts-faces span").count()) == (3, 1)
    assert total(card) == sum(map(int, kept))
    expect(card.locator("output[name=mean]")).to_have_text("12.24")
    expect(card.get_by_role("img")).to_be_visible()
    expect(card).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("header").first.tap(position={"x": 180, "y": 2})
    expect(card).to_have_count(0)


def test_the_keyboard_rolls_in_the_dialect_of_the_book_and_leads_to_the_calculator(page, reader):
    dice = page.get_by_role("button", name="d8+d8")
    dice.press("Enter")
    expect(card_of(page)).to_contain_text("Only the highest die counts")
    page.keyboard.press("Escape")
    expect(dice).to_be_focused()
    dice.press("Space")
    card_of(page).get_by_role("link").click()
    reader.calculator("dice.odds").shows(max=8, mean=93 / 16).type(shown="3 7").shows(total=7)


def test_a_check_says_success_or_failure_first_and_leads_to_the_same_odds(page, reader):
    page.get_by_role("button", name="d100 <= 65 - 20").tap()
    card = card_of(page)
    verdict = "Success" if total(card) <= 45 else "Failure"
    expect(card.locator("[data-part=headline] output")).to_have_text([verdict, str(total(card)), "45%"])
    expect(card.locator(".ts-faces b")).to_have_text(str(total(card)))
    card.get_by_role("link").click()
    reader.calculator("dice.odds").shows(chance=0.45).type(shown="46").shows(success=False, total=46)


def test_rolls_differ_on_every_load_and_every_press(reader):
    totals = []
    for _ in range(2):
        page = reader.open("keep/")
        page.get_by_role("button", name="20d1000000").tap()
        totals.append(total(card_of(page)))
        page.get_by_role("button", name="Roll again").tap()
        totals.append(total(card_of(page)))
    assert len(set(totals)) == 4


def test_a_real_die_marks_its_row(page):
    table = page.locator("ts-roll-table").first
    marked, box = table.locator("td[aria-current]"), table.get_by_role("textbox")
    box.fill("00")
    expect(marked).to_have_text(["90–00", "Crushing hit"])
    expect(marked.first).to_have_attribute("data-chance", "11%")
    for typed, words in ("74", "no row for that"), ("102", "cannot show 102"):
        box.fill(typed)
        expect(table.locator("output")).to_contain_text(words)
        expect(marked).to_have_count(0)


def test_a_merged_cell_is_marked_with_each_of_its_rows(page):
    table = page.locator("ts-roll-table", has_text="Beast")
    for typed, cells in {
        "12": ["11-13", "Cave", "Rat"],
        "21": ["Cave", "21-22", "Bat"],
        "23": ["23", "Nothing"],
    }.items():
        table.get_by_role("textbox").fill(typed)
        expect(table.locator("td[aria-current]")).to_have_text(cells)
    table.get_by_role("textbox").fill("14")
    expect(table.locator("output")).to_contain_text("cannot show 14")


def test_a_long_table_scrolls_to_its_row_and_keeps_its_button_in_view(page):
    table = page.locator("ts-roll-table").last
    marked, roll = table.locator("td[aria-current]"), table.get_by_role("button", name="Roll d100")
    roll.tap()
    expect(table).to_have_attribute("data-state", "ready")
    result = table.locator("output").get_attribute("data-value")
    expect(marked).to_have_text([result, f"Name {result}"])
    table.get_by_role("textbox").fill("95")
    page.keyboard.press("Enter")
    expect(marked).to_have_text(["95", "Name 95"])
    expect(marked.last).to_be_in_viewport(ratio=0.9)
    expect(roll).to_be_in_viewport(ratio=1)


def test_a_failed_start_is_explained_and_the_next_roll_retries(browser, keep):
    with Player(browser, keep) as someone:
        someone.context.route("**/python/**", lambda route: route.abort())
        page = someone.open("keep/")
        page.get_by_role("button", name="4d6kh3").tap()
        expect(page.locator(".ts-roll-card")).to_contain_text("Roll again to retry")
        someone.context.unroute("**/python/**")
        page.get_by_role("button", name="Roll again").tap()
        assert 3 <= total(card_of(page)) <= 18


def test_the_browser_agrees_with_this_python(reader):
    calculator = reader.open_calculator("dice.odds").type(dice="14,000d6", at_least="49,200", shown="")
    calculator.shows(chance=float(chance_at_least(14_000, 6, 49_200)))
    calculator.element.get_by_role("button", name="Roll", exact=True).tap()
    seed = int(calculator.control("seed").input_value())
    calculator.shows(total=sum(Roller(seed).dice(14_000, 6)))
