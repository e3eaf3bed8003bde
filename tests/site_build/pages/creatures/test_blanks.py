"""What is left blank in a bestiary, and what `check` says of it."""

import pytest

from tests.folders import read_files
from tests.layers import layered
from tests.projects import read


def bestiary(tmp_path, text, setting="counters: [HP]", lang="en", **options):
    """Return the book, each creature's counters and bonus, and the faults' words."""
    page = f"---\nlang: {lang}\ncreatures: {{{setting}}}\n---\n# Beasts\n\n{text}"
    book = read_files(tmp_path, {"index.md": page}, **options)
    found = {each.name: (each.counters, each.bonus) for each in book.site.bestiaries["book"].creatures}
    return book, found, [fault.message for fault in sorted(book.site.faults)]


def fence(*lines):
    return "\n".join(["```statblock", *lines, "```\n\n"])


def test_a_cell_with_several_figures_or_a_rate_gives_a_blank_creature(tmp_path):
    cells = {"Gnats": "1 to 3 (4 / 9 / 13hp)", "Vole": "1hp", "Hydra": "4 to 9 (6hp per HD)"}
    text = "".join(
        f"## {name}\n\n| Armour | 7 |\n|-|-|\n| Hit Dice | {cell} |\n| Attacks | 1 × bite (2 or 3hp) |\n\n"
        for name, cell in cells.items()
    )
    _, found, said = bestiary(tmp_path, text)
    assert found == {"Gnats": ({}, 0), "Vole": ({"hp": 1}, 0), "Hydra": ({}, 0)}
    assert said == [f"{name}: HP is left blank, since no one figure is plainly its own" for name in ("Gnats", "Hydra")]


@pytest.mark.parametrize("head", ["AP/HP", "HP", "Weapon HP"])
def test_a_gift_a_weapon_and_a_rule_are_no_creatures_figure(tmp_path, head):
    text = (
        "## Ogre\n\n| Kind | Ogre |\n|-|-|\n| Gifts | Keen nose, Healing (2 HP/Turn) |\n| Move | 9 |\n\n"
        f"### Gear\n\n| Weapon | Damage | {head} |\n|-|-|-|\n| Maul | 1d8 | 6 |\n\n"
        "## Wailing\n\nAnyone with 12 hp or fewer runs away."
    )
    _, found, said = bestiary(tmp_path, text)
    assert (found, [each.partition(",")[0] for each in said]) == ({"Ogre": ({}, 0)}, ["Ogre: HP is left blank"])


def test_a_section_like_its_neighbours_that_gives_no_figure_is_reported(tmp_path):
    text = (
        "## Rat\n\n3 HP, 6 STR, 9 DEX\n\n### Young\n\n2 STR, 9 DEX\n\n## Bat\n\n1 HP, 2 STR, 14 DEX\n\n"
        "## Toad\n\n4 PH, 5 STR, 3 DEX\n\n## Mist\n\nHP: varies\n\n## Lairs\n\nEach holds 3 eggs."
    )
    _, found, said = bestiary(tmp_path, text)
    assert list(found) == ["Rat", "Bat"]
    assert [each.partition(" looks like a creature")[0] for each in said] == ["Toad", "Mist"]


def test_a_creature_with_no_bonus_is_reported_and_one_of_nought_is_not(tmp_path):
    text = "## Eel\n\nHP 4\nSTR DEX\n7 (-2) 15 (+2)\n\n## Cod\n\nHP 4, DEX 10 (+0)\n\n## Dab\n\nHP 4, DEX 14"
    _, found, said = bestiary(tmp_path, text, "initiative: d20 + DEX")
    assert {name: bonus for name, (_, bonus) in found.items()} == {"Eel": 2, "Cod": 0, "Dab": 0}
    assert said == ["Dab: it adds nothing to initiative, since it gives no one bonus such as “DEX +2”"]


def test_a_stat_blocks_initiative_is_a_bonus_and_its_inner_traits_are_shown_as_traits(tmp_path):
    actions = "actions:\n- name: Bite\n  desc: 9 damage\n  traits:\n  - name: Miss\n    desc: 2 damage."
    text = fence("name: Pike", 'initiative: "7"', "hp: 20", "notes: 3 HP, 2 STR", actions)
    book, found, said = bestiary(tmp_path, text, "initiative: d20 + initiative")
    assert (found, said) == ({"Pike": ({"hp": 20}, 7)}, [])
    assert book.text("index.md").endswith("Bite. 9 damage Miss. 2 damage.")


def test_another_languages_fraction_and_unused_hp_are_reported(tmp_path):
    text = f"## Mücke\n\nTP: 0,5\n\n## Ork\n\n{fence('name: Ork', 'hp: 9')}## Wolf\n\nTW 2 (9 TP)"
    _, found, said = bestiary(tmp_path, text, "counters: [TP]", "de")
    assert found == {"Mücke": ({}, 0), "Ork": ({}, 0), "Wolf": ({"tp": 9}, 0)}
    assert said == [
        "Mücke: TP is left blank, since “0,5” is not one whole number or roll",
        "Ork: TP is left blank, since it gives none; its `hp` is not used, since the book's counters are TP",
    ]


@pytest.mark.parametrize(("drafts", "counters"), [(False, {"hp": 4}), (True, {})])
def test_a_secret_figure_counts_only_in_the_gms_edition(tmp_path, drafts, counters):
    text = "## Baker\n\nHP 4\n\n> [!secret]\n> HP 40\n\n## Wolf {.secret}\n\nHP 3 or 5"
    _, found, said = bestiary(tmp_path, text, drafts=drafts)
    assert found["Baker"] == (counters, 0)
    assert ("Wolf" in found, "Wolf" in str(said)) == (drafts, drafts)


def test_a_figure_that_is_secret_is_a_blank_for_players(tmp_path):
    _, found, said = bestiary(tmp_path, fence("name: Baker", "hp: [40]{.secret}", "ac: 9"))
    assert (found, said) == ({"Baker": ({}, 0)}, ["Baker: HP is left blank, since it gives none"])


def test_a_layers_blank_is_reported_on_its_own_page(tmp_path):
    book = {"index.md": "---\ncreatures: {counters: [HP]}\n---\n# Keep\n\n## Boar\n\n8 HP"}
    site = read(layered(tmp_path, book, "## Hydra\n\nHP 8 per head\n\n## Rest\n\nA night: 2 HP"))
    assert {each.name: each.counters for each in site.bestiaries["keep"].creatures} == {"Boar": {"hp": 8}, "Hydra": {}}
    assert [(each.file.endswith("ours/index.md"), each.is_error) for each in site.faults] == [(True, False)]
