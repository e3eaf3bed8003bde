"""This module is the entry point of the `tableside` command: it parses the arguments and runs a subcommand."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from site_build.command import build, calc, check, importing, listing, new, pack, serve
from site_build.faults import BuildError

_SUBCOMMANDS = (build, serve, pack, importing, new, check, listing, calc)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the subcommand that the arguments name, and return the exit status."""
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    logging.getLogger("tableside").setLevel(logging.INFO)

    parser = argparse.ArgumentParser(
        prog="tableside", description="Turn tabletop rulebooks into a static site with live calculators."
    )
    parser.add_argument("--version", action="version", version=f"tableside {version('tableside')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for subcommand in _SUBCOMMANDS:
        subcommand.add_to(commands)
    # argparse cannot take positionals on both sides of an option, as in `calc ID --json NAME=VALUE`.
    options, rest = parser.parse_known_args(arguments)
    if rest and (not hasattr(options, "inputs") or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        options.inputs += rest
    try:
        return int(options.run(options))
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
