"""This module tells a use of a book's terms from an ordinary word."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from site_build.model import Page, Section, Site
from site_build.pages.linking.phrases import Phrases, plurals
from site_build.pages.tokens import plain
from site_build.project.settings import Book

_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:]\W*\s)\W*$")
# This matches what follows a noun, and not the same word as an order: “Move is…”, “Combat + Fighting”.
_AS_A_NOUN = re.compile(
    r"['’]s\b|(?:,| and| or)\s[A-Z]|\s*[+×÷=]|\s+[−-]\s|\s+(?:is|are|was|has|can|does|costs|adds|equals)\b"
)
_NAME_BEFORE = re.compile(r"([A-Z][\w'’]*)(?: of(?: the)?)?[\s-]$")
_NAME_AFTER = re.compile(r"(?: of(?: the)?)?[\s-][A-Z]|-\w")
_CAPITALISED = re.compile(r"[A-Z][a-z]+")
_WORD_BEFORE = re.compile(r"\b[A-Z][a-z]+ $")
_LOOK_BACK = 40


class Term(NamedTuple):
    """A term is a name that links to the section which defines it."""

    name: str
    """The name is as the author gave it. An abbreviation goes by the name that it is short for."""
    section: Section
    is_page: bool = False
    """This is true if the whole of the section's page is about the term."""


class Use(NamedTuple):
    """A use is the place in a sentence where a term stands."""

    start: int
    end: int
    term: Term


Spans = set[tuple[int, int]]


def definitions(site: Site, book: Book) -> dict[str, Section]:
    """Return each term of a book, with the first section that defines it."""
    found: dict[str, Section] = {}
    for page in site.pages_of(book):
        for section in page.sections:
            for term in section.terms:
                found.setdefault(term, section)
    return found


def long_form(term: str, section: Section) -> str:
    """Return “Power Level” for “PL” if the section defines both, and otherwise the term itself."""
    return next((other for other in section.terms if "".join(word[0] for word in other.split()).upper() == term), term)


class Terms:
    """This is the vocabulary of a book whose author has declared terms."""

    emphasis = ("em", "strong")

    def __init__(self, defined: dict[str, Section], pages: list[Page]) -> None:
        self.phrases: Phrases[Term] = Phrases()
        terms = {name: Term(long_form(name, section), section) for name, section in defined.items()}
        # The names go in before their plurals, so that “Hits” is never taken for the plural of “Hit”.
        for forms in (lambda name: [name], plurals):
            for name, term in terms.items():
                for form in forms(name):
                    self.phrases.add(form, term)
                    if name.islower():
                        self.phrases.add(form[0].upper() + form[1:], term)
        words = {word for page in pages for word in re.findall(r"\b[a-z]+\b", plain(page.tokens))} - defined.keys()
        self._ordinary = words & {form.lower() for name in defined for form in (name, *plurals(name))}

    def uses(self, sentence: str, emphasised: Spans) -> Iterator[Use]:
        """Yield the uses of terms in a sentence, leaving out words that may be meant in some other way."""
        found = [Use(*each) for each in self.phrases.find(sentence)]
        edges = {edge for start, end, _ in found for edge in (start, end)}
        for use in found:
            start, end, term = use
            stands_out = (start, end) in emphasised or sentence.strip() == sentence[start:end]
            if stands_out or not (
                self._is_doubtful(sentence, start, end, term) or _ends_or_opens_name(sentence, use, edges, emphasised)
            ):
                yield use

    def _is_doubtful(self, sentence: str, start: int, end: int, term: Term) -> bool:
        """Return whether a word that the book also has in lower case may owe its capital to opening a sentence."""
        word = sentence[start:end]
        return (
            word[1:].islower()
            and not term.name.islower()
            and not self._ordinary.isdisjoint((word.lower(), term.name.lower()))
            and _opens_sentence(sentence, start)
            and not _AS_A_NOUN.match(sentence, end)
        )


class Titles:
    """This is the vocabulary of a book that declares no terms: its pages' titles, where they can mean nothing else."""

    emphasis = ("em",)

    def __init__(self, pages: list[Page]) -> None:
        written = [page for page in pages if page.sections and not page.generated]
        if len({page.name for page in written}) == 1:
            # A book in one file, cut into pages or not, has its chapters and rules as headings.
            sections = [section for page in written for section in page.sections]
            terms = [Term(section.title, section) for section in sections[1:] if section.level <= 3]
        else:
            terms = [Term(page.title, page.sections[0], is_page=True) for page in written if not page.children]
        counts = Counter(term.name.lower() for term in terms)
        self._by_title = {term.name.lower(): term for term in terms if counts[term.name.lower()] == 1}
        self.phrases: Phrases[Term] = Phrases()
        for term in self._by_title.values():
            if sum(word[0].isupper() for word in term.name.removeprefix("The ").split()) > 1:
                for form in (term.name, *plurals(term.name)):
                    self.phrases.add(form, term)

    def uses(self, sentence: str, emphasised: Spans) -> Iterator[Use]:
        """Yield the uses of titles in a sentence, in order and without overlaps."""
        # Emphasis that opens a paragraph is a label for it, such as a monster's trait.
        found = {
            start: Use(start, end, term)
            for start, end in emphasised
            if sentence[:start].strip() and (term := self._by_title.get(" ".join(sentence[start:end].lower().split())))
        }
        for start, end, term in self.phrases.find(sentence):
            is_label = start == 0 and sentence[end : end + 1] in (".", ":")
            if not is_label and not _in_longer_name(sentence, start, end):
                found.setdefault(start, Use(start, end, term))
        reached = 0
        for _, use in sorted(found.items()):
            if use.start >= reached:
                reached = use.end
                yield use


def _opens_sentence(sentence: str, start: int) -> bool:
    """Say whether the word at `start` is the first of a sentence, or the first after a colon."""
    before = sentence[max(0, start - _LOOK_BACK) : start]
    # A link or code just before it is a word too.
    return bool(_OPENS_SENTENCE.search(before.replace("\ufffc", "x")))


def _ends_or_opens_name(sentence: str, use: Use, edges: set[int], emphasised: Spans) -> bool:
    """Return whether a term of one word is only part of a name, as in “Aether Field” or “a Super Saiyan”.

    `edges` are the places where the sentence's terms start and end, since two terms side by side are not a name.
    """
    start, end, _ = use
    if not _CAPITALISED.fullmatch(sentence, start, end):
        return False
    if sentence[end : end + 1] == " " and _CAPITALISED.match(sentence, end + 1) and end + 1 not in edges:
        return True
    before = _WORD_BEFORE.search(sentence, max(0, start - _LOOK_BACK), start)
    if not before or start - 1 in edges:
        return False
    return not _opens_sentence(sentence, before.start()) or any(
        first == before.start() and not sentence[end:last].strip(".:") for first, last in emphasised if last >= end
    )


def _in_longer_name(sentence: str, start: int, end: int) -> bool:
    """Say whether a title is only part of a longer name, as “Fire Giant” is in “Fire Giant King”."""
    before = _NAME_BEFORE.search(sentence, max(0, start - _LOOK_BACK), start)
    return bool(_NAME_AFTER.match(sentence, end) or (before and before[1] not in ("A", "An", "The", "See", "Each")))
