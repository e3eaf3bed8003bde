"""This module puts back the text boxes and frames that Mammoth and Pandoc pass over in silence."""

from collections import Counter

from bs4 import BeautifulSoup

from site_build.converting.document import Block, Document
from site_build.converting.hidden_marks import runs_of_marked, unmarked
from site_build.converting.word_count import words_of

MOVED = "This stood in a text box, a frame or the like. Move it to where it belongs"


def keep_unread(document: Document, soup: BeautifulSoup) -> None:
    """Add to the document each paragraph of the file's XML that is mostly missing from it."""
    unused = Counter(word for _, text in document.source for word in words_of(text))
    letters = "".join(word for _, text in document.source for word in words_of(text))
    # These hold deleted text, comments, fields' codes, and a second copy of each text box.
    for unseen in soup(["del", "moveFrom", "tracked-changes", "annotation", "instrText", "Choice"]):
        unseen.extract()
    for paragraph in (each for each in soup(["p", "h"]) if not each.find("p")):
        for gap in paragraph(["s", "tab", "br", "line-break", "sym", "noBreakHyphen"]):
            gap.replace_with(" ")
        words = Counter(words_of(text := unmarked(paragraph.get_text())))
        is_missing = 2 * sum(max(0, count - unused[word]) for word, count in words.items()) > words.total()
        # The two may part words differently, as around a superscript.
        if is_missing and "".join(words_of(text)) not in letters:
            document.blocks.append(
                Block("paragraph", "a text box", runs_of_marked(paragraph.get_text()), doubts=[MOVED])
            )
            document.source.append(("a text box", text))
        else:
            unused.subtract({word: min(count, unused[word]) for word, count in words.items()})
