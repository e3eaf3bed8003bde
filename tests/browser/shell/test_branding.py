"""An author's logo, cover, colours and fonts, set as the manual says."""

import re

import pytest
from playwright.sync_api import expect
from resvg_py import svg_to_bytes

from site_build.project.settings import BUNDLED
from site_build.with_mkdocs.building import build
from site_build.writing.app_manifest import TOUCH_ICON, app_files
from tests.browser.hosts import hosted
from tests.browser.players import Player
from tests.folders import folder, read_files

LOOK = (BUNDLED / "docs/manual/look.md").read_text("utf-8")
WIDE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"><rect width="40" height="20" fill="red"/></svg>'
PIXELS = """async (src) => {
    const picture = Object.assign(new Image(), { src });
    await picture.decode();
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const at = (x, y) => [...canvas.getImageData(x, y, 1, 1).data];
    return [picture.width, picture.height, at(96, 96), at(96, 40)];
}"""


@pytest.mark.parametrize(
    ("setting", "middle"),
    [("logo: art/logo.png", [255, 0, 0, 255]), ("icon: {logo: material/circle}", [255, 255, 255, 255])],
)
def test_the_logo_is_the_home_screen_icon_and_a_book_has_its_cover(browser, tmp_path, setting, middle):
    files = {
        "mkdocs.yml": f"site_name: Club\ntheme:\n  name: material\n  {setting}\nextra_css: [look.css]\n"
        "plugins: [{tableside: {books: [{id: keep}]}}]",
        "docs/look.css": "\n".join(re.findall(r"```css\n(.*?)```", LOOK, re.DOTALL)),
        "docs/art/logo.png": svg_to_bytes(WIDE),
        "docs/keep/front é.svg": WIDE,
        "docs/keep/index.md": "---\ncover: front é.svg\n---\n# The Keep",
    }
    build(folder(tmp_path, files), tmp_path / "site")
    with hosted(tmp_path / "site") as host, Player(browser, host.url) as player:
        page = player.open()
        width, height, centre, above = page.evaluate(
            PIXELS, page.locator("link[rel=apple-touch-icon]").get_attribute("href")
        )
        assert (width, height, centre) == (192, 192, middle)
        # A wide logo keeps its shape, on a background that iOS will not turn black.
        assert above == [51, 65, 85, 255] or "icon" in setting
        page.wait_for_function("document.querySelector('.ts-shelf img')?.naturalWidth > 0")
        player.follow("keep/")
        page.wait_for_function("document.querySelector('h1 + p > .ts-cover')?.naturalWidth > 0")
        expect(page.locator(".ts-properties")).to_have_count(0)
        expect(page.locator(".md-header")).to_have_css("background-color", "rgb(59, 29, 15)")
        expect(page.locator(".ts-drawer")).to_have_css("color", "rgb(253, 246, 227)")
        expect(page.locator("h1")).to_have_css("font-family", re.compile("^Alegreya"))


def test_a_logo_that_cannot_be_drawn_leaves_our_icon(tmp_path):
    folder(tmp_path, {"broken.png": b"not a picture", "logo.svg": WIDE})
    ours, broken, absent, drawn = (
        app_files("Club", "", name and tmp_path / name)[TOUCH_ICON]
        for name in (None, "broken.png", "absent.png", "logo.svg")
    )
    assert ours == broken == absent != drawn


def test_a_plain_books_cover_may_be_a_wiki_link_and_other_values_are_rules(tmp_path):
    files = {
        "index.md": '---\ncover: "[[front.svg]]"\n---\n# Keep',
        "art/front.svg": WIDE,
        "wall.md": "---\ncover: half\n---\n# Wall",
        "gone.md": "---\ncover: gone.png\n---\n# Gone",
    }
    book = read_files(tmp_path, files)
    assert re.search(r'<img src="assets/book/art/front.svg"[^>]* class="ts-cover"', book.html("index.md"))
    assert book.text("wall.md") == "Wall Cover half"
    assert [(name, kind) for name, _, kind in book.faults] == [("gone.md", "broken-link")]
