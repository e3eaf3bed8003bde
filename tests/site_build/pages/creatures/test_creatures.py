"""The `creatures` setting and `statblock` fences."""

import pytest

from site_build.faults import BuildError
from tests.folders import read_files
from tests.layers import amend, layered
from tests.projects import project, read

BEASTS = """
# Beasts

A bite takes 1 HP. Say that Ash has 2 HP.

## Rat

3 HP, 6 STR, bite (d4)

### Kinds of rat

1. **Sewer** — As long as an arm. 9 HP, 12 STR
2. **Plague** — Its tail has 1 HP

Each nest is a thing with 2 Armour, 8 HP, and a smell.

### Rat queen

12 HP, bite (d8)

## Wisp <b>"&

### Stats

d6 HP

> ## Toad
> HP 5

## Hit points

A beast with 0 HP flees.
"""
NEWT = """
# Newt

```statblock
layout: Basic
name: "Marsh Newt"
size: Small
type: beast
ac: "12"
hp: "9"
hit_dice: 2d6 + 2
modifier: 3
stats: [8, 16, 12, 2, 10, 4]
saves:
    - dexterity: 5
actions:
    - name: "Sticky tongue +4"
      desc: "It lashes out for `dice: 1d6` damage. <script>alert(1)</script>"
```
"""


def creatures(site, book="keep"):
    return {each.name: each.counters for each in site.bestiaries[book].creatures}


def test_each_section_that_gives_the_first_counter_is_a_creature(tmp_path):
    pages = {"index.md": "# Keep\n\n## Door\n\n9 HP", "lore/beasts.md": BEASTS}
    site = read(project(tmp_path, pages, book={"creatures": {"pages": ["lore/beasts.md"], "counters": ["HP", "STR"]}}))
    assert creatures(site) == {
        "Rat": {"hp": 3, "str": 6},
        "Rat queen": {"hp": 12},
        'Wisp "&': {"hp": "d6"},
        "Toad": {"hp": 5},
    }
    html = site.pages["keep/lore/beasts.md"].html
    assert html.count("<ts-creature ") == html.count("</ts-creature>") == html.count("Add to fight") == 4
    assert "</ts-creature></blockquote>" in html.replace("\n", "")
    assert [fault.message for fault in site.faults if fault.kind == "creature"] == [
        f"{name}: STR is left blank, since it gives none" for name in ("Rat queen", 'Wisp "&', "Toad")
    ]


@pytest.mark.parametrize(
    "pages", ["lore", "lore/", "./Lore/Beasts", "lore/*.md", "lore\\beasts.md", "[lore/beasts.md]"]
)
def test_a_plain_folder_names_its_pages_in_front_matter(tmp_path, pages):
    index = f"---\ncreatures:\n  pages: {pages}\n  counters: HP, STR\n---\n# Keep\n\n9 HP"
    book = read_files(tmp_path, {"index.md": index, "lore/beasts.md": "# Beasts\n## Rat\n3 HP, 6 STR"})
    assert (creatures(book.site, "book"), book.faults) == ({"Rat": {"hp": 3, "str": 6}}, [])
    assert book.text("index.md").startswith("Keep 9 HP")


def test_front_matter_with_no_pages_means_its_own_and_a_list_of_creatures_is_no_setting(tmp_path):
    files = {
        "cave.md": "---\ncreatures: [rats]\n---\n# Cave\n9 HP",
        "rat.md": "---\ncreatures: {counters: [Grit], initiative: d6 + Speed}\n---\n# Rat\nGrit 3, Speed +2",
    }
    book = read_files(tmp_path, files)
    assert book.site.bestiaries["book"].creatures == [("Rat", "rat/#rat", {"grit": 3}, 2)]
    assert "Creatures rats" in book.text("cave.md")


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"page": ["beasts.md"]}, "no setting `page`. Did you mean pages?"),
        ({"pages": ["beast.md"]}, "names beast.md, which is no page or folder of this book. Did you mean beasts.md?"),
        ({"counters": ["Grit"]}, "gives a figure for Grit"),
        ({"counters": ["HP", "hp"]}, "names one twice"),
        ({"counters": list("ABCD")}, "at most 3"),
        ({"counters": [{"HP": 1}]}, "takes text"),
        ({"initiative": "quickly"}, "`initiative` is dice"),
        ("beasts.md", "write it like"),
    ],
)
def test_a_mistake_in_the_setting_is_named(tmp_path, setting, words):
    try:
        said = str(read(project(tmp_path, {"beasts.md": BEASTS}, book={"creatures": setting})).faults)
    except BuildError as error:
        said = str(error)
    assert words in said


def test_a_stat_block_is_readable_rolls_and_needs_no_setting(tmp_path):
    book = read_files(tmp_path, {"newt.md": NEWT})
    assert book.text("newt.md") == (
        "Newt Marsh Newt Add to fight Small, beast AC 12 HP 9 (2d6 + 2) Initiative +3 "
        "STR 8 DEX 16 CON 12 INT 2 WIS 10 CHA 4 Saves Dexterity +5 "
        "Actions Sticky tongue +4. It lashes out for 1d6 damage. <script>alert(1)</script>"
    )
    assert (book.html("newt.md").count("<ts-roll"), "<script" in book.html("newt.md")) == (2, False)
    assert book.site.bestiaries["book"].creatures == [("Marsh Newt", "#creature-marsh-newt", {"hp": 9}, 3)]


def test_a_stat_block_takes_the_books_counters_and_an_embedded_one_is_listed_once(tmp_path):
    index = "---\ncreatures: {counters: [Hit Points, STR]}\n---\n# Marsh\n\n![[newt]]"
    book = read_files(tmp_path, {"index.md": index, "newt.md": NEWT})
    assert [each.counters for each in book.site.bestiaries["book"].creatures] == [{"hit_points": 9, "str": 8}]
    assert "Add to fight" in book.text("index.md")


@pytest.mark.parametrize("yaml", ["name: [unclosed", "just words", "a: &a [*a]", ""])
def test_a_faulty_stat_block_is_reported_and_shown_as_typed(tmp_path, yaml):
    book = read_files(tmp_path, {"newt.md": f"# Newt\n\n```statblock\n{yaml}\n```"})
    assert book.faults == [("newt.md", 3, "left-out")]
    assert " ".join(yaml.split()) in book.text("newt.md")


def test_a_fence_is_its_sections_creature_unless_it_names_another(tmp_path):
    def section(title, name):
        return f"## {title}\n\n5 HP\n\n```statblock\nname: {name}\nhp: 2\n```\n"

    page = f"---\ncreatures: {{counters: [HP]}}\n---\n# Fen\n{section('Toad', 'Tadpole')}{section('Newt', 'Newt')}"
    found = read_files(tmp_path, {"fen.md": page}).site.bestiaries["book"].creatures
    assert [(each.name, each.counters["hp"]) for each in found] == [("Toad", 5), ("Tadpole", 2), ("Newt", 2)]


@pytest.mark.parametrize(
    ("settings", "line", "count"),
    [
        ("lang: de", "TP: 3W8", "3W8"),
        ("lang: de", "2W6+1 TP, RK 12", "2W6+1"),
        ("lang: de", "TP: 2.500", 2500),
        ("lang: de", "TP: 2,5", None),
        ("lang: pl", "TP 4k6", "4k6"),
        ("lang: en", "TP: 2.500", None),
        ("lang: en", "TP: 3d4!", "3d4!"),
        ("lang: en", "TP 4d6kh3", "4d6kh3"),
        ("lang: en", "TP 2d6 - 1", "2d6 - 1"),
        ("lang: en", "TP 18/18", 18),
        ("lang: en", "TP 12/4", None),
        ("dice: d6", "TP 3d+1", "3d+1"),
        ("dice: plus-keeps-highest", "TP d8+d8", "d8+d8"),
        ("dice: round-up", "TP 1d6/2", "1d6/2"),
    ],
)
def test_figures_are_read_in_the_books_language_and_dialect(tmp_path, settings, line, count):
    page = f"---\n{settings}\ncreatures: {{counters: [TP]}}\n---\n# Moor\n\n## Unke\n\n{line}"
    found = creatures(read_files(tmp_path, {"index.md": page}).site, "book")
    assert found == {"Unke": {} if count is None else {"tp": count}}


def test_a_merged_cell_does_not_shift_a_figure_to_another_label(tmp_path):
    table = "<table><tr><th colspan=2>Looks<th>HP<th>STR<tr><td>Grey<td>Small<td>3<td>7</table>"
    page = f"---\ncreatures: {{counters: [HP, STR]}}\n---\n# Moor\n\n## Vole\n\n{table}"
    assert creatures(read_files(tmp_path, {"index.md": page}).site, "book") == {"Vole": {"hp": 3, "str": 7}}


def test_a_layers_creatures_join_its_books_fight(tmp_path):
    pets = "## Pets\n\n| Pet | Legs | TP |\n|-|-|-|\n| Cat | 4 | 2 |\n| Hen | 2 | 1 |"
    book = {"index.md": f"# Keep\n\n{pets}", "beasts.md": "# Beasts\n\n## Boar\n\n8 TP"}
    layer = (
        "## Moth\n\n2W4 TP\n\n## Eel\n\n```statblock\nname: Eel\ntp: 5\n```\n\n## Heroes\n\nEach starts with 12 TP.\n\n"
        f"## More pets\n\n{amend('pets add', 'Pet | Legs | TP', 'Dog | 4 | 3')}"
    )
    root = layered(tmp_path, book, layer)
    config = (root / "mkdocs.yml").read_text("utf-8")
    setting = "id: keep\n      lang: de\n      creatures: {pages: [beasts.md], counters: [TP]}"
    (root / "mkdocs.yml").write_text(config.replace("id: keep", setting), "utf-8")
    site = read(root)
    assert site.bestiaries["ours"].creatures == []
    assert creatures(site) == {"Boar": {"tp": 8}, "Moth": {"tp": "2W4"}, "Eel": {"tp": 5}}
    assert site.pages["ours/index.md"].html.count('data-book="keep"') == 2


@pytest.mark.parametrize(("counters", "fights"), [("[Hit Points]", ["dbzx"]), ("[Grit]", ["ours"])])
def test_a_layer_has_its_own_fight_only_if_it_counts_something_else(tmp_path, counters, fights):
    root = layered(tmp_path, ["dbzx"], "## Moth\n\n4 HP, 3 Grit")
    page = root / "docs/ours/index.md"
    page.write_text(f"---\ncreatures: {{counters: {counters}}}\n---\n{page.read_text('utf-8')}", "utf-8")
    assert [id for id, each in read(root).bestiaries.items() if each.creatures] == fights
