"""This module leaves out and reports those of an author's files that the site cannot use."""

from pathlib import Path

from site_build.faults import Fault
from site_build.model import Site
from site_build.pages.private.mentions import mentions_in, paths_of
from site_build.project.folder import is_markdown
from site_build.project.settings import DICE
from site_build.project.unread import advice_for


def report_unread(site: Site) -> None:
    """Leave out each document that may hold rules, unless a page links to it as a download, and say so."""
    unread = {
        name: advice
        for name, file in (*site.linkable.items(), *site.files.items())
        if isinstance(file, Path) and (advice := advice_for(name))
    }
    if not unread:
        return
    meant = {*site.linked, *site.published.values()}
    for page in site.pages.values():
        meant.update(paths_of(mentions_in(page.tokens).addresses, page.book.prefix + page.name))
    for name in unread.keys() - meant:
        file = site.files.pop(name, None) or site.linkable[name]
        message = f"left out: only Markdown is read, and no page links to this as a download. {unread[name]}"
        site.faults.append(Fault(str(file), 1, "left-out", message, is_error=False))


def refuse_shadowed(site: Site) -> None:
    """Leave out each project's page that has the address of a book's page, and report it unless it is a copy.

    A project's page may otherwise lie in the folder where a book from elsewhere goes.
    """
    taken = {page.url.casefold(): page for page in site.pages.values()}
    for path in [path for path in site.outside if is_markdown(path)]:
        if site.settings.docs and (page := taken.get(site.url_of(path).casefold())):
            site.outside.remove(path)
            file, ours = site.settings.docs / path, page.book.folder / page.name
            if not (file.is_file() and ours.is_file() and file.read_bytes() == ours.read_bytes()):
                message = f"left out: {page.book.title} has a page at this address. Rename this one, or move it"
                # No author asked for the dice book, and a fork of our own site holds a copy of it.
                site.faults.append(Fault(str(file), 1, "left-out", message, is_error=page.book.id != DICE.id))
