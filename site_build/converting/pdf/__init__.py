"""This package reads a PDF's text layer. PDFium gives characters and shapes, and the structure is found here.

`reader` runs the steps. `glyphs`, `lines` and `drawings` read a page, `margins` drops what recurs there, `columns` puts
the rest in order, `strips` and `cells` pick out the tables, and `flow` and `paragraphs` join everything across columns
and pages. `hidden_text` draws the page with a `camera` to find what it hides, `scans` and `painted_text` clear
the text that only seems hidden, and `asides` places the hidden text that has no room of its own.

Text is gathered in ever larger units: a `Span` is a word, a `Piece` is words with no wide gap, a `Strip` is the pieces
at one height in a column, and a `Block` is a paragraph or a table. Bare numbers are in ems wherever they multiply or
divide a size. They are tuned, not derived, so run `tests.bench.importing` before and after changing one.
"""
