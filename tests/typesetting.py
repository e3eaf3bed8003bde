"""These helpers set Markdown as a two-column PDF with tables and running heads, by two programs that share no code."""

from html import escape

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph, Spacer, Table

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
CSS = """
    @page { size: A4; margin: 20mm; @top-right { content: "Rules Reference"; font-size: 8pt }
            @bottom-center { content: counter(page); font-size: 8pt } }
    body { columns: 2; column-gap: 7mm; font: 9.5pt/1.3 serif; margin: 0; text-align: justify }
    h1, h2, h3, h4, h5, h6 { font-family: sans-serif; margin: .7em 0 .2em; break-after: avoid; text-align: left }
    h1 { column-span: all } h5, h6 { font-size: 1em } p { margin: 0 0 .5em }
    table { border-collapse: collapse; width: 100%; font: 8pt sans-serif; margin-bottom: 1em }
    table:has(th:nth-child(5)) { column-span: all }
    td, th { padding: 2pt 4pt; text-align: left } tr { break-inside: avoid } tr:nth-child(even) { background: #e4e8d8 }
"""


def with_chromium(browser, markdown, file):
    with browser.new_page() as page:
        page.route("**", lambda route: route.abort())
        page.set_content(f"<style>{CSS}</style>{MARKDOWN.render(markdown)}")
        page.pdf(path=file, print_background=True, prefer_css_page_size=True)
    return file


def with_reportlab(markdown, file, *, table_style=(("ROWBACKGROUNDS", (0, 0), (-1, -1), [None, "#e4e8d8"]),)):
    def margins(canvas, _):
        canvas.setFont("Times-Roman", 8)
        canvas.drawString(50, 812, "Rules Reference")
        canvas.drawString(290, 25, str(canvas.getPageNumber()))

    document = BaseDocTemplate(str(file))
    document.addPageTemplates(PageTemplate(frames=[Frame(x, 50, 250, 742) for x in (44, 302)], onPage=margins))
    document.build(list(_flowables(SyntaxTreeNode(MARKDOWN.parse(markdown)), table_style)))
    return file


def _flowables(parent, table_style, bullet=None):
    for node in parent.children:
        if node.type == "heading":
            size = {"h1": 18, "h2": 14, "h3": 11.5}.get(node.tag, 9.5)
            yield _words(
                node, fontName="Helvetica-Bold", fontSize=size, leading=size * 1.2, spaceBefore=7, keepWithNext=1
            )
        elif node.type == "paragraph":
            yield _words(
                node, bullet, fontName="Times-Roman", fontSize=9.5, spaceAfter=4, leftIndent=12 if bullet else 0
            )
        elif node.type == "table":
            cells = [row.children for part in node.children for row in part.children]
            rows = [
                [
                    _words(
                        cell, fontName="Helvetica-Bold" if cell.tag == "th" else "Helvetica", fontSize=7, leading=8.5
                    )
                    for cell in row
                ]
                for row in cells
            ]
            widths = [
                4 + max(len(cell.children[0].content) for cell in column) ** 0.6 for column in zip(*cells, strict=True)
            ]
            padding = [(side, (0, 0), (-1, -1), 3) for side in ("LEFTPADDING", "RIGHTPADDING")]
            yield Table(
                rows, [238 * each / sum(widths) for each in widths], repeatRows=1, style=[*table_style, *padding]
            )
            yield Spacer(0, 10)
        elif node.type == "list_item":
            yield from _flowables(node, table_style, f"{node.info}." if node.info else "•")
        else:
            yield from _flowables(node, table_style)


def _words(node, bullet=None, **style):
    tags = {"strong_open": "<b>", "strong_close": "</b>", "em_open": "<i>", "em_close": "</i>", "softbreak": " "}
    words = "".join(tags.get(each.type) or escape(each.content) for each in node.children[0].token.children)
    return Paragraph(words, ParagraphStyle("", **style), bulletText=bullet or None)
