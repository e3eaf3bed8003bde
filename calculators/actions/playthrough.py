"""This module plays an action as it really goes: on real dice where the GM has typed them, and otherwise on a seed."""

from typing import Any

from calculators.actions.odds import Play
from calculators.actions.step_odds import decision, open_results
from calculators.actions.steps import Given, Pass, Pool, Step
from calculators.dice.throws import throw
from rules_core import InputError
from rules_core.dice import Roller
from rules_core.dice.notation import Roll
from rules_core.working import recording


class _Waiting(Exception):
    """The action stops here, because a step has no dice yet."""


class Playthrough:
    """A playthrough goes as far as its dice allow. Its `fault` is why the rules refused to go on, if they did."""

    def __init__(self, play: Play, given: Given, seed: int | None) -> None:
        self.passed = Pass(given, self._settle)
        self.fair: dict[str, dict[Any, int]] = {}
        """For each step whose results have names, this holds the ways to each result on fair dice."""
        self.fault: InputError | None = None
        self.is_through = False
        self._seed = seed
        with recording() as self.working:
            try:
                play(self.passed)
                self.is_through = True
            except _Waiting:
                pass
            except InputError as error:
                self.fault = error

    def _settle(self, step: Step) -> Any:
        given = self.passed.given
        if step.name:
            self.fair[step.key] = open_results(step)
        if decided := decision(step, given):
            return decided[0]
        read = given.reader(step)
        rolls = [roll for pool in step.pools if (roll := self._throw(pool))]
        if len(rolls) < len(step.pools):
            raise _Waiting
        self.passed.rolls[step] = rolls
        return read(*(roll.total for roll in rolls))

    def _throw(self, pool: Pool) -> Roll | None:
        """Return the pool's roll. There is none before Roll is pressed, or if the roll is refused."""
        given, dice = self.passed.given, pool.dice
        shown = given.texts.get(pool.key, "")
        if isinstance(dice, int) and not shown:
            return Roll(dice)
        try:
            return throw(dice, shown, self._roller(pool), field=pool.key)
        except InputError as error:
            given.faults[pool.key] = error.message
            return None

    def _roller(self, pool: Pool) -> Roller | None:
        """Give each pool dice of its own, so that changing a choice or one step leaves the others as they fell."""
        if self._seed is None:
            return None
        seed = self._seed
        for letter in pool.key.removesuffix(pool.notation):
            seed = (seed * 1_000_003 + ord(letter)) % 2**64
        return Roller(seed)
