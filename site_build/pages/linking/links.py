"""This module resolves each link and picture. What cannot be resolved is reported, and stays as its words.

A resolved link to a book's page has that page and an anchor in `meta["to"]`.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote

from markdown_it.token import Token

from rules_core.names import book_of
from site_build.faults import nearest
from site_build.model import Page, Site
from site_build.pages.headings import heading_for
from site_build.pages.linking.finder import Finder, Target
from site_build.pages.linking.published import is_picture, publish, publish_data
from site_build.pages.tokens import plain, text, with_children, with_lines
from site_build.project.settings import BUNDLED

_ADDRESS = {"link_open": "href", "image": "src"}
_REMOTE = re.compile(r"([a-zA-Z][\w+.-]*):|[/\\]{2}")
_HARMLESS = ("", "http", "https", "ftp", "mailto", "tel", "xmpp", "calculator")
_MOST_SUGGESTIONS = 1_000  # Each one compares the link with every name in the book.


class Found(NamedTuple):
    """This is where a link leads: a page or a file, and an anchor in it."""

    target: Target
    anchor: str
    is_whole: bool = True
    """This is false if the page is there but the anchor is not."""


def resolve_links(site: Site) -> None:
    """Resolve the links and pictures of every page, and report the broken ones."""
    resolver = Resolver(site)
    for page in site.pages.values():
        for token, line, message in resolver.resolve_page(page):
            # A borrowed link is reported where it was written.
            if "source" not in token.meta:
                # A cover may be meant for another tool.
                site.report(page, line, "broken-link", message, is_error="is_cover" not in token.meta)


def href(page: Page, target: Page, anchor: str) -> str:
    """Return the address of an anchor in `target`, as it is written on `page`."""
    return page.href(f"{target.url}#{quote(anchor)}" if anchor else target.url)


def follow(finder: Finder, source: Page, token: Token) -> Found | None:
    """Return where a link or a picture on the page `source` leads, or None if that is nowhere in the site."""
    if _REMOTE.match(address := str(token.attrs.get(_ADDRESS[token.type], ""))) and "wiki" not in token.meta:
        return None
    partial = None
    for path, anchor in _readings(token.meta.get("wiki") or [unquote(address).strip()]):
        target = finder.find(source, path, is_wiki="wiki" in token.meta)
        if isinstance(target, str):
            return Found(target, anchor)
        if target and (place := finder.anchor(target, anchor)):
            return Found(*place)
        if target and not partial:
            partial = Found(target, anchor, is_whole=False)
    return partial


def _readings(addresses: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield each way to part these addresses into a path and an anchor, since a file's name may hold # or ?."""
    for given in addresses:
        address = unicodedata.normalize("NFC", given)
        for place in [*[found.start() for found in re.finditer("#", address)][:5], len(address)]:
            path, anchor = address[:place].strip(), address[place + 1 :].strip()
            yield path, anchor
            if "?" in path:
                yield path.partition("?")[0], anchor


class Resolver:
    """A resolver points the links of a site's pages at their targets, and publishes the files that they need."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._finder = Finder(site)
        self._suggestions = 0

    def resolve_page(self, page: Page) -> list[tuple[Token, int, str]]:
        """Resolve a page's links and pictures, and return each broken one with its line and what is wrong."""
        if not [token for token in with_children(page.tokens) if token.type in _ADDRESS]:
            return []
        broken, is_changed = [], False
        for token, line in with_lines(page.tokens):
            if token.type in _ADDRESS and "to" not in token.meta:
                try:
                    self._resolve(page, token)
                except LookupError as error:
                    broken.append((token, line, f"broken link: {error.args[0]}"))
                    if "to" not in token.meta and "is_guess" not in token.meta:
                        token.meta["instead"] = ""
                is_changed |= "instead" in token.meta
        if is_changed:
            page.tokens = list(_replaced(page.tokens))
        return broken

    def _resolve(self, page: Page, token: Token) -> None:
        """Resolve one link or picture. Raises LookupError if it is broken, even where a guess has mended it.

        A picture that is to be shown as a link gets that link's address in `meta["instead"]`.
        """
        address = str(token.attrs[_ADDRESS[token.type]]).strip()
        source: Page = token.meta.get("source", page)
        if remote := _REMOTE.match(address):
            return self._remote(page, token, (remote[1] or "").lower(), address)
        if found := follow(self._finder, source, token):
            return self._point(page, token, found)
        path, _, anchor = unquote(address).partition("#")
        if moved := self._finder.moved(source, path):
            place = (isinstance(moved, Page) and self._finder.anchor(moved, anchor)) or (moved, "")
            self._point(page, token, Found(*place))
            token.meta["is_guess"] = True
            raise LookupError(f"there is no {path}, so it leads to {moved if isinstance(moved, str) else moved.name}")
        raise LookupError(f"there is no {path}.{self._suggestion(path, source) if token.type != 'image' else ''}")

    def _remote(self, page: Page, token: Token, scheme: str, address: str) -> None:
        """Resolve an address that has a scheme, such as `rule:` or `https:`. Raises LookupError if it is refused."""
        if scheme == "rule" and self._is_left_out(token.meta.get("source", page), address[5:]):
            token.meta["instead"] = ""
        elif scheme == "rule":
            section = heading_for(self._site, unquote(address[5:]))
            self._point(page, token, Found(section.page, section.anchor))
        elif not token.meta.get("source", page).book.is_plain:
            return
        elif scheme == "data" and token.type == "image":
            token.attrs["src"] = page.href(publish_data(self._site, address))
        elif scheme not in _HARMLESS:
            raise LookupError(f"a {scheme[:20]}: address is not followed")
        elif token.type == "image":
            token.meta["instead"] = address  # Otherwise the reader's browser would call another site unasked.

    def _is_left_out(self, source: Page, id: str) -> bool:
        """Say whether a bundled book's link is to a rule in a book that this project lacks, which is no fault."""
        books = {book.id for book in self._site.settings.books}
        return source.book.folder.is_relative_to(BUNDLED / "docs") and book_of(id) not in books

    def _point(self, page: Page, token: Token, found: Found) -> None:
        """Point a link or a picture at what was found. Raises LookupError if its anchor or its file cannot be had."""
        target, anchor, is_whole = found
        if isinstance(target, str):
            self._site.linked.add(target)
            path = publish(self._site, target) if target in self._site.linkable else target
            address = page.href(self._site.url_of(path) + (anchor and f"#{quote(anchor, safe='=&')}"))
            token.attrs[_ADDRESS[token.type]] = address
            if token.type == "image" and target in self._site.linkable and not is_picture(path):
                token.meta["instead"] = address
        elif token.type == "image":
            token.meta["instead"] = href(page, target, anchor if is_whole else "")
        elif is_whole:
            token.meta["to"] = (target, anchor)
        else:
            if target is not page:
                token.meta["to"] = (target, "")
            raise LookupError(
                f"{target.name} has no heading #{anchor}.{self._suggestion(anchor, target, is_anchor=True)}"
            )

    def _suggestion(self, wanted: str, page: Page, *, is_anchor: bool = False) -> str:
        """Return a hint at the nearest name of a file in the page's book, or of an anchor in the page."""
        self._suggestions += 1
        if self._suggestions > _MOST_SUGGESTIONS:
            return ""
        return nearest(wanted, sorted(page.anchors) if is_anchor else self._finder.names(page), cutoff=0.7)


def _replaced(tokens: Iterable[Token]) -> Iterator[Token]:
    """Yield the tokens with broken links as plain words, and pictures that cannot be shown as their descriptions."""
    opened: list[Token] = []
    for token in tokens:
        instead = token.meta.pop("instead", None)
        if token.type == "image" and instead is not None:
            name = unquote(str(token.attrs["src"]).partition("?")[0]).rpartition("/")[2][:60]
            words = text(plain(token.children or ()) or name or "picture")
            if instead and not opened:
                opening = Token("link_open", "a", 1, attrs={"href": instead, "class": "ts-picture"})
                yield from (opening, words, Token("link_close", "a", -1))
            else:
                opening = Token("picture_open", "span", 1, attrs={"class": "ts-picture"})
                yield from (opening, words, Token("picture_close", "span", -1))
            continue
        if token.type == "link_open":
            opened.append(token)
            if instead is not None:
                token.type, token.tag = "broken_open", "span"
                token.attrs = {"class": "ts-broken", "title": "This link leads nowhere"}
        elif token.type == "link_close" and opened and opened.pop().tag == "span":
            token.type, token.tag = "broken_close", "span"
        elif token.type == "inline":
            token.children = list(_replaced(token.children or ()))
        yield token
