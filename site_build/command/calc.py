"""`tableside calc` prints one calculator's answer with its working, or answers a stream of JSON requests."""

import argparse
import io
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from calculators import door
from calculators.door import Json
from rules_core.errors import InputError
from site_build.command.project_option import add_project, declared_by, settings_in

if TYPE_CHECKING:
    from argparse import _SubParsersAction

LONGEST_REQUEST = 100_000
_BYTE_ORDER_MARKS = (b"\xff\xfe", b"\xfe\xff")


def add_to(commands: "_SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "calc",
        help="answer one question, with its working",
        description="Answer one question, with its working. Exits with 2 on bad input.",
        epilog="example: tableside calc dbzx.xp trait=power-level start=400 target=1.5k",
    )
    parser.add_argument("id", nargs="?", metavar="ID", help="a calculator from `tableside list`")
    parser.add_argument("inputs", nargs="*", metavar="NAME=VALUE", help="an input, as you would type it in the form")
    parser.add_argument("--ruling", action="append", default=[], metavar="ID=READING", help="use another reading")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")
    parser.add_argument("--batch", action="store_true", help="read one JSON request a line; write one answer a line")
    add_project(parser)
    parser.set_defaults(run=lambda options: _run(options, parser))


def _run(options: argparse.Namespace, parser: argparse.ArgumentParser) -> int:
    if options.batch == bool(options.id):
        parser.error("give a calculator's ID, or --batch, but not both")
    site = declared_by(settings_in(options))
    found = site.declarations

    def ask(request: object) -> Json:
        return door.answer(request, found.calculators, found.rulings, defaults).answer

    try:
        chosen = _pairs(options.ruling)
        defaults = {**site.settings.rulings, **chosen}
        if options.batch:
            return _batch(ask)
        answer = ask({"calculator": options.id, "inputs": _pairs(options.inputs), "rulings": chosen})
    except InputError as error:
        answer = door.refusal(error)
    if options.json:
        print(json.dumps(answer, ensure_ascii=False))
    elif answer["ok"]:
        print("\n".join(_in_words(answer)))
    else:
        print(": ".join(filter(None, (answer["error"]["field"], answer["error"]["message"]))), file=sys.stderr)
    return 0 if answer["ok"] else 2


def _pairs(words: Sequence[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals:
            raise InputError("Write it as NAME=VALUE, in quotes if the value has a space.", field=word)
        if name in pairs:
            raise InputError("This is given twice.", field=name)
        pairs[name] = value
    return pairs


def _batch(ask: Callable[[object], Json]) -> int:
    for line in _lines():
        try:
            if len(line) > LONGEST_REQUEST:
                raise ValueError(f"it is over {LONGEST_REQUEST:,} characters long")
            answer = ask(json.loads(line))
        except (ValueError, RecursionError) as error:
            answer = door.refusal(InputError(f"This line is not a JSON request: {error}.", field="request"))
        print(json.dumps(answer), flush=True)
    return 0


def _lines() -> Iterator[str]:
    """Return the lines of standard input that hold anything.

    They may be in UTF-8, or in UTF-16 as Windows saves them.
    """
    assert isinstance(sys.stdin.buffer, io.BufferedReader)
    wide = sys.stdin.buffer.peek(2).startswith(_BYTE_ORDER_MARKS)
    lines = io.TextIOWrapper(sys.stdin.buffer, "utf-16" if wide else "utf-8-sig", "replace")
    return filter(str.strip, lines)


def _in_words(answer: Json) -> Iterator[str]:
    """Yield the lines of an answer as text for a terminal."""

    def marked(statement: Json) -> str:
        standing = statement["standing"]
        return f"{statement['text']}{'' if standing == 'printed' else f' [{standing}]'}"

    yield from (f"{value['label']}: {value['text']}".removeprefix(": ") for value in answer["shown"])
    yield from map(marked, answer["remarks"])
    for table in answer["tables"]:
        rows = [table["header"], *table["rows"]]
        widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
        yield f"\n{table['caption']}"
        yield from ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    if answer["read_as"]:
        yield "\nRead as: " + "; ".join(f"{name} = {text}" for name, text in answer["read_as"].items())
    if answer["working"]:
        yield "\nWorking"
        yield from (f"  {place}. {marked(step)}" for place, step in enumerate(answer["working"], 1))
    if answer["rulings"]:
        yield "\nRulings: " + ", ".join(f"{id}={reading}" for id, reading in answer["rulings"].items())
