"""This package turns other formats into an editable book of Markdown. It converts, and never rewrites.

`book.convert` runs the steps. A reader from `formats` makes a `Document` of each file, and marks what the source hides.
`secrecy` settles what is secret, `headings` ranks the headings, `chapters` cuts the document into pages, and
`page_lines` and `markdown` write them. Then `word_count` checks that no word was lost, and `report` lists whatever was
unsure, with its place in the source and in the book.
"""
