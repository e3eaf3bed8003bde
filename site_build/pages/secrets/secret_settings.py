"""This module takes out the secret settings of front matter, since a page shows its front matter under its title.

A setting with a mark is cut from the text, since the mark may be what makes its YAML faulty. A setting that is named
`secret` is taken from the parsed values, where it is found at any depth and in any format.
"""

import re
from itertools import pairwise
from typing import Any

from site_build.pages.secrets.marks import SECRET_MARK
from site_build.pages.secrets.page_text import Cut, PageText
from site_build.project.private_marks import is_yes_or_no, why_marked

_NAME = re.compile(r"^( *+)(?!#|- )([^\n:=]+?[:=]|\[.*\] *$)", re.MULTILINE)
"""This matches the start of a setting, or the head of one of TOML's tables."""


def cut_marked_settings(text: PageText) -> None:
    """Cut out each outermost setting that still has a mark once its secret words have been cut.

    The GM's edition keeps them, with “(secret)” for each mark. Whatever makes a page private is never cut.
    """
    if not (text.source.lstrip().startswith(("---", "+++", "{", "```metadata")) and SECRET_MARK.search(text.source)):
        return
    layout, source = text.layout, text.source
    if not (layout.tokens and layout.tokens[0].type == "front_matter" and (lines := layout.tokens[0].map)):
        return
    start, end = layout.start_of(lines[0] + 1), layout.start_of(lines[1] - 1)
    if text.is_for_gm:
        text.cut([Cut(*mark.span(), "(secret)") for mark in SECRET_MARK.finditer(source, start, end)])
        return
    if why_marked(layout.tokens[0].meta):
        return
    names = list(_NAME.finditer(source, start, end))
    starts = [name.start() for name in names if name[1] == names[0][1]]
    cuts = []
    for first, stop in pairwise([*starts, end]):
        setting = source[first:stop]
        if SECRET_MARK.search(setting) and not re.match(r"\W*cascade\b", setting, re.IGNORECASE):
            cuts.append(Cut(first, stop))
            text.taken.append(setting)
    text.cut(cuts)


def without_secret_settings(value: Any) -> Any:
    """Return some front matter without the settings that are named `secret`, at any depth.

    One that is only a yes or a no stays, since it says whether the page is private.
    """
    if isinstance(value, list):
        return [without_secret_settings(each) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        name: without_secret_settings(each)
        for name, each in value.items()
        if str(name).lower() not in ("secret", "secrets") or is_yes_or_no(each)
    }
