"""This module cuts an author's HTML into a list of its tags and texts, each with its line."""

from collections.abc import Sequence
from html.parser import HTMLParser
from typing import Literal, NamedTuple

_Kind = Literal["start", "whole", "end", "text", "code", "unfinished"]
_CODE = ("script", "style", "svg")
_END = "<?>"
"""This is fed after the source and ignored, or the parser would hold back text that may end in half an entity."""


class Part(NamedTuple):
    """A part is a tag or a text. A `whole` tag closes itself, and `code` is all of a script, a style or a drawing."""

    kind: _Kind
    line: int
    source: str
    name: str = ""
    attrs: Sequence[tuple[str, str | None]] = ()


class Parts(HTMLParser):
    """This reads some HTML into `parts`, without its comments. `line` is the line of the file on which it starts."""

    CDATA_CONTENT_ELEMENTS = _CODE  # type: ignore[misc]
    RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self, source: str, line: int) -> None:
        super().__init__()
        self.parts: list[Part] = []
        self._first = line
        self.feed(source + _END)
        if self.parts and self.parts[-1].kind == "start" and self.parts[-1].name in _CODE:
            last = self.parts.pop()
            self.parts.append(last._replace(kind="unfinished", source=last.source + self._left_over()))
        elif self.rawdata:
            self._add("unfinished", self._left_over())

    def _left_over(self) -> str:
        """Return the end of the source, which the parser could not read because something in it is left open."""
        return self.rawdata.removesuffix(_END)

    def _add(self, kind: _Kind, source: str, name: str = "", attrs: Sequence[tuple[str, str | None]] = ()) -> None:
        self.parts.append(Part(kind, self._first + self.getpos()[0] - 1, source.removesuffix(_END), name, attrs))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        source = self.get_starttag_text() or ""
        self._add("text" if source.endswith(_END) else "start", source, tag, attrs)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._add("whole", self.get_starttag_text() or "", tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        if tag in _CODE and self.parts and (self.parts[-1].kind, self.parts[-1].name) == ("start", tag):
            self.parts[-1] = self.parts[-1]._replace(kind="code")
        else:
            self._add("end", f"</{tag}>", tag)

    def handle_data(self, data: str) -> None:
        if not self.cdata_elem:
            self._add("text", data)
