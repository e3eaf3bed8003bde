"""This module tells an author when a book seems to have dice that do not roll, and which setting would mend that."""

import re
from collections import Counter, defaultdict

from site_build.model import Page, Site
from site_build.pages.tokens import with_lines

_SIDES = "(?:4|6|8|10|12|20|100)"
_UNROLLED = re.compile(rf"\b(?:(\d{{0,2}})([WwTkKкКдД]){_SIDES}|\d[dD](?:[-+]\d+)?)\b(?![.,:]\d)")
_TOUCHING = re.compile(r"\d(?:[dD]\b|(?<=[WwTkKкКдД]\d))")
_LANGUAGES = {"w": "de", "t": "sv", "k": "pl", "к": "ru", "д": "ru"}
_ENOUGH = 3


def hint_at_settings(site: Site) -> None:
    for book in site.settings.books:
        rolled: Counter[Page] = Counter()
        unrolled: dict[str, list[tuple[Page, int, re.Match[str]]]] = defaultdict(list)
        for page in (page for page in site.pages.values() if page.book is book and not page.generated):
            children = [child for token in page.tokens for child in token.children or ()]
            rolled[page] = [child.type for child in children].count("roll_open")
            if not _TOUCHING.search(" ".join([child.content for child in children])):
                continue
            texts = ((token.content, line) for token, line in with_lines(page.tokens) if token.type == "text")
            for words, line in texts:
                for found in _UNROLLED.finditer(words):
                    if not (page.lang if found[2] else book.dice.own_dice):
                        unrolled[_LANGUAGES.get((found[2] or "").lower(), "")].append((page, line, found))
        for lang, places in unrolled.items():
            # One 2W6 is enough, but T4 may be a room, and 3D a drawing.
            is_sure = len(places) >= _ENOUGH or any(found[1] for _, _, found in places)
            # A folder may hold a book and its translations, so many are weighed against their own pages alone.
            pages = {page for page, _, _ in places} if len(places) >= 3 * _ENOUGH else rolled
            if is_sure and 2 * len(places) >= sum(rolled[page] for page in pages):
                page, line, found = places[0]
                setting = f"lang: {lang}" if lang else "dice: d6"
                where = f"in its first page's front matter, or with --{setting.replace(':', '')}"
                where, what = where if book.is_plain else "in mkdocs.yml", "language" if lang else "die"
                message = (
                    f"dice such as {found[0]} do not roll ({len(places):,} in this book). Give the book its "
                    f"{what}, such as `{setting}`, {where}"
                )
                site.report(page, line, "unrolled-dice", message, is_error=False)
