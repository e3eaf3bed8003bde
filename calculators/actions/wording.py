"""This module puts an action's steps into words, which its card and the fight's log both use."""

from collections.abc import Iterable, Iterator
from typing import Any

from calculators.actions.steps import SKIP, Pass, Question, Step
from calculators.sheets import Fight
from rules_core import InputError, figure
from rules_core.dice.notation import write, write_roll

_MOST_FACES = 20


def signed(change: int) -> str:
    return f"+{figure(change)}" if change > 0 else figure(change)


def dice_told(step: Step, passed: Pass) -> str:
    """Name a step's dice, and say how they fell if they have."""
    rolls = passed.rolls.get(step)
    told = []
    for place, pool in enumerate(step.pools):
        try:
            words = f"{pool.label} {write(pool.dice)}".lstrip()
        except InputError:
            words = pool.notation
        if rolls:
            faces = sum(len(group.dice) for group in rolls[place].groups)
            if 1 < faces <= _MOST_FACES:
                words += f" {write_roll(pool.dice, rolls[place])}"
            words += f" rolled {figure(rolls[place].total)}"
        told.append(words)
    return "; ".join(told)


def result_told(step: Step, result: Any, fight: Fight) -> str:
    if step.name:
        return step.name(result)
    unit = next((counter.label for counter in fight.counters if counter.name == step.counter), "")
    return f"{figure(result, 1)} {unit}".rstrip()


def override_told(step: Step, passed: Pass) -> str:
    """Say whether the GM has skipped a step, set its result or adjusted it."""
    if outcome := passed.given.outcome(step):
        return "skipped" if outcome == SKIP else "set by hand"
    by = passed.given.adjustment(step)
    return f"adjusted by {signed(by)}" if by else ""


def answers_told(questions: Iterable[Question], passed: Pass) -> Iterator[str]:
    """Tell each answer that is not the usual one."""
    for question in questions:
        if (text := passed.given.answer(question)) != question.usual:
            yield f"{question.label}: {text}"


def log_lines(passed: Pass, fight: Fight) -> Iterator[str]:
    """Yield the lines that the log keeps of an action: each choice, each step with its dice, and the rulings."""
    for row in passed.rows.values():
        yield from answers_told([row] if isinstance(row, Question) else row.questions, passed)
        if isinstance(row, Step):
            how = ", ".join(filter(None, (dice_told(row, passed), override_told(row, passed))))
            yield f"{row.label}: {result_told(row, passed.results[row], fight)}" + (how and f" ({how})")
    for reading in passed.readings:
        yield f"{reading.question()} {reading.label}"
