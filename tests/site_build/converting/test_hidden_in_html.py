"""A word that starts with `zq` is hidden in its source, and one that starts with `pub` is not."""

import pytest

from tests.folders import Reading
from tests.imported import Imported, imported

ROWS = "<tr><th>pubname<th>pubjob<tr><td>pubann<td>pubcook"
CASES = {
    "attributes": '<p hidden>zqa<p style="display: none">zqb<p style="visibility:hidden">zqc<p class="x secret">zqd',
    "a style sheet": "<style>.gm, #key { display: none }</style><p class=gm>zqa<div id=key><p>zqb</p></div>",
    "words": "<p>pubone! <span hidden>zqa <b>zqb</b> [zqc]<br>zqd</span> pubtwo",
    "signs at its edges": "<p>puba!<i hidden>zqa</i> pubb<span hidden>^zqb</span> pubc<span hidden>!zqc\\</span>(pubd)",
    "a link": '<p>puba <span hidden><a href="https://example.com/zqto">zqto</a></span> <a href="https://example.com">'
    "pubb <span hidden>zqb</span></a>",
    "items": "<ol><li>puba<ul><li hidden>zqa<li hidden>zqb<li>pubb</ul><li hidden>zqc<li>pubc <u hidden>zqd</u></ol>",
    "a quotation": "<blockquote><p>puba<p hidden>zqa<p>pubb</blockquote>",
    "a row": f"<table>{ROWS}<tr hidden><td>zqa<td><ul><li>zqb<li>zqc</ul></table>",
    "a group of rows": f"<table>{ROWS}<tbody hidden><tr><td>zqa<td>zqb</table>",
    "a head": f"<table><caption hidden>zqa</caption><tr hidden><th>zqb<th>zqc{ROWS}</table>",
    "a column": '<table><col><col style="visibility:collapse"><tr><th>puba<th>zqa<tr><td>pubb<td>zqb</table>',
    "a table": f"<table hidden>{ROWS.replace('pub', 'zq')}</table>",
    "verbatim": "<pre>puba <span hidden>zqa</span>\npubb</pre><pre hidden>zqb\n\nzqc</pre>",
    "a heading's last words": "<h2>pubinn <span hidden>zqlair</span></h2><p>pubunder it.",
    "a heading alone": "<h2 hidden>zqlair</h2><p>pubunder it.",
}


@pytest.mark.parametrize("case", CASES)
def test_html(tmp_path, case):
    page = f"<p>The pubferry is slow.</p>{CASES[case]}<p>And pubso on.</p>"
    imported(tmp_path, "a.html", page).assert_hides(page)


def test_a_linked_sheet_and_one_that_it_imports_hide_and_a_missing_one_is_doubted(tmp_path):
    (tmp_path / "a.css").write_text('@import "b.css"; .gm { display: none }')
    (tmp_path / "b.css").write_text("@import url(a.css); .key { visibility: hidden }")
    links = '<link rel="stylesheet" href="a.css"><link rel="stylesheet" href="gone.css">'
    page = f"{links}<p>puba.<p class=gm>zqa<p class=key>zqb"
    book = imported(tmp_path, "a.html", page)
    book.assert_hides(page)
    assert "gone.css did not come with the file" in book.doubts


def test_a_comment_is_in_no_edition(tmp_path):
    assert imported(tmp_path, "a.html", "<p>Hold<!-- zqnote --> the gate.").blocks == ["Hold the gate."]


def test_hidden_headings_name_nothing(tmp_path):
    page = """<title>zqtruth</title><h1 hidden>zqtruth</h1>
        <ul><li><a href="#inn">Inn</a><li><a href="#lair">zqlair</a><li><a href="#lair">Below</a></ul>
        <h2 id="inn">Inn <span hidden>zqcult</span></h2><p>It is warm.
        <section id="lair" hidden><h2>zqlair</h2><p>zqdeep, under <a href="#inn">the inn</a>.</section>
        <h2>Road</h2><p>It is long."""
    book = imported(tmp_path, "a.html", page)
    book.assert_hides(page)
    assert list(book.pages) == ["index.md", "01-inn.md", "02-secret.md", "03-road.md"]
    assert "- [Inn](01-inn.md#inn)" in book.text
    assert "\n- Below\n" in book.text
    for_players = Reading(book.folder)
    assert for_players.faults == [("02-secret.md", 1, "draft")]
    assert "zq" not in for_players.book.title + "".join(page.title + page.html for page in for_players.pages)


def test_a_link_to_a_page_passes_over_its_hidden_opening(tmp_path):
    (tmp_path / "a.html").write_text('<h1>Arms</h1><p>See <a href="b.html">harm</a>.')
    (tmp_path / "b.html").write_text("<p hidden>zqnote</p><h1>Harm</h1><p>Ouch.")
    assert "[harm](02-b.md#harm)" in Imported(tmp_path / "a.html", tmp_path / "b.html").text


@pytest.mark.parametrize(
    "signs",
    ["%%", "%%%", "%\xad%", "&lt;!--", "{% comment %}", "[pubin]{.secret}", "{.secret}", "[!secret]", "&lt;b hidden>"],
)
def test_prose_that_looks_like_a_mark_is_only_prose(tmp_path, signs):
    page = f"""<title>Ferry {signs} tales</title><h2>puba {signs}</h2><p>{signs} pubb {signs} pubc
        <blockquote>{signs} pubd</blockquote><h2>pube</h2><pre>{signs} pubf</pre>
        <table><tr><th>pubg {signs}<th>b<tr><td>c<td>pubh</table><p><a href="https://example.com/%%%">pubi</a> pubj"""
    book = imported(tmp_path, "a.html", page)
    book.assert_hides(page)
    assert "tales" in Reading(book.folder).book.title
