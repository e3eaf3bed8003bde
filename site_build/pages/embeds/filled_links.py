"""This module resolves links that open a calculator filled in, such as `[Her best](calculator:keep.blow?might=23)`."""

from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode, urlsplit

from rules_core.errors import InputError
from site_build.faults import nearest
from site_build.model import Page, Site
from site_build.pages.embeds.widgets import as_typed
from site_build.pages.tokens import with_children, with_lines


def filled_address(site: Site, page: Page, id: str, inputs: Mapping[str, object], rulings: Mapping[str, str]) -> str:
    home, anchor = site.homes[id]
    typed = as_typed(site.declarations.calculators[id].form.fields, inputs)
    query = urlencode({"ts-calculator": id, **typed, **rulings})
    return f"{'' if home is page else page.href(home.url)}?{query}#{anchor}"


def fill_links(site: Site) -> None:
    for page in site.pages.values():
        if not [token for token in with_children(page.tokens) if token.type == "link_open" and "href" in token.attrs]:
            continue
        for token, line in with_lines(page.tokens):
            if token.type == "link_open" and str(token.attrs.get("href")).startswith(("calculator:", "sheet:")):
                try:
                    token.attrs["href"] = _checked(site, page, str(token.attrs["href"]))
                except InputError as error:
                    site.report(page, line, "broken-link", f"broken link: {error.message}")


def cite_links_in_answers(site: Site) -> None:
    """Resolve such links in answers. An answer may be shown on any page, so they go from the site's root."""
    for id, (link, page, line) in site.links_in_answers.items():
        try:
            site.cited[id] = _checked(site, Page(page.book, page.name, "index.html", "", []), link), ""
        except InputError as error:
            if line:
                site.report(page, line, "broken-link", f"broken link: {error.message}")


def _checked(site: Site, page: Page, link: str) -> str:
    """Return the address, if the calculator answers these inputs or the sheet has this sample."""
    address = urlsplit(link)
    id, inputs = address.path, dict(parse_qsl(address.query))
    if address.scheme == "sheet":
        return _sample_address(site, page, id, inputs.get("sample", ""))
    if id not in site.homes:
        raise InputError(f"no page has the calculator {id}.{nearest(id, site.homes)}")
    try:
        # A book's own link is sound even if a house rule now refuses it. The calculator will say why.
        found = site.declarations
        (found if page.book.amends else found.printed or found).calculators[id].run(inputs, {})
    except InputError as error:
        raise InputError(f"{id} refuses {error.field or 'these inputs'}: {error.message}") from error
    return filled_address(site, page, id, inputs, {})


def _sample_address(site: Site, page: Page, id: str, sample: str) -> str:
    if id not in site.sheet_homes:
        raise InputError(f"no page has the sheet {id}.{nearest(id, site.sheet_homes)}")
    if sample not in (samples := site.declarations.sheets[id].samples):
        raise InputError(f"{id} has no sample “{sample}”.{nearest(sample, samples)}")
    return f"{page.href(site.sheet_homes[id].url)}?{urlencode({'sample': sample})}"
