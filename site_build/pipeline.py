"""This module lists the steps of the build in order. Each is a function of the Site, and none knows of MkDocs."""

from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path

from markdown_it.token import Token

from site_build.faults import BuildError
from site_build.model import Site
from site_build.pages.creatures.bestiaries import find_creatures
from site_build.pages.data.shipping import ship_data_files
from site_build.pages.embeds.expanding import expand_embeds
from site_build.pages.embeds.filled_links import fill_links
from site_build.pages.headings import find_sections
from site_build.pages.house_rules.amend_lines import declare_with_house_rules
from site_build.pages.house_rules.boxes import show_beside
from site_build.pages.house_rules.changes import add_change_lists
from site_build.pages.house_rules.sections import find_house_rules
from site_build.pages.languages import apply_languages
from site_build.pages.linking.backlinks import add_backlinks
from site_build.pages.linking.glossary import add_glossaries
from site_build.pages.linking.links import resolve_links
from site_build.pages.linking.rules import check_rules
from site_build.pages.linking.terms import link_terms
from site_build.pages.linking.transclusion import transclude
from site_build.pages.long_tables import mark_long_tables
from site_build.pages.private.leaving_out import leave_out_drafts, withhold
from site_build.pages.reading.books import read_books
from site_build.pages.reading.contents import arrange
from site_build.pages.reading.plain import with_front_matter
from site_build.pages.reading.unread import refuse_shadowed, report_unread
from site_build.pages.rendering import render_pages
from site_build.pages.rolls.chains import chain_rolls
from site_build.pages.rolls.marking import mark_rolls
from site_build.project.python.action_checks import check_actions
from site_build.project.python.calculator_checks import (
    check_forms,
    check_openings,
    check_real_dice,
    check_rolls,
    drifting,
)
from site_build.project.python.declarations import Declarations
from site_build.project.python.house_rules import blaming
from site_build.project.python.sheet_checks import check_sheets
from site_build.project.settings import Settings
from site_build.runtime.packs import ship_python
from site_build.writing.assets import list_calculators, write_assets
from site_build.writing.characters import write_character_pages
from site_build.writing.pins import add_pins_page
from site_build.writing.printing import add_printing_page
from site_build.writing.search import index_for_search

Step = Callable[[Site], None]


def verify_declarations(site: Site) -> None:
    """Try out what the books declare. They are tried as printed first, so that a later failure is a house rule's."""
    found, rulings = site.declarations, site.settings.rulings
    _try_out(printed := found.printed or found, rulings)
    site.faults += drifting(printed)
    if found.layer:
        with blaming(found.layer):
            _try_out(found, rulings)
            check_openings(found, rulings)


def _try_out(found: Declarations, rulings: Mapping[str, str]) -> None:
    check_forms(found)
    check_rolls(found, rulings)
    check_real_dice(found, rulings)
    check_sheets(found)
    check_actions(found)


def _forget_tokens(site: Site) -> None:
    """Free the tokens, which are most of a build's memory. No later step can read them."""
    for page in site.pages.values():
        page.forget_tokens()


_DECLARING: tuple[Step, ...] = (
    read_books,
    leave_out_drafts,
    arrange,
    find_sections,
    declare_with_house_rules,
    apply_languages,
)
# These steps find every fault, and are all that `tableside check` needs.
_READING: tuple[Step, ...] = (
    *_DECLARING,
    verify_declarations,
    withhold,
    transclude,
    check_rules,
    add_glossaries,
    find_house_rules,
    add_change_lists,
    show_beside,
    expand_embeds,
    mark_rolls,
    find_sections,
    resolve_links,
    chain_rolls,
    fill_links,
    link_terms,
    add_backlinks,
    find_creatures,
    mark_long_tables,
    ship_data_files,
    report_unread,
    refuse_shadowed,
)
# These steps give each page its HTML.
_RENDERING: tuple[Step, ...] = (
    render_pages,
    add_pins_page,
    add_printing_page,
)
# These steps make the files that go beside the pages.
_SHIPPING: tuple[Step, ...] = (
    list_calculators,
    index_for_search,
    _forget_tokens,
    write_character_pages,
    ship_python,
    write_assets,
)


def read_site(
    settings: Settings,
    *,
    outside: Iterable[str] = (),
    excluded: Iterable[str] = (),
    marked_outside: Mapping[str, str] | None = None,
    linked: Iterable[str] = (),
    directory_urls: bool = True,
    parsed: Mapping[Path, list[Token]] | None = None,
    skipped: Collection[Step] = (),
    after_embeds: Step | None = None,
) -> Site:
    """Read the books and their Python, collecting faults in `site.faults`.

    The steps in `skipped` are not run, and `after_embeds` is one more, which runs when every page has all of its text.
    The other arguments become the Site's fields of the same names.
    """
    site = Site(
        with_front_matter(settings), Declarations(), directory_urls, outside=set(outside), excluded=set(excluded)
    )
    site.marked_outside.update(marked_outside or {})
    site.linked.update(linked)
    site.parsed.update(parsed or {})
    steps = list(_READING)
    if after_embeds:
        steps.insert(steps.index(expand_embeds) + 1, after_embeds)
    _run(steps, site, skipped)
    return site


def declared(settings: Settings) -> Site:
    """Read the books only as far as what they declare, in their Python and in their pages."""
    site = Site(with_front_matter(settings), Declarations())
    _run(_DECLARING, site)
    return site


def render_site(site: Site) -> None:
    """Fill in each page's HTML, whatever faults the site has."""
    _run(_RENDERING, site)


def write_site(site: Site, *, skipped: Collection[Step] = ()) -> None:
    """Fill in each page's HTML and `site.files`. Raises BuildError if any fault is an error."""
    if errors := [str(fault) for fault in sorted(set(site.faults)) if fault.is_error]:
        raise BuildError("\n".join(errors))
    _run((*_RENDERING, *_SHIPPING), site, skipped)


def _run(steps: Iterable[Step], site: Site, skipped: Collection[Step] = ()) -> None:
    for step in steps:
        if step not in skipped:
            step(site)
