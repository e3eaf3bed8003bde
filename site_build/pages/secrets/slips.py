"""This module respells the marks that can only have been meant as a secret's, and reports those that may have been.

A mark with a slip in it would otherwise be ordinary text, and would be published together with its secret.
"""

import re

from site_build.pages.secrets.page_text import Cut, PageText

_WORD = r"(?:s[ce]{2}[re]{2}t|scret|secet|secrt|private)s?"
_BOX = r"^([ \t>]*+(?:!!!|\?\?\?\+?|:{3,}|/{3,}|[`~\0]{3,} *ad-) *)"
"""This matches what stands before a box's kind. In the text without its code, a fence's backticks are zeros."""
_SLIPS = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), meant)
    for pattern, meant in (
        (rf"[{{｛]:? *[.,] *{_WORD} *[}}｝]", "{.secret}"),
        (rf"\](?:\{{#?{_WORD}\}}|\.{_WORD}\}}|\(\.{_WORD}\))", "]{.secret}"),
        (rf"(\{{:?(?:[^{{}}\n]{{0,300}} )?)\.{_WORD}(?=[ }}])", r"\1.secret"),
        (rf"\[!{_WORD}(?=[\]|])", "[!secret"),
        # With a capital and more words after it, as in `!!! Private rooms cost more`, it is a title.
        (rf'{_BOX}(?:{_WORD}(?= *$| +")|(?-i:{_WORD})(?=[ \[]))', r"\1secret"),
        (r"> *\[secret\] *$", "> [!secret]"),
        (r"^:: *secret *$", "::: secret"),
        (r"\{\{secret\b[^\s{}]* ([^{}]*)\}\}", r"[\1]{.secret}"),  # This is a span of Homebrewery's.
        (r"^(#{1,6})(?=[^#\s].*\{\.secret\} *$)", r"\1 "),
    )
]
_DOUBTFUL = re.compile(r"\[![gd]m\]|\{\.[gd]m\}", re.IGNORECASE)
_IN_CODE = re.compile(r"^[ \t]+(?:%%|> *\[!secret)|\{\.secret\}", re.IGNORECASE | re.MULTILINE)
_SECRET_CLASS = re.compile(r"""<(\w+)[^<>]{0,500}?\bclass=["']?(?:[\w-]+ )*secret(?![\w-])""", re.IGNORECASE)


def has_slip(source: str) -> bool:
    """Say whether some text has a mark that would be respelled as a secret's."""
    return any(slip.search(source) for slip, _ in _SLIPS)


def respell_slips(text: PageText) -> None:
    """Put the right mark in place of each slip, such as `{.secert}`, that is not in code."""
    if not any(map(text.source.lower().__contains__, ("sec", "scre", "scer", "private"))):
        return
    for slip, meant in _SLIPS:
        if any(found[0] != found.expand(meant) for found in slip.finditer(text.source)):
            slips = (slip.match(text.source, found.start()) for found in slip.finditer(text.layout.bare))
            text.cut([Cut(*found.span(), found.expand(meant)) for found in slips if found])


def report_doubtful_marks(text: PageText, *, is_plain: bool) -> None:
    """Report what an author may take for a secret, though it is published. Other books use these in earnest."""
    if ("[!" in text.source or "{." in text.source) and _DOUBTFUL.search(text.source):
        for found in _DOUBTFUL.finditer(text.layout.bare):
            text.report(found.start(), f"`{found[0]}` hides nothing. To hide this, write `secret` in it instead")
    if ("%%" in text.source or "secret" in text.source) and _IN_CODE.search(text.source):
        for token in text.layout.tokens:
            if token.type == "code_block" and token.map and _IN_CODE.search(f" {token.content}"):
                message = "this is indented, so it is code, and its mark hides nothing. Take the indent away"
                text.report(text.layout.start_of(token.map[0]), message)
    if "secret" in text.source and _SECRET_CLASS.search(text.source):
        for found in _SECRET_CLASS.finditer(text.layout.bare):
            if not is_plain:
                text.report(found.start(), "a project's HTML is published as written. Use `> [!secret]` to hide this")
            elif re.fullmatch("h[1-6]", found[1].lower()):
                text.report(found.start(), "this hides the heading alone. `## Words {.secret}` hides its section too")
