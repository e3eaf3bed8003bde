"""This module works out what a finished action changes in the fight."""

from collections.abc import Mapping
from typing import Any

from calculators.actions.parties import Party
from calculators.actions.steps import Pass, Step
from calculators.actions.wording import signed
from calculators.door import Json
from calculators.language import Language
from calculators.sheets import Fight
from calculators.sheets.filled_forms import Inputs, changes, filled_form
from rules_core import InputError, figure


class Outcome:
    """An outcome holds an action's changes. Make it straight after the pass, while the parties are as it left them."""

    def __init__(self, passed: Pass, fight: Fight, fighters: Mapping[str, Inputs], harms: str, drops_at: int) -> None:
        self.changes: list[Json] = []
        self.lines: list[str] = []
        """The card shows one of these lines for each fighter whom the action changes."""
        self.events: list[str] = []
        """These tell of the changes that are not to counters, since the log tells of counters itself."""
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
                if by:
                    self.changes.append({"fighter": who.id, "counter": counter, "by": by})
                told.append(_count(who, counter, labels[counter], by, drops_at if counter == harms else None))
            if who.fighter != who.arrived:
                self.changes.append(
                    {"fighter": who.id, "set": _texts(fight, who, fighters[who.id], passed.given.language)}
                )
            if told or said:
                self.lines.append(f"{who.name}: {'; '.join(told + said)}")


def is_counted(step: Step) -> bool:
    """Say whether a step changes its counter. A cost is not taken from one that was never set, and so seems to be 0."""
    return not (step.is_cost and step.party and step.party.counted(step.counter) is None)


def _count(who: Party[Any, Any], counter: str, label: str, by: int, drops_at: int | None) -> str:
    """Say how a counter changes, what is left of it, and whether the fighter drops."""
    if not by:
        return f"no {label} lost"
    told = f"{label} {signed(by)}"
    if (before := who.counted(counter)) is None:
        return told
    told += f", leaving {figure(before + by)}"
    if drops_at is not None and before + by <= drops_at < before:
        told += ": drops"
    return told


def _texts(fight: Fight, who: Party[Any, Any], inputs: Inputs, language: Language) -> dict[str, str]:
    try:
        return changes(fight.form, inputs, filled_form(fight.form, inputs, language), who.fighter)
    except InputError as error:
        raise InputError(f"{who.name}: {error.message}") from error
