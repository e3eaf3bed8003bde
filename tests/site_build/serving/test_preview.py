"""An edit is served before the whole build ends, and the site then becomes what a fresh build gives."""

from concurrent.futures import ThreadPoolExecutor, wait

from site_build.with_mkdocs.building import build
from tests.folders import folder
from tests.layers import amend, layered
from tests.projects import project
from tests.serving import edit, served

BOOK = {
    "index.md": "# Fen\n\nRoll 1d6 for [gear](gear.md).\n\n![[Long Rest]]",
    "gear.md": "# Gear\n\nRope is dear.\n\n| d4 | Find |\n|-|-|\n| 1-2 | Rat |\n| 3-4 | Bat |",
    "Long Rest.md": "# Long Rest\n\nSleep till dusk.",
    "inn/ale.md": "# Ale\n\nIt is flat.",
}
TOLL = "\n\n```calculator toll\ninputs: {carts: 2}\nvalues: {coins: carts * 3}\n```\n"


def contents(site):
    return {file.relative_to(site): file.read_bytes() for file in site.rglob("*") if file.is_file()}


def follow(source, pages, scratch, edits):
    """Each edit is a file, its old and new words, and the address and words of a page that must show it at once."""
    with served(source, scratch / "served") as site:
        for name, old, new, *shown in edits:
            with site.holding_builds():
                edit(pages / name, old, new)
                if shown:
                    assert shown[1].encode() in site.read(shown[0]), new
            build(source, scratch / "fresh", is_preview=True)
            assert contents(site.preview.fresh().folder) == contents(scratch / "fresh"), new


def test_a_plain_book_after_each_kind_of_edit(tmp_path):
    book = folder(tmp_path / "fen", BOOK)
    edits = [
        ("Long Rest.md", "dusk", "dawn, for 2d6", "", "dawn"),  # The first page embeds it.
        ("gear.md", "is dear", "needs a Long Rest", "gear/", 'class="ts-term"'),
        ("gear.md", "Rope", '## Rope {terms="Coil"}\n\nA Coil', "gear/", 'id="rope"'),
        ("gear.md", "# Gear", "# Kit", "gear/", "<title>Kit"),
        ("gear.md", "Bat", "Eel", "gear/", "Eel"),
        ("inn/ale.md", "flat.", "flat." + TOLL, "inn/ale/", 'data-value="6"'),
        ("inn/ale.md", "* 3", "* 4", "inn/ale/", 'data-value="8"'),
        ("inn/beds.md", None, "# Beds\n\nStraw.", "inn/beds/", "Straw"),
        ("inn/beds.md", "# Beds", "---\nlang: de\norder: 1\n---\n# Beds", "inn/beds/", 'lang="de"'),
        ("index.md", "# Fen", "# Marsh", "gear/", "Kit - Marsh"),
        ("gear.md", "# Kit", "---\ndraft: true\n---\n# Kit"),
        ("gear.md", "draft: true", "draft: false", "gear/", "Eel"),
        ("Long Rest.md", "", None, "", "ts-broken"),
        ("_config.yml", None, "exclude: [inn]"),
    ]
    follow(book, book, tmp_path, edits)


def test_a_project_after_edits_to_its_house_rules_settings_and_other_pages(tmp_path):
    layer = '## Naps {amends="long-rest" how="strike"}\n\nNone.\n\n' + amend(
        "gear", "name | d4", "Rat | 1", "Bat | 2-4"
    )
    root = layered(tmp_path / "keep", BOOK, layer)
    edits = [
        ("docs/ours/index.md", "None.", "Ten minutes.", "keep/Long Rest/", "Ten minutes."),
        ("docs/keep/gear.md", "dear", "cheap", "keep/gear/", "2-4"),
        ("docs/keep/new.md", None, "# New"),
        ("docs/about.md", None, "# About"),
        ("mkdocs.yml", "site_name: Test", "site_name: Club"),
    ]
    follow(root, root, tmp_path, edits)


def test_no_edit_is_lost_or_kept_waiting_while_builds_run(tmp_path):
    book = folder(tmp_path / "fen", BOOK)
    with served(book, tmp_path / "served") as site:
        with site.holding_builds():
            for turn in range(4):
                for name, address in (("gear.md", "gear/"), ("inn/ale.md", "inn/ale/")):
                    edit(book / name, "\n\n", f"\n\nTurn {turn}.\n\n")
                    assert all(b"Turn %d." % each in site.read(address) for each in range(turn + 1))
        build(book, tmp_path / "fresh", is_preview=True)
        assert contents(site.preview.fresh().folder) == contents(tmp_path / "fresh")


def test_what_has_just_become_private_is_never_served(tmp_path):
    pages = {**BOOK, "Long Rest.md": "# Long Rest\n\nSleep till dusk. ![](bed.png)", "bed.png": b"picture"}
    book = folder(tmp_path / "fen", pages)
    hidden = ["Long Rest/", "assets/book/bed.png"]
    with served(book, tmp_path / "served") as site, ThreadPoolExecutor() as asking:
        assert all(map(site.read, hidden))
        with site.holding_builds():
            edit(book / "Long Rest.md", "# Long", "---\ndraft: true\n---\n# Long")
            assert b"dusk" not in site.read("")
            replies = [asking.submit(site.read, path) for path in hidden]
            index = asking.submit(site.read, "assets/tableside/search/book/text-0.bin")
            assert not wait([*replies, index], timeout=1).done
        assert [reply.result() for reply in replies] == [None, None]


def test_a_first_showing_gets_its_styles_and_new_pictures_without_waiting(tmp_path):
    root = project(tmp_path / "keep", {**BOOK, "rope.png": "picture", "../look.css": "p {}"})
    with served(root, tmp_path / "served") as site, site.holding_builds():
        edit(root / "docs/keep/gear.md", "dear.", "dear. ![](rope.png)")
        assert b"rope.png" in site.read("keep/gear/")
        assert (site.read("keep/rope.png"), site.read("look.css")) == (b"picture", b"p {}")


def test_a_failed_build_leaves_the_last_site_and_the_mended_page_shows_at_once(tmp_path):
    root = project(tmp_path / "keep", BOOK)
    with served(root, tmp_path / "served") as site:
        before = site.read("keep/")
        edit(root / "docs/keep/index.md", "gear.md", "gone.md")
        assert site.read("keep/") == before
        assert "broken link" in site.preview.latest.fault
        with site.holding_builds():
            edit(root / "docs/keep/index.md", "[gear](gone.md)", "[kit](gear.md)")
            assert b">kit</a>" in site.read("keep/")
        assert not site.preview.fresh().fault


def test_a_failed_build_takes_down_a_site_that_may_show_what_is_now_private(tmp_path):
    root = project(tmp_path / "keep", {"index.md": "# Keep\n\n[a](plot.md)", "plot.md": "# Plot\n\nThe wolf."})
    with served(root, tmp_path / "served") as site:
        assert (site.preview.fresh().folder / "keep/plot/index.html").is_file()
        edit(root / "docs/keep/index.md", "plot.md", "gone.md")
        assert site.preview.fresh().folder.is_dir()
        edit(root / "docs/keep/plot.md", "The wolf.", "[The wolf.]{.secret}")
        assert (site.preview.fresh().folder.exists(), "broken link" in site.preview.latest.fault) == (False, True)
        edit(root / "docs/keep/index.md", "gone.md", "plot.md")
        assert b"wolf" not in site.read("keep/plot/")
