"""This module turns the marks around hidden words, which Mammoth and Pandoc pass on as text, into hidden HTML."""

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from site_build.converting.hidden_marks import CLOSE, OPEN, MarkReader, unmarked


def hide_marked(page: BeautifulSoup) -> None:
    """Hide the words and pictures that stand between marks, and the notes of hidden words."""
    reader = MarkReader()
    for node in list(page.descendants):
        if isinstance(node, Tag) and node.name == "img":
            if reader.is_open:
                node["hidden"], node["alt"] = "", unmarked(str(node.get("alt", "")))
        elif type(node) is NavigableString and (reader.is_open or OPEN in node or CLOSE in node):
            for run in reader.runs_of(node):
                node.insert_before(page.new_tag("span", string=run.text, hidden="") if run.is_secret else run.text)
            node.extract()
    hide_notes_of_hidden(page)


def hide_notes_of_hidden(page: BeautifulSoup) -> None:
    """A footnote or an endnote is hidden if its mark in the text is."""
    notes = {f"#{note['id']}": note for note in page("li", id=True)}
    for link in page("a", href=True):
        if (note := notes.get(str(link["href"]))) and (link.find(hidden=True) or link.find_parent(hidden=True)):
            note["hidden"] = ""
