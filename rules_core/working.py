"""Rules, and the working that they show.

A rule returns a plain value, so that it reads like the book. It reports its steps with `show`, which does nothing
unless a caller is inside `recording()`. Each step belongs to the innermost rule being applied.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum
from functools import update_wrapper
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from rules_core.names import checked_id

P = ParamSpec("P")
R = TypeVar("R")


class Standing(Enum):
    """Whose word a statement is."""

    PRINTED = "printed"
    INFERRED = "inferred"
    OURS = "our ruling"


class Step(NamedTuple):
    text: str
    rule: str
    standing: Standing


class Rule(Generic[P, R]):
    """A function tied to the heading that states it: `book.anchor`."""

    def __init__(self, id: str, standing: Standing, function: Callable[P, R]) -> None:
        self.id = checked_id(id)
        self.standing = standing
        self.function = function
        update_wrapper(self, function)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        outer = _applying.set(self)
        try:
            return self.function(*args, **kwargs)
        finally:
            _applying.reset(outer)


_applying: ContextVar[Rule[..., Any] | None] = ContextVar("applying", default=None)
_steps: ContextVar[list[Step] | None] = ContextVar("steps", default=None)


def rule(id: str, standing: Standing = Standing.PRINTED) -> Callable[[Callable[P, R]], Rule[P, R]]:
    """Declare a rule. Several functions may share one heading."""
    return lambda function: Rule(id, standing, function)


def show(text: str, standing: Standing | None = None) -> None:
    """Add a step to the working. It has its rule's standing unless given another."""
    if (steps := _steps.get()) is not None:
        applying = _applying.get()
        usual = applying.standing if applying else Standing.PRINTED
        steps.append(Step(text, applying.id if applying else "", standing or usual))


@contextmanager
def recording() -> Iterator[list[Step]]:
    """Collect the steps shown inside the block."""
    steps: list[Step] = []
    outer = _steps.set(steps)
    try:
        yield steps
    finally:
        _steps.reset(outer)


@contextmanager
def unshown() -> Iterator[None]:
    """Apply rules without adding to the working, as a search for the best value does."""
    with recording():
        yield
