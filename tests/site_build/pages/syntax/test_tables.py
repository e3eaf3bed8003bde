"""Tables as other tools write them. Each is shown here as its rows: `!` marks a header, and `>` and `v` a span."""

import re
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from site_build.pages.parser import parse
from tests.folders import read_files


def drawn(tmp_path, source):
    book = read_files(tmp_path, {"index.md": b"# Title\n\n" + dedent(source).strip("\n").encode() + b"\n\nAfter."})
    assert book.faults == []
    html = book.html("index.md")
    assert "<p>After.</p>" in html

    def cell(tag, attributes, words):
        spans = [
            sign + size
            for name, sign in (("col", ">"), ("row", "v"))
            for size in re.findall(rf'{name}span="(\d+)', attributes)
        ]
        return "!" * (tag == "h") + re.sub(r"<.*?>", "", words.replace("<br />\n", "/")) + "".join(spans)

    rows = re.findall(r"<tr.*?</tr>", html, re.DOTALL)
    return [
        "|".join(cell(*each) for each in re.findall(r"<t([hd])\b(.*?)>(.*?)</t[hd]>", row, re.DOTALL)) for row in rows
    ]


@pytest.mark.parametrize(
    ("source", "rows"),
    [
        (
            "| d4 | Beast | Mood |\n|:--|:--|:--|\n| 1-2 | newt, | calm |\n"
            "|  ^| toad ^|  ^|\n| 3 | crow ||\n| 4 | fox | x^2^|",
            ["!d4|!Beast|!Mood", "1-2v2|newt, toadv2|calmv2", "", "3|crow>2", "4|fox|x^2^"],
        ),
        (
            "| Rank | Slots ||\n|  ^| One | Two |\n|-|-|-|\n| Page | a | b |",
            ["!Rankv2|!Slots>2", "!One|!Two", "Page|a|b"],
        ),
        ("| A | B |\n|:--50%--|:--50%--:|\n| x | y |", ["!A|!B", "x|y"]),
        ("|A|B|C|\n|-|-|-|\n|x||z|\n| ^ |y|", ["!A|!B|!C", "x||z", "^|y|"]),
        ("| Ding | Preis |\n|------+-------|\n| Axt | vier |", ["!Ding|!Preis", "Axt|vier"]),
        ("Ding     Last\n------ ------\nSeil     eins\nAxt      zwei", ["!Ding|!Last", "Seil|eins", "Axt|zwei"]),
        ("武器   値段\n------ ----\n長剣   十", ["!武器|!値段", "長剣|十"]),
        ("----- ----\nRope  one\nAxe   two\n----- ----", ["!|!", "Rope|one", "Axe|two"]),
        (
            "------------\nKind  Its\n      use\n----- ------\nRope  To tie\n      up\n\nAxe   To hew\n------------",
            ["!Kind|!Its use", "Rope|To tie up", "Axe|To hew"],
        ),
        (
            """
            +------+-------+
            | Kind | Use   |
            +======+=======+
            | Rope | - tie |
            |      | - lob |
            +------+-------+
            | None of them |
            +--------------+
            """,
            ["!Kind|!Use", "Rope|- tie/- lob", "None of them>2"],
        ),
        ("Some words of prose\n--- ---\nand some more", []),
        ("<table><tr><td>Sword<td>ten<tr><td>Axe<td>six</table>", ["!|!", "Sword|ten", "Axe|six"]),
        ("<table><tr><th>STR<td>ten<tr><th>DEX<td>six</table>", ["!|!", "STR|ten", "DEX|six"]),
        ("<table><tr><td><b>Arm</b><td><b>Cost</b><tr><td>Axe<td>six</table>", ["!Arm|!Cost", "Axe|six"]),
    ],
)
def test_cells(tmp_path, source, rows):
    assert drawn(tmp_path, source) == rows


def test_a_caption_goes_above_its_own_table(tmp_path):
    one, two = "| A |\n|-|\n| one |", "| B |\n|-|\n| two |"
    pages = {"a.md": f"{one}\n\n: First\n\n{two}\n\n: Second", "b.md": f"{one}\n\nTable: Second\n\n{two}"}
    book = read_files(tmp_path, {**pages, "c.md": f"{one}\n\nTable: First\n\n{two}\n\nTable: Second"})
    assert book.text("c.md") == "C Table: First A one Table: Second B two"
    assert book.text("a.md") == "A First A one Second B two"
    assert book.text("b.md") == "B A one Table: Second B two"


def test_pandocs_settings_do_not_show_and_a_captions_anchor_holds(tmp_path):
    page = "---\ngeometry: a5\nfont of power: 3\nheader-includes: x\n---\n"
    page += "# A\n\n[See](#tbl:w)\n\n| B |\n|-|\n| b |\n\n: Arms {#tbl:w}"
    book = read_files(tmp_path, {"index.md": page})
    assert (book.text("index.md"), book.faults) == ("A Font of power 3 See Arms B b", [])


def test_a_pandoc_span_shows_its_words_and_keeps_its_anchor(tmp_path):
    page = "A [*big* 1d6]{.smallcaps} [hit]{#hit onclick=x}, [to](#hit) [Noun] {x}."
    book = read_files(tmp_path, {"index.md": f"# A\n\n{page}"})
    assert (book.text("index.md"), book.faults) == ("A A big 1d6 hit, to [Noun] {x}.", [("index.md", 3, "left-out")])
    assert "<ts-roll>1d6</ts-roll>" in book.html("index.md")


def test_a_wide_header_does_not_make_each_short_row_as_wide():
    assert len(parse("|a" * 250 + "\n" + "|-" * 250 + "\n" + "|b\n" * 260)) < 3_000


CELLS = st.lists(st.sampled_from(["a", " b ", " ", "\\|", "*c*"]), min_size=2, max_size=2).map("|".join)


@settings(max_examples=100)
@given(
    st.sampled_from(["", "Text\n", "- "]),
    st.sampled_from(["-|-", "|:-|-:|", "|-|", "- | -"]),
    st.lists(CELLS, min_size=1),
)
def test_an_ordinary_table_is_read_as_github_reads_it(before, divider, rows):
    source = before + "\n".join([f"|{rows[0]}|", divider, *(f"|{row}|" for row in rows[1:]), "# Next"])
    ours, theirs = (
        [(token.type, token.content, token.attrs) for token in tokens]
        for tokens in (parse(source), MarkdownIt().enable("table").parse(source))
    )
    assert ours == theirs
