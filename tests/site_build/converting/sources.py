"""These helpers make small documents to import."""

import os
import shutil
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from PIL import Image

needs_pandoc = pytest.mark.skipif(
    not (shutil.which("pandoc") or os.environ.get("TABLESIDE_REQUIRE_ALL")), reason="Pandoc is not installed"
)


def zipped(parts):
    with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def png(colour="black"):
    Image.new("RGB", (4, 4), colour).save(saved := BytesIO(), "PNG")
    return saved.getvalue()


_OFFICE = "http://schemas.openxmlformats.org"
_WORD_SPACES = {
    "w": f"{_OFFICE}/wordprocessingml/2006/main",
    "m": f"{_OFFICE}/officeDocument/2006/math",
    "r": f"{_OFFICE}/officeDocument/2006/relationships",
    "a": f"{_OFFICE}/drawingml/2006/main",
    "pic": f"{_OFFICE}/drawingml/2006/picture",
    "wp": f"{_OFFICE}/drawingml/2006/wordprocessingDrawing",
    "v": "urn:schemas-microsoft-com:vml",
}


def docx(body, *, styles="", defaults="", footnotes="", main="document"):
    """The pictures that the body may show have the ids `red` and `blue`."""

    def relations(*targets):
        kinds = _WORD_SPACES["r"]
        each = (f'<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{part}"/>' for id, kind, part in targets)
        return f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{"".join(each)}</Relationships>'

    def part(name, xml):
        spaces = " ".join(f'xmlns:{prefix}="{space}"' for prefix, space in _WORD_SPACES.items())
        return f"<w:{name} {spaces}>{xml}</w:{name}>"

    styles += f"""
        <w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="22"/>{defaults}</w:rPr></w:rPrDefault></w:docDefaults>
        <w:style w:type="paragraph" w:styleId="Big"><w:name w:val="Big"/><w:rPr><w:sz w:val="36"/></w:rPr></w:style>"""
    numbering = """<w:abstractNum w:abstractNumId="0">
        <w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"""
    return zipped(
        {
            "_rels/.rels": relations(("main", "officeDocument", f"word/{main}.xml")),
            f"word/_rels/{main}.xml.rels": relations(("red", "image", "red.png"), ("blue", "image", "blue.png")),
            f"word/{main}.xml": part("document", f"<w:body>{body}</w:body>"),
            "word/styles.xml": part("styles", styles),
            "word/numbering.xml": part("numbering", numbering),
            "word/footnotes.xml": part("footnotes", footnotes),
            "word/red.png": png("red"),
            "word/blue.png": png("blue"),
        }
    )


def paragraph(words, run="", own=""):
    return f"<w:p><w:pPr>{own}</w:pPr><w:r><w:rPr>{run}</w:rPr><w:t>{words}</w:t></w:r></w:p>"


def odt(body, *, styles="", automatic=""):
    names = ("office", "text", "table", "style")
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in names)
    spaces += (
        ' xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0" xmlns:xlink="http://www.w3.org/1999/xlink"'
        ' xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"'
    )
    content = f"<office:automatic-styles>{automatic}</office:automatic-styles>"
    content += f"<office:body><office:text>{body}</office:text></office:body>"
    styles = f"<office:styles>{styles}</office:styles>"
    return zipped(
        {
            "META-INF/manifest.xml": "<manifest/>",
            "styles.xml": f"<office:document-styles {spaces}>{styles}</office:document-styles>",
            "content.xml": f"<office:document-content {spaces}>{content}</office:document-content>",
            "Pictures/red.png": png("red"),
        }
    )


def pdf(content, *, form="", page=""):
    """Return a PDF of one page that draws `content`, in which `say` writes text.

    It may use the layers /on and /off, the memberships /both and /either of those two, the states /clear and /half,
    the pictures /red, /paper and /offred, and the forms /form and /offform. Names that start with "off" are on /off.
    """

    def stream(settings, data):
        return f"<<{settings}/Length {len(data)}>>stream\n{data}\nendstream"

    def picture(colour, settings=""):
        kind = "/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/ASCIIHexDecode"
        return stream(kind + settings, f"{colour}>")

    resources = """/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>
        /Properties<</on 5 0 R/off 6 0 R/both 7 0 R/either 8 0 R>>/ExtGState<</clear<</ca 0>>/half<</ca 0.5>>>>
        /XObject<</red 9 0 R/paper 10 0 R/offred 11 0 R/form 12 0 R/offform 13 0 R>>>>"""
    objects = [
        "<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[5 0 R 6 0 R]/D<</OFF[6 0 R]>>>>>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R{resources}{page}>>",
        stream("", content),
        *(f"<</Type/OCG/Name({name})>>" for name in ("Grid", "Notes")),
        *(f"<</Type/OCMD/OCGs[5 0 R 6 0 R]/P/{rule}>>" for rule in ("AllOn", "AnyOn")),
        picture("ff0000"),
        picture("f0e8d0"),
        picture("ff0000", "/OC 6 0 R"),
        *(stream(f"/Subtype/Form/BBox[0 0 600 800]{layer}", form) for layer in ("", "/OC 6 0 R")),
    ]
    saved, places = "%PDF-1.6\n", ""
    for number, each in enumerate(objects, 1):
        places += f"{len(saved):010} 00000 n \n"
        saved += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    index = f"xref\n0 {size}\n0000000000 65535 f \n{places}trailer<</Size {size}/Root 1 0 R>>"
    return f"{saved}{index}\nstartxref\n{len(saved)}\n%%EOF".encode()


def say(words, x=60, y=600, *, size=12, state=""):
    return f" q {state} BT /F {size} Tf {x} {y} Td ({words}) Tj ET Q "
