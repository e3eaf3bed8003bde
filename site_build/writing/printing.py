"""This build step adds the page that puts a whole book together for printing.

Its script fetches the book's pages, so the site holds them only once.
"""

from html import escape

from site_build.model import Page, Site
from site_build.pages.templating import render


def add_printing_page(site: Site) -> None:
    books = {book: [page.url for page in site.pages_of(book) if _is_for_paper(page)] for book in site.settings.books}
    books = {book: urls for book, urls in books.items() if len(urls) > 1}
    if not books:
        return
    path = site.tool_path("print")
    site.files[path] = render("print.md", books=books).encode()
    for book in books:
        cover = site.covers[book.id]
        address = escape(cover.href(f"{site.url_of(path)}?book={book.id}"))
        cover.html += f'<ul class="ts-jumps"><li><a href="{address}">Print the whole book</a></li></ul>\n'


def _is_for_paper(page: Page) -> bool:
    """Return whether a page is worth printing. The A–Z index and the page of all calculators need a screen."""
    return page.name != "calculators.md" and not (page.generated and page.name.startswith("a-z"))
