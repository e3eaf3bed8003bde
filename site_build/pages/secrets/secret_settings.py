"""This module cuts out the secret settings of front matter, since a page shows its front matter under its title."""

import re
from itertools import pairwise

from site_build.pages.secrets.marks import SECRET_MARK
from site_build.pages.secrets.page_text import Cut, PageText
from site_build.project.private_marks import why_marked

_NAME = re.compile(r"""^( *)["']?([\w -]+?)["']? *[:=]""", re.MULTILINE)
_NAMED_SECRET = re.compile(r"""^ *["']?secrets?["']? *[:=]""", re.IGNORECASE | re.MULTILINE)
_NO_SECRET = re.compile(r"\W*(?:true|false|yes|no)\W*", re.IGNORECASE)
_PRIVATE_WITHIN = ("cascade", "params", "build", "_build")


def cut_secret_settings(text: PageText) -> None:
    """A setting is secret if it is named `secret`, or still has a mark once its secret words have been cut."""
    if not text.source.lstrip().startswith(("---", "+++", "{", "```metadata")):
        return
    if not (SECRET_MARK.search(text.source) or _NAMED_SECRET.search(text.source)):
        return
    layout, cuts = text.layout, []
    if not (layout.tokens and layout.tokens[0].type == "front_matter" and (lines := layout.tokens[0].map)):
        return
    end = layout.start_of(lines[1] - 1)
    names = list(_NAME.finditer(text.source, layout.start_of(lines[0] + 1), end))
    outermost = [name for name in names if name[1] == names[0][1]]
    for name, following in pairwise([*outermost, None]):
        assert name
        stop = following.start() if following else end
        key, value = name[2].lower(), text.source[name.end() : stop]
        marks = list(SECRET_MARK.finditer(text.source, name.end(), stop))
        is_secret = marks or (key in ("secret", "secrets") and not _NO_SECRET.fullmatch(value))
        if text.is_for_gm:
            cuts += [Cut(*mark.span(), "(secret)") for mark in marks]
        elif is_secret and key not in _PRIVATE_WITHIN and not why_marked({key: value.strip()}):
            cuts.append(Cut(name.start(), stop))
            text.taken.append(value)
    text.cut(cuts)
