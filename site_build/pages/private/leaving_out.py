"""This module holds the steps that take private pages and files out of the players' edition.

A private page is read first like any other, so that a link to it is known for what it is, and is not led to some other
page. A picture or a spreadsheet is private too if private text leads to it and no public page does.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from markdown_it.token import Token

from rules_core.names import book_of, slug
from site_build.faults import BuildError
from site_build.model import Page, Site
from site_build.pages.linking.finder import Finder, Target
from site_build.pages.linking.links import follow
from site_build.pages.private.mentions import Mentions, address_of, mentions_in, paths_of
from site_build.pages.private.rules import HAS_MARKS, Privacy
from site_build.pages.private.unlinking import without_links
from site_build.pages.reading.books import opening_pages
from site_build.pages.secrets.marks import MARKED
from site_build.project.file_names import folded
from site_build.project.folder import MARKDOWN
from site_build.project.private_marks import left_out
from site_build.project.settings import Book
from site_build.project.spreadsheets import is_spreadsheet

_PAGE_NAME = re.compile("|".join(f".*{re.escape(suffix)}" for suffix in sorted(MARKDOWN, reverse=True)), re.IGNORECASE)
_Texts = list[tuple[Page, Mentions]]


def leave_out_drafts(site: Site) -> None:
    """Remove the private pages and folders, and note in `site.withheld` what only private text names.

    The GM's edition keeps them, and marks each such page's title.
    """
    cut = {page: mentions for page in site.pages.values() if (mentions := _take_mentions(page))}
    if site.settings.drafts:
        with suppress(BuildError):  # Settings that cannot be read stop only the players' edition.
            for page in _private(site)[0]:
                next(token for token in page.tokens if token.tag == "h1").attrJoin("class", MARKED)
        return
    pages, files = _private(site)
    site.private.update(site.marked_outside)
    if not (cut or pages or files or site.private):
        return
    finder = _finder_of_all(site)
    private = [*cut.items(), *((page, mentions_in(page.tokens)) for page in pages)]
    public = [(page, mentions_in(page.tokens)) for page in site.pages.values() if page not in pages]
    shown = _files(site, finder, public)
    used = _files(site, finder, private)
    used.update(_spreadsheets(site, _tables(private) - _tables(public)), _copies(site, [*cut, *pages]))
    site.withheld = (_ids(private) - _ids(public)) | {f"file:{name}" for name in used - shown}
    anchors = {page: _folded(cut[page].anchors) - _folded(own.anchors) for page, own in public if page in cut}
    is_hidden = partial(_is_hidden, site, finder, {*pages, *files, *site.private}, anchors)
    for page, _ in public:
        page.tokens = without_links(page.tokens, partial(is_hidden, page))
    _remove_pages(site, pages)
    for name, why in files.items():
        file = site.linkable.pop(name, None) or site.files[name]
        # A plain book publishes no file that nothing links to, so there is nothing to say of such a file.
        if site.files.pop(name, None) or name in shown or why == HAS_MARKS:
            site.faults.append(left_out(file, why))


def withhold(site: Site) -> None:
    """Remove the files and sheets that only private text uses.

    This waits until the books are declared, since a public calculator may draw on a private page's spreadsheet.
    """
    names = {name.removeprefix("file:") for name in site.withheld if name.startswith("file:")}
    withhold_files(site, names)
    sheets, actions = site.declarations.sheets, site.declarations.actions
    for id in [id for id in sheets if f"sheet:{id}" in site.withheld]:
        del sheets[id], sheets.places[id]
        if not sheets.of(book_of(id)):
            for each in actions.of(book_of(id)):
                del actions[each], actions.places[each]


def withhold_files(site: Site, names: Iterable[str]) -> None:
    """Remove those of these files that no public page links to."""
    for name in sorted(set(names) - site.linked):
        why = "private text uses it, and no public page links to it"
        if original_of(name):
            why = "it looks like an editor's copy of a page, with any secrets still in it"
        site.linkable.pop(name, None)
        if name in site.files:
            site.faults.append(left_out(site.files.pop(name), why))
        elif name in site.outside and site.settings.docs and is_authors_file(site.settings.docs, name):
            site.outside.remove(name)
            site.faults.append(left_out(site.settings.docs / name, why))


def is_authors_file(docs: Path, name: str) -> bool:
    """Say whether a file outside the books may be withheld. Pages, style sheets, scripts and the theme's files stay."""
    return not name.endswith((".md", ".css", ".js")) and (docs / name).is_file()


def _take_mentions(page: Page) -> Mentions | None:
    """Take from a page the token in which `read_page` noted what its comments and secrets named."""
    mentions: Mentions | None = next((each.meta["mentions"] for each in page.tokens if each.type == "taken"), None)
    if mentions:
        page.tokens = [token for token in page.tokens if token.type != "taken"]
    return mentions


def _private(site: Site) -> tuple[dict[Page, str], dict[str, str]]:
    """Return the private pages and the other private files, each with the reason."""
    pages: dict[Page, str] = {}
    files: dict[str, str] = {}
    outer = site.marked_outside
    for book in site.settings.books:
        own = {page.name: page for page in site.pages.values() if page.book is book}
        others, top = _files_of(site, book), site.tops[book.id]
        front_page = opening_pages(book, own, top).get(top.rstrip("/"), "")
        privacy = Privacy(book.folder, others, {name: page.meta for name, page in own.items()}, top, front_page)
        reasons = {
            page: privacy.of_page(name, page.meta) or outer.get(book.prefix + name) for name, page in own.items()
        }
        private = {page: why for page, why in reasons.items() if why}
        if book.is_plain and not site.settings.drafts and own and len(private) == len(own):
            raise BuildError(f"Every page in {book.folder / book.only} is marked as a draft. --drafts builds them")
        pages |= private
        files |= {
            book.prefix + name: why
            for name in others
            if (why := privacy.of_file(name) or outer.get(book.prefix + name))
        }
    return pages, files


def _files_of(site: Site, book: Book) -> dict[str, Path]:
    """Return the book's files that are not pages, by their names in it."""
    return {
        name.removeprefix(book.prefix): file
        for name, file in (site.linkable if book.is_plain else site.files).items()
        if name.startswith(book.prefix) and isinstance(file, Path) and file.is_relative_to(book.folder)
    }


def _finder_of_all(site: Site) -> Finder:
    """Return a finder that also knows what is private outside the books."""
    site.outside |= site.private
    finder = Finder(site)
    site.outside -= site.private
    return finder


def _ids(texts: _Texts) -> set[str]:
    """Return the ids of these texts' headings, and of the declarations that they embed."""
    ids: set[str] = set()
    for page, mentions in texts:
        ids.update(f"{page.book.id}.{anchor}" for anchor in mentions.anchors)
        for kind, _, id in (embed.partition(":") for embed in mentions.embeds):
            ids.add(f"{kind}:{id}" if "." in id else f"{kind}:{page.book.id}.{id}")
    return ids


def _files(site: Site, finder: Finder, texts: _Texts) -> set[str]:
    """Return the files to which these texts' links and pictures lead."""
    names: set[str] = set()
    for page, mentions in texts:
        for link in mentions.links:
            found = follow(finder, page, link)
            target = found.target if found else finder.moved(page, _path_of(link))
            if isinstance(target, str):
                names.add(target)
        names.update(paths_of(mentions.addresses, page.book.prefix + page.name))
    return names


def _path_of(link: Token) -> str:
    """Return the path in a link's or a picture's address, without its anchor."""
    return unquote(address_of(link)).partition("#")[0]


def _tables(texts: _Texts) -> set[str]:
    """Return the names by which these texts ask for tables."""
    return {name for _, mentions in texts for name in mentions.tables}


def _spreadsheets(site: Site, asked: set[str]) -> Iterator[str]:
    """Yield the files that answer to these names of tables."""
    for book in site.settings.books:
        for name in _files_of(site, book):
            stem = posixpath.splitext(posixpath.basename(name))[0]
            if is_spreadsheet(name) and not asked.isdisjoint((slug(stem), slug(name))):
                yield book.prefix + name


def _copies(site: Site, pages: Iterable[Page]) -> Iterator[str]:
    """Yield the copies that editors keep beside these pages, such as `plot.md.bak` and `plot.md~`."""
    sources = {page.book.prefix + page.name for page in pages}
    return (name for name in site.files if original_of(name) in sources)


def original_of(copy: str) -> str:
    """Return the name of the page of which a file may be an editor's copy, or an empty text."""
    found = _PAGE_NAME.match(copy)
    return found[0].replace("/#", "/").removeprefix("#") if found else ""


def _folded(anchors: set[str]) -> set[str]:
    return set(map(folded, anchors))


def _is_hidden(
    site: Site, finder: Finder, targets: set[Target], anchors: Mapping[Page, set[str]], page: Page, token: Token
) -> bool:
    """Say whether a link, a picture or a `:::` line leads to something that players do not have."""
    if token.type == "embed":
        kind, id = token.meta["kind"], token.meta["id"]
        return kind == "rule" and id in site.withheld
    address = str(token.attrs.get("href", ""))
    if address.startswith(("rule:", "calculator:", "sheet:")):
        return unquote(address).removeprefix("rule:").partition("?")[0] in site.withheld
    found = follow(finder, page, token)
    if not found:
        return finder.moved(page, _path_of(token)) in targets
    if isinstance(found.target, Page) and folded(found.anchor.rpartition("#")[2]) in anchors.get(found.target, ()):
        return True
    return found.target in targets


def _remove_pages(site: Site, pages: Mapping[Page, str]) -> None:
    """Remove these pages from the site, and report why. Their other faults go too, except those about secrets."""
    files = {str(page.book.folder / page.name): why for page, why in pages.items()}
    site.faults[:] = [fault for fault in site.faults if fault.file not in files or fault.kind == "secret"]
    site.faults += (left_out(file, why) for file, why in files.items())
    for page in pages:
        site.private.add(page.path)
        site.remove(page)
