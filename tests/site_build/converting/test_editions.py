"""Each kind of document is imported and built. A word that starts with `zq` is hidden, and one with `pub` is not."""

import gzip
import re
from base64 import b64encode
from io import BytesIO

import pytest
from openpyxl import Workbook

from site_build.command import main
from tests.site_build.converting.sources import docx, needs_pandoc, odt, paragraph, pdf, png, say, zipped

PAGE = f"""<html><head><title>zqone</title><style>.gm {{ display: none }}</style></head><body><h1 hidden="">zqone</h1>
    <h2>pubone</h2><p>It is <span class="gm">zqtwo</span> pubtwo.<!-- zqcomment --></p>
    <div class="secret"><h2>zqthree</h2><img src="data:image/png;base64,{b64encode(png("red")).decode()}"/></div>
    <h2>Road</h2><p>It is long.<img hidden="" src="data:image/png;base64,{b64encode(png("blue")).decode()}"/></p>
    </body></html>"""


def workbook():
    book = Workbook()
    for row in (["pubone", "zqone"], ["pubtwo", "zqone"], ["zqtwo", "zqtwo"]):
        book.active.append(row)
    book.active.column_dimensions["B"].hidden = book.active.row_dimensions[3].hidden = True
    book.create_sheet("zqthree").append(["zqthree", "zqthree"])
    book["zqthree"].sheet_state = "hidden"
    book.save(saved := BytesIO())
    return saved.getvalue()


SOURCES = {
    "html": PAGE.encode(),
    "epub": zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
            "book.opf": '<package><title>zqone</title><item id="a" href="a.xhtml"/><itemref idref="a"/></package>',
            "a.xhtml": PAGE,
        }
    ),
    "pdf": pdf(
        say("zqone", y=700, size=24, state="1 g")
        + say("It is pubone and pubtwo all day.")
        + say("zqtwo", state="3 Tr")
        + say("zqthree", 700)
        + "100 0 0 100 200 300 cm /offred Do"
    ),
    "docx": docx(
        paragraph("zqone", '<w:vanish/><w:sz w:val="40"/>')
        + paragraph("It is pubone and pubtwo.")
        + paragraph("zqtwo zqthree", "<w:vanish/>")
    ),
    "odt": odt(
        "<text:p>It is pubone and pubtwo.</text:p>"
        '<text:section text:display="none"><text:h>zqone</text:h><text:p>zqtwo zqthree</text:p></text:section>'
    ),
    "rtf": rb"{\rtf1 {\v\b zqone\par} It is pubone {\v zqtwo zqthree} and pubtwo.\par}",
    "xlsx": workbook(),
    "md": b"# pubone\n\npubtwo [zqone]{.secret} %% zqcomment %%\n\n> [!secret]\n> zqtwo\n\n## zqthree {.secret}\n",
}


def built(book, site, *options):
    """Return the name and content of every file of the site, unpacked, as one string of bytes."""
    assert main(["build", str(book), "--out", str(site), *options]) == 0
    files = {file.relative_to(site).as_posix(): file.read_bytes() for file in site.rglob("*") if file.is_file()}
    return b"\n".join(
        name.encode() + b"\n" + (gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content)
        for name, content in files.items()
    )


@pytest.mark.parametrize(
    "kind", [pytest.param(kind, marks=needs_pandoc) if kind in ("odt", "rtf") else kind for kind in SOURCES]
)
def test_players_get_nothing_hidden_and_the_gm_gets_it_all(tmp_path, capsys, kind):
    (source := tmp_path / f"marsh.{kind}").write_bytes(SOURCES[kind])
    book = tmp_path / "book"
    assert main(["import", str(source), "--out", str(book)]) == 0
    assert kind == "md" or "The source hides" in capsys.readouterr().out
    pictures = [file.stem.encode() for file in book.glob("pictures/*")]
    assert bool(pictures) == (kind in ("html", "epub", "pdf"))
    hidden = {b"zqone", b"zqtwo", b"zqthree", *pictures}
    sought = re.compile(b"|".join([*hidden, b"pubone", b"pubtwo"]), re.IGNORECASE)
    assert set(sought.findall(built(book, tmp_path / "players"))) == {b"pubone", b"pubtwo"}
    for_gm = built(book, tmp_path / "gm", "--drafts")
    assert set(sought.findall(for_gm)) >= {b"pubone", b"pubtwo", *hidden}
    assert b"zqcomment" not in for_gm
