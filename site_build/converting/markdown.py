"""This module writes blocks as Markdown that a person can edit. Nothing is escaped that would be text anyway."""

import re
from collections.abc import Callable
from itertools import groupby
from urllib.parse import quote

from site_build.converting.document import Block, Run, Runs, is_bold

Address = Callable[[str], str]
"""Such a function turns a run's link into its address in the book, or into "" if it leads nowhere."""

_INLINE = re.compile(r"[\\*`\[\]{~]|(?<![^\W_])_|_(?![^\W_])|<(?=[\w/!?])|&(?=#?\w+;)|=(?==)|%(?=%)|\^(?=[\w-]+$)")
_OPENING = re.compile(r"^(?:(?=[#>:=|^]|[-+](?: |$)|--|!!!|\?\?\?)|\d+(?=[.)](?: |$)))", re.MULTILINE)
_SIGNS = {"b": "**", "i": "*", "s": "~~"}
_NESTING = ("b", "i", "s", "sup", "sub", "code")


def lines_of(block: Block, address: Address, indent: str, marker: str = "") -> list[str]:
    """Return the lines of any block but a heading."""
    if block.kind == "table":
        lines = _table(block, address)
    elif block.kind == "verbatim":
        text = "".join(run.text for run in block.runs).strip("\n")
        fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
        lines = [f"{fence}text", *text.split("\n"), fence]
    elif block.kind == "rule":
        lines = ["* * *"]
    else:
        text = _OPENING.sub(lambda found: f"{found[0]}\\", inline(block.runs, address))
        lines = text.replace("\n", "\\\n").split("\n")
    opening = f"> {indent}" if block.is_quoted else indent
    return [opening + (" " * len(marker) if place else marker) + line for place, line in enumerate(lines)]


def inline(runs: Runs, address: Address, without: str = "") -> str:
    written = []
    for link, linked in groupby(runs, lambda run: run.link):
        text = _marked(list(linked), [mark for mark in _NESTING if mark not in without.split()])
        if link and text.strip() and (target := address(link)):
            text = _wrapped(text, "[", f"]({quote(target, safe='/:#?&=%@+,;~!$')})")
        written.append(text)
    text = re.sub(r"[^\S\n\xa0]+", " ", "".join(written).replace("\xad", ""))
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def _marked(runs: Runs, marks: list[str]) -> str:
    if not marks:
        return "".join(
            "".join(map(_picture, alike)) if is_picture else _escaped("".join(run.text for run in alike))
            for is_picture, alike in groupby(runs, lambda run: bool(run.picture))
        )
    mark, *rest = marks
    parts = [(has, _marked(list(alike), rest)) for has, alike in groupby(runs, lambda run: mark in run.marks)]
    written = []
    for place, (has, text) in enumerate(parts):
        if has and text.strip():
            before = parts[place - 1][1][-1:] if place else ""
            after = parts[place + 1][1][:1] if place + 1 < len(parts) else ""
            # Markdown's signs fail between a letter and punctuation, and against each other.
            fits = all(
                not outer.strip() or inner.isspace() or (outer not in "*~" and (inner.isalnum() or not outer.isalnum()))
                for outer, inner in ((before, text[0]), (after, text[-1]))
            )
            sign = _SIGNS.get(mark) if fits else None
            text = _wrapped(text, sign or f"<{mark}>", sign or f"</{mark}>")
        written.append(text)
    return "".join(written)


def _wrapped(text: str, opening: str, closing: str) -> str:
    words = text.strip()
    start = text.index(words)
    return f"{text[:start]}{opening}{words}{closing}{text[start + len(words) :]}"


def _escaped(text: str) -> str:
    return _INLINE.sub(lambda found: f"\\{found[0]}", text)


def _picture(run: Run) -> str:
    return f"![{_escaped(' '.join(run.text.split()))}](pictures/{run.picture})"


def _table(block: Block, address: Address) -> list[str]:
    width = max(map(len, block.rows))

    def line(row: list[Runs], is_head: bool = False) -> str:
        cells = (inline(cell, address, "b" if is_head and is_bold(cell) else "") for cell in row)
        texts = [cell.replace("|", "\\|").replace("\n", "<br>") for cell in cells]
        return f"| {' | '.join(texts + [''] * (width - len(texts)))} |"

    head, *body = block.rows if block.has_head else [[], *block.rows]
    return [line(head, is_head=True), "|---" * width + "|", *map(line, body)]
