"""A book that has both a sheet and creatures: the manual's heroes, against beasts whose HP is dice."""

import re
from pathlib import Path

from playwright.sync_api import expect

from site_build.with_mkdocs.building import build
from tests.browser.players import gone_offline
from tests.browser.tables import open_fight, press
from tests.projects import project

PYTHON = "".join(
    re.search(r"```python\n(.*?)```", (Path(__file__).parents[3] / "docs/manual" / page).read_text("utf-8"), re.S)[1]
    for page in ("sheets.md", "actions.md")
)
PAGES = {
    "index.md": "# The Keep\n\n::: calculator keep.blow\n",
    "hero.md": "# Hero\n\n::: sheet keep.hero\n",
    "beasts.md": "# Beasts\n\n## Ogre\n\nHit Points 1d4+100, Morale 9, DEX +2, club (d4+10)\n",
}
CREATURES = {"pages": ["beasts.md"], "counters": ["Hit Points", "Morale"], "initiative": "d20 + DEX"}


def test_an_action_invents_no_figure_for_a_blank_counter(browser, tmp_path):
    pages = {**PAGES, "beasts.md": "# Beasts\n\n## Hydra\n\nHit Points 8 per head, Morale 9\n"}
    build(project(tmp_path / "book", pages, PYTHON, {"creatures": CREATURES}), tmp_path / "site")
    with gone_offline(browser, tmp_path / "site") as warden:
        fight = open_fight(warden, "keep").add("Ash").add("Hydra").count("Hydra", "hp", "lose", 2)
        press(fight.element.locator("[data-part=offers]"), "Strike")
        card = warden.page.locator(".ts-action[open]")
        press(card, "Hydra")
        for step, shown in (("To hit", "7"), ("Damage", "4")):
            card.locator(f'[data-key="step|{step}"] summary').click()
            card.locator(f'[name^="dice|{step}"]').fill(shown)
        expect(card).to_contain_text("Hydra: HP −10")
        expect(card).not_to_contain_text("leaving")
        press(card, "Apply")
        expect(fight.element.locator("[data-part=last]")).to_contain_text("12 lost in all")
        fight.shows("Hydra", hp="—")


def test_heroes_and_creatures_share_a_fight_and_its_counters(browser, tmp_path):
    build(project(tmp_path / "book", PAGES, PYTHON, {"creatures": CREATURES}), tmp_path / "site")
    with gone_offline(browser, tmp_path / "site") as warden:
        page = warden.open("keep/beasts/")
        press(page.locator("ts-creature"), "More")
        press(page.locator("ts-creature"), "Add to fight")
        expect(page.locator("ts-creature")).to_contain_text("2 in the fight")
        fight = open_fight(warden, "keep").add("Ash").shows("Ash", hp=30).is_at("Round 1 Ash", "Ogre, Ogre 2")
        expect(fight.element.locator("[data-part=remarks]")).to_be_empty()
        fight.element.get_by_text("Log", exact=True).click()
        rolls = fight.element.locator(".ts-log small")
        expect(rolls).to_have_text(
            [re.compile(rf"^{name}: HP 1d4\+100 rolled 10[1-4]$") for name in ("Ogre", "Ogre 2")]
        )
        one, other = (int(text[-3:]) for text in rolls.all_inner_texts())
        fight.shows("Ogre", hp=one, morale=9).shows("Ogre 2", hp=other)

        press(fight.element.locator("[data-part=offers]"), "Strike")
        card = page.locator(".ts-action[open]")
        press(card, "Ogre")
        expect(card.locator("output[name=hurt]")).to_have_text("70%")
        for step, shown in (("To hit", "7"), ("Damage", "4")):
            card.locator(f'[data-key="step|{step}"] summary').click()
            card.locator(f'[name^="dice|{step}"]').fill(shown)
        press(card, "Apply")
        fight.shows("Ogre", hp=one - 10)

        fight.card("Ogre").locator(".ts-who").tap()
        fight.panel.first.locator("ts-roll", has_text="d4+10").last.tap()
        roll = page.locator(".ts-roll-card")
        taken = int(roll.get_by_label("Amount to take").input_value())
        roll.locator("[data-fighter]", has_text="Ash").tap()
        expect(roll).to_contain_text(f"Ash: HP −{taken} (30 →")
        page.go_back()
        expect(page.locator("dialog[open]")).to_have_count(0)
        fight.shows("Ash", hp=30 - taken)
