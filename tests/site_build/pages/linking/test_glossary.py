"""The glossary, the index, and what refers to a rule."""

import re

import pytest

from site_build.pages.linking.backlinks import MOST_LISTED
from site_build.pages.linking.glossary import LONGEST_PAGE
from tests.projects import project, read

RULES = """
    # Rules
    ## Siege Level {#siege terms="Siege Level, SL" aliases="Ébranlement"}
    It measures a siege, e.g. Acre's. It starts at 1.
    ## Scores {#scores terms="Wit, Grit, Luck <3"}
    There are three. Each is rolled.

    - **Wit** finds the gate.

    | Score | Use |
    |---|---|
    | Grit | Holds the wall |
"""


def entries(page):
    return dict(re.findall(r"<dt><a [^>]*>(.*?)</a></dt><dd>(.*?)</dd>", page.html))


def test_the_glossary_defines_each_term_in_order(tmp_path):
    site = read(project(tmp_path, {"rules.md": RULES}))
    glossary = site.pages["keep/glossary.md"]
    assert list(entries(glossary).items()) == [
        ("Grit", "Use: Holds the wall"),
        ("Luck &lt;3", "There are three."),
        ("Siege Level", "It measures a siege, e.g. Acre&#39;s."),
        ("SL", "Short for Siege Level."),
        ("Wit", "Wit finds the gate."),
    ]
    assert glossary in site.covers["keep"].children
    assert not site.faults


@pytest.mark.parametrize(
    "table",
    [
        "| Score | Use | Score | Use |\n|-|-|-|-|\n| Wit | Finds it | Grit | Holds it |",
        "| | |\n|-|-|\n| **Score** | **Use** |\n| Grit | Holds it |",
        "<table><tr><th>Kind<th>Score<th>Use<tr><td rowspan=2><td>Wit<td>Finds it<tr><td>Grit<td>Holds it</table>",
        "<table><tr><th>Score<th>Use<th>Cost<tr><td>Grit<td colspan=2>Holds it</table>",
    ],
)
def test_a_terms_row_is_read_as_every_other_feature_reads_its_table(tmp_path, table):
    pages = {"rules.md": f'# Rules\n## Ways {{terms="Grit"}}\n\n{table}'}
    assert entries(read(project(tmp_path, pages)).pages["keep/glossary.md"]) == {"Grit": "Use: Holds it"}


@pytest.mark.parametrize("book", ["dbzx", "house", "zenfar", "megaman"])
def test_each_of_our_terms_has_a_definition_of_its_own(site, book):
    html = (site / book / "glossary/index.html").read_text("utf-8")
    defined = dict(re.findall(r"<dt><a [^>]*>(.*?)</a></dt><dd>(.*?)</dd>", html))
    assert len(defined) > 10
    # Only two names for one thing share a sentence.
    shared = {term for term, words in defined.items() if list(defined.values()).count(words) > 1}
    assert shared <= {"Abort", "Abort Maneuver", "XP", "Experience Point"}


def test_the_index_has_headings_terms_aliases_and_calculators(site):
    html = (site / "dbzx/a-z/index.html").read_text("utf-8")
    assert '#grab-throw">Throwing an opponent <small>Grabs' in html
    assert '#checks">Action Value <small>Checks' in html
    assert '#power-level">ki pool <small>Power Level' in html
    assert re.search(r'#calculator-dbzx-xp">[^/]*<small>calculator', html)
    assert not (site / "dice/a-z").exists()


def test_accents_sort_with_their_letter(tmp_path):
    html = read(project(tmp_path, {"rules.md": RULES})).pages["keep/a-z.md"].html
    assert html.index('id="e"') < html.index("Ébranlement") < html.index('id="g"')


def test_no_glossary_without_terms_and_none_over_the_authors_own(tmp_path):
    assert "keep/glossary.md" not in read(project(tmp_path / "bare", {"rules.md": "# Rules"})).pages
    site = read(project(tmp_path / "own", {"rules.md": RULES, "words.md": "# Glossary", "a-z.md": "# Mine"}))
    assert [page.title for page in site.covers["keep"].children] == ["Mine", "Rules", "Glossary"]


def test_a_big_index_is_cut_into_pages_and_drops_boilerplate(tmp_path):
    beasts = "".join(f"## Beast {number}\n### Actions\n" for number in range(2 * LONGEST_PAGE))
    site = read(project(tmp_path, {"index.md": f"# Beasts\n{beasts}"}))
    parts = site.pages["keep/a-z/index.md"].children
    assert [part.html.count('<li><a href="..') for part in parts] == [LONGEST_PAGE, LONGEST_PAGE, 1]
    assert not any("Actions" in part.html for part in parts)
    assert parts[0].html.index(">Beast 9 ") < parts[0].html.index(">Beast 10 ")


def test_a_rule_lists_what_refers_to_it_once_each(tmp_path):
    war = "# War\n## Sally\nRaise the SL, as [the rule](rules.md#siege) says.\n## Rest\n::: rule keep.sally"
    html = read(project(tmp_path, {"rules.md": RULES, "war.md": war})).pages["keep/rules.md"].html
    [fold] = re.findall(r"starts at 1.</p>\s*<details class=\"ts-backlinks\">(.*?)</details>\s*<h2", html)
    assert fold == '<summary>1 rule refers to this</summary><p><a href="../../keep/war/#sally">War: Sally</a></p>'
    assert html.count("ts-backlinks") == 1


def test_the_list_is_bounded_and_keeps_written_links(tmp_path):
    war = "# War\n" + "".join(f"## Day {day}\nRaise the SL.\n" for day in range(40)) + "## End\n[See](rules.md#siege)."
    html = read(project(tmp_path, {"rules.md": RULES, "war.md": war})).pages["keep/rules.md"].html
    assert html.count("War: ") == MOST_LISTED
    assert "41 rules refer" in html and "War: End" in html and f"and {41 - MOST_LISTED} more" in html


def test_the_list_stays_outside_a_box_that_the_next_heading_is_in(tmp_path):
    page = "# Rules\n## Gate\nIt is shut.\n> ## Aside\n> See [the gate](#gate)."
    html = read(project(tmp_path, {"rules.md": page})).pages["keep/rules.md"].html
    assert re.search(r"</details>\s*<blockquote>", html)
