"""Take the drafts out of the site, with all that would show them: embeds, entries in lists, and their pictures.

They are read first like any page, so that a link to one is known for what it is, and is not led to some other page.
"""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from markdown_it.token import Token

from rules_core.names import book_of, slug
from site_build.faults import BuildError
from site_build.model import Page, Site
from site_build.pages.data.fences import is_declaration
from site_build.pages.data.sources import is_spreadsheet
from site_build.pages.headings import anchor_of
from site_build.pages.linking.finder import Finder, Target
from site_build.pages.linking.links import follow
from site_build.pages.reading.private_folders import FolderMark, folder_marks
from site_build.pages.tokens import plain, with_lines
from site_build.project.drafts import draft_mark, left_out


def leave_out_drafts(site: Site) -> None:
    marks = list(folder_marks(site))
    drafts = {page: why for page in site.pages.values() if (why := _why_private(page, marks))}
    if site.settings.drafts or not (drafts or site.private):
        return
    public = [page for page in site.pages.values() if page not in drafts]
    for book in {page.book for page in drafts} - {page.book for page in public}:
        if book.is_plain:
            raise BuildError(f"Every page in {book.folder / book.only} is marked as a draft. --drafts builds them")
    site.outside |= site.private
    finder = Finder(site)
    site.outside -= site.private
    site.withheld = _ids(drafts) - _ids(public)
    used = {*_files(finder, drafts), *_spreadsheets(site, drafts), *_in_html(site, drafts)}
    for name in used - _files(finder, public):
        if name in site.linkable or not _is_named(name, public):
            site.withheld.add(f"file:{name}")
    hidden: set[Target] = {*drafts, *site.private}
    for page in public:
        page.tokens = list(_without(site, finder, page, hidden))
    files = {str(page.book.folder / page.name): mark for page, mark in drafts.items()}
    site.faults[:] = [fault for fault in site.faults if fault.file not in files]
    site.faults += (left_out(file, why) for file, why in files.items())
    for page in drafts:
        site.private.add(page.path)
        site.remove(page)


def withhold(site: Site) -> None:
    """Once the books are declared, since a public page's calculator may draw on a draft's spreadsheet."""
    for name in [name for name in site.files if f"file:{name}" in site.withheld]:
        site.faults.append(left_out(site.files.pop(name), "a draft uses it, and no other page links to it"))
    site.linkable = {name: file for name, file in site.linkable.items() if f"file:{name}" not in site.withheld}
    sheets, actions = site.declarations.sheets, site.declarations.actions
    for id in [id for id in sheets if f"sheet:{id}" in site.withheld]:
        del sheets[id], sheets.places[id]
        for each in () if sheets.of(book_of(id)) else actions.of(book_of(id)):
            del actions[each], actions.places[each]


def _spreadsheets(site: Site, pages: Iterable[Page]) -> Iterator[str]:
    """Those that these pages name in a `::: table` line, a calculator or a generator."""
    naming = (token for page in pages for token in page.tokens if token.type == "embed" or is_declaration(token))
    words = f"-{slug(' '.join(token.content for token in naming))}-"
    for name in filter(is_spreadsheet, site.files):
        if f"-{slug(PurePosixPath(name).stem)}-" in words:
            yield name


def _in_html(site: Site, drafts: Collection[Page]) -> Iterator[str]:
    """A project's files that these pages' own HTML names, and an editor's copies of the pages."""
    html = " ".join(token.content for page in drafts for token in page.tokens if "<" in token.content)
    named = set(re.split(r"[\"'=/<>]", unquote(html)))
    copies = tuple(f"{page.book.prefix}{page.name}{mark}" for page in drafts for mark in ".~")
    return (name for name in site.files if posixpath.basename(name) in named or name.startswith(copies))


def _why_private(page: Page, marks: Iterable[FolderMark]) -> str:
    if "_drafts" in page.name.split("/"):
        return "it is in Jekyll's `_drafts`"
    if mark := draft_mark(page.meta):
        return f"it is marked `{mark}`"
    return next(filter(None, (each.why_private(page) for each in marks)), "")


def _ids(pages: Iterable[Page]) -> set[str]:
    """Of these pages' headings, and of the declarations that they embed."""
    ids = set()
    for page in pages:
        for place, token in enumerate(page.tokens):
            if token.type == "heading_open":
                anchor = token.meta.get("given", {}).get("#") or anchor_of(plain([page.tokens[place + 1]]))
                ids.add(f"{page.book.id}.{anchor}")
            elif token.type == "embed" and token.meta["kind"] != "rule":
                ids.add(f"{token.meta['kind']}:{token.meta['id']}")
    return ids


def _links(page: Page) -> Iterator[Token]:
    return (token for token, _ in with_lines(page.tokens) if token.type in ("link_open", "image"))


def _files(finder: Finder, pages: Iterable[Page]) -> set[str]:
    found = (follow(finder, page, link) for page in pages for link in _links(page))
    return {each.target for each in found if each and isinstance(each.target, str)}


def _is_named(name: str, pages: Iterable[Page]) -> bool:
    """A project's own HTML is not followed, and may show the file."""
    return any(posixpath.basename(name) in unquote(token.content) for page in pages for token in page.tokens)


def _without(site: Site, finder: Finder, page: Page, hidden: set[Target]) -> Iterator[Token]:
    """A link stays as its words. An embed goes, and so does a list's item that is only such links."""

    def is_hidden(link: Token) -> bool:
        address = str(link.attrs.get("href", ""))
        if address.startswith(("rule:", "calculator:", "sheet:")):
            return unquote(address).removeprefix("rule:").partition("?")[0] in site.withheld
        return bool((found := follow(finder, page, link)) and found.target in hidden)

    tokens, emptied = page.tokens, set[int]()
    for place, token in enumerate(tokens):
        if token.type == "embed" and token.meta["kind"] == "rule" and token.meta["id"] in site.withheld:
            emptied.add(place)
        elif token.children and _unlink(token, is_hidden) and tokens[place - 1].tag == "p":
            is_gone = tokens[place - 2].type == "list_item_open" or not token.children
            emptied.update(range(place - 1, place + 2) if is_gone else ())
    return _except(tokens, emptied)


def _except(tokens: list[Token], places: set[int]) -> Iterator[Token]:
    """An item or a list goes with the last of what it held."""
    kept: list[tuple[int, Token]] = []
    for place, token in (each for each in enumerate(tokens) if each[0] not in places):
        is_closing = token.nesting < 0 and token.tag in ("li", "ul", "ol")
        if is_closing and kept[-1][1].nesting > 0 and kept[-1][0] < place - 1:
            kept.pop()
        else:
            kept.append((place, token))
    return (token for _, token in kept)


def _unlink(words: Token, is_hidden: Callable[[Token], bool]) -> bool:
    """Returns whether it was nothing but links to drafts."""
    kept: list[Token] = []
    rest: list[Token] = []
    link: Token | None = None
    for child in words.children or ():
        if child.type == "link_open" and is_hidden(child):
            link = child
        elif link and child.type == "link_close":
            link = None
        elif link:
            kept += [] if link.meta.get("is_embed") else [child]
        elif child.type != "image" or not is_hidden(child):
            kept.append(child)
            rest.append(child)
    is_changed = len(kept) < len(words.children or ())
    words.children = kept
    return is_changed and not plain(rest) and not any(child.type == "image" for child in rest)
