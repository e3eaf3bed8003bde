"""This module shows a cover picture under a page's title, where its front matter has `cover: art/front.jpg`."""

from collections.abc import Mapping

from markdown_it.token import Token

from site_build.model import Page
from site_build.pages.linking.published import is_picture
from site_build.pages.parser import parse_generated


def names_a_cover(meta: Mapping[str, object]) -> bool:
    """Say whether the front matter's `cover` is a picture. Otherwise it is a rule, as in `cover: half`."""
    return isinstance(given := meta.get("cover"), str) and is_picture(given.strip(" ]"))


def cover_picture(meta: Mapping[str, object]) -> list[Token]:
    """Return the tokens of the cover picture that this front matter names, if it names one."""
    if not names_a_cover(meta):
        return []
    # Obsidian writes it as a wiki link.
    given = str(meta["cover"]).strip(" !")
    tokens = parse_generated(f"!{given}" if given.startswith("[[") else f"![](<{given}>)")
    for picture in (child for token in tokens for child in token.children or () if child.type == "image"):
        picture.attrs |= {"class": "ts-cover", "loading": "eager"}
        picture.meta["is_cover"] = True
    return tokens


def cover_of(page: Page) -> str:
    """Return the address of a page's cover from the site's root, or an empty text. Links must be resolved first."""
    if not names_a_cover(page.meta):
        return ""
    found = (child for token in page.tokens for child in token.children or () if "is_cover" in child.meta)
    return next((str(picture.attrs["src"]).removeprefix(page.root) for picture in found), "")
