"""This module holds the ways in which a parse tells of trouble: a fault that it notes, or an error that stops it."""

from markdown_it.utils import EnvType


class TooDeepError(Exception):
    """A page nests its blocks or its HTML past the limit. The error's argument is the line, counted from 1."""


class TooLargeError(Exception):
    """A page's links would be too long when written out. The error's argument is the line, counted from 1."""


def complain(env: EnvType, line: int, kind: str, message: str) -> None:
    """Note a fault in `env["faults"]`, at a line that is counted from 1."""
    env.setdefault("faults", []).append((line, kind, message))
