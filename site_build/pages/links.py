"""Resolve each link and image. A resolved link to a book's page has `meta["to"]`: that page and an anchor."""

import posixpath
from urllib.parse import quote, unquote, urlsplit

from markdown_it.token import Token

from site_build.faults import nearest
from site_build.model import Page, Site
from site_build.pages.headings import heading_for
from site_build.pages.tokens import with_lines

_ADDRESS = {"link_open": "href", "image": "src"}


def resolve_links(site: Site) -> None:
    for page in site.pages.values():
        for token, line in with_lines(page.tokens):
            if token.type in _ADDRESS and "to" not in token.meta:
                try:
                    _resolve(site, page, token)
                except LookupError as error:
                    # A borrowed link is reported where it was written.
                    if "source" not in token.meta:
                        site.report(page, line, "broken-link", f"broken link: {error.args[0]}")


def href(page: Page, target: Page, anchor: str) -> str:
    return page.href(f"{target.url}#{quote(anchor)}" if anchor else target.url)


def _resolve(site: Site, page: Page, token: Token) -> None:
    attribute = _ADDRESS[token.type]
    address = urlsplit(str(token.attrs[attribute]))
    if address.scheme == "rule":
        section = heading_for(site, unquote(address.path))
        token.meta["to"] = (section.page, section.anchor)
    if address.scheme or address.netloc:
        return
    source: Page = token.meta.get("source", page)
    wanted, anchor = unquote(address.path), unquote(address.fragment)
    path = posixpath.normpath(posixpath.join(posixpath.dirname(source.path), wanted)) if wanted else source.path
    if target := site.pages.get(path):
        if anchor and anchor not in target.anchors:
            raise LookupError(f"{target.name} has no heading #{anchor}.{nearest(anchor, sorted(target.anchors))}")
        token.meta["to"] = (target, anchor)
    elif path in site.files or path in site.outside:
        token.attrs[attribute] = page.href(site.url_of(path) + (address.fragment and f"#{address.fragment}"))
    else:
        raise LookupError(f"there is no {wanted}.{nearest(path, site.pages)}")
