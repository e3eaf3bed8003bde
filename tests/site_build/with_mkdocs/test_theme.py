"""Our templates give each page a header, a menu and a footer whose links lead somewhere."""

import re

import pytest

from site_build.with_mkdocs.building import build
from tests.projects import project

PAGES = {
    "index.md": "# Keep",
    "a/index.md": "# A\n\n## Part",
    "a/a.md": "# Again",
    "a/b.md": "---\nlang: de\n---\n# B",
    "a/b/c.md": "# C",
    "d/e.md": "# E",
    "d/f.md": "# F",
}


@pytest.mark.parametrize("directory_urls", [True, False])
def test_every_link_around_a_page_leads_somewhere(tmp_path, directory_urls):
    nav = [{"Club": "https://club.example/"}, {"Shop": "/shop/"}]
    build(project(tmp_path / "keep", PAGES), tmp_path / "site", use_directory_urls=directory_urls, nav=nav)
    pages = list((tmp_path / "site/keep").rglob("*.html"))
    assert len(pages) >= len(PAGES)
    for page in pages:
        addresses = re.findall(r'href="([^"#?]+)"', page.read_text("utf-8"))
        elsewhere = {each for each in addresses if "squidfunk" not in each and not (page.parent / each).exists()}
        assert elsewhere == {"https://club.example/", "/shop/"}
