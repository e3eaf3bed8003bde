"""This module keeps the secrets of a project's pages and files that are in no book. MkDocs itself builds them."""

import posixpath
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from markdown_it.utils import EnvType
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from site_build.faults import BuildError, Fault
from site_build.model import Site
from site_build.pages.parser import parse, parser
from site_build.pages.private.leaving_out import original_of, withhold_files
from site_build.pages.private.mentions import (
    Mentions,
    address_of,
    addresses_in,
    mentions_in,
    mentions_with_hidden,
    paths_of,
    texts_within,
)
from site_build.pages.private.rules import Privacy
from site_build.pages.secrets.editions import edition_of
from site_build.pages.secrets.gaps import closed
from site_build.pages.secrets.secret_settings import without_secret_settings
from site_build.pages.syntax.faults import TooDeepError, TooLargeError
from site_build.pipeline import read_site
from site_build.project.private_marks import left_out
from site_build.project.settings import Settings


class _OutsidePage(NamedTuple):
    """This is what is known of a page outside the books: its front matter, where it leads, and its secrets' faults."""

    meta: dict[str, Any]
    shown: set[str]
    """These are the paths to which its public text leads."""
    hidden: set[str]
    """These are the paths to which it leads with its comments and secrets, if it has any."""
    faults: list[Fault]


def read_project(settings: Settings, files: Files, config: MkDocsConfig) -> tuple[Site, list[File]]:
    """Return the books, and the files that stay MkDocs' own. What is private is in neither, nor in `nav`."""
    ours = tuple(book.prefix for book in settings.books if settings.docs and book.folder == settings.docs / book.prefix)
    authors = [file for file in files if file.src_dir == config.docs_dir and file.inclusion.is_included()]
    own = {file.src_uri: file for file in authors if not file.src_uri.startswith(ours)}
    pages = {path: _read(file, settings) for path, file in own.items() if file.is_documentation_page()}
    private = {} if settings.drafts else _private(Path(config.docs_dir), authors, own, pages)
    outside = [
        file
        for file in files
        if file.src_dir != config.docs_dir or not (file.src_uri.startswith(ours) or file.src_uri in private)
    ]
    public = [page for path, page in pages.items() if path not in private]
    site = read_site(
        settings,
        outside=[file.src_uri for file in outside if file.inclusion.is_included()],
        excluded=[file.src_uri for file in files if not file.inclusion.is_included()],
        marked_outside=private,
        linked=[*(path for page in public for path in page.shown), *_used_by_the_site(authors, config)],
        directory_urls=config.use_directory_urls,
    )
    site.faults += (fault for page in public for fault in page.faults)
    site.faults += (left_out(own[path].abs_src_path, why) for path, why in private.items() if path in own)
    if not settings.drafts:
        withhold_files(site, _used_in_private(own, pages, private))
    if config.nav:
        config.nav = nav_without(config.nav, site.private)
    return site, [file for file in outside if file.src_uri in site.outside or not file.inclusion.is_included()]


def cut_secrets_from(page: Page, settings: Settings) -> None:
    """Cut the comments out of a page that MkDocs has read, and the secrets too unless the edition is the GM's."""
    page.markdown = _edition(page.markdown or "", settings)
    page.meta = _edited(page.meta if settings.drafts else without_secret_settings(page.meta), settings)


def _edited(value: Any, settings: Settings) -> Any:
    """Return some front matter with each text in it, at any depth, as this edition has it."""
    if isinstance(value, dict):
        return {name: _edited(each, settings) for name, each in value.items()}
    if isinstance(value, list):
        return [_edited(each, settings) for each in value]
    return _edition(value, settings) if isinstance(value, str) else value


def _edition(markdown: str, settings: Settings) -> str:
    """Return some Markdown without its comments, and without its secrets unless the edition is the GM's."""
    text = edition_of(markdown, parser(), {"is_for_mkdocs": True, "drafts": settings.drafts})
    return closed(text.source) if text.lines else markdown


def _read(file: File, settings: Settings) -> _OutsidePage:
    """Parse a page to learn what it hides and what it links to. The tokens are not kept, since MkDocs renders it."""
    env: EnvType = {"is_for_mkdocs": True, "drafts": settings.drafts}
    source = file.content_bytes.decode("utf-8-sig", "replace")
    try:
        tokens = parse(source, env)
        hidden = mentions_with_hidden(source, env) or Mentions()
    except (TooDeepError, TooLargeError) as error:
        raise BuildError(f"{file.abs_src_path}:{error.args[0]}: this is too intricate to check for secrets") from None
    faults = (Fault(str(file.abs_src_path), line, kind, message, False) for line, kind, message in env["faults"])
    return _OutsidePage(
        tokens[0].meta if tokens and tokens[0].type == "front_matter" else {},
        _paths(mentions_in(tokens), file),
        _paths(hidden, file),
        [fault for fault in faults if fault.kind == "secret"],
    )


def _paths(mentions: Mentions, file: File) -> set[str]:
    """Return each path in the site to which these mentions may lead from this file."""
    return set(paths_of([*map(address_of, mentions.links), *mentions.addresses], file.src_uri))


def _private(docs: Path, files: list[File], own: Iterable[str], pages: dict[str, _OutsidePage]) -> dict[str, str]:
    """Return why each private page or file is private, by its path. Settings out here may hide a book's folder too."""
    others = {path: docs / path for path in own if path not in pages}
    privacy = Privacy(docs, others, {path: page.meta for path, page in pages.items()}, "", "README.md")
    reasons = {file.src_uri: privacy.of_file(file.src_uri) for file in files}
    reasons |= {path: privacy.of_page(path, page.meta) for path, page in pages.items()}
    return {path: why for path, why in reasons.items() if why}


def _used_in_private(files: Iterable[str], pages: dict[str, _OutsidePage], private: dict[str, str]) -> Iterator[str]:
    """Yield the paths to which secrets, comments and private pages lead, and those of editors' copies of pages."""
    for path, page in pages.items():
        yield from page.hidden
        if path in private:
            yield from page.shown
    yield from (path for path in files if path not in pages and original_of(path) in pages)


def _used_by_the_site(files: Iterable[File], config: MkDocsConfig) -> Iterator[str]:
    """Yield the paths that mkdocs.yml names, and those to which the project's own HTML and style sheets lead."""
    yield from paths_of(texts_within([dict(config.theme), dict(config.extra), config.nav]), "")
    for file in files:
        if file.is_static_page() or file.is_css():
            yield from paths_of(addresses_in(file.content_bytes.decode("utf-8", "replace")), file.src_uri)


def nav_without(nav: Any, paths: set[str]) -> Any:
    """Return `nav` without these paths.

    A section that is left empty goes too, since its title may tell as much as its pages.
    """
    if isinstance(nav, list):
        return [kept for entry in nav if (kept := nav_without(entry, paths))]
    if isinstance(nav, dict):
        return {title: kept for title, entry in nav.items() if (kept := nav_without(entry, paths))}
    if isinstance(nav, str) and posixpath.normpath(nav.partition("#")[0]).lstrip("/") in paths:
        return None
    return nav
