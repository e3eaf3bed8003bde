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


def box(content, shape=""):
    inner = f"<v:textbox><w:txbxContent>{content}</w:txbxContent></v:textbox>"
    return f"<w:pict><v:shape {shape}>{inner}</v:shape></w:pict>"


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
    "nearly white": paragraph("zqpale", '<w:color w:val="FDFDFD"/>')
    + paragraph("pubgrey.", '<w:color w:val="CCCCCC"/>'),
    "blacked out": paragraph("zqa", '<w:highlight w:val="black"/>') + paragraph("puba.", '<w:highlight w:val="red"/>'),
    "white in text boxes": line(run(box(paragraph("zqa", WHITE))))
    + line(run(box(paragraph("zqb", WHITE), 'fillcolor="white [3201]"')))
    + line(run(box(paragraph("puba.", WHITE), 'fillcolor="#202020"')))
    + line(run(box(paragraph("pubb.", WHITE), 'filled="f"'))),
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
    <style:style style:name="T1" style:family="text"><style:text-properties text:display="true"/></style:style>
    <style:style style:name="W" style:family="text"><style:text-properties fo:color="#ffffff"/></style:style>
    <style:style style:name="Out" style:family="text">
        <style:text-properties fo:color="#000000" fo:background-color="#000000"/></style:style>
    <style:style style:name="Dark" style:family="paragraph"><style:text-properties fo:color="#ffffff"/>
        <style:paragraph-properties fo:background-color="#202020"/></style:style>
    <style:style style:name="Bare" style:family="paragraph" style:parent-style-name="Dark">
        <style:paragraph-properties fo:background-color="transparent"/></style:style>
    <style:style style:name="Dark" style:family="table-cell">
        <style:table-cell-properties fo:background-color="#202020"/></style:style>
    <style:style style:name="Dark" style:family="graphic">
        <style:graphic-properties draw:fill="solid" draw:fill-color="#202020"/></style:style>"""
IN_WHITE = '<text:p><text:span text:style-name="W">{}</text:span></text:p>'
FRAME = '<text:p><draw:frame draw:style-name="{}"><draw:text-box>{}</draw:text-box></draw:frame></text:p>'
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
    "colours": IN_WHITE.format("zqa") + '<text:p>puba <text:span text:style-name="Out">zqb</text:span></text:p>',
    "shading": '<text:p text:style-name="Dark">puba.</text:p><text:p text:style-name="Bare">zqa</text:p>',
    "white in cells": f"""<table:table><table:table-row>{CELLS.format("pub")}</table:table-row><table:table-row>
        <table:table-cell table:style-name="Dark">{IN_WHITE.format("pubc")}</table:table-cell>
        <table:table-cell>{IN_WHITE.format("zqa")}</table:table-cell></table:table-row></table:table>""",
    "white in frames": FRAME.format("Dark", IN_WHITE.format("puba")) + FRAME.format("", IN_WHITE.format("zqa")),
    "a row": f"""<table:table><table:table-row>{CELLS.format("pub")}</table:table-row>
        <table:table-row table:visibility="collapse">{CELLS.format("zq")}</table:table-row></table:table>""",
}


@needs_pandoc
@pytest.mark.parametrize("case", OPEN_DOCUMENT)
def test_open_document(tmp_path, case):
    body = f"<text:p>The pubferry is slow.</text:p>{OPEN_DOCUMENT[case]}"
    book = imported(tmp_path, "a.odt", odt(body, styles=OPEN_STYLES, automatic=AUTOMATIC))
    book.assert_hides(body)


@needs_pandoc
def test_a_section_stays_in_its_place(tmp_path):
    body = "<text:section><text:p>It rains.</text:p></text:section><text:p>It stops.</text:p>"
    assert imported(tmp_path, "a.odt", odt(body)).blocks == ["It rains.", "It stops."]


def shape(words, name="fillColor", value=0xFFFFFF):
    return rf"{{\shp{{\*\shpinst{{\sp{{\sn {name}}}{{\sv {value}}}}}{{\shptxt\pard\plain {words}\par}}}}}}"


RTF = {
    "white": r"puba {\cf2 zqa \'fc\u252? {\cf1 pubb} zqb} \cf2 zqc \plain pubc\par",
    "blacked out": r"puba {\highlight1 zqa} {\cf1\chcbpat1 zqb} {\cf2\highlight1 pubb} {\chcbpat1 pubc}\par",
    "across paragraphs": r"\v zqa\par\pard zqb\v0\par\pard puba\par",
    "shading": r"\pard\cbpat1\cf2 puba.\par\pard zqa\par\plain",
    "white in cells": r"\trowd\clcbpat1\cellx1\cellx2\intbl{\cf2 puba}\cell pubb\cell\row"
    r"\trowd\clcbpat1\cellx1\cellx2\intbl pubc\cell{\cf2 zqa}\cell\row",
    "text boxes": shape(r"puba {\cf2 zqa}") + shape(r"{\cf2 pubb.}", value=0) + shape("zqb", "fHidden", 1),
    "a hidden text box": r"puba {\v" + shape("zqa") + "}",
    "a starred note": r"puba{\*\footnote\pard\plain pubb {\cf2 zqa}}\par",
    "a link": r'{\field{\*\fldinst HYPERLINK "https://example.com" }{\fldrslt {puba }{\cf2 zqa}}}\par',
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
    styles += r"{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}"
    imported(tmp_path, "a.rtf", rf"{{\rtf1{styles} The ferry is slow.\par {RTF[case]}}}").assert_hides(RTF[case])


@needs_pandoc
def test_rtf_knows_headings_by_the_names_of_their_styles(tmp_path):
    styles = r"{\stylesheet{\s1\b Heading 1;}{\s2\b Heading 2;}}"
    body = r"\pard\s1 Arms\par\pard\s2 Swords\par\pard\plain They cut.\par\pard\s1 Harm\par\pard\plain It hurts.\par"
    assert imported(tmp_path, "a.rtf", rf"{{\rtf1{styles}{body}}}").headings == ["# Arms", "## Swords", "# Harm"]


@needs_pandoc
def test_rtf_loses_what_a_tracked_change_deleted(tmp_path):
    picture = rf"{{\*\shppict{{\pict\pngblip {png('red').hex()}}}}}"
    book = imported(tmp_path, "a.rtf", rf"{{\rtf1 Hold {{\deleted not {picture}}}\deleted one \plain the gate.\par}}")
    assert book.blocks == ["Hold the gate."]


@needs_pandoc
def test_rtf_keeps_a_picture_that_is_saved_twice_once(tmp_path):
    picture = rf"{{\pict\pngblip {png('red').hex()}}}"
    book = imported(tmp_path, "a.rtf", rf"{{\rtf1 A map.{{\*\shppict{picture}}}{{\nonshppict{picture}}}\par}}")
    assert book.text.count("](pictures/") == 1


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
