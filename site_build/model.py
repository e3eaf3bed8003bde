"""This module holds the site as the build's steps see it: its pages and sections, and what is to be written."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from markdown_it.token import Token

from site_build.built import Built
from site_build.faults import Fault
from site_build.project.creatures import Creatures
from site_build.project.languages import language_or_none
from site_build.project.python.declarations import Declarations
from site_build.project.settings import Book, Settings


@dataclass(eq=False, repr=False)  # Pages refer to each other, so writing one out would never end.
class Page:
    book: Book
    name: str
    """This is its path in the book's folder, as links name it."""
    path: str
    """This is its path in the site's sources, ending in .md."""
    url: str
    """This is its address from the site's root, escaped."""
    tokens: list[Token]
    meta: dict[str, Any] = field(default_factory=dict)
    generated: bool = False
    title: str = ""
    children: list["Page"] = field(default_factory=list)
    """These are the pages under this one in the book's contents."""
    sections: list["Section"] = field(default_factory=list)
    anchors: set[str] = field(default_factory=set)
    packs: set[str] = field(default_factory=set)
    """These packs of Python start loading as soon as the page opens."""
    html: str = ""
    cover: str = ""
    """This is the address of its cover picture from the site's root, once it is rendered."""
    _repeats: dict[str, int] = field(default_factory=dict)

    @property
    def lang(self) -> str:
        """Return its own language, or else its book's. On the book's first page, the book's setting comes first."""
        own = language_or_none(self.meta.get("lang"))
        return self.book.lang or own if self.path == f"{self.book.prefix}index.md" else own or self.book.lang

    @property
    def root(self) -> str:
        """Return the way from this page to the site's root."""
        return "../" * self.url.count("/")

    def href(self, url: str) -> str:
        """Return an address from the site's root, as this page links to it."""
        if url.startswith(f"{self.url}#"):
            return url.removeprefix(self.url)
        return self.root + url or "./"

    def forget_tokens(self) -> None:
        """Let go of the tokens, which are most of a build's memory."""
        for token in self.tokens:
            token.meta.pop("table", None)  # A table and its tokens refer to each other, which would keep both.
        self.tokens = []
        for section in self.sections:
            section.tokens = []

    def claim(self, anchor: str) -> str:
        """Take an anchor and return it, numbered as on GitHub if the page already has it."""
        free, repeats = anchor, self._repeats
        while free in self.anchors:
            repeats[anchor] = repeats.get(anchor, 0) + 1
            free = f"{anchor}-{repeats[anchor]}"
        self.anchors.add(free)
        return free


@dataclass(eq=False)
class Section:
    """A section is a heading, and the tokens between it and the next heading of any level."""

    page: Page
    anchor: str
    is_fixed: bool
    """This says whether the author gave the anchor."""
    title: str
    level: int
    line: int
    terms: tuple[str, ...]
    aliases: tuple[str, ...]
    tokens: list[Token]
    generated: bool
    settings: dict[str, str] = field(default_factory=dict)
    """These are all the attributes in its heading's braces."""

    @property
    def url(self) -> str:
        return f"{self.page.url}#{quote(self.anchor)}"


class Creature(NamedTuple):
    name: str
    address: str
    """This is the address of its stat block, from the site's root."""
    counters: dict[str, int | str]
    """Each is a number, or dice to roll as it joins a fight."""
    bonus: int
    """This is added to its initiative."""


@dataclass
class Bestiary:
    """A bestiary holds the creatures that can join one book's fight, with those of the layers over that book."""

    settings: Creatures
    counters: dict[str, str]
    """Each label is listed under its counter's name."""
    creatures: list[Creature] = field(default_factory=list)


@dataclass(eq=False)
class HouseRule:
    """A house rule is a section of a book that amends another."""

    section: Section
    body: list[Token]
    """These are its tokens, with those of its subsections."""
    rules: tuple[Section, ...]
    """These are the sections that it names in `amends`."""
    how: str


@dataclass
class Pack:
    """A pack is Python that the browser fetches when a question first names it. A book's own has the book's id."""

    modules: set[str] = field(default_factory=set)
    """These modules are imported to answer. What they import comes too."""
    files: dict[str, bytes | Path] = field(default_factory=dict)
    """Each data file is listed by its path from the folder that holds the `calculators` package."""


def sheet_pack(book: str) -> str:
    """Name the pack of a book's sheets, which travel apart so that a calculator does not wait for them."""
    return f"{book}_sheet"


def actions_pack(book: str) -> str:
    """Name the pack of a book's actions, which only the Fight page asks for."""
    return f"{book}_actions"


@dataclass(eq=False)
class Site:
    """A site is all that one build knows. Each step reads it and adds to it."""

    settings: Settings
    declarations: Declarations
    directory_urls: bool = True
    pages: dict[str, Page] = field(default_factory=dict)
    """Each page is listed by its path."""
    covers: dict[str, Page] = field(default_factory=dict)
    """The page that opens each book is listed by the book's id."""
    tops: dict[str, str] = field(default_factory=dict)
    """A book may have a folder here, such as `src/`, that holds all its pages and is no part of their addresses."""
    withheld: set[str] = field(default_factory=set)
    """These are only on drafts that are left out: headings as `book.anchor`, embeds as `kind:id`, `file:path`."""
    private: set[str] = field(default_factory=set)
    """These are the paths of the drafts that are left out, in a book or not."""
    marked_outside: dict[str, str] = field(default_factory=dict)
    """This says why each path is private that a mark or a settings file outside the books keeps so."""
    outside: set[str] = field(default_factory=set)
    """These are the paths of pages and files that are in no book, and are left to MkDocs."""
    excluded: set[str] = field(default_factory=set)
    """These are the paths that the project's `exclude_docs` and `draft_docs` leave out."""
    linkable: dict[str, Path] = field(default_factory=dict)
    """These are a plain book's other files, by name. Each that a page links to is `published` at a path in `files`."""
    published: dict[str, str] = field(default_factory=dict)
    linked: set[str] = field(default_factory=set)
    """These are the files, other than pages, that some page links to."""
    parsed: dict[Path, list[Token]] = field(default_factory=dict)
    """These tokens are taken in place of reading their files."""
    headings: dict[str, list[Section]] = field(default_factory=dict)
    """Each heading is listed by its `book.anchor`."""
    cited: dict[str, tuple[str, str]] = field(default_factory=dict)
    """This has the address and title of each heading that an answer links to, besides those of declared rules."""
    links_in_answers: dict[str, tuple[str, Page, int]] = field(default_factory=dict)
    """Each `calculator:` link in a generator or a cell has its page and line here, under the id that cites it."""
    homes: dict[str, tuple[Page, str]] = field(default_factory=dict)
    """This has the page and anchor of each calculator."""
    house_rules: list[HouseRule] = field(default_factory=list)
    sheet_homes: dict[str, Page] = field(default_factory=dict)
    bestiaries: dict[str, Bestiary] = field(default_factory=dict)
    """Each bestiary is listed by the id of the book whose fight it joins."""
    packs: defaultdict[str, Pack] = field(default_factory=lambda: defaultdict(Pack))
    """Each pack holds what steps have asked to have in the browser, beyond the books' own modules."""
    files: dict[str, bytes | Path] = field(default_factory=dict)
    """These files are written beside the pages, each at its path."""
    built: Built = field(default_factory=lambda: Built())
    """This is what the page's script is told, by feature. A change here changes every page."""
    script: str = ""
    stylesheet: str = ""
    faults: list[Fault] = field(default_factory=list)
    _claims: Counter[str] = field(default_factory=Counter)

    def claim_path(self, path: str) -> str:
        """Reserve a path and return it, numbered if its address is taken. Case is ignored, as it is by many disks."""
        stem, suffix = posixpath.splitext(path)
        folder, name = posixpath.split(stem)
        is_index = suffix == ".md" and name in ("index", "README")
        address = (folder if is_index or (suffix == ".md" and name.lower() == "index") else stem) + suffix
        self._claims[address.casefold()] += 1
        if (count := self._claims[address.casefold()]) == 1:
            return path
        return self.claim_path(f"{folder}-{count}/index.md" if is_index and folder else f"{stem}-{count}{suffix}")

    def remove(self, page: Page) -> None:
        """Remove a page. If it opened its folder, another page may now do so at the same address."""
        folder, name = posixpath.split(self.pages.pop(page.path).path)
        if name in ("index.md", "README.md"):
            del self._claims[f"{folder}.md".casefold()]

    def pages_of(self, book: Book) -> Iterator[Page]:
        """Yield a book's pages in reading order."""
        waiting = [self.covers[book.id]]
        while waiting:
            yield (page := waiting.pop())
            waiting += reversed(page.children)

    def url_of(self, path: str) -> str:
        """Return where MkDocs puts a source file."""
        stem, suffix = posixpath.splitext(path)
        if suffix != ".md":
            return quote(path)
        folder, name = posixpath.split(stem)
        is_index = name in ("index", "README")
        if not self.directory_urls:
            return quote(f"{posixpath.join(folder, 'index') if is_index else stem}.html")
        return quote(posixpath.join(folder if is_index else stem, ""))

    def tool_path(self, stem: str) -> str:
        """Return a path for a page of our own outside any book, numbered if an author's page has that address."""
        taken = {self.url_of(path).lower() for path in (*self.pages, *self.outside)}
        names = (f"{stem}-{number}.md" if number else f"{stem}.md" for number in count())
        return next(name for name in names if self.url_of(name) not in taken)

    def add_asset(self, name: str, content: bytes) -> str:
        """Write a file under a name that changes with its content, so that it can be cached for good."""
        stem, _, suffix = name.partition(".")
        path = f"assets/tableside/{stem}.{sha256(content).hexdigest()[:10]}.{suffix}"
        self.files[path] = content
        return path

    def report(self, page: Page, line: int, kind: str, message: str, *, is_error: bool = True) -> None:
        """Record a fault at a line of a page. An error stops a project's build, but never a plain folder's."""
        self.faults.append(
            Fault(str(page.book.folder / page.name), line, kind, message, is_error and not page.book.is_plain)
        )
