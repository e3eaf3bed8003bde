"""This module knows the kinds of file that may hold rules but that a build does not read, and what to do with each."""

import re
from pathlib import PurePath

_IMPORTED = (".pdf", ".docx", ".odt", ".epub", ".rtf", ".html", ".htm", ".xhtml", ".txt", ".xlsx")
# These cannot be imported as they are, and are listed under the format to save them in.
_OTHERS = {
    "Word (.docx), then run `tableside import`": (".doc", ".pages", ".wpd"),
    "Excel (.xlsx), then run `tableside import`": (".xls", ".ods", ".numbers"),
    "PDF, then run `tableside import`": (".indd", ".afpub", ".sla", ".pptx", ".odp", ".mobi", ".azw3", ".djvu"),
    "a picture, and link to that": (".canvas",),
    "Markdown": (".mdx", ".qmd", ".rmd", ".rst", ".adoc", ".asciidoc", ".org", ".tex", ".typ", ".textile", ".wiki"),
}
_MACHINERY = re.compile(
    r"(?:licen[cs]e|copying|notices?|authors|robots|humans|requirements|constraints|cmakelists|doubts|ofl|ads|llms"
    r"|security)\b.*\.txt|(?:404|google[0-9a-f]{16})\.html",
    re.IGNORECASE,
)


def advice_for(name: str) -> str:
    """Return how to get this file's rules into a book, or an empty text if it is of no kind that holds any."""
    file = PurePath(name)
    if _MACHINERY.fullmatch(file.name) or file.name.startswith("~$"):  # Word locks an open file with `~$`.
        return ""
    if file.suffix.lower() in _IMPORTED:
        return "Convert it with `tableside import`"
    return next((f"Save it as {kind}" for kind, suffixes in _OTHERS.items() if file.suffix.lower() in suffixes), "")
