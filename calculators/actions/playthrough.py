"""An action as it really goes: on real dice where they are given, and else on a seed."""

from typing import Any

from calculators.actions.counting import decision, open_results
from calculators.actions.odds import Play
from calculators.actions.steps import Given, Pass, Pool, Step
from rules_core import InputError
from rules_core.dice import Roller
from rules_core.dice.notation import Roll, roll
from rules_core.working import recording


class _Waiting(Exception):
    """A step has no dice yet."""


class Rolled:
    """It goes as far as the dice allow. `fault` is why the rules or the dice refused to go on."""

    def __init__(self, play: Play, given: Given, seed: int | None) -> None:
        self.passed = Pass(given, self._settle)
        self.fair: dict[str, dict[Any, int]] = {}
        """The ways to each named result, by step."""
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
        read, real = given.reader(step), [given.real(pool) for pool in step.pools]
        rolls = self.passed.rolls[step] = [
            typed or self._roll(pool) for pool, typed in zip(step.pools, real, strict=True)
        ]
        return read(*(each.total for each in rolls))

    def _roll(self, pool: Pool) -> Roll:
        dice = pool.dice
        if isinstance(dice, int):
            return Roll(dice)
        if self._seed is None or pool.key in self.passed.given.faults:
            raise _Waiting
        # Each pool has dice of its own, so that changing a choice or one step leaves the others as they fell.
        seed = self._seed
        for letter in pool.key.removesuffix(pool.notation):
            seed = (seed * 1_000_003 + ord(letter)) % 2**64
        try:
            return roll(dice, Roller(seed))
        except InputError as error:
            self.passed.given.faults[pool.key] = f"{error.message} Type a total."
            raise _Waiting from error
