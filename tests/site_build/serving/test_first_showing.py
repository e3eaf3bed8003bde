"""A first showing is usually the page that the whole build will give, and never tells what that keeps private."""

import re

import pytest
import yaml

from site_build.serving import first_showing
from site_build.serving.first_showing import FirstShowings
from site_build.serving.last_build import LastBuild
from site_build.with_mkdocs.building import build
from tests.folders import folder
from tests.layers import amend, layered
from tests.projects import project
from tests.serving import edit

DRAFT = "---\ndraft: true\n---\n"
TOLL = "\n\n```calculator toll\ninputs: {carts: 2}\nvalues: {coins: carts * 3}\n```\n"
BOOK = {
    "index.md": "# Fen\n\n- [Inn](inn.md)\n- [Gear](gear.md)\n- [Lair](gm/lair.md)",
    "gear.md": '# Gear\n\n## Rope {terms="Coil"}\n\nIt frays.\n\n## Costs\n\n| Thing | Cost |\n|-|-|\n| Oil | 2 |',
    "inn.md": "# Inn\n\nBuy a Coil. Ask of [the cave](gm/lair.md).\n\n![[lair]]\n\n![[gear#Rope]]",
    "gm/index.md": "# Plots",
    "gm/lair.md": "# Wyrm's Lair\n\nThe mayor did it. ![](map.png)",
    "gm/map.png": "picture",
}


class Author:
    """This builds a site once, and then asks for first showings of its edits."""

    def __init__(self, source, scratch, **options):
        self._source, self._scratch, self._options, self._changed = source, scratch, options, []
        self._last = LastBuild.of(build(source, scratch / "last", is_preview=True, **options))
        (scratch / "empty").mkdir()
        self._showings = FirstShowings(source, scratch / "empty", **options)
        self._showings.prepare()

    def edit(self, name, old, new):
        edit(self._source / name, old, new)
        self._changed.append(self._source / name)

    def showing(self, path):
        return self._showings.show(self._last, self._scratch / "last", self._changed, path)

    def page(self, path):
        return self.showing(path)[path].decode()

    def built(self, path):
        build(self._source, self._scratch / "fresh", is_preview=True, **self._options)
        return (self._scratch / "fresh" / path).read_text("utf-8")


def configure(root, **settings):
    config = yaml.safe_load((root / "mkdocs.yml").read_text("utf-8"))
    (root / "mkdocs.yml").write_text(yaml.safe_dump(config | settings), "utf-8")
    return root


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("gear", "It frays.", "It frays on 1d6.\n\n## Oil\n\nSee [[inn]]."),  # It keeps its backlinks.
        ("gear", "# Gear", "# Kit"),
        ("inn", "Buy", "::: table costs\n\n::: rule book.rope\n\nBuy"),
        ("inn", "Buy", f"{TOLL}\nBuy"),
        ("inn", "![[gear#Rope]]", "![[gear#Costs]]"),
        ("gm/index", "# Plots", "# Plots\n\n::: contents\n\nNo more."),
    ],
)
def test_it_is_the_page_that_the_whole_build_gives(tmp_path, name, old, new):
    author = Author(folder(tmp_path / "fen", BOOK), tmp_path)
    author.edit(f"{name}.md", old, new)
    path = f"{name.removesuffix('/index')}/index.html"
    assert author.page(path) == author.built(path)


@pytest.mark.parametrize("directory_urls", [True, False])
def test_it_has_a_projects_own_templates_and_other_pages_around_it(tmp_path, directory_urls):
    root = project(tmp_path / "keep", {**BOOK, "../index.md": "# Club", "../about.md": "# About us"})
    folder(root, {"own/main.html": '{% extends "base.html" %}{% block extrahead %}<meta name="club">{% endblock %}'})
    configure(root, theme={"name": "material", "custom_dir": "own"}, use_directory_urls=directory_urls)
    author, path = Author(root, tmp_path), "keep/inn/index.html" if directory_urls else "keep/inn.html"
    author.edit("docs/keep/inn.md", "Buy", "Steal")
    assert author.page(path) == author.built(path)
    assert all(words in author.page(path) for words in ('name="club"', "About us", "Steal"))


def test_it_reads_only_outlines_of_pages_that_are_not_near(tmp_path, monkeypatch):
    author = Author(folder(tmp_path / "fen", BOOK), tmp_path)
    monkeypatch.setattr(first_showing, "MOST_NEIGHBOURS_BYTES", 0)
    assert "ts-backlinks" not in author.page("gear/index.html")
    assert all(words in author.page("inn/index.html") for words in ("It frays.", "The mayor", 'class="ts-term"'))


def test_a_new_formula_comes_with_the_python_that_answers_it(tmp_path):
    author = Author(folder(tmp_path / "fen", {**BOOK, "inn.md": f"# Inn{TOLL}"}), tmp_path)
    author.edit("inn.md", "* 3", "* 4")
    showing = author.showing("inn/index.html")
    author.built("inn/index.html")
    new = {path: content for path, content in showing.items() if isinstance(content, bytes)}
    assert any("pack-book" in path for path in new)
    assert re.search(r'script src="../([^"]+)"', new["inn/index.html"].decode())[1] in new
    assert all(content == (tmp_path / "fresh" / path).read_bytes() for path, content in new.items())


def test_an_amended_table_never_shows_as_printed(tmp_path):
    author = Author(layered(tmp_path / "keep", BOOK, amend("costs", "name | Cost", "Oil | 77")), tmp_path)
    author.edit("docs/keep/gear.md", "frays", "snaps")
    assert "77" in author.page("keep/gear/index.html")


def test_python_may_read_a_table_from_a_page_that_is_not_near(tmp_path):
    python = 'from calculators.data import book_table\n\nCOSTS = book_table("keep.costs")\n'
    author = Author(project(tmp_path / "keep", {**BOOK, "far.md": "# Far\n\nMud."}, python), tmp_path)
    author.edit("docs/keep/far.md", "Mud", "Moss")
    assert author.page("keep/far/index.html") == author.built("keep/far/index.html")


HIDING = {
    "front matter": ("gm/lair.md", "# Wyrm", f"{DRAFT}# Wyrm"),
    "nothing but a secret": ("gm/lair.md", "Lair\n", "Lair {.secret}\n"),
    "a folder's cascade": ("gm/index.md", "# Plots", "---\ncascade: {draft: true}\n---\n# Plots"),
}


@pytest.mark.parametrize("data", ["", "\n\n::: table costs"], ids=["outlines", "whole pages"])
@pytest.mark.parametrize("is_project", [False, True])
@pytest.mark.parametrize("way", HIDING)
def test_a_page_that_has_just_become_private_leaves_no_trace(tmp_path, way, is_project, data):
    pages = {**BOOK, "inn.md": BOOK["inn.md"] + data}
    if is_project:
        nav = [{"Keep": [f"keep/{name}" for name in ("index.md", "gear.md", "inn.md")]}, {"Wyrm": "keep/gm/lair.md"}]
        source = configure(project(tmp_path / "keep", pages), nav=nav)
    else:
        source = folder(tmp_path / "fen", pages)
    author, prefix = Author(source, tmp_path), "keep/" if is_project else ""
    assert "The mayor" in author.page(f"{prefix}inn/index.html")
    name, old, new = HIDING[way]
    author.edit(f"docs/keep/{name}" if is_project else name, old, new)
    assert not author.showing(f"{prefix}gm/lair/index.html")
    for path in ("index.html", "inn/index.html", "gear/index.html"):
        showing = author.showing(prefix + path)
        assert not re.search("mayor|wyrm|lair", showing[prefix + path].decode(), re.IGNORECASE)
        assert not any("map" in name for name in showing)


@pytest.mark.parametrize("drafts", [False, True])
def test_a_private_folder_and_a_comment_stay_hidden_except_in_the_gms_edition(tmp_path, drafts):
    book = folder(tmp_path / "fen", {**BOOK, "_config.yml": "exclude: [gm]"})
    author = Author(book, tmp_path, drafts=drafts)
    author.edit("gm/new.md", None, "# Ambush\n\nAt the ford.")
    author.edit("gear.md", "It frays.", "It frays. %%It is cut.%%\n\n![[new]]")
    assert bool(author.showing("gm/new/index.html")) is drafts
    assert ("At the ford" in author.page("gear/index.html")) is drafts
    assert drafts or "It is cut" not in author.page("gear/index.html")


def test_a_section_that_has_just_become_secret_leaves_no_trace(tmp_path):
    pages = {**BOOK, "gear.md": BOOK["gear.md"].replace("frays.", "frays. ![](../knot.png)"), "../knot.png": "picture"}
    author = Author(project(tmp_path / "keep", pages), tmp_path)
    assert "knot.png" in author.showing("keep/inn/index.html")
    author.edit("docs/keep/gear.md", '{terms="Coil"}', '{terms="Coil" .secret}')
    for path in ("keep/gear/index.html", "keep/inn/index.html", "keep/index.html"):
        assert not re.search("frays|rope|knot", f"{author.page(path)} {list(author.showing(path))}", re.IGNORECASE)


def test_a_calculator_of_a_private_page_is_not_listed(tmp_path):
    python = (
        "from calculators import calculator\n\n"
        '@calculator("keep.ransom", "Ransom")\ndef ransom(heirs: int = 1) -> int:\n    return heirs * 9\n'
    )
    pages = {**BOOK, "far.md": "# Far\n\n::: calculator keep.ransom", "all.md": "# All\n\n::: calculators"}
    author = Author(project(tmp_path / "keep", pages, python), tmp_path)
    assert "Ransom" in author.page("keep/all/index.html")
    author.edit("docs/keep/far.md", "# Far", f"{DRAFT}# Far")
    assert "Ransom" not in author.page("keep/all/index.html")


def test_there_is_none_after_a_change_that_only_mkdocs_can_judge(tmp_path):
    root = configure(project(tmp_path / "keep", {**BOOK, "../about.md": "# About"}), exclude_docs="plan-*.md")
    for place, change in enumerate([("docs/keep/plan-a.md", None, "# Plan"), ("docs/about.md", "#", f"{DRAFT}#")]):
        (scratch := tmp_path / str(place)).mkdir()
        (author := Author(root, scratch)).edit(*change)
        assert not author.showing("keep/plan-a/index.html")
        assert not author.showing("keep/inn/index.html")


def test_a_site_with_another_plugin_leaves_nothing_to_show_from(tmp_path):
    root = configure(folder(project(tmp_path / "keep", BOOK), {"lock.py": ""}), hooks=["lock.py"])
    assert build(root, tmp_path / "site") is None


LOOT = "## Loot\n\n| d4 | Find |\n|-|-|\n| 1-2 | Oil |\n| 3-4 | Rope |\n{#loot}"
FAR = {
    "a table that a result names": ("| d4 | Event |\n|-|-|\n| 1-2 | Roll on the Loot table |\n| 3-4 | Rain |", LOOT),
    "a table that a button rolls": ("Take `dice: [[far#^gems]]`.", LOOT.replace("{#loot}", "^gems")),
    "a stat block": ("", "```statblock\nname: Rat\nhp: 3\n```"),
    "a creature under a heading": ("", "## Rat\n\nHP 3"),
}


@pytest.mark.parametrize("what", FAR)
def test_a_page_with_a_calculator_has_what_distant_pages_give_to_its_rolls_and_fights(tmp_path, monkeypatch, what):
    own, far = FAR[what]
    setting = "---\ncreatures: {counters: [HP]}\n---\n" if "heading" in what else ""
    pages = {"index.md": "# Fen", "inn.md": f"# Inn\n\nSit.\n\n{own}{TOLL}", "far.md": f"{setting}# Far\n\n{far}"}
    author = Author(folder(tmp_path / "fen", pages), tmp_path)
    monkeypatch.setattr(first_showing, "MOST_NEIGHBOURS_BYTES", 0)
    author.edit("inn.md", "Sit", "Stand")
    page = author.page("inn/index.html")
    assert re.search('(data-leads|table)="far/#|<span>Fight', page)
    assert page == author.built("inn/index.html")


def test_distant_pages_are_cut_down_only_after_a_page_has_drawn_on_them(tmp_path, monkeypatch):
    far = "# Far\n\nMud.\n\n## Fares\n\n| Way | Cost |\n|-|-|\n| Ferry | 2 |"
    author = Author(folder(tmp_path / "fen", {**BOOK, "far.md": far}), tmp_path)
    monkeypatch.setattr(first_showing, "MOST_NEIGHBOURS_BYTES", 0)
    author.edit("gear.md", "It frays.", "::: table fares\n\n::: rule book.far")
    page = author.page("gear/index.html")
    assert all(words in page for words in ("Ferry", "Mud."))
    assert "ts-backlinks" not in page
    assert "ts-backlinks" in author.built("gear/index.html")
