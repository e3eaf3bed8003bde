"""This module reads the YAML of a fence as texts that know their lines. None becomes a number or a date here."""

import json
import re
from collections.abc import Collection
from typing import NamedTuple

import yaml

from site_build.pages.data.formulas.compiler import TRUTHS
from site_build.pages.data.mistakes import MistakeError, suggestion

_PAIR = re.compile(r"(\s*(?:- )?(\w+):\s+)(\S.*)")
_MOST_MENDED = 40


class Entry(NamedTuple):
    """An entry is a text, a list or some `name: …` lines, with the name that it stands under."""

    node: yaml.Node
    first_line: int
    """This is the line of the file on which the fence's text starts."""
    name: str

    @property
    def line(self) -> int:
        return self.first_line + self.node.start_mark.line

    @property
    def is_text(self) -> bool:
        return isinstance(self.node, yaml.ScalarNode)

    @property
    def is_list(self) -> bool:
        return isinstance(self.node, yaml.SequenceNode)

    def mistake(self, message: str) -> MistakeError:
        return MistakeError(message, self.line)

    def text(self) -> str:
        if not self.is_text:
            raise self.mistake(f"`{self.name}` takes one piece of text. Put quotation marks round it")
        return str(self.node.value).strip()

    def truth(self) -> bool:
        if self.text().lower() not in TRUTHS:
            raise self.mistake(f"`{self.name}` is yes or no")
        return TRUTHS[self.text().lower()]

    def items(self) -> list["Entry"]:
        """Return the items of a list. Anything else is a list of one."""
        return [self._replace(node=each) for each in self.node.value] if self.is_list else [self]

    def named(self, known: Collection[str] = ()) -> dict[str, "Entry"]:
        """Return each `name: …` under this entry. If `known` names are given, no other is allowed."""
        if self.is_text and not self.text():
            return {}
        if not isinstance(self.node, yaml.MappingNode):
            raise self.mistake(f"`{self.name}` takes lines such as `name: …`, with a space after the colon")
        entries: dict[str, Entry] = {}
        for key, value in self.node.value:
            name = (entry := self._replace(node=key)).text()
            name = name.lower() if known else name
            if known and name not in known:
                cut = value.value == "" and self.node.flow_style
                advice = " Put quotation marks round a text that has a comma" if cut else suggestion(name, known)
                if any(each.is_text and not each.text() for each in entries.values()) and not self.node.flow_style:
                    advice += " If it belongs under the line above, indent it"
                raise entry.mistake(f"`{self.name}` has no setting “{name[:40]}”.{advice}")
            if name in entries:
                raise entry.mistake(f"`{name}` is given twice")
            entries[name] = Entry(value, self.first_line, name)
        return entries


def read_entries(source: str, first_line: int) -> Entry:
    """Read a fence. YAML stumbles at a formula with quotes, braces or a colon, so such a line is quoted for it."""
    source = re.sub(r"(?im)(\bunit: *)%(?= *(?:[,}]|$))", r"\1'%'", source.replace("\xa0", " ").expandtabs(2))
    lines, first = source.split("\n"), None
    for _ in range(_MOST_MENDED):
        try:
            node = yaml.compose("\n".join(lines), yaml.BaseLoader)
            return Entry(node or yaml.ScalarNode("", ""), first_line, "calculator")
        except yaml.MarkedYAMLError as error:
            place = error.problem_mark.line if error.problem_mark else 0
            first = first or (
                error.context_mark.line if error.context_mark and "flow" in str(error.context) else place,
                error,
            )
            pair = _PAIR.fullmatch("".join(lines[place : place + 1]))
            if not pair or (pair[3].startswith("{") and pair[2] not in ("says", "why")) or _is_quoted(pair[3]):
                break
            lines[place] = pair[1] + json.dumps(pair[3], ensure_ascii=False)
        except (yaml.YAMLError, RecursionError):
            raise MistakeError("this cannot be read: it has an unprintable character, or too many brackets") from None
    assert first
    advice = "Check that the lines under a name are indented alike, and that each bracket is closed"
    raise MistakeError(f"this line cannot be read ({first[1].problem}). {advice}", first_line + first[0])


def _is_quoted(text: str) -> bool:
    return bool(re.fullmatch(r'"(?:[^"\\]|\\.)*"', text))
