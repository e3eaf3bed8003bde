"""A word that starts with `zq` is hidden in its source, and one that starts with `pub` is not."""

import pytest

from tests.folders import Reading
from tests.imported import Imported, imported
from tests.site_build.converting.sources import zipped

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
    "only what is selected": "<style>.part h2, #a > i, h3 + p { display: none }</style><div class=part><h2>zqa</h2>"
    "<p id=a>puba <i>zqb</i> <b><i>pubb</i></b></div><h3>pubc</h3><p>zqc<p>pubd",
    "by attributes": "<style>.a [data-gm], .a > :not(.b, p), i:nth-child(2n+1) { display: none }</style>"
    "<div class=a><p data-gm>zqa</p><h2>zqb</h2><h2 class=b>puba</h2></div><p data-gm><i>zqc</i> <i>pubb</i>",
    "beside what is dropped": "<style>button + p { display: none }</style><button>Show</button><p>zqa<p>puba",
    "in an unwritten tbody": f"<style>tbody > .GM {{ display: none }}</style><table>{ROWS}<tr class=gm><td>zqa</table>",
    "by a strange selector": "<style>.gm:-x-odd, .a::after { display: none }</style><p class=gm>zqa<p class=a>puba",
    "off the page": '<p style="position: absolute; left: -9999px">zqa<p style="text-indent: -20px">puba',
    "a note": '<p>puba<sup><a href="#a">1</a></sup> <span hidden>zqa<a href="#b"><sup>2</sup></a></span>'
    '<p><a name="a">1</a> pubb<p><a name="b">2</a> zqb',
    "white": '<p style="color: #FFF">zqa <b style="color: red">puba</b> <a href="https://example.com">pubb</a>'
    '<p><font color="white">zqb</font> <i style="color: transparent">zqc</i>',
    "a spoiler": "<style>.s { background: #000 } .s:hover { color: #fff } .t { color: red; background: currentColor }"
    "</style><p>puba <span class=s>zqa</span> <span class=t>zqb</span>",
    "white on dark": "<style>thead tr { background: #222 } th { color: white }</style>"
    f"<table><thead>{ROWS.replace('<tr><td>', '<tbody><tr><td>')}"
    "<tr bgcolor=black><td>zqa<td style=color:white>puba</table>",
    "a dark page": "<style>:root { --ink: #eee; --page: #111 } body { color: var(--ink); background: var(--page) }"
    "</style><p>puba <span style='color: var(--page)'>zqa</span>",
    "the heavier colour": "<style>#a { color: red } p.w { color: white } .w { color: red } .x { color: red !important }"
    "</style><p class=w id=a>puba<p class=w>zqa<p class='w x'>pubb",
    "white on a picture": '<p style="color: white; background: white url(a.png)">puba<div style="background-image: '
    'linear-gradient(red, blue)"><p style="color: white">pubb</div><p style="color: white; position: absolute">pubc',
    "other media": "<style>@media (prefers-color-scheme: dark) { body { background: black } }</style>"
    "<style media=print>p { color: white }</style><p style='color: white'>zqa",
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


def test_the_later_of_two_sheets_gives_the_colour(tmp_path):
    (tmp_path / "a.css").write_text(".a { color: white } .b { color: black }")
    page = "<style>.a { color: black } .b { color: white }</style><link rel=stylesheet href=a.css>"
    page += "<p class=a>zqa<p class=b>puba."
    imported(tmp_path, "a.html", page).assert_hides(page)


def test_an_epub_hides_by_colour_and_only_what_is_selected(tmp_path):
    page = """<html><head><link rel="stylesheet" href="a.css"/></head><body><div class="chapter"><h2>zqa</h2>
        <p>puba <span class="w">zqb</span></p><aside epub:type="gm note">zqc</aside></div></body></html>"""
    parts = {
        "META-INF/container.xml": '<container><rootfile full-path="a.opf"/></container>',
        "a.opf": '<package><item id="a" href="a.xhtml"/><itemref idref="a"/></package>',
        "a.css": '.chapter h2, [epub|type~="gm"] { display: none } .w { color: #fff }',
    }
    imported(tmp_path, "a.epub", zipped(parts | {"a.xhtml": page})).assert_hides(page)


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
