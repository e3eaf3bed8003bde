"""This module writes blocks as Markdown that a person can edit. Nothing is escaped that would be text anyway."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby, pairwise
from urllib.parse import quote

from site_build.converting.document import Block, Run, Runs, is_bold

Address = Callable[[Run], str]
"""Such a function turns a run's link into its address in the book, or into "" if it leads nowhere."""

_INLINE = re.compile(
    r"[\\*`\[\]{~]|(?<![^\W_])_|_(?![^\W_])|<(?=[\w/!?])|&(?=#?\w+;)|=(?==)|\^(?=[\w-]+$)"
    r"|%(?=%)|(?<=[%{])%|(?<=<)!(?=--)"  # No sign that opens a comment is left whole, not even after a backslash.
)
_OPENING = re.compile(r"^(?:(?=[#>:=|^]|[-+](?: |$)|--|!!!|\?\?\?)|\d+(?=[.)](?: |$)))", re.MULTILINE)
_BARE_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")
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
    """Return the runs as Markdown, leaving out the marks that `without` names."""
    marks = [mark for mark in _NESTING if mark not in without.split()]
    parts = []
    for is_secret, alike in groupby(runs, lambda run: run.is_secret):
        text = _joined(_linked(list(linked), address, marks) for _, linked in groupby(alike, lambda run: run.link))
        parts.append(_bracketed(text, "{.secret}") if is_secret and text.strip() else text)
    text = re.sub(r"[^\S\n\xa0]+", " ", _joined(parts))
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def _linked(runs: Runs, address: Address, marks: list[str]) -> str:
    text = _marked(runs, marks)
    if runs[0].link and text.strip() and (target := address(runs[0])):
        return _bracketed(text, f"({_BARE_PERCENT.sub('%25', quote(target, safe='/:#?&=%@+,;~!$'))})")
    return text


def _bracketed(text: str, ending: str) -> str:
    """Put the text in brackets, where a first `^` would make a footnote, and a first `!` a callout."""
    return _wrapped(text, "[\\" if re.match(r"\s*(?:\^|!(?!\[))", text) else "[", f"]{ending}")


def _joined(parts: Iterable[str]) -> str:
    """Join the parts, where a `!` that ends one and a bracket that opens the next would make a picture."""
    return "".join(
        f"{part[:-1]}\\!" if part.endswith("!") and following.startswith("[") else part
        for part, following in pairwise([*parts, ""])
    )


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
    return _INLINE.sub(lambda found: f"\\{found[0]}", text.replace("\xad", ""))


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
