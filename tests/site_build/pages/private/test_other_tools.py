"""What Jekyll and Hugo would not publish. Hugo's rules were checked beside Hugo 0.162.1."""

import pytest

from site_build.faults import BuildError
from tests.folders import Reading, folder, read_files
from tests.projects import project, read


def public(tmp_path, names, settings):
    book = read_files(tmp_path, {**dict.fromkeys(names, "Text"), **settings})
    return sorted(page.name for page in book.pages if not page.generated)


def marked(front):
    return f"---\n{front}\n---\nText"


@pytest.mark.parametrize(
    "settings",
    [
        {"_config.yaml": "exclude: [gm]"},
        {"_config.yml": "exclude:\n-\xa0gm"},
        {"_config.yml": "exclude: [gm]\nexclude: [Gemfile]"},
        {"_config.toml": 'exclude = ["gm"]'},
        {"_config.yml": "x: &a one\ny: *a\nexclude:\n\t- gm"},
        {"_config.yml": "base: &base {exclude: [gm]}\n<<: *base"},
        {"_config.yml": "---\nexclude: Gemfile, GM\n---\n"},
        {"_config.yml": "exclude: [gm]".encode("utf-16")},
        {"_config.yml": f"# {'x' * 200_000}\nexclude: [/gm/]"},
        {"_config.yml": "defaults: [{scope: {path: gm}, values: {published: false}}]"},
        {"config.yaml": "cascade: [{draft: true, target: {path: '/{gm,spy}/**'}}]"},
        {"hugo.json": '{"ignoreFiles": ["gm/"]}'},
        {"config/_default/hugo.toml": '[[cascade]]\ndraft = true\n[cascade.target]\npath = "/gm/**"'},
        {"config/_default/cascade.yaml": "- {expiryDate: 2001-01-01, target: {path: /gm/*}}"},
        {"config/production/module.toml": '[[mounts]]\nsource = "gm"\nexcludeFiles = "**"'},
        {"gm/_index.md": marked("cascade: {draft: true}")},
        {"gm/index.md": marked("headless: true")},
        {"gm/index.md": marked("draft: true"), "hugo.toml": ""},
    ],
)
def test_a_hidden_folder_stays_hidden_whatever_its_pages_say_or_link_to(tmp_path, settings):
    files = {
        "index.md": "# Town\n\n![](gm/map.png) [Notes](gm/notes.txt)",
        "gm/plot.md": marked("draft: false\npublished: true"),
        "gm/map.png": "",
        "gm/notes.txt": "",
    }
    book = read_files(tmp_path, {**files, **settings})
    assert (book.outline(), book.site.files, book.text("index.md")) == ([], {}, "Town Notes")
    assert {("plot.md", 1, "draft"), ("map.png", 1, "draft")} <= set(book.faults)
    assert {kind for _, _, kind in book.faults} == {"draft"}
    assert len(Reading(tmp_path, drafts=True).site.files) == 2


def test_jekylls_own_rules(tmp_path):
    hidden = ["_gm/plot.md", "_notes.md", "_npcs/boss.md", "secret-doors.md", "spoilers.md", "a/~old.md", "README.md"]
    shown = ["_pages/a.md", "_posts/2001-01-01-then.md", "_spells/fire.md", "a/secret.md", "index.md"]
    settings = "exclude: [secret, spoilers, README.md]\ninclude: [_pages]\n"
    settings += "collections: {npcs: {output: false}, spells: {output: true}}"
    assert public(tmp_path / "a", [*hidden, *shown, "_posts/2999-01-01-soon.md"], {"_config.yml": settings}) == shown
    assert public(tmp_path / "b", ["index.md", "_notes.md"], {}) == ["_notes.md", "index.md"]


def test_settings_govern_the_folder_that_holds_them(tmp_path):
    settings = {"docs/_config.yml": "exclude: [gm]", "tools/config.yaml": "not: [yaml"}
    assert public(tmp_path, ["docs/gm.md", "docs/a.md", "gm.md"], settings) == ["docs/a.md", "gm.md"]


def test_hugos_own_rules(tmp_path):
    hidden = {
        "later": "publishDate: 2999-01-01T10:00:00Z",
        "old": "expiryDate: 2020-01-01",
        "dated": "date: 2999-01-01 10:00:00 +0100",
        "unsure": "publishDate: next week",
        "linked": "build: {render: link}",
        "section/_index": "draft: true",
    }
    shown = {
        "_index": "title: Home",
        "both": "date: 2999-01-01\npublishDate: 2001-01-01",
        "fresh": "expiryDate: 2999-01-01",
        "section/a": "render: false",
    }
    files = {f"content/{name}.md": marked(front) for name, front in {**hidden, **shown}.items()}
    settings = {"hugo.toml": "ignoreFiles = ['^/home/me/site/content/ign/']", **files}
    assert public(tmp_path / "a", ["content/ign/a.md"], settings) == [f"content/{name}.md" for name in shown]
    assert public(tmp_path / "b", ["index.md"], {"a.md": marked("date: 2999-01-01")}) == ["a.md", "index.md"]


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("_config.yml", "url: x\ntitle: Keep: the GM's book\nexclude: [gm]", ":2: this cannot be read: mapping values"),
        ("_config.yml", "exclude:[gm]", "not a list of settings"),
        ("_config.yml", "exclude:\n  gm: true", "`exclude` must be a list"),
        (
            "_config.yml",
            "a: &a [1,1,1,1]\n"
            + "".join(f"{chr(98 + n)}: &{chr(98 + n)} [{f'*{chr(97 + n)},' * 9}]\n" for n in range(20)),
            "aliases",
        ),
        ("hugo.toml", "ignoreFiles = [", "cannot be read"),
        ("hugo.toml", "ignoreFiles = ['(']", "patterns is faulty"),
        ("gm/_index.md", marked("title: a: b\ncascade:\n  draft: true"), "`cascade` is faulty"),
    ],
    ids=range(7),
)
def test_settings_that_cannot_be_read_stop_the_players_edition(tmp_path, name, text, why):
    folder(tmp_path, {"index.md": "# Town", "gm/plot.md": "# Plot", name: text})
    with pytest.raises(BuildError, match=why) as raised:
        Reading(tmp_path)
    assert str(raised.value).startswith(str(tmp_path / name))
    assert Reading(tmp_path, drafts=True).page("gm/plot.md").title == "Plot"


def test_an_excluded_front_page_does_not_name_the_book(tmp_path):
    book = read_files(tmp_path / "town", {"index.md": "# Wolf", "a.md": "Ale", "_config.yml": "exclude: [index.md]"})
    assert book.book.title == "Town"


def test_a_projects_files_go_by_their_folder_and_by_where_links_lead(tmp_path):
    pages = {
        "index.md": '# Keep\n\n![](worldmap.png) [Sheet](sheet.pdf) <a href="rules.pdf">Rules</a> `lair.png`',
        "gm/lair.md": marked("draft: true") + "\n\n![](map.png) ![](lair.png)",
        "_config.yml": "exclude: [spy]",
    }
    hidden = ["gm/map.png", "gm/lair.png", "_drafts/handout.png", "spy/a.png", "notes.txt"]
    shown = ["map.png", "rules.pdf", "sheet.pdf", "worldmap.png"]
    site = read(project(tmp_path, {**pages, **dict.fromkeys([*hidden, *shown], "")}))
    assert [name.removeprefix("keep/") for name in site.files if name.startswith("keep/")] == shown
    said = {fault.file.partition("docs/keep/")[2] for fault in site.faults if fault.message.startswith("left out")}
    assert said == {*hidden, "gm/lair.md", "_config.yml"}
