import re

import pytest
from bs4 import BeautifulSoup

from site_build.command import main
from site_build.pages.parser import parse
from tests.browser import keep
from tests.folders import Reading, folder, read_files
from tests.layers import amend, layered, words
from tests.projects import project, read
from tests.published import files_of, marked_words

SECRETS = [
    ("> [!secret] Wolf\n> wolf\nwolf\n\nAle", "Ale"),
    (">[!SECRET]-\n> wolf\n>\n> | wolf |\n> |-|\n\nAle", "Ale"),
    ("> Ale\n> > [!secret|wide]\n> > wolf\n>\n> bread", "Ale bread"),
    (">\xa0[!secret]\n> wolf\n\nAle", "Ale"),
    ("> [!secret]\n> ---\n> wolf\n\nAle", "Ale"),
    ("- Ale\n- > [!secret]\n  > wolf\n- [wolf]{.secret}\n- wolf {.secret}\n  - wolf", "Ale"),
    ("## Wolf {.secret}\n\nwolf\n\n### Wolf\n\n> ## Wolf\n\nwolf\n\n## Ale", "Ale"),
    ('## Wolf {#lair .secret aliases="den"}\n\nwolf\n\n<h2>Ale</h2>', "Ale"),
    ("Wolf\n----\n{: .secret}\n\nwolf\n\n# Ale", "Ale"),
    ("## **Wolf** {secret}\n\nwolf\n\n\\page\n\n## Ale", "Ale"),
    ("> ## Wolf {.secret}\n> wolf\n\nAle", "Ale"),
    ("He is kind [but a *wolf* [a [wolf]{.secret}] too]{.secret}.", "He is kind."),
    ("**Ale: [wolf\nwolf]{: .big .secret}** **[wolf]{.secret}**", "Ale:"),
    ("Ale [wolf](https://example.org/wolf){.secret} [wolf][w]{.secret}\n\n[w]: https://example.org/wolf", "Ale"),
    ("## Ale [wolf]{.secret}", "Ale"),
    ("<table><tr><td>Ale [wolf]{.secret}</td></tr></table>", "Ale"),
    ("| wolf |\n|-|\n| wolf |\n{.secret}\n\nAle", "Ale"),
    ("::: secret Wolf\nwolf\n::: tip\nwolf\n:::\nwolf\n:::\nAle", "Ale"),
    ("::: {#a .secret}\nwolf\n\nwolf\n:::\nAle", "Ale"),
    ('!!! secret "Wolf"\n    wolf\n\n\n    wolf\n\nAle', "Ale"),
    ("```ad-secret\nwolf\n```\nAle", "Ale"),
    ("```statblock\nname: Rat\nac: [wolf]{.secret}\nhp: 9 [wolf]{.secret}\n```", "Rat Add to fight HP 9"),
    ("<div hidden>wolf</div>\n\nAle", "Ale"),
    ("<div HIDDEN>\n\nwolf\n\n<div>wolf</div>\n\n- wolf\n\n</div>\n**Ale**", "Ale"),
    ('Ale <span style="display:none">wolf</span> <font hidden>wolf</font> bread', "Ale bread"),
    ('<section class="secret revealed">\nwolf\n</section>\n\nAle', "Ale"),
    ("<table><tr><th>Ale</th></tr><tr hidden><td>wolf</td></tr></table>", "Ale"),
    ("Ale [wolf]{.secert} [wolf]{. secret} [wolf]{#secret} [wolf].secret} [wolf](.secret) [wolf]{.private}", "Ale"),
    ("> [secret]\n> wolf\n\n> [!private]\n> wolf\n\nAle", "Ale"),
    ("##Wolf {.secret}\n\nwolf\n\n## Ale", "Ale"),
    ("{{secret\nwolf\n}}\n\nAle {{secret wolf}}", "Ale"),
    ("```ad-secret\nwolf\n```text\nwolf\n```\nwolf\n```\nAle", "Ale"),
    ("Ale <span class=“secret”>wolf</span> <secret>wolf</secret>", "Ale"),
    ('<div hidden/>wolf</div>\n\nAle <b class="private">wolf</b>', "Ale"),
    ("!!! note secret\n    wolf\n\nAle", "Ale"),
    ("<template><p>wolf</p></template>\n\nAle", "Ale"),
    ("Ale [wolf]{.big .private} [wolf]{.secert #a}", "Ale"),
    ("!!! private\n    wolf\n\n::: secert Wolf\nwolf\n:::\n\n```ad-private\nwolf\n```\nAle", "Ale"),
    ("> [!private|wide] Wolf\n> wolf\n\nAle", "Ale"),
    ("> [!note] Wolf {.secret}\n> wolf\n>\n> wolf\n\nAle", "Ale"),
    ('=== "Wolf {.secret}"\n    wolf\n\nAle', "Ale"),
    ("::: secret\nwolf\n\n::: {#a .b}\nwolf\n:::\n\nwolf\n:::\nAle", "Ale"),
    ("::: secret\nwolf\n:::\n\n::: {#a}\nAle\n:::", "Ale"),
    ("## Wolf {.secret}\n\n##\n\nwolf\n\n## %% to do %%\n\nwolf\n\n## Ale", "Ale"),
    ("## Wolf {.secret}\n\n<div>\n\nwolf\n\n</div>\n\n## Ale", "Ale"),
    (": Wolf\n\n| wolf |\n|-|\n| wolf |\n{.secret}\n\nAle", "Ale"),
    ("| wolf |\n|-|\n| wolf |\n{.secret}\n\n: Wolf\n\nAle", "Ale"),
    ("- wolf {.secret}\n<!-- to do -->\n  - wolf\n- Ale", "Ale"),
    ("- wolf {.secret}\n\n> Ale", "Ale"),
    ("!!! secret\n    wolf\n\n<!-- to do -->\n\n    wolf\n\n> Ale", "Ale"),
]


def page(tmp_path, source, **options):
    return read_files(tmp_path, {"index.md": f"# Inn\n\n{source}"}, **options)


@pytest.mark.parametrize(("source", "shown"), SECRETS)
def test_players_have_no_secret(tmp_path, source, shown):
    book = page(tmp_path, source)
    assert (words(book.html("index.md")), book.faults) == (f"Inn {shown}", [])
    assert not re.search("wolf|secret|<li>\\s*</li>|<p>\\s*</p>|\x18", book.html("index.md").lower())


@pytest.mark.parametrize(("source", "shown"), SECRETS)
def test_the_gm_has_each_secret_marked(tmp_path, source, shown):
    html = BeautifulSoup(page(tmp_path, source, drafts=True).html("index.md"), "lxml")
    assert html.text.lower().count("wolf") == re.sub(r"/wolf", "", source.lower()).count("wolf")
    for marked in html.select(".ts-secret"):
        marked.clear()
    assert words(str(html)).replace(" AC", "").replace(" .", ".") == f"Inn {shown}"


@pytest.mark.parametrize(
    ("source", "shown", "line"),
    [
        ("Ale\n\nwolf wolf]{.secret} wolf\n\nbread", "Ale bread", 5),
        ("Ale\n\n**wolf**{.secret} wolf\n\nbread", "Ale bread", 5),
        ("Ale [wolf\n\nwolf]{.secret} bread", "Ale bread", 3),
        ("Ale\n\n| wolf | wolf {.secret} |\n|-|-|\n| wolf | wolf |", "Ale", 5),
        ("Ale\n\nwolf\n\n{.secret}\n\nwolf\n\nbread", "Ale bread", 7),
        ("> wolf\n>\n> [!secret]\n> wolf\n\nAle", "Ale", 5),
        ("[!secret]\nwolf\n\nAle", "Ale", 3),
        ("Ale\n\n<div hidden>\n\nwolf\n\n# wolf", "Ale", 5),
        ('Ale\n\n<div hidden title="wolf>\n\nwolf', "Ale", 5),
        ("Ale\n\n::: secret\nwolf\n\nwolf", "Ale", 5),
        ("Ale [wolf (see [1) wolf]{.secret} bread", "Ale bread", 3),
        ('!!! secret "Wolf"\n\nwolf\nwolf\n\nAle', "Ale", 3),
        ("Ale[^1]\n\n[^1]: wolf {.secret}\n\n    wolf", "Ale", 3),
        ("Ale[^1]\n\n## Wolf {.secret}\n\n[^1]: wolf", "Ale", 3),
        ("> [!secret]\n\nwolf\nwolf\n\nAle", "Ale", 3),
        ("> [!secret]\n> wolf\n<!-- to do -->\n> wolf\n\nAle", "Ale", 3),
        ("Ale\n\n- wolf\n- wolf\n<!-- to do -->\n{.secret}", "Ale", 8),
        ("::: secret\nwolf\n\n///\n\nwolf\n:::\nAle", "Ale", 9),
        ("## Wolf {.secret}\n\n<details>\n\n## Wolf\n\n</details>\n\nwolf\n\n## Ale", "Ale", 7),
        ("<h2>Wolf {.secret}</h2>\n\nwolf\n\n## Ale", "Ale", 3),
        ("Ale {% if false %}wolf{% else %}bread{% endif %}", "Ale", 3),
    ],
)
def test_a_mark_whose_reach_is_unclear_hides_more_and_is_reported(tmp_path, source, shown, line):
    book = page(tmp_path, source)
    assert (book.text("index.md"), book.faults) == (f"Inn {shown}", [("index.md", line, "secret")])


@pytest.mark.parametrize(
    "source",
    [
        "`[a]{.secret}` and `> [!secret]` and `<p hidden>`",
        "```\n## A {.secret}\n> [!secret]\n<div hidden>\n```",
        "!!! Private rooms cost more\n    It is no secret.",
        "A secret door, <the hidden one>, and [a]{.secretary}",
    ],
)
def test_code_and_prose_about_secrets_stay(tmp_path, source):
    players, gm = (page(tmp_path, source, drafts=drafts).html("index.md") for drafts in (False, True))
    assert (players, "secret" in players) == (gm, True)


@pytest.mark.parametrize(
    "source", ["> [!gm]\n> Ale", "\t%% Ale %%", "    > [!secret] Ale", '<h2 class="secret">A</h2>\n\nAle']
)
def test_what_may_be_taken_for_a_secret_and_is_none_is_reported(tmp_path, source):
    book = page(tmp_path, source)
    assert ("Ale" in book.text("index.md"), book.faults) == (True, [("index.md", 3, "secret")])


def test_a_projects_html_with_the_class_is_reported(tmp_path):
    site = read(project(tmp_path, {"index.md": '# Keep\n\n<div hidden>Ale</div>\n\n<p class="secret">Bread</p>'}))
    assert [(fault.line, fault.kind, fault.is_error) for fault in site.faults] == [(5, "secret", False)]


@pytest.mark.parametrize(
    "source",
    [
        "The king`s [wolf]{.secret} and the queen`s %%wolf%%",
        "```\nAle\n\n[wolf]{.secret}",
        "A 5` pit [wolf]{.secret} and a 10` pole",
        "```ad-note Title\nAle %%wolf%%\n```",
    ],
)
def test_code_that_nobody_meant_keeps_no_secret(tmp_path, source):
    assert "wolf" not in page(tmp_path, source).html("index.md")
    assert "span" not in page(tmp_path, source, drafts=True).text("index.md")


@pytest.mark.parametrize(
    "front",
    [
        "---\nvillain: the wolf {.secret}\nbeds: 3\ntitle: Wolf {.secret}\n---",
        "---\nsecret: The wolf did it\nbeds: 3\nplot: >\n  a wolf: b\n  {.secret}\n---",
        "---\nsecrets:\n- wolf\nbeds: 3\n---",
        "---\nsecrets: [yes, wolf]\nbeds: 3\n---",
        '+++\nvillain = "[wolf] {.secret}"\nbeds = 3\n+++',
        "---\nmotive (real): wolf {.secret}\nbeds: 3\n---",
        "---\nbeds: 3\nmotive (real): wolf {.secret}\n---",
        "---\nmotive {.secret}: wolf\nbeds: 3\n---",
        "---\nparams:\n  motive: wolf {.secret}\nbeds: 3\n---",
        "+++\nbeds = 3\n[secret]\nkiller = 'wolf'\n+++",
        "+++\nsecret = '''\nA tale\nkiller: wolf\n'''\nbeds = 3\n+++",
        '{\n"beds": 3, "secret": "wolf"\n}',
    ],
)
def test_a_secret_setting(tmp_path, front):
    assert read_files(tmp_path, {"index.md": f"{front}\n# Inn"}).text("index.md") == "Inn Beds 3"
    assert re.search("wolf.*secret|secret.*wolf", Reading(tmp_path, drafts=True).text("index.md").lower())


@pytest.mark.parametrize("front", ["host:\n  name: Mira\n  secret: wolf", "host: [{Secret: wolf, name: Mira}]"])
def test_a_secret_setting_within_another_goes_alone(tmp_path, front):
    assert read_files(tmp_path, {"index.md": f"---\n{front}\n---\n# Inn"}).text("index.md") == "Inn Host name: Mira"
    assert "wolf" in Reading(tmp_path, drafts=True).text("index.md")


@pytest.mark.parametrize(
    "front", ['{\n"plot": "x {.secret}", "draft": true\n}', "+++\nplot = 'x {.secret}'\n[build]\nrender = 'never'\n+++"]
)
def test_cutting_a_secret_setting_never_publishes_its_page(tmp_path, front):
    assert read_files(tmp_path, {"index.md": "# Inn", "wolf.md": f"{front}\n# Wolf"}).outline() == []


@pytest.mark.parametrize(
    "source", ["Ale[^1]{.secret}\n\n[^1]: wolf", "Ale [wolf][]{.secret}\n\n[wolf]: https://a.org/"]
)
def test_a_mark_after_a_reference_hides_what_it_refers_to(tmp_path, source):
    book = page(tmp_path, source)
    assert (book.text("index.md"), book.faults) == ("Inn Ale", [])
    assert "wolf" in page(tmp_path, source, drafts=True).text("index.md")


def test_the_gm_has_spaces_and_descriptions_as_typed_and_private_pages_marked(tmp_path):
    source = '---\ndraft: true\n---\n# Inn\n\nMira[ the Red]{.secret} ![a [b]{.secret}](a.png "c [d]{.secret}")'
    book = read_files(tmp_path, {"index.md": source, "a.png": ""}, drafts=True)
    html = BeautifulSoup(book.html("index.md"), "lxml")
    assert (html.p.text.strip(), html.img["alt"], html.img["title"]) == ("Mira the Red", "a b", "c d")
    assert html.h1["class"] == ["ts-secret"]


def test_a_secret_choice_leaves_no_blank_one():
    def choices(written):
        return parse(f"```generator age\n{written.replace('@', '[wolf]{.secret}')}\n```")[0].content.strip()

    assert list(map(choices, ["{a|@|b}", "{@|@|a|b}", "{a|b| @ }", "{a @|b}"])) == [
        "{a|b}",
        "{a|b}",
        "{a|b }",
        "{a |b}",
    ]


def test_a_secret_amendment_changes_nothing_for_players(tmp_path):
    book = {"index.md": "# Keep\n\n## Prices\n\n| Item | Cost |\n|-|-|\n| Rope | 1 |"}
    layer = (
        f'## Dear {{amends="keep.prices"}}\n\n{amend("keep.prices", "Item | Cost", "Rope | 777").strip()}\n{{.secret}}'
    )
    site = read(layered(tmp_path, book, layer))
    assert (site.faults, [page for page in site.pages.values() if "777" in page.html]) == ([], [])


def test_a_slip_that_hides_a_whole_page_is_still_reported(tmp_path):
    book = read_files(tmp_path, {"index.md": "# Inn", "a.md": "Ale [wolf] {.secret} bread"})
    assert book.faults == [("a.md", 1, "draft"), ("a.md", 1, "secret")]


def test_a_stat_blocks_secret_field(tmp_path):
    source = "```statblock\nname: Baker\nsecret: wolf\n```"
    assert ["wolf" in page(tmp_path, source, drafts=each).html("index.md") for each in (False, True)] == [False, True]


def test_a_style_sheet_hides_too(tmp_path):
    book = page(tmp_path, '<style>.gm { display: none }</style>\n\n<p class="gm">wolf</p>\n\nAle')
    assert book.text("index.md") == "Inn Ale"


def test_a_row_or_a_column_of_secrets_goes_whole_and_numbers_stay(tmp_path):
    source = """
        | Room | [Wolf]{.secret} | Door |
        |-|-|-|
        | 1 | [wolf]{.secret} | [wolf]{.secret} |
        | [2]{.secret} | | [wolf]{.secret} |
        | 3 | [wolf | wolf]{.secret} |
        | 4 | | Oak |

        1. Hall
        2. [wolf]{.secret}
        3. Cellar
    """
    html = BeautifulSoup(read_files(tmp_path, {"index.md": source}).html("index.md"), "lxml")
    rows = [[cell.text.strip() for cell in row.select("th, td")] for row in html.select("tr")]
    assert rows == [["Room", "Door"], ["1", ""], ["3", ""], ["4", "Oak"]]
    assert [item.text.strip() for item in html.select("li")] == ["Hall", "", "Cellar"]


def test_a_footnote_goes_with_the_secret_that_refers_to_it(tmp_path):
    source = "[wolf[^a]]{.secret} Ale[^b]\n\n> [!secret]\n> [^b]\n\n[^a]: wolf[^c]\n[^b]: Bread\n[^c]: wolf[^a]"
    book = page(tmp_path, source)
    assert (book.text("index.md"), book.faults) == ("Inn Ale[1] Bread ↩︎", [])


def test_a_link_defined_under_a_secret_section_still_works(tmp_path):
    book = page(
        tmp_path, "[Ale][a]\n\n## Wolf {.secret}\n\n[wolf][w]\n\n[a]: https://a.example\n[w]: https://wolf.example"
    )
    assert ('href="https://a.example"' in book.html("index.md"), "wolf" in book.html("index.md")) == (True, False)


def test_both_editions_have_the_same_anchors(tmp_path):
    source = "## Loot {.secret}\n\n## Loot\n\n## Baker [the wolf]{.secret}"
    players, gm = (page(tmp_path, source, drafts=drafts).pages[0].sections for drafts in (False, True))
    assert [section.anchor for section in players] == ["inn", "loot", "baker"]
    assert [section.anchor for section in gm] == ["inn", "loot-1", "loot", "baker"]


def test_a_link_to_a_secret_stays_as_its_words_and_an_embed_of_one_goes(tmp_path):
    files = {
        "index.md": "# Inn\n\nAsk [the GM](a.md#lair) or [[a#^den|her]].\n\n![[a#Lair]]\n\n- [[a#Lair]]\n\n![[a]]",
        "a.md": "# A\n\nAle\n\n## Lair {.secret}\n\nwolf ^den",
    }
    book = read_files(tmp_path, files)
    assert (book.text("index.md"), book.faults) == ("Inn Ask the GM or her. a Ale", [])


def test_a_page_that_is_all_secret_is_private_and_names_nothing(tmp_path):
    files = {
        "index.md": "# Wolf {.secret}\n\nwolf",
        "wolf.md": "---\nteeth: 3\n---\n> [!secret]\n> x",
        "a.md": "Ale",
        "b.md": "Bread",
    }
    book = read_files(tmp_path / "town", files)
    assert (book.book.title, book.outline()) == ("Town", ["A", "B"])
    assert book.faults == [("index.md", 1, "draft"), ("wolf.md", 1, "draft")]


def test_a_secret_in_front_matter_or_a_generator(tmp_path):
    source = "---\nrole: Baker [wolf]{.secret}\n---\n# Inn\n\n```generator who\nA baker[, wolf]{.secret}\n```"
    assert "wolf" not in read_files(tmp_path, {"index.md": source}).html("index.md")
    gm = Reading(tmp_path, drafts=True)
    assert (gm.text("index.md").count("wolf"), "wolf (secret)" in gm.text("index.md"), gm.faults) == (2, True, [])


def test_what_only_a_secret_shows_neither_fails_a_project_nor_is_published(tmp_path):
    pages = {
        "index.md": """
            # Keep

            ![](town.png) [Pay](calculator:keep.toll) %% ![](old.png) %% <img src="gate.png">
            [![](lair.png){.secret}](big.png)

            - Ale
              > [!secret]
              > - a
              >     - ![](lair.png) ![](town.png) <img src="gate.png"> <a href="../keep/den.pdf">x</a>

            ## Wolf {.secret}

            ::: calculator keep.toll

            ::: table plots
        """,
        **dict.fromkeys(("town.png", "gate.png", "old.png", "big.png", "lair.png", "den.pdf", "index.md~"), ""),
        "plots.csv": "Who\nWolf",
        "old-plots.csv": "Who\nNobody",
    }
    site = read(project(tmp_path, pages, keep.PYTHON))
    assert [name for name in site.files if name[:5] == "keep/"] == [
        "keep/gate.png",
        "keep/old-plots.csv",
        "keep/town.png",
    ]
    assert "toll" not in site.pages["keep/index.md"].html
    assert {fault.kind for fault in site.faults if "toll" in fault.message or "index" in fault.file} == {"draft"}


def test_a_projects_own_pages_keep_their_secrets_too(tmp_path):
    home = """
        # Home [zqtitle]{.secret}

        Ale %%zqobsidian%% <!-- zqhtml --> ![](keep/town.png)

        <div>

            <!-- zqindented -->
        </div>

        > [!secret]
        > zqcallout ![](zqmap.png) ![](keep/zqden.png) ![](keep/town.png)

        ## Zqsection {.secret}
    """
    root = project(
        tmp_path / "keep", {"index.md": "# Keep\n\n[![](../zqart.png)]{.secret}", "town.png": "", "zqden.png": ""}
    )
    folder(root / "docs", {"index.md": home, "zqmap.png": "", "zqart.png": "", "_drafts/zqplan.md": "zqplan"})
    assert main(["build", str(root), "--out", str(site := tmp_path / "site")]) == 0
    assert (
        marked_words(site, "zq") & {"zqtitle", "zqobsidian", "zqhtml", "zqindented", "zqcallout", "zqsection"} == set()
    )
    assert [name for name in files_of(site) if re.search("zq|town", name)] == ["keep/town.png"]
    assert main(["build", str(root), "--drafts", "--out", str(site)]) == 0
    assert set(re.findall("zq[a-z]+", (site / "index.html").read_text("utf-8").lower())) == {
        *("zqtitle", "zqcallout", "zqsection", "zqmap", "zqden", "zqplan")
    }
