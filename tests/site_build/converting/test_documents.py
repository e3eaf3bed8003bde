import subprocess
from base64 import b64encode

import pytest

from tests.folders import Reading
from tests.imported import Imported, imported, refusal
from tests.site_build.converting.sources import docx, needs_pandoc, odt, paragraph, png, zipped

OMENS = ["d4|Omen", "1|Crows", "2-3|Red sky", "4|Silence"]
TABLE = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row.split("|")) + "</tr>" for row in OMENS)


def test_an_old_web_page(tmp_path):
    book = imported(
        tmp_path,
        "old.html",
        f"""<title>Salt</title><style>.big {{ font-size: 24px }}</style><script>alert("no")</script>
        <table><tr><td><a href="#omens">Omens</a> <a href="gone.html">Shop</a></td><td>
          <p class="big">Travel</p><p>Walk <i>all</i> day.<p><b>Thirst</b><p>Lose 2d6<sup>1</sup> Hits.
          <p><a name="omens"></a><font size=5>Omens</font></p><table>{TABLE}</table>
        </td></tr></table>""",
    )
    assert book.headings == ["# Travel", "## Thirst", "# Omens {#omens}"]
    assert book.tables == [OMENS]
    assert "[Omens](02-omens.md#omens) Shop" in book.pages["index.md"]
    assert "old.html, paragraph 1 → index.md:5: A link to gone.html" in book.doubts
    assert "2d6<sup>1</sup>" in book.text
    assert "alert" not in book.text
    reading = Reading(book.folder)
    assert (reading.book.title, reading.faults) == ("Salt", [])
    assert "<ts-roll-table" in reading.html("02-omens.md")


def test_lists_keep_their_numbers_and_depths(tmp_path):
    page = '<ol start="3"><li>Aim<ul><li>high</li></ul></li><li><p>Fire</p><p>twice</p></li></ol><p><b>Cost:</b>3</p>'
    assert imported(tmp_path, "a.html", page).blocks == ["3. Aim\n   - high\n4. Fire", "   twice", "<b>Cost:</b>3"]


def test_merged_cells_move_no_other_cell(tmp_path):
    rows = (
        "<tr><th>Kind<th>Name<th>Cost<tr><td rowspan=2>Blade<td>Dirk<td>2<tr><td>Sword<td>9<tr><td colspan=2>All<td>11"
    )
    book = imported(tmp_path, "a.html", f"<table>{rows}</table>")
    assert book.tables == [["Kind|Name|Cost", "Blade|Dirk|2", "|Sword|9", "All||11"]]
    assert "merged cells" in book.doubts


def test_only_pictures_that_came_with_the_page_are_kept(tmp_path):
    (tmp_path / "saved").mkdir()
    (tmp_path / "private.png").write_bytes(png() + b"private")
    (tmp_path / "saved" / "map.png").write_bytes(png())
    sources = [
        "map.png",
        f"data:image/png;base64,{b64encode(png()).decode()}",
        "../private.png",
        "https://example.com/a.png",
    ]
    book = imported(tmp_path / "saved", "a.html", "<p>Maps</p>" + "".join(f'<img src="{each}">' for each in sources))
    assert [file.read_bytes() for file in (book.folder / "pictures").iterdir()] == [png()]
    assert book.text.count("](pictures/") == book.doubts.count("was left out") == 2


def test_links_between_files(tmp_path):
    (tmp_path / "a.html").write_text('<h1>Arms</h1><p>See <a href="b.html#fall">falls</a>.')
    (tmp_path / "b.html").write_text('<h1>Harm</h1><h2 id="fall">Falling</h2><p>Ouch.')
    book = Imported(tmp_path / "a.html", tmp_path / "b.html")
    assert "[falls](02-b.md#falling)" in book.pages["01-a.md"]
    assert Reading(book.folder).faults == []


def test_word_with_no_heading_styles_and_a_table_that_numbers_itself(tmp_path):
    counted = paragraph("", own='<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>')
    rows = [(paragraph("d2"), "Omen"), (counted, "Crows"), (counted, "Silence")]
    body = [
        paragraph("Travel", '<w:sz w:val="36"/>'),
        paragraph("A caravan covers twenty miles in a day."),
        paragraph("Thirst", "<w:b/>"),
        paragraph("Never drink from the marsh.", "<w:b/>"),
        paragraph("Omens", own='<w:pStyle w:val="Big"/>'),
        "<w:tbl>",
        *(f"<w:tr><w:tc>{key}</w:tc><w:tc>{paragraph(omen)}</w:tc></w:tr>" for key, omen in rows),
        "</w:tbl>",
    ]
    book = imported(tmp_path, "salt.docx", docx("".join(body)))
    assert book.headings == ["# Travel", "## Thirst", "# Omens"]
    assert book.tables == [["d2|Omen", "1|Crows", "2|Silence"]]


def test_text_that_the_converter_passes_over_is_kept_and_doubted(tmp_path):
    boxed = f"<w:p><w:r><w:frame>{paragraph('Camels drink at dusk.')}</w:frame></w:r></w:p>"
    book = imported(tmp_path, "a.docx", docx(paragraph("Walk all day.") + boxed))
    assert book.blocks == ["Walk all day.", "Camels drink at dusk."]
    assert "text box" in book.doubts


def test_a_word_list_counts_on_after_a_paragraph(tmp_path):
    own = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
    body = paragraph("Aim", own=own) + paragraph("Take your time.") + paragraph("Fire", own=own)
    assert imported(tmp_path, "a.docx", docx(body)).blocks == ["1. Aim", "Take your time.", "2. Fire"]


def test_an_equation_and_a_symbol_in_word(tmp_path):
    def run(text):
        return f"<m:r><m:t>{text}</m:t></m:r>"

    body = f"""<w:p><m:oMath xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math">{run("2+")}
        <m:f><m:num>{run("STR+1")}</m:num><m:den>{run("2")}</m:den></m:f></m:oMath></w:p>
        <w:p><w:r><w:t>3</w:t><w:sym w:font="Symbol" w:char="F0B4"/><w:t>4 feet</w:t></w:r></w:p>"""
    book = imported(tmp_path, "a.docx", docx(body))
    assert book.blocks == ["2+((STR+1)/2)", "3×4 feet"]


@pytest.mark.parametrize(
    "kind", ["docx", pytest.param("odt", marks=needs_pandoc), pytest.param("rtf", marks=needs_pandoc)]
)
def test_a_table_typed_with_tabs(tmp_path, kind):
    content = {
        "docx": docx("".join(paragraph(row.replace("|", "</w:t><w:tab/><w:t>")) for row in OMENS)),
        "odt": odt("".join(f"<text:p>{row.replace('|', '<text:tab/>')}</text:p>" for row in OMENS)),
        "rtf": r"{\rtf1 " + r"\par ".join(OMENS).replace("|", r"\tab ") + r"\par}",
    }
    assert imported(tmp_path, f"a.{kind}", content[kind]).tables == [OMENS]


@needs_pandoc
def test_an_open_document_table_keeps_its_head_and_the_places_of_merged_cells(tmp_path):
    def row(*cells):
        return f"<table:table-row>{''.join(cells)}</table:table-row>"

    def cell(words, merged=""):
        return f"<table:table-cell {merged}><text:p>{words}</text:p></table:table-cell>"

    rows = [
        f"<table:table-header-rows>{row(*map(cell, ['Armour', 'Type', 'AC']))}</table:table-header-rows>",
        row(cell("Padded"), cell("Light", 'table:number-rows-spanned="2"'), cell("11")),
        row(cell("Leather"), "<table:covered-table-cell/>", cell("12")),
        row(cell("None", 'table:number-columns-spanned="2"'), "<table:covered-table-cell/>", cell("10")),
    ]
    book = imported(tmp_path, "a.odt", odt(f"<table:table>{''.join(rows)}</table:table>"))
    assert book.tables == [["Armour|Type|AC", "Padded|Light|11", "Leather||12", "None||10"]]
    assert "merged cells" in book.doubts


def epub(**extra):
    items = "".join(f'<item id="{name}" href="text/{name}.xhtml"/>' for name in "ab")
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
            "OPS/book.opf": f"<package><title>Salt</title><language>de</language>{items}"
            '<itemref idref="b"/><itemref idref="a"/></package>',
            "OPS/text/b.xhtml": "<h1>Travel</h1><h2>Days</h2>"
            '<p>See <a href="a.xhtml#o">omens</a>.<img src="../m.png"/></p>',
            "OPS/text/a.xhtml": f'<a id="o"/><h1>Omens</h1><table>{TABLE}</table>',
            "OPS/m.png": png(),
            **extra,
        }
    )


def test_an_epub_in_its_own_order(tmp_path):
    book = imported(tmp_path, "a.epub", epub())
    assert list(book.pages) == ["index.md", "01-travel.md", "02-omens.md"]
    assert book.pages["index.md"] == '---\ntitle: "Salt"\nlang: "de"\n---\n'
    assert "[omens](02-omens.md#omens).![](pictures/" in book.text
    assert Reading(book.folder).faults == []


@needs_pandoc
@pytest.mark.parametrize("kind", ["odt", "rtf", "docx", "epub"])
def test_what_pandoc_writes(tmp_path, kind):
    (tmp_path / "m.png").write_bytes(png())
    page = '<p><b>Travel</b></p><p>Walk all day, café to café. <img src="m.png"></p>'
    page += f"<p><b>Omens</b></p><table>{TABLE}</table>"
    command = ["pandoc", "-s", "--from=html", "--metadata=pagetitle:a", f"--output=a.{kind}"]
    subprocess.run(command, input=page.encode(), cwd=tmp_path, check=True, capture_output=True)
    book = Imported(tmp_path / f"a.{kind}")
    assert [heading.lstrip("# ") for heading in book.headings[-2:]] == ["Travel", "Omens"]
    assert "Walk all day, café to café." in book.text
    assert book.tables == [OMENS]
    assert len(list((book.folder / "pictures").iterdir())) == 1


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.docx", b"not a zip", "is damaged, or is not a .docx file"),
        ("a.docx", b"\xd0\xcf\x11\xe0 sealed", "locked with a password"),
        ("a.docx", zipped({"word/document.xml": "<w:"}), "is damaged"),
        ("a.docx", zipped({"word/document.xml": b" " * 50_000_001}), "unpacks to more than the limit"),
        ("a.epub", zipped({"mimetype": ""}), "is damaged"),
        ("a.epub", epub(**{"META-INF/encryption.xml": '<e><CipherReference URI="OPS/text/a.xhtml"/></e>'}), "DRM"),
        ("a.html", b"<table><tr><td colspan=9999>a<td>b<tr><td>c<td>d</table>", "more than 100 columns"),
        ("a.html", b"<div>" * 2000 + b"deep", "nested too deeply"),
        ("a.html", b"<p> </p>", "holds no text"),
        ("a.doc", b"old", "Save it as .docx"),
        ("a.txt", b"\x89PNG\0\0\x01", "text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(tmp_path, capsys, name, content, said):
    (tmp_path / name).write_bytes(content)
    assert said in refusal(tmp_path / name, capsys)
