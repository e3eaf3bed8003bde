"""A word that starts with `zq` is hidden in its source, and one that starts with `pub` is not."""

from io import BytesIO

import pytest
from PIL import Image
from pypdfium2 import PdfDocument
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from tests.imported import Imported, imported
from tests.site_build.converting.sources import pdf, say

LINES = ["The ferry crosses the marsh twice a day, and pubferry", "takes no more than six travellers at a time."]
OPENING = say(LINES[0], y=720) + say(LINES[1], y=706)
BOX = " 50 594 200 20 re f "
PAPER = " q 600 0 0 800 0 0 cm /paper Do Q "


def layer(name, content):
    return f" /OC /{name} BDC {content} EMC "


CASES = {
    "a layer": layer("off", say("zqlayer")) + layer("on", say("publayer", y=560)),
    "memberships": layer("both", say("zqboth")) + layer("either", say("pubeither", y=560)),
    "a layer within one that is off": layer("off", layer("on", say("zqinner"))),
    "white": say("zqwhite", state="1 g"),
    "nearly white": say("zqpale", state="0.99 g"),
    "the colour of its box": f"q 0 0 1 rg {BOX} Q" + say("zqblue", state="0 0 1 rg"),
    "white on a dark box": BOX + say("pubwhite", state="1 g"),
    "red on a green as bright": f"q 0 0.5 0 rg {BOX} Q" + say("pubred", state="1 0 0 rg"),
    "white on a large letter": say("-", 30, 400, size=300) + say("pubdash", 60, 474, size=12, state="1 g"),
    "clipped": say("zqclipped", state="0 0 9 9 re W n"),
    "under a black box": say("zqblack") + BOX,
    "under a white box": say("zqunder") + f"q 1 g {BOX} Q",
    "under a box that leaves its tails": say("zqgypsy") + " 50 599.5 200 8 re f ",
    "under a picture": say("zqpicture") + " q 200 0 0 30 50 590 cm /red Do Q ",
    "under a tint": say("pubtint") + f"q /half gs 1 1 0 rg {BOX} Q",
    "under a box that is off": say("pubclear") + layer("off", BOX),
    "struck out": say("pubstruck") + " 50 603 200 1 re f ",
    "under other words": say("zqold rule") + f"q 1 g {BOX} Q" + say("pubnew rule"),
    "on other words": say("pubplain words") + layer("off", say("zqnote", 62, 605)),
    "under a watermark": say("zqmarked", state="1 g") + say("pubmark", 0, 0, size=60, state=".8 .6 -.6 .8 60 570 cm"),
    "transparent": say("zqclear", state="/clear gs"),
    "invisible": say("zqmode", state="3 Tr"),
    "invisible on a small picture": " q 200 0 0 30 50 590 cm /red Do Q " + say("zqmode", state="3 Tr"),
    "invisible on a line": " 50 603 200 1 re f " + say("zqmode", state="3 Tr"),
    "filled with a picture": " q BT 7 Tr /F 20 Tf 60 600 Td (pubfilled) Tj ET 200 0 0 30 50 590 cm /red Do Q ",
    "a clip with nothing in it": say("zqunfilled", state="7 Tr"),
    "outlined": say("puboutline", state="1 Tr"),
    "drawn twice, first in white": say("pubtwice", state="1 g") + say("pubtwice"),
    "off the page": say("zqright", 700) + say("zqbelow", y=-40),
    "sideways": say("zqsideways", 0, 0, state="1 g 0 1 -1 0 300 300 cm"),
}


@pytest.mark.parametrize("case", CASES)
def test_text_is_secret_only_if_it_cannot_be_seen(tmp_path, case):
    imported(tmp_path, "a.pdf", pdf(OPENING + CASES[case])).assert_hides(OPENING + CASES[case])


@pytest.mark.parametrize("page", ["/Rotate 90", "/Rotate 180", "/CropBox[40 400 500 760]"])
def test_on_a_turned_or_cropped_page(tmp_path, page):
    content = OPENING + say("zqblack") + BOX + say("pubbelow", y=560)
    imported(tmp_path, "a.pdf", pdf(content, page=page)).assert_hides(content)


@pytest.mark.parametrize(
    ("drawn", "word"), [("/offform Do", "zqform"), (layer("off", "/form Do"), "zqform"), ("/form Do", "pubform")]
)
def test_a_form(tmp_path, drawn, word):
    imported(tmp_path, "a.pdf", pdf(OPENING + drawn, form=say(word))).assert_hides(word)


def test_a_covered_figure_stays_in_its_sentence(tmp_path):
    content = say("The code is 4471 on most days.") + " 124 596 30 14 re f "
    assert imported(tmp_path, "a.pdf", pdf(content)).blocks == ["The code is [4471]{.secret} on most days."]


def test_a_hidden_column_stays_in_its_table(tmp_path):
    rows = [("Name", "Job", "Truth"), ("Ann", "Cook", "Spy"), ("Bob", "Smith", "Thief")]
    content = "".join(
        say(name, 60, y) + say(job, 160, y) + layer("off", say(truth, 260, y))
        for y, (name, job, truth) in zip((600, 582, 564), rows, strict=True)
    )
    expected = [f"{name}|{job}|[{truth}]{{.secret}}" for name, job, truth in rows]
    assert imported(tmp_path, "a.pdf", pdf(content)).tables == [expected]


@pytest.mark.parametrize(
    "drawn", ["/offred Do", layer("off", "/red Do"), "/red Do 1 g -1 -1 3 3 re f", "1 0 0 1 9 0 cm /red Do"]
)
def test_a_hidden_picture_is_kept_in_a_secret(tmp_path, drawn):
    book = imported(tmp_path, "a.pdf", pdf(f"{OPENING} q 100 0 0 100 200 300 cm {drawn} Q"))
    (file,) = (book.folder / "pictures").iterdir()
    assert book.blocks[-1] == f"> [!secret]\n>\n> ![](pictures/{file.name})"
    with Image.open(file) as picture:
        red, green, _ = picture.getpixel((0, 0))
    assert red > 240 > 15 > green


@pytest.mark.parametrize("state", ["3 Tr", "/clear gs"])
def test_a_background_picture_does_not_make_a_scan(tmp_path, state):
    content = PAPER + OPENING + say("zqnote", state=state)
    imported(tmp_path, "a.pdf", pdf(content)).assert_hides(content)


def test_a_picture_over_the_whole_page_does_not_make_a_scan(tmp_path):
    content = OPENING.replace("pub", "zq")
    imported(tmp_path, "a.pdf", pdf(content + PAPER)).assert_hides(content)


@pytest.mark.parametrize("way", ["invisible", "transparent", "under the picture"])
def test_the_ocr_layer_of_a_scan_is_its_text(tmp_path, way):
    scan = ImageReader(PdfDocument(pdf(OPENING))[0].render(scale=2).to_pil())
    canvas = Canvas(saved := BytesIO(), pagesize=(600, 800))
    if way != "under the picture":
        canvas.drawImage(scan, 0, 0, 600, 800)
    if way == "transparent":
        canvas.setFillAlpha(0)
    for y, line in zip((720, 706), LINES, strict=True):
        canvas.drawString(60, y, line, mode=3 if way == "invisible" else 0)
    if way == "under the picture":
        canvas.drawImage(scan, 0, 0, 600, 800)
    canvas.save()
    book = imported(tmp_path, "a.pdf", saved.getvalue())
    assert book.blocks == [" ".join(LINES)]
    assert "OCR layer" in book.doubts


def test_text_in_a_font_that_may_be_missing(tmp_path):
    registerFont(UnicodeCIDFont("HYSMyeongJo-Medium"))
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.setFont("HYSMyeongJo-Medium", 12)
    canvas.drawString(60, 700, "나룻배는 하루에 두 번")
    canvas.drawString(60, 600, "범인은 뱃사공")
    canvas.setFillGray(1)
    canvas.rect(50, 590, 200, 30, stroke=0, fill=1)
    canvas.save()
    assert Imported(tmp_path / "a.pdf").blocks == ["나룻배는 하루에 두 번", "> [!secret]\n>\n> 범인은 뱃사공"]


def test_the_facing_page_of_a_spread_is_no_secret_but_other_words_off_the_page_are(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(600, 800))
    for shift in (0, -600):
        for x, side in ((60, "left"), (660, "right")):
            for row in range(6):
                canvas.drawString(x + shift, 600 - 14 * row, f"and so the ferry goes on along the pub{side} bank")
        canvas.showPage()
    for row in range(60):
        canvas.drawString(700, 780 - 12 * row, f"zq{row}")
    canvas.save()
    book = Imported(tmp_path / "a.pdf")
    book.assert_hides("publeft pubright zq0 zq59")
    assert book.text.count("pubright") == 6
