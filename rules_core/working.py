"""This module declares rules, and records the working that they show.

A rule returns a plain value, so that it reads like the book. It reports its steps with `show`, which does nothing
unless a caller is inside `recording()`. Each step belongs to the innermost rule being applied.

A figure that a house rule has amended reports each use of itself with `used`. That marks the next step of the same
application of the same rule; a use that no step follows gets a step of its own.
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
    """A statement's standing says whose word it is."""

    PRINTED = "printed"
    INFERRED = "inferred"
    OURS = "our ruling"
    HOUSE = "house rule"


class Amended(NamedTuple):
    """A house rule has changed or struck out a figure or a row. `note` says how, with the book's own beside it."""

    note: str
    strikes: bool = False


class Step(NamedTuple):
    """A step is one line of working. `rule` is the id of the rule that showed it, or empty outside any rule."""

    text: str
    rule: str
    standing: Standing
    amended: tuple[Amended, ...] = ()


class Rule(Generic[P, R]):
    """A rule is a function tied to the heading that states it, by an id of the form `book.anchor`."""

    def __init__(self, id: str, standing: Standing, function: Callable[P, R]) -> None:
        self.id = checked_id(id)
        self.standing = standing
        self.function = function
        update_wrapper(self, function)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        outer = _applying.set([self])
        try:
            return self.function(*args, **kwargs)
        finally:
            _applying.reset(outer)


_Application = list[Rule[..., Any]] | None
"""An application is one call of a rule. Each is a new list of that one rule, so that two calls can be told apart."""


class _Working(list[Step]):
    """The working is the list of steps that one `recording()` has collected so far."""

    def __init__(self) -> None:
        self.uses: dict[tuple[int, Amended], _Application] = {}
        """These uses of amended figures are in no step yet.

        Each is keyed by the `id` of the application that made it.
        """


_applying: ContextVar[_Application] = ContextVar("applying", default=None)
_steps: ContextVar[_Working | None] = ContextVar("steps", default=None)


def rule(id: str, standing: Standing = Standing.PRINTED) -> Callable[[Callable[P, R]], Rule[P, R]]:
    """Declare a rule. Several functions may share one heading."""
    return lambda function: Rule(id, standing, function)


def show(text: str, standing: Standing | None = None) -> None:
    """Add a step to the working. It has its rule's standing unless given another."""
    if (steps := _steps.get()) is not None:
        applying = _applying.get()
        usual = applying[0].standing if applying else Standing.PRINTED
        step = Step(text, applying[0].id if applying else "", standing or usual)
        if steps.uses and (own := [use for use in steps.uses if use[0] == id(applying)]):
            step = _marked(step, tuple(change for _, change in own))
            for use in own:
                del steps.uses[use]
        steps.append(step)


def used(change: Amended) -> None:
    """Report that an amended figure was used, so that the working will mention the house rule."""
    if (steps := _steps.get()) is not None:
        steps.uses[id(_applying.get()), change] = _applying.get()


def _marked(step: Step, changes: tuple[Amended, ...]) -> Step:
    """Return the step as a house rule's word, with the notes of its amendments in brackets after its text."""
    notes = [*dict.fromkeys(change.note for change in changes)]
    if step.standing is not Standing.PRINTED:
        notes.append(f"the rest is {step.standing.value}")
    return Step(f"{step.text} ({'; '.join(notes)})", step.rule, Standing.HOUSE, changes)


@contextmanager
def recording() -> Iterator[list[Step]]:
    """Collect the steps shown inside the block."""
    steps = _Working()
    outer = _steps.set(steps)
    try:
        yield steps
    finally:
        _steps.reset(outer)
        shown = {change for step in steps for change in step.amended} if steps.uses else set()
        for (_, change), applying in steps.uses.items():
            if not shown & {change, change._replace(strikes=True)}:
                shown.add(change)
                steps.append(Step(change.note, applying[0].id if applying else "", Standing.HOUSE, (change,)))


@contextmanager
def unshown() -> Iterator[None]:
    """Apply rules without adding to the working, as a search for the best value does."""
    with recording() as hidden:
        yield
    if (steps := _steps.get()) is not None:
        # The hidden uses of amended figures pass to the rule being applied. Outside a rule they get a step of their
        # own, as the next step is about something else. A struck row that was only compared with is no ground to
        # refuse the question.
        applying = _applying.get() or []
        for change in (change for step in hidden for change in step.amended):
            steps.uses[id(applying), change._replace(strikes=False)] = applying
