"""A word that starts with `zq` is hidden in its source, and one that starts with `pub` is not."""

import pytest

from tests.imported import imported
from tests.site_build.converting.sources import docx, needs_pandoc, odt, paragraph, png

VANISH = "<w:vanish/>"
WHITE = '<w:color w:val="FFFFFF"/>'
DARK = '<w:shd w:val="clear" w:fill="202020"/>'


def style(kind, name, run="", base=""):
    based = f'<w:basedOn w:val="{base}"/>' if base else ""
    return f'<w:style w:type="{kind}" w:styleId="{name}"><w:name w:val="{name}"/>{based}<w:rPr>{run}</w:rPr></w:style>'


STYLES = "".join(
    [
        style("character", "Gm", VANISH),
        style("character", "GmNote", base="Gm"),
        style("character", "GmAside", base="GmNote"),
        style("character", "Told", '<w:vanish w:val="0"/>', base="Gm"),
        style("character", "Loop", base="Loop"),
        style("paragraph", "Plot", VANISH),
        style("paragraph", "Twist", base="Plot"),
        style("paragraph", "Heading1"),
        style("table", "Key", VANISH),
    ]
)


def run(content, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr>{content if '<' in content else f'<w:t>{content}</w:t>'}</w:r>"


def line(*runs, style=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(runs)}</w:p>'


def table(*rows, settings="", last=""):
    cells = ["".join(f"<w:tc>{cell}</w:tc>" for cell in row) for row in rows]
    cells[-1] = f"<w:trPr>{last}</w:trPr>{cells[-1]}"
    return f"<w:tbl><w:tblPr>{settings}</w:tblPr>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def row(*words):
    return [paragraph(each) for each in words]


def box(content):
    return f"<w:pict><v:shape><v:textbox><w:txbxContent>{content}</w:txbxContent></v:textbox></v:shape></w:pict>"


WORD = {
    "on": "".join(paragraph(f"zq{on}", f'<w:vanish w:val="{on}"/>') for on in ("1", "true", "on")),
    "off": "".join(paragraph(f"pub{off}", f'<w:vanish w:val="{off}"/>') for off in ("0", "false", "off")),
    "character styles": line(*(run(f"zq{name} ", f'<w:rStyle w:val="{name}"/>') for name in ("Gm", "GmAside"))),
    "styles that show": line(*(run(f"pub{name} ", f'<w:rStyle w:val="{name}"/>') for name in ("Told", "Loop"))),
    "a paragraph style": line(run("zqtwist "), run("pubtold", '<w:vanish w:val="0"/>'), style="Twist"),
    "only the paragraph's mark": paragraph("pubmark", own=f"<w:rPr>{VANISH}</w:rPr>"),
    "a tracked change": paragraph("pubnow", f"<w:rPrChange><w:rPr>{VANISH}</w:rPr></w:rPrChange>"),
    "a heading": line(run("zqvillain", VANISH), style="Heading1") + paragraph("pubafter it."),
    "part of a heading": line(run("pubinn "), run("zqlair", VANISH), style="Heading1") + paragraph("It is warm."),
    "a cell": table(row("pubname", "pubjob"), [paragraph("pubann"), paragraph("zqspy", VANISH)]),
    "a row": table(row("pubname", "pubjob"), row("zqbob", "zqthief"), last="<w:hidden/>"),
    "a table's style": table(row("zqa", "zqb"), row("zqc", "zqd"), settings='<w:tblStyle w:val="Key"/>'),
    "tabs": "".join(line(run(f"<w:t>pub{n}</w:t><w:tab/>"), run(f"zq{n} too", VANISH)) for n in range(3)),
    "in a text box": line(run(box(paragraph("pubbox.") + paragraph("zqbox", VANISH)))),
    "a whole text box": line(run(box(paragraph("zqbox")), VANISH)),
    "an unread frame": line(run(f"<w:frame>{paragraph('zqframe', VANISH)}</w:frame>")),
    "an equation": line(f"<m:oMath><m:r><m:rPr/><w:rPr>{VANISH}</w:rPr><m:t>zqsum</m:t></m:r></m:oMath>"),
    "white": paragraph("zqwhite", WHITE),
    "white on dark": paragraph("pubrun.", WHITE + DARK) + paragraph("pubshaded.", WHITE, DARK),
    "white in a dark cell": table([f"<w:tcPr>{DARK}</w:tcPr>{paragraph('pubhead', WHITE)}", *row("b")], row("c", "d")),
}


@pytest.mark.parametrize("case", WORD)
def test_word(tmp_path, case):
    body = paragraph("The pubferry is slow.") + WORD[case]
    imported(tmp_path, "a.docx", docx(body, styles=STYLES)).assert_hides(body)


def test_word_hides_by_default_and_in_a_main_part_of_another_name(tmp_path):
    body = paragraph("zqdefault") + paragraph("pubtold.", '<w:vanish w:val="0"/>')
    imported(tmp_path, "a.docx", docx(body, defaults=VANISH, main="document2")).assert_hides(body)


def test_a_note_is_hidden_by_its_own_runs_or_by_its_mark(tmp_path):
    body = line(run("pubtext"), run('<w:footnoteReference w:id="1"/>'), run('<w:footnoteReference w:id="2"/>', VANISH))
    notes = [line(run("pubnote "), run("zqpart", VANISH)), paragraph("zqwhole")]
    footnotes = "".join(f'<w:footnote w:id="{id}">{note}</w:footnote>' for id, note in enumerate(notes, 1))
    imported(tmp_path, "a.docx", docx(body, footnotes=footnotes)).assert_hides(body + footnotes)


def drawing(id, settings=""):
    picture = f'<pic:pic><pic:blipFill><a:blip r:embed="{id}"/></pic:blipFill></pic:pic>'
    graphic = f"<a:graphic><a:graphicData>{picture}</a:graphicData></a:graphic>"
    return f"<w:drawing><wp:inline><wp:docPr {settings}/>{graphic}</wp:inline></w:drawing>"


def shown_pictures(book, *, drafts):
    return {
        file.read_bytes() for file in (book.folder / "pictures").iterdir() if file.stem in book.words(drafts=drafts)
    }


@pytest.mark.parametrize(
    "hidden",
    [
        run(drawing("red"), VANISH),
        run(drawing("red", 'hidden="1"')),
        run('<w:pict><v:shape><v:imagedata r:id="red"/></v:shape></w:pict>', VANISH),
    ],
    ids=["in a hidden run", "by itself", "of the older kind"],
)
def test_a_hidden_picture_in_word(tmp_path, hidden):
    book = imported(tmp_path, "a.docx", docx(line(run("See the map!"), hidden, run(drawing("blue")))))
    assert shown_pictures(book, drafts=False) == {png("blue")}
    assert shown_pictures(book, drafts=True) == {png("blue"), png("red")}


OPEN_STYLES = """
    <style:style style:name="Gm" style:family="text"><style:text-properties text:display="none"/></style:style>
    <style:style style:name="Plot" style:family="paragraph"><style:text-properties text:display="none"/></style:style>
"""
AUTOMATIC = """<style:style style:name="P1" style:family="paragraph" style:parent-style-name="Plot"/>
    <style:style style:name="T1" style:family="text"><style:text-properties text:display="true"/></style:style>"""
NOTE = '<text:note text:note-class="footnote"><text:note-body><text:p>{}</text:p></text:note-body></text:note>'
CELLS = "".join(f"<table:table-cell><text:p>{{0}}{letter}</text:p></table:table-cell>" for letter in "ab")
OPEN_DOCUMENT = {
    "words": '<text:p>pubone <text:span text:style-name="Gm">zqtwo<text:s/>zqthree</text:span></text:p>',
    "a paragraph": '<text:p text:style-name="P1">zqplot <text:span text:style-name="T1">pubtold</text:span></text:p>',
    "a heading": '<text:h text:style-name="P1" text:outline-level="1">zqvillain</text:h><text:p>pubafter.</text:p>',
    "a section": '<text:section text:display="none"><text:p>zqsection</text:p></text:section>',
    "a field": '<text:p>pubone <text:hidden-text text:string-value="zqfield" text:is-hidden="true"/></text:p>',
    "a paragraph's field": '<text:p><text:hidden-paragraph text:is-hidden="true"/>zqwhole</text:p>',
    "a note": f'<text:p>pubone<text:span text:style-name="Gm">{NOTE.format("zqnote")}</text:span></text:p>',
    "a row": f"""<table:table><table:table-row>{CELLS.format("pub")}</table:table-row>
        <table:table-row table:visibility="collapse">{CELLS.format("zq")}</table:table-row></table:table>""",
}


@needs_pandoc
@pytest.mark.parametrize("case", OPEN_DOCUMENT)
def test_open_document(tmp_path, case):
    body = f"<text:p>The pubferry is slow.</text:p>{OPEN_DOCUMENT[case]}"
    book = imported(tmp_path, "a.odt", odt(body, styles=OPEN_STYLES, automatic=AUTOMATIC))
    book.assert_hides(body)


RTF = {
    "a group": r"pubone {\v zqtwo {\b zqthree}} pubfour\par",
    "a switch": r"pubone \v zqtwo \v0 pubthree \v1 zqfour \plain pubfive\par",
    "paragraphs": r"{\v zqone\par zqtwo\par} pubthree\par",
    "styles": r"{\s2 zqstyle\par} {\cs3 zqchar} pubafter\par",
    "what only looks like it": r"{\scaps pubcaps} C:\\v pubpath {\vertalt pubtop}\par",
    "a note": r"pubone{\v {\footnote zqnote}} pubtwo{\footnote pubnote {\v zqpart}}\par",
    "a cell": r"\trowd\cellx1\cellx2\intbl puba\cell pubb\cell\row"
    r"\trowd\cellx1\cellx2\intbl pubc\cell{\v zqd}\cell\row",
}


@needs_pandoc
@pytest.mark.parametrize("case", RTF)
def test_rtf(tmp_path, case):
    styles = r"{\stylesheet{\s0 Normal;}{\s1\v Plot;}{\s2\sbasedon1 Twist;}{\*\cs3\v Gm;}}"
    imported(tmp_path, "a.rtf", rf"{{\rtf1{styles} The ferry is slow.\par {RTF[case]}}}").assert_hides(RTF[case])


@needs_pandoc
@pytest.mark.parametrize("kind", ["odt", "rtf"])
def test_a_hidden_picture_through_pandoc(tmp_path, kind):
    frame = '<draw:frame><draw:image xlink:href="Pictures/red.png"/></draw:frame>'
    content = {
        "odt": odt(f'<text:p>A map.<text:span text:style-name="Gm">{frame}</text:span></text:p>', styles=OPEN_STYLES),
        "rtf": rf"{{\rtf1 A map.{{\v{{\pict\pngblip {png('red').hex()}}}}}\par}}",
    }
    book = imported(tmp_path, f"a.{kind}", content[kind])
    assert (shown_pictures(book, drafts=False), shown_pictures(book, drafts=True)) == (set(), {png("red")})
