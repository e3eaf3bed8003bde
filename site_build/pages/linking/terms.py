"""This module links the first use of each game term in a section to its definition in the same book."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from markdown_it.token import Token

from site_build.model import Page, Section, Site
from site_build.pages.linking.vocabulary import Spans, Term, Terms, Titles, Use, definitions
from site_build.pages.tokens import as_read, link, plain, prose, text

_POSSESSIVE = re.compile(r"['’]s\b")
_WORDS = ("text", "softbreak")


def link_terms(site: Site) -> None:
    """Link each book's terms, or the titles of its pages if it declares none."""
    for book in site.settings.books:
        pages = list(site.pages_of(book))
        defined = definitions(site, book)
        _report_faults(site, pages, defined)
        vocabulary = Terms(defined, pages) if defined else Titles(pages)
        for page in pages:
            if _wants_links(page) and not page.generated:
                for section in page.sections:
                    _link_section(section, vocabulary)


def _wants_links(page: Page) -> bool:
    return page.meta.get("terms") is not False


def _report_faults(site: Site, pages: Sequence[Page], defined: dict[str, Section]) -> None:
    """Report each term that is defined twice, and each `terms` in a project's front matter that is not a yes or no."""
    for page in pages:
        if not page.book.is_plain and not isinstance(page.meta.get("terms", True), bool):
            message = 'in front matter, `terms` is true or false. To define one, put {terms="…"} after its heading'
            site.report(page, 1, "front-matter", message)
        for section in page.sections:
            for term in section.terms:
                if (first := defined[term]) is not section:
                    message = f"the term “{term}” is already defined at {first.page.name}:{first.line}"
                    site.report(page, section.line, "repeated-term", message)


def _link_section(section: Section, vocabulary: Terms | Titles) -> None:
    """Link the first use of each term in a section, but not in text that is copied from another book."""
    page = section.page
    open_to_links = set(map(id, prose(section.tokens)))
    # A use inside a folded note must not cost the visible text its link.
    linked: list[set[Term]] = [set()]
    for token in section.tokens:
        if token.type == "note_open":
            linked.append(set(linked[-1]))
        elif token.type == "note_close" and len(linked) > 1:
            linked.pop()
        elif token.children and id(token) in open_to_links:
            source: Page = token.meta.get("source", page)
            if source.book is page.book and _wants_links(source):
                _link_inline(token, section, vocabulary, linked[-1])


def _link_inline(inline: Token, section: Section, vocabulary: Terms | Titles, linked: set[Term]) -> None:
    """Link the terms in one paragraph or cell that are not yet `linked`, and add them to that set."""
    children = inline.children or []
    pieces = list(as_read(children))
    sentence = "".join(pieces)
    tags = [child.tag for child in children]
    if "a" not in tags and "em" not in tags and not any(vocabulary.phrases.find(sentence)):
        return
    starts = [0, *accumulate(map(len, pieces))]
    emphasised = _emphasised(children, starts, vocabulary.emphasis)
    written = list(_written_links(children, starts, vocabulary)) if "a" in tags else []
    wanted = []
    for use in sorted([*written, *vocabulary.uses(sentence, emphasised)], key=lambda use: use.start):
        home = use.term.section
        if use.term in linked or home is section or (use.term.is_page and home.page is section.page):
            continue
        first, last = bisect_right(starts, use.start) - 1, bisect_left(starts, use.end) - 1
        if use.start == use.end:
            linked.add(use.term)
        elif all(child.type in _WORDS for child in children[first : last + 1]):
            linked.add(use.term)
            possessive = _POSSESSIVE.match(sentence, use.end, starts[last + 1])
            wanted.append((use._replace(end=possessive.end()) if possessive else use, first, last))
    # The links are made from the end, so that the places before each stay true.
    for (start, end, term), first, last in reversed(wanted):
        before = children[first].content[: start - starts[first]]
        after = children[last].content[end - starts[last] :]
        home = term.section
        words = _with_breaks(sentence[start:end])
        anchor = "" if term.is_page else home.anchor
        children[first : last + 1] = [text(before), *link(home.page, anchor, *words, css_class="ts-term"), text(after)]


def _with_breaks(words: str) -> list[Token]:
    """Return these words as tokens. Line breaks stay tokens, since later faults count them to find their line."""
    return [Token("softbreak", "br", 0) if each == "\n" else text(each) for each in re.split("(\n)", words)]


def _emphasised(children: Sequence[Token], starts: Sequence[int], tags: Sequence[str]) -> Spans:
    """Return where each run of emphasis with one of these tags starts and ends in the sentence."""
    spans: Spans = set()
    opened: list[int] = []
    for child, start in zip(children, starts, strict=False):
        if child.tag in tags and child.nesting > 0:
            opened.append(start)
        elif child.tag in tags and opened:
            spans.add((opened.pop(), start))
    return spans


def _written_links(children: Sequence[Token], starts: Sequence[int], vocabulary: Terms | Titles) -> Iterator[Use]:
    """Yield a use of no length for each term that the author has linked by hand, since that is its first use."""
    opened = 0
    for place, child in enumerate(children):
        if child.type == "link_open":
            opened = place
        elif child.type == "link_close":
            words = f": {plain(children[opened:place])}"
            for use in vocabulary.uses(words, {(2, len(words))}):
                if children[opened].meta.get("to", [None])[0] is use.term.section.page:
                    yield Use(starts[opened], starts[opened], use.term)
