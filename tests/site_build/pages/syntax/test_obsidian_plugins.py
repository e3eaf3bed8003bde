"""Dice Roller, Fantasy Statblocks and Dataview, as a vault writes them."""

import re
from html import unescape

import pytest

from tests.folders import read_files
from tests.layers import layered
from tests.projects import read

LOOT = """# Loot

| dice: 1d2 | Gem |
|-|-|
| 1 | Opal |
| 2 | Jade |

^gems

| dice: 1d2 | Elves | Dwarves |
|-|-|-|
| 1 | Ael | Borin |
| 2 | Lir | Dain |

^names

- Rope
- Lamp

^gear
"""
EFT = """---
statblock: true
name: Eft
hp: 7
comments: unseen
actions:
  - {name: Bite, desc: It nips.}
  - {name: Lash, desc: It whips., secret: wolf}
---
# Eft

"""


def vault(tmp_path, text, **options):
    return read_files(tmp_path, {"index.md": f"# Vault\n\n{text}\n", "Loot.md": LOOT}, **options)


def buttons(book):
    return list(map(unescape, re.findall(r"<ts-roll(?: [^>]*)?>(.*?)</ts-roll>", book.html("index.md"))))


def creatures(book):
    return [(each.name, each.counters) for each in book.site.bestiaries["book"].creatures]


@pytest.mark.parametrize(
    ("code", "dice"),
    [
        ("dice-mod: 1d20+3|noform", "1d20+3"),
        ("dice+: 2d6 * 10", "2d6 * 10"),
        ("dice-: 4dF|nodice|render", "4dF"),
        ("dice: 1d%", "1d%"),
        ("dice: 1d66%", "1d66"),
        ("dice: 2d20k", "2d20kh"),
        ("dice: 4d6dl1", "4d6dl1"),
        ("dice: 2d6!i", "2d6!"),
        ("dice: 2d6ri", "2d6r1"),
        ("dice: 6d6>=5", "6d6>=5"),
        ("dice: (1d4 + 1) * 2", "(1d4 + 1) * 2"),
        ("dice: 1d6 + might", "1d6 + might"),
    ],
)
@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_roller_rolls_what_the_plugin_does(tmp_path, code, dice, lang):
    book = vault(tmp_path, f"Take `{code}` now. Or take `{code}`.", lang=lang)
    assert (buttons(book), book.faults) == ([dice, dice], [])


@pytest.mark.parametrize(
    "code",
    [
        *(f"dice: {each}" for each in ("2d4!3", "1d6!", "2d4r3", "1d[3,5]", "1dS", "2^1d7", "3d6>12", "1d66", "3d")),
        *("dice: #npc|link", "dice: 1d6/2|ceil", "dice: 1d4[[Loot^gems]]", "dice: 11[[Loot^gems]]"),
        f"dice: {'dF+' * 60}?",
        *("=this.level", "$= dv.current().hp", "encounter: 3: Rat"),
    ],
)
def test_any_other_form_is_shown_as_typed_and_reported(tmp_path, code):
    book = vault(tmp_path, f"First,\ntake `{code}` now.")
    assert (buttons(book), book.faults) == ([], [("index.md", 4, "left-out")])
    assert code in book.text("index.md")


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("[[Loot^gems]]", ["gems"]),
        ("[[Loot#^gems]]|nodice", ["gems"]),
        ("[[Loot#^gems|Stones]]", ["gems"]),
        ("[[Loot^gems]]|Gem", ["Gem"]),
        ("2[[Loot#^gems]]", ["gems"] * 2),
        ("3d[[Loot^gems]]", ["gems"] * 3),
    ],
)
def test_a_tables_roller_is_a_button_for_each_roll(tmp_path, formula, shown):
    book = vault(tmp_path, f"`dice: {formula}`")
    assert (buttons(book), book.faults) == (shown, [])
    assert book.html("index.md").count('<ts-roll table="Loot/#') == len(shown)


def test_a_roller_names_its_column_in_the_text_and_in_a_result(tmp_path):
    table = "| d2 | Who |\n|-|-|\n| 1 | `dice: [[Loot^names]]\\|Elves` |\n| 2 | Nobody |"
    html = vault(tmp_path, f"`dice: [[Loot^names]]|Dwarves`\n\n{table}").html("index.md")
    assert re.findall(r'(table|data-leads)="Loot/#\w+#(\d)"', html) == [
        ("table", "1"),
        ("data-leads", "0"),
        ("table", "0"),
    ]


def test_a_count_in_a_result_leads_to_that_many_rolls(tmp_path):
    book = vault(tmp_path, "| d2 | Find |\n|-|-|\n| 1 | `dice: 3[[Loot^gems]]\\|nodice` |\n| 2 | Dust |")
    assert [len(each.split()) for each in re.findall('data-leads="(.*?)"', book.html("index.md"))] == [3]


@pytest.mark.parametrize("formula", ["[[Loot]]", "[[Loot]]|line", "[[Loot^gear]]", "[[Loot^names]]|Orcs"])
def test_a_roller_that_we_cannot_roll_is_a_link_and_is_reported(tmp_path, formula):
    book = vault(tmp_path, f"`dice: {formula}`")
    assert (buttons(book), book.faults) == ([], [("index.md", 3, "left-out")])
    assert re.search('<p><a href="Loot/', book.html("index.md"))


def test_a_secret_roller_is_neither_shown_nor_reported(tmp_path):
    book = vault(tmp_path, "Ale [`dice: #wolf`]{.secret} %%`dice: [[Loot^gems]]`%%")
    assert ("wolf" in book.html("index.md"), buttons(book), book.faults) == (False, [], [])


def test_the_files_name_is_a_title_and_a_query_is_reported(tmp_path):
    files = {"index.md": "# Vault", "Old Names.md": "# `=this.file.name`\n\n## Elves\n\n```dataview\nLIST\n```"}
    book = read_files(tmp_path, files)
    assert (book.page("Old Names.md").title, book.text("Old Names.md")) == ("Old Names", "Old Names Elves LIST")
    assert book.faults == [("Old Names.md", 5, "left-out")]


@pytest.mark.parametrize(
    "words", ["[[Loot]] daily", "[[Loot#^gems|Loot]] daily", "[Loot](Loot.md) daily", '"[[Loot]] daily"']
)
def test_a_stat_blocks_links_need_no_quotation_marks(tmp_path, words):
    book = vault(tmp_path, f"```statblock\nname: Imp\nhp: 9\nactions:\n  - name: Hex\n    desc: {words}\n```")
    assert (creatures(book), book.faults) == ([("Imp", {"hp": 9})], [])
    assert re.search(r'<a href="Loot/[^>]*>Loot</a> daily', book.html("index.md"))


@pytest.mark.parametrize("key", ["creature", "monster", "extends"])
def test_a_fence_recalls_and_amends_the_creature_in_its_front_matter(tmp_path, key):
    changes = "actions+:\n  - {name: Spit, desc: It spits.}\nactions-:\n  - name: Bite"
    book = read_files(tmp_path, {"index.md": f"{EFT}```statblock\n{key}: Eft\nac: 3\n{changes}\n```"})
    assert (creatures(book), book.faults) == ([("Eft", {"hp": 7})], [])
    assert book.text("index.md").endswith("Eft Add to fight HP 7 Actions Lash. It whips. Spit. It spits. AC 3")
    assert not re.search("wolf|unseen", book.html("index.md"))


def test_front_matter_alone_is_a_creature(tmp_path):
    book = read_files(tmp_path, {"index.md": f"{EFT}It swims."})
    assert (creatures(book), book.faults) == ([("Eft", {"hp": 7})], [])
    assert book.text("index.md").count("Add to fight") == 1


@pytest.mark.parametrize("fence", ["", "```statblock\ncreature: Eft\n```"])
def test_a_secret_figure_in_front_matter_is_blank_for_players(tmp_path, fence):
    book = read_files(tmp_path, {"index.md": EFT.replace("hp: 7", "hp: 77 {.secret}") + f"It swims.\n\n{fence}"})
    assert (creatures(book), "77" in book.html("index.md")) == ([("Eft", {})], False)


def test_what_is_removed_from_an_unknown_creature_is_not_shown(tmp_path):
    book = vault(tmp_path, "```statblock\nmonster: Squid\nhp: 4\nactions-:\n  - name: Ink\n```")
    assert (creatures(book), book.faults) == ([("Squid", {"hp": 4})], [("index.md", 3, "left-out")])
    assert "Ink" not in book.text("index.md")


def test_a_layer_rolls_on_its_books_table(tmp_path):
    site = read(layered(tmp_path, {"index.md": "# Keep", "Loot.md": LOOT}, "## Finds\n\n`dice: 2[[Loot^gems]]`"))
    assert site.pages["ours/index.md"].html.count('<ts-roll table="keep/') == 2
