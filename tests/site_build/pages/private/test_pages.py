import json

import pytest
import yaml

from site_build.command import main
from site_build.faults import BuildError
from tests import hero
from tests.browser import keep
from tests.folders import Reading, folder, read_files
from tests.projects import project, read

SECRET = "---\ndraft: true\n---\n# Wolf\n\nThe baker is the wolf. ![](lair.png) ![](town.png)\n"


def everything_in(site):
    return " ".join(f"{file.name} {file.read_text('utf-8', 'replace')}" for file in site.rglob("*") if file.is_file())


@pytest.mark.parametrize(
    ("front", "is_private"),
    [
        *(
            (f"---\n{mark}\n---", True)
            for mark in ("draft: true", "Draft: Yes", "publish: false", "published: 'False'")
        ),
        ("---\ndg-publish: false # for now\n---", True),
        ("---\nprivate: true\n---", True),
        ("+++\ndraft = true\n+++", True),
        ('{\n  "draft": true\n}', True),
        ("---\ndraft:true\n---", True),
        ("---\ndraft = true\n---", True),
        ("---\ndraft: true\ndraft: false\n---", True),
        ("---\ndraft: ture\n---", True),
        ("---\ntitle: a: b\nbuild:\n  render: never\n---", True),
        ("---\ntitle: Wolf\ndraft: true", True),
        ("---\n# notes\ntitle: a: b\ndraft: true # later\n---", True),
        *(
            (f"---\n{mark}\n---", False)
            for mark in ("draft: false", "publish: true", "published: 2020-01-02", "draft:")
        ),
    ],
)
def test_which_marks_keep_a_page_private(tmp_path, front, is_private):
    book = read_files(tmp_path, {"index.md": "# Town", "a.md": f"{front}\n# Wolf"})
    assert (book.outline() == []) is is_private
    assert (("a.md", 1, "draft") in book.faults) is is_private


def test_jekylls_folder_of_drafts_is_private(tmp_path):
    book = read_files(tmp_path, {"index.md": "# Town", "_drafts/wolf.md": "# Wolf"})
    assert (book.outline(), book.faults) == ([], [("wolf.md", 1, "draft")])


@pytest.mark.parametrize(
    "settings",
    [
        {"_config.yml": "exclude: [Gemfile, README.md, gm/]"},
        {"_config.yml": "exclude: ['gm/*.md']"},
        {"_config.yml": "defaults:\n- scope: {path: gm}\n  values: {published: false}"},
        {"_config.yml": "exclude: [./gm]"},
        {"hugo.toml": '[[cascade]]\ndraft = true\n[cascade._target]\npath = "/gm/**"'},
        {"README.md": "---\ncascade: {draft: true, target: {path: /gm/a/wolf}}\n---\n# Town"},
        {"gm/_index.md": "---\ncascade: {build: {render: never}}\n---"},
        {"gm/_index.md": "---\ncascade: {params: {private: true}}\n---"},
        {"gm/_index.md": "---\ncascade: {draft: true}\n---\n# Plots"},
    ],
)
def test_a_whole_folder_may_be_private(tmp_path, settings):
    book = read_files(tmp_path, {"README.md": "# Town", "gmt.md": "# Time", "gm/a/wolf.md": "# Wolf", **settings})
    assert book.pages[0].title == "Town"
    assert (book.outline(), ("wolf.md", 1, "draft") in book.faults) == (["Time"], True)


def test_a_page_may_publish_itself_against_a_default_for_the_whole_site(tmp_path):
    files = {"index.md": "---\npublished: true\n---\n# Town", "wolf.md": "# Wolf"}
    book = read_files(tmp_path / "a", {**files, "_config.yml": "defaults: [{values: {published: false}}]"})
    assert (book.pages[0].title, book.outline()) == ("Town", [])


def test_a_private_front_page_leaves_its_address_to_the_book_and_no_empty_list(tmp_path):
    book = read_files(
        tmp_path, {"README.md": SECRET, "a.md": "# A\n\n1. [x](README.md)\n   - [y](README.md)", "b.md": ""}
    )
    assert (book.pages[0].path, book.html("a.md").count("<ol") + book.html("a.md").count("<li")) == ("index.md", 0)


def test_a_projects_draft_takes_what_its_html_shows_and_its_copies(tmp_path):
    files = {"index.md": "# Town", "gm.md": '---\ndraft: true\n---\n<img src="a map.png">'}
    site = read(project(tmp_path, {**files, "a map.png": "", "map.png": "", "gm.md.bak": ""}))
    assert [name for name in site.files if name.startswith("keep/")] == ["keep/map.png"]


@pytest.mark.parametrize(
    "files",
    [
        {"index.md": "---\ncover: lair.png {.secret}\n---\n# Town", "lair.png": ""},
        {"index.md": '---\nsecret: "[[lair.png]]"\n---\n# Town', "lair.png": ""},
        {"gm.markdown": "---\ndraft: true\n---\n# Wolf", "gm.markdown.bak": ""},
        {"gm.MD": "---\ndraft: true\n---\n# Wolf", "gm.MD~": ""},
        {"foes.csv": "Name\n[Wolf]{.private}"},
    ],
)
def test_a_project_publishes_no_file_that_holds_or_shows_a_secret(tmp_path, files):
    site = read(project(tmp_path, {"index.md": "# Town", "map.png": "", **files}))
    assert [name for name in site.files if name.startswith("keep/")] == ["keep/map.png"]


def test_a_page_outside_the_books_loses_its_secret_settings_and_the_menu_its_drafts(tmp_path):
    root = project(tmp_path / "keep", {"index.md": "# Keep"})
    about = "---\ntags: [inn, 'ale [wolf]{.secret}']\n---\n# About"
    folder(root, {"docs/index.md": about, "docs/gm.md": "---\ndraft: true\n---\n# Plot"})
    config = yaml.safe_load((root / "mkdocs.yml").read_text("utf-8"))
    config |= {"nav": ["index.md", {"The wolf": "./gm.md#plot"}], "plugins": [*config["plugins"], "tags"]}
    (root / "mkdocs.yml").write_text(yaml.safe_dump(config), "utf-8")
    assert main(["build", str(root), "--out", str(tmp_path / "site")]) == 0
    html = (tmp_path / "site/index.html").read_text("utf-8")
    assert (">inn<" in html, "wolf" in html) == (True, False)


def test_jekylls_comments_are_hidden(tmp_path):
    page = "# A\n\nAle {% comment %}wolf{% endcomment %}here.\n{% comment %}\nwolf\n\n# wolf\n{% endcomment %}\nBread."
    book = read_files(tmp_path, {"index.md": page})
    assert (book.text("index.md"), book.faults) == ("A Ale here. Bread.", [])


def test_no_link_list_or_embed_shows_a_draft(tmp_path):
    files = {
        "index.md": "- [Wolf](gm/wolf.md)\n- [Inn](inn.md)\n\n![[wolf]]\n\nAsk [[wolf|the GM]]. ![](gm/town.png)",
        "inn.md": "Ale",
        "gm/wolf.md": SECRET + "[broken](nowhere.md) <script>x</script>",
        "gm/lair.png": "",
        "gm/town.png": "",
    }
    book = read_files(tmp_path, files)
    assert book.text("index.md").endswith(" Inn Ask the GM.")
    assert "wolf" not in book.html("index.md").lower()
    assert (book.outline(), list(book.site.files)) == (["Inn"], ["assets/book/gm/town.png"])
    assert book.faults == [("wolf.md", 1, "draft")]
    assert "The baker" in Reading(tmp_path, drafts=True).text("index.md")


def test_a_draft_neither_names_the_book_nor_moves_its_pages(tmp_path):
    book = read_files(tmp_path / "town", {"index.md": SECRET, "open/inn.md": "Ale"})
    assert (book.book.title, book.page("open/inn.md").url) == ("Town", "open/inn/")
    with pytest.raises(BuildError, match="marked as a draft"):
        Reading(tmp_path / "town" / "index.md")


def test_what_only_a_draft_shows_does_not_fail_a_project(tmp_path):
    python = """
        from rules_core import rule

        @rule("keep.wolf")
        def bite(teeth: int) -> int:
            return teeth
    """
    pages = {"index.md": "# Keep\n\n::: rule keep.wolf\n\n[Ask](rule:keep.wolf)", "wolf.md": SECRET}
    site = read(project(tmp_path, pages, python))
    assert [fault.kind for fault in site.faults] == ["draft"]
    assert "wolf" not in site.pages["keep/index.md"].html.lower()


def test_a_projects_drafts_are_in_no_file_of_its_site_but_the_gms_edition(tmp_path, capsys):
    root = project(
        tmp_path / "keep", {"index.md": "# Keep\n![](town.png)", "wolf.md": SECRET, "lair.png": "", "town.png": ""}
    )
    config = (root / "mkdocs.yml").read_text() + "nav: [index.md, {Baker: [plot.md]}]"
    folder(
        root,
        {
            "docs/index.md": "# Home",
            "docs/plot.md": "---\na: b: c\npublish: no\n---\n# Baker\n![](oven.png)",
            "mkdocs.yml": config,
        },
    )
    folder(root, {"docs/oven.png": ""})
    assert main(["build", str(root), "--out", str(tmp_path / "site")]) == 0
    published = everything_in(tmp_path / "site").lower()
    assert [word for word in ("baker", "oven.png", "wolf/", "lair.png", "plot/") if word in published] == []
    assert main(["check", str(root), "--json"]) == 0
    assert [fault["kind"] for fault in json.loads(capsys.readouterr().out)] == ["draft"] * 4
    assert main(["build", str(root), "--drafts", "--out", str(tmp_path / "site")]) == 0
    assert all((tmp_path / "site" / path).exists() for path in ("plot", "keep/wolf", "keep/lair.png"))


def test_a_calculator_on_a_draft_is_neither_featured_nor_listed(tmp_path):
    pages = {"index.md": "# Keep\n\n::: calculators", "wolf.md": SECRET + "\n::: calculator keep.toll"}
    root = project(tmp_path / "keep", pages, keep.PYTHON, book={"featured": ["keep.toll"]})
    assert main(["build", str(root), "--out", str(tmp_path / "site")]) == 0
    assert not any("keep.toll" in file.read_text("utf-8") for file in (tmp_path / "site").rglob("*.html"))
    assert "keep.toll" not in (tmp_path / "site/calculators.json").read_text("utf-8")


def test_a_spreadsheet_that_only_a_draft_shows_is_not_published(tmp_path):
    pages = {
        "index.md": "# Keep\n\n::: table gear\n\nNo plots here.",
        "wolf.md": SECRET + "\n::: table keep.plots\n\n[Prices](gear.csv)\n\n```generator foe\n{dark-names}\n```",
        "plots.csv": "Who,What\nBaker,Wolf",
        "gm/Dark Names.csv": "Name\nFang",
        "gear.csv": "Item,Cost\nRope,1",
        "map.csv": "Hex,Land\n1,Fen",
    }
    site = read(project(tmp_path, pages))
    assert [name for name in site.files if name.endswith(".csv")] == ["keep/map.csv"]
    assert "Rope" in site.pages["keep/index.md"].html


def test_a_sheet_that_only_a_draft_embeds_is_left_out(tmp_path):
    pages = {**hero.PAGES, "hero.md": "---\ndraft: true\n---\n" + hero.PAGES["hero.md"]}
    pages["index.md"] += "\n\nPlay [Ash](sheet:keep.hero?sample=ash)."
    assert main(["build", str(project(tmp_path / "keep", pages, hero.MANUAL)), "--out", str(tmp_path / "site")]) == 0
    page = (tmp_path / "site/keep/index.html").read_text("utf-8")
    assert ("Play Ash." in page, "<ts-fill" in page, (tmp_path / "site/characters").exists()) == (True, False, False)
