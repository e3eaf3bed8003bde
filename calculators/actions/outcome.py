"""What a finished action changes, and its line in the log."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from calculators.actions.parties import Party
from calculators.actions.steps import SKIP, Pass, Question, Step
from calculators.door import Json
from calculators.language import Language
from calculators.sheets import Fight
from calculators.sheets.drafts import Draft, Inputs, changes
from rules_core import InputError, figure
from rules_core.dice.notation import write, write_roll

_MOST_FACES = 20


class Outcome:
    """Make it straight after the pass, while the parties are as it left them."""

    def __init__(self, passed: Pass, fight: Fight, fighters: Mapping[str, Inputs], harms: str, drops_at: int) -> None:
        self.changes: list[Json] = []
        self.lines: list[str] = []
        """A line for each fighter whom it changes."""
        self.events: list[str] = []
        """Those of the changes that are not to counters, which the log tells itself."""
        counts: dict[Party[Any, Any], dict[str, int]] = {}
        for step, amount in passed.results.items():
            if step.party and is_counted(step):
                sums = counts.setdefault(step.party, {})
                sums[step.counter] = sums.get(step.counter, 0) + step.sign * amount
        labels = {counter.name: counter.label for counter in fight.counters}
        for who in dict.fromkeys([*counts, *(who for who, _ in passed.marks)]):
            said = [words for marked, words in passed.marks if marked is who and words]
            self.events += [f"{who.name} {words}" for words in said]
            told = []
            for counter, by in counts.get(who, {}).items():
                self.changes += [{"fighter": who.id, "counter": counter, "by": by}] if by else []
                told.append(_count(who, counter, labels[counter], by, drops_at if counter == harms else None))
            if who.fighter != who.arrived:
                self.changes.append(
                    {"fighter": who.id, "set": _texts(fight, who, fighters[who.id], passed.given.language)}
                )
            if told or said:
                self.lines.append(f"{who.name}: {'; '.join(told + said)}")


def is_counted(step: Step) -> bool:
    """A cost is not taken from a counter that was never set: that would leave the fighter seeming to be short."""
    return not (step.is_cost and step.party and step.party.counted(step.counter) is None)


def _count(who: Party[Any, Any], counter: str, label: str, by: int, drops_at: int | None) -> str:
    if not by:
        return f"no {label} lost"
    told = f"{label} {'+' * (by > 0)}{figure(by)}"
    if (before := who.counted(counter)) is None:
        return told
    drops = drops_at is not None and before + by <= drops_at < before
    return f"{told}, leaving {figure(before + by)}{': drops' * drops}"


def _texts(fight: Fight, who: Party[Any, Any], inputs: Inputs, language: Language) -> dict[str, str]:
    try:
        return changes(fight.form, inputs, Draft(fight.form, inputs, language), who.fighter)
    except InputError as error:
        raise InputError(f"{who.name}: {error.message}") from error


def dice_told(step: Step, passed: Pass) -> str:
    """The step's dice, and how they fell if they have."""
    rolls = passed.rolls.get(step)
    told = []
    for place, pool in enumerate(step.pools):
        try:
            words = f"{pool.label} {write(pool.dice)}".lstrip()
        except InputError:
            words = pool.notation
        if rolls:
            faces = sum(len(group.dice) for group in rolls[place].groups)
            words += f" {write_roll(pool.dice, rolls[place])}" * (1 < faces <= _MOST_FACES)
            words += f" rolled {figure(rolls[place].total)}"
        told.append(words)
    return "; ".join(told)


def result_told(step: Step, result: Any, fight: Fight) -> str:
    if step.name:
        return step.name(result)
    unit = next((counter.label for counter in fight.counters if counter.name == step.counter), "")
    return f"{figure(result, 1)} {unit}".rstrip()


def tampering(step: Step, passed: Pass) -> str:
    """What the GM has done to a step, besides giving it dice."""
    if outcome := passed.given.outcome(step):
        return "skipped" if outcome == SKIP else "set by hand"
    by = passed.given.adjustment(step)
    return f"adjusted by {'+' * (by > 0)}{figure(by)}" if by else ""


def answers(questions: Iterable[Question], passed: Pass) -> Iterator[str]:
    """Each answer that is not the usual one."""
    for question in questions:
        if (text := passed.given.answer(question)) != question.usual:
            yield f"{question.label}: {text}"


def details(passed: Pass, fight: Fight) -> Iterator[str]:
    """The log keeps each choice, each step with its dice, and the rulings."""
    for row in passed.rows.values():
        yield from answers([row] if isinstance(row, Question) else row.questions, passed)
        if isinstance(row, Step):
            how = ", ".join(filter(None, (dice_told(row, passed), tampering(row, passed))))
            yield f"{row.label}: {result_told(row, passed.results[row], fight)}" + (how and f" ({how})")
    for reading in passed.readings:
        yield f"{reading.question()} {reading.label}"
