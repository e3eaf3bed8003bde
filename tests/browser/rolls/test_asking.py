"""Rolls that ask for a number or for their dice, and results that lead on to more."""

import re

import pytest
from playwright.sync_api import expect

from site_build.with_mkdocs.building import build
from tests.browser.hosts import hosted
from tests.browser.players import Player
from tests.folders import folder

PAGES = {
    "index.md": """
        # Marsh

        Grab with Combat + Fighting − 2 + 3d6. A shove does 1d4 + Combat. Try `dice: [[beasts#^wild]]`.

        Name a `dice: [[names^names]]|Trolls`.

        ## Camps

        Roll 2d6 and keep the lower die.

        | d6 | Camp |
        |---|---|
        | 1-3 | Bog |
        | 4-5 | Bank |
        | 6 | Hut |

        ## Docks

        | 2d6 + Trade | Dock |
        |---|---|
        | 2-12 | Jetty |
        | 13+ | Harbour |

        ## Ruins

        Roll 1d2 for each column.

        | d2 | Use | Built by |
        |---|---|---|
        | 1 | Tomb | Cult |
        | 2 | Forge | King |

        ## Finds

        | d2 | Find |
        |---|---|
        | 1 | **2d1** x 10p and a [beast](beasts.md) |
        | 2 | **2d1** x 10p and a [beast](beasts.md) |

        ## Packs

        | d2 | Pack |
        |---|---|
        | 1 | 2d1 rolls on the [beasts](beasts.md) |
        | 2 | 2d1 rolls on the [beasts](beasts.md) |

        ## Echoes

        | d2 | Echo |
        |---|---|
        | 1 | Roll [again](#echoes) |
        | 2 | Roll [again](#echoes) |
        """,
    "beasts.md": "# Beasts\n\n| d3 | |\n|-|-|\n| 1-2 | 3d1 [rats](index.md) |\n| 3 | 3d1 [rats](/) |\n^wild\n",
    "names.md": "# Names\n\n| d2 | Giants | Trolls |\n|-|-|-|\n| 1 | Orm | Grik |\n| 2 | Hald | Snek |\n\n^names\n",
    "waren.md": "---\nlang: de\n---\n# Waren\n\nEin Schwert macht 1W6+2.\n\n| Ware | Preis |\n|-|-|\n"
    + "".join(f"| Ding | {price} GM |\n" for price in ("1.200", "2", "15", "0,5", "30", "10.000", "8", "100")),
}


@pytest.fixture(scope="module")
def reader(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("asking")
    build(folder(root / "marsh", PAGES), root / "site")
    with hosted(root / "site") as server, Player(browser, server.url) as someone:
        yield someone


def table_of(page, label):
    return page.locator("ts-roll-table", has=page.locator("th", has_text=label))


def chances(table):
    return table.locator("[data-key]").evaluate_all("keys => keys.map((key) => key.dataset.chance ?? '')")


def test_a_word_is_asked_for_once_and_remembered(reader):
    page = reader.open()
    card = page.locator(".ts-roll-card:popover-open")
    page.get_by_role("button", name="Combat + Fighting − 2 + 3d6").tap()
    expect(card.get_by_label("Combat")).to_be_focused()
    page.keyboard.type("7\n")
    expect(card.get_by_label("Fighting")).to_be_focused()
    expect(card.locator("output")).to_have_count(0)
    page.keyboard.type("5\n")
    expect(card.locator("output[name=mean]")).to_have_text("20.5")
    card.get_by_label("Combat").fill("8")
    expect(card.locator("output")).to_have_count(0)
    card.get_by_role("button", name="Close").tap()
    expect(card).to_have_count(0)

    reader.open().get_by_role("button", name="1d4 + Combat").tap()
    expect(card.locator("output[name=mean]")).to_have_text("10.5")
    expect(card).to_be_in_viewport(ratio=1)
    card.get_by_role("link").click()
    reader.calculator("dice.odds").shows(min=9, max=12)


def test_a_table_in_doubt_follows_the_readers_choice_and_keeps_it(reader):
    camps = table_of(reader.open(), "Camp")
    camps.get_by_role("button", name="Roll…").tap()
    expect(camps.locator("output")).to_have_text("Choose the dice first.")
    camps.get_by_label("What real dice showed").fill("4")
    expect(camps.locator("[aria-current]")).to_have_text(["4-5", "Bank"])
    assert chances(camps) == ["", "", ""]
    camps.get_by_role("button", name="2d6, keep lower", exact=True).tap()
    expect(camps.locator("[data-key]").first).to_have_attribute("data-chance", "75%")
    camps.get_by_role("button", name="d6", exact=True).tap()
    camps.get_by_role("button", name="Other…").tap()
    camps.get_by_role("combobox", name="Roll", exact=True).select_option("higher")
    camps.get_by_label("Add").fill("1")
    expect(camps.locator("output")).to_have_text("No row: 30.6%")

    camps = table_of(reader.open(), "Camp")
    expect(camps.get_by_role("button", name="Roll d6 twice, keep higher +1")).to_be_visible()
    camps.get_by_label("What real dice showed").fill("2 4")
    expect(camps.locator("[aria-current]")).to_have_text(["4-5", "Bank"])
    assert chances(camps) == ["11.1%", "33.3%", "25%"]
    camps.get_by_role("button", name="Change the dice").tap()
    camps.get_by_role("button", name="Reset").tap()
    expect(camps.get_by_role("button", name="Roll…")).to_be_visible()
    expect(camps.locator("output")).to_have_text("Choose the dice first.")
    assert (chances(camps), camps.locator("[aria-current]").count()) == (["", "", ""], 0)


def test_a_table_does_not_roll_without_its_bonus(reader):
    docks = table_of(reader.open(), "Dock")
    docks.get_by_role("button", name="Roll 2d6 + Trade").tap()
    expect(docks.get_by_label("Trade")).to_be_focused()
    expect(docks.locator("[aria-current]")).to_have_count(0)
    docks.get_by_label("Trade").fill("11")
    docks.get_by_role("button", name="Roll 2d6 + Trade").tap()
    expect(docks.locator("[aria-current]")).to_have_text(["13+", "Harbour"])


def test_each_column_has_its_roll(reader):
    ruins = table_of(reader.open(), "Built by")
    ruins.get_by_label("What real dice showed").fill("2 1")
    expect(ruins.locator("[aria-current]")).to_have_text(["1", "Cult", "2", "Forge"])
    ruins.get_by_role("button", name="Roll d2 per column").tap()
    expect(ruins.get_by_role("listitem")).to_have_text([re.compile("Use · (1 Tomb|2 Forge)"), re.compile("Built by")])


def test_a_result_rolls_its_dice_and_the_table_that_it_links_and_stops_in_time(reader):
    page = reader.open()
    finds, echoes = table_of(page, "Find"), table_of(page, "Echo")
    for _ in range(2):
        finds.get_by_role("button", name="Roll d2").tap()
        expect(finds.locator(".ts-rolled")).to_have_text(["= 20p", "= 3"])
    expect(finds.locator(".ts-roll-results")).to_contain_text("Beasts · ")
    assert finds.get_by_role("link", name="rats").evaluate("link => link.href") == reader.root
    echoes.get_by_role("button", name="Roll d2").tap()
    expect(echoes.locator(".ts-roll-results")).to_contain_text("The rolling stops here")
    page.get_by_role("button", name="wild").tap()
    expect(page.locator(".ts-roll-card .ts-rolled")).to_have_text("= 3")


def test_obsidians_roller_gives_only_the_column_that_it_names(reader):
    page = reader.open()
    page.get_by_role("button", name="Trolls").tap()
    expect(page.locator(".ts-roll-card li > span")).to_have_text([re.compile("^(Grik|Snek)$")])


def test_a_result_with_a_count_leaves_each_roll_to_the_reader(reader):
    packs = table_of(reader.open(), "Pack")
    packs.get_by_role("button", name="Roll d2").tap()
    expect(packs.locator(".ts-rolled")).to_have_text(["= 2"])
    for _ in range(2):
        packs.get_by_role("button", name="Roll: Beasts").tap()
    expect(packs.locator(".ts-rolled")).to_have_text(["= 2", "= 3", "= 3"])
    expect(packs.locator(".ts-roll-results")).to_contain_text(re.compile("Beasts · 1?d3 · "))


def test_a_page_rolls_sorts_and_is_labelled_in_its_language(reader):
    page = reader.open("waren/")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator(".md-skip")).to_have_text("Zum Inhalt")
    page.get_by_role("button", name="Preis").tap()
    prices = [f"{price} GM" for price in ("0,5", "2", "8", "15", "30", "100", "1.200", "10.000")]
    expect(page.locator("td:last-child")).to_have_text(prices)
    page.get_by_role("button", name="1W6+2").tap()
    expect(page.locator(".ts-roll-card output[name=mean]")).to_have_text("5.5")
    reader.follow("beasts/")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator(".md-header__inner")).to_have_attribute("aria-label", "Header")


def test_a_tapped_table_or_die_follows_its_book(player):
    page = player.open("zenfar/combat/")
    multiples = table_of(page, "d100")
    multiples.get_by_label("What real dice showed").fill("74")
    expect(multiples.locator("[aria-current]").first).to_have_text("1–73")
    page.locator('[data-ruling="zenfar.roll-74"] input[value="power-hit"]').first.evaluate("radio => radio.click()")
    expect(multiples.locator("[aria-current]").first).to_have_text("75–89")
    expect(multiples.locator("output")).to_contain_text("By ruling: Power Hit")

    for path, explodes in ("megaman/dice/", True), ("megaman/characters/", False):
        player.open(path).locator("ts-roll", has_text="d8").first.tap()
        expect(page.locator(".ts-roll-card")).to_have_attribute("data-state", "ready")
        assert ("rolled again" in page.locator(".ts-roll-card").inner_text()) == explodes
