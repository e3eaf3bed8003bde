"""This module puts a fold under each rule, which lists the rules that link to it."""

from collections.abc import Iterator
from html import escape

from site_build.model import Page, Section, Site
from site_build.pages.linking.links import href
from site_build.pages.tokens import markup

MOST_LISTED = 12


def add_backlinks(site: Site) -> None:
    """Add the folds. A rule's referrers are kept with whether an author wrote the link, rather than a term made it."""
    referrers: dict[Section, dict[Section, bool]] = {}
    sections = {(page, each.anchor): each for page in site.pages.values() for each in page.sections}
    with_terms = {section.page.book.id for section in sections.values() if section.terms}
    for book in site.settings.books:
        for page in site.pages_of(book):
            for section in page.sections:
                for target, anchor, is_written in _links_from(section):
                    rule = (
                        sections.get((target, anchor))
                        if anchor
                        else _whole(target, is_written and target.book.id in with_terms)
                    )
                    if rule and rule is not section and not rule.generated:
                        known = referrers.setdefault(rule, {})
                        known[section] = known.get(section, False) or is_written
    for page in dict.fromkeys(rule.page for rule in referrers):
        _add_folds(page, referrers)


def _links_from(section: Section) -> Iterator[tuple[Page, str, bool]]:
    """Yield where each link goes, and whether the author wrote it. Copies and generated lists refer to nothing."""
    if section.generated:
        return
    for token in section.tokens:
        if token.children and "source" not in token.meta:
            for child in token.children:
                if to := child.meta.get("to"):
                    yield to[0], to[1], child.attrs.get("class") != "ts-term"


def _whole(page: Page, is_signpost: bool) -> Section | None:
    """Return the rule that a link to a whole page refers to, if any.

    A page is often one rule. But where a book defines its terms, such a link is only a signpost to a chapter.
    """
    return page.sections[0] if page.sections and not is_signpost else None


def _add_folds(page: Page, referrers: dict[Section, dict[Section, bool]]) -> None:
    """Put a fold at the end of each section of a page that has referrers. The title's goes at the end of the page."""
    starts = [place for place, token in enumerate(page.tokens) if token.type == "heading_open"]
    has_one_title = sum(section.level == 1 for section in page.sections) == 1
    folds: dict[int, str] = {}
    for section, start in reversed(list(zip(page.sections, starts, strict=True))):
        if section in referrers:
            is_page = has_one_title and section.level == 1
            place = len(page.tokens) if is_page else _end_of(page, start)
            folds[place] = folds.get(place, "") + _fold(section, referrers[section], is_page=is_page)
    if folds:
        tokens = []
        for place, token in enumerate([*page.tokens, None]):
            if place in folds:
                tokens.append(markup(folds[place]))
            if token:
                tokens.append(token)
        page.tokens = tokens


def _end_of(page: Page, start: int) -> int:
    """Return the last place before the next heading that is in the same box as the heading at `start`."""
    end, depth = start + 3, 0
    for place in range(start + 3, len(page.tokens)):
        token = page.tokens[place]
        depth += token.nesting
        if depth < 0 or token.type in ("heading_open", "footnote_block_open"):
            break
        if depth == 0:
            end = place + 1
    return end


def _fold(rule: Section, referrers: dict[Section, bool], *, is_page: bool) -> str:
    """Return the HTML of the fold that lists a rule's referrers."""
    page = rule.page
    # If some must go, keep what an author chose to link over a passing use of a term.
    listed = sorted(referrers, key=lambda each: (each.page.book is not page.book, not referrers[each]))[:MOST_LISTED]
    links = [
        f'<a href="{escape(href(page, each.page, each.anchor))}">{escape(_label(each, page))}</a>' for each in listed
    ]
    more = [f"and {len(referrers) - len(listed):,} more"] if len(listed) < len(referrers) else []
    count = f"{len(referrers):,} {'rule refers' if len(referrers) == 1 else 'rules refer'}"
    summary = f"{count} to this{' page' if is_page else ''}"
    return f'<details class="ts-backlinks"><summary>{summary}</summary><p>{" ".join(links + more)}</p></details>\n'


def _label(section: Section, seen_from: Page) -> str:
    """Return a referrer's title, after that of its book or its page where the reader would need it."""
    page = section.page
    if page.book is not seen_from.book:
        return f"{page.book.title}: {section.title}"
    is_clear = page is seen_from or section is page.sections[0] or section.title == page.title
    return section.title if is_clear else f"{page.title}: {section.title}"
