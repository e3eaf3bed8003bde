"""This module finds an action's odds, from the same function that rolls it.

The function is run once for each way in which its steps can come out, depth first. Totals that give one result are one
way, and harm is no fork at all, since the function cannot see it: it stays a distribution. So a blast of 100 dice has
four ways. When the ways are too many, the function is run on seeded dice instead, and the odds are an estimate.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import Any, NamedTuple

from calculators.actions.parties import Party
from calculators.actions.step_odds import Budget, TooMuch, decision, results, totals
from calculators.actions.steps import Given, Pass, Pool, Question, Step
from calculators.parts import Remark
from rules_core import Number, Ruling, unshown
from rules_core.dice import Distribution, Roller, opposed
from rules_core.dice.notation import Expression, roll

_MOST_TRIALS, _FEWEST_TRIALS, _MOST_TRIAL_STEPS = 1_000, 200, 10_000
_MOST_WAYS = 300
Play = Callable[[Pass], None]


class Risk(NamedTuple):
    """A fighter's risk is their chance of any loss, their mean loss, and their chance of dropping."""

    hurt: Number = 0
    mean: Number = 0
    drop: Number = 0


class Spread:
    """A spread is an amount that is still to be rolled. It equals only itself, so that it is quick to look up."""

    def __init__(self, ways: dict[int, int]) -> None:
        self.odds = Distribution(ways)
        self.mean = self.odds.mean


class Odds:
    """This gathers what is seen on all the ways through an action. A step's figures are for the times it is reached."""

    def __init__(self, harms: str, drops_at: int, budget: Budget) -> None:
        self.trials = 0
        self.rows: list[Step | Question] = []
        self.remarks: dict[Remark, None] = {}
        self.readings: dict[Ruling, None] = {}
        self.missing: dict[str, None] = {}
        self._reached: defaultdict[str, Number] = defaultdict(int)
        self._seen: defaultdict[str, defaultdict[Any, Number]] = defaultdict(lambda: defaultdict(int))
        self._losses: defaultdict[Party[Any, Any], Counter[tuple[int | Spread, ...]]] = defaultdict(Counter)
        self._likeliest: dict[str, Number] = {}
        self.harms, self._drops_at, self._budget = harms, drops_at, budget
        self.risks: dict[Party[Any, Any], Risk] = {}

    @property
    def is_exact(self) -> bool:
        return not self.trials and self._budget.is_exact

    def reached(self, key: str) -> Fraction:
        return Fraction(self._reached[key], self.trials or 1)

    def chances(self, step: Step) -> dict[Any, Fraction]:
        return {each: Fraction(weight, self._reached[step.key]) for each, weight in self._seen[step.key].items()}

    def mean(self, step: Step) -> Fraction:
        return Fraction(sum(chance * _mean(each) for each, chance in self.chances(step).items()))

    def add(self, passed: Pass, weight: Number) -> None:
        """Count one way through the action. Its `weight` is its chance, or 1 for a trial roll."""
        self._merge(passed, weight)
        losses = defaultdict(list)
        for step, result in passed.results.items():
            self._seen[step.key][result] += weight
            if step.party and step.counter == self.harms and step.sign < 0:
                losses[step.party].append(result)
        for who, amounts in losses.items():
            self._losses[who][tuple(amounts)] += weight  # type: ignore[assignment]
        self.remarks |= dict.fromkeys(passed.remarks)
        self.readings |= passed.readings
        self.missing |= dict.fromkeys(passed.missing)

    def finish(self) -> "Odds":
        """Work out each fighter's risk, once every way has been added."""
        for who, ways in self._losses.items():
            enough = max(1, (who.counted(self.harms) or 0) - self._drops_at)
            risks = [[weight * part for part in self._risk(amounts, enough)] for amounts, weight in ways.items()]
            self.risks[who] = Risk(*(Fraction(sum(column), self.trials or 1) for column in zip(*risks, strict=True)))
        return self

    def _risk(self, amounts: Sequence[int | Spread], enough: int) -> Risk:
        """Return the risk from one way's losses. The fighter drops if they come to `enough`."""
        fixed = sum(each for each in amounts if isinstance(each, int))
        spreads = sorted((each.odds for each in amounts if isinstance(each, Spread)), key=len)
        if not spreads:
            return Risk(1 if fixed > 0 else 0, fixed, 1 if fixed >= enough else 0)
        rest = Distribution({fixed: 1})
        for each in spreads[:-1]:
            self._budget.spend(len(rest) * len(each) // 4)
            rest += each
        more, equal, _ = opposed(spreads[-1], enough - rest)
        unhurt = 0 if fixed else prod(each.chance_of(0) for each in spreads)
        return Risk(1 - unhurt, sum(map(_mean, amounts)), more + equal)

    def _merge(self, passed: Pass, weight: Number) -> None:
        """Keep every row in its order. Where the ways differ on a row, it is shown as on the likeliest."""
        place = len(self.rows)
        for key, row in reversed(passed.rows.items()):
            self._reached[key] += weight
            if key in self._likeliest:
                place = next(place for place, each in enumerate(self.rows) if each.key == key)
            else:
                self.rows.insert(place, row)
            if weight > self._likeliest.get(key, 0):
                self.rows[place], self._likeliest[key] = row, weight


def _mean(amount: int | Spread) -> Number:
    return amount.mean if isinstance(amount, Spread) else amount


def odds_of(play: Play, given: Given, harms: str, drops_at: int) -> Odds:
    """Count an action's exact odds, or estimate them from trial rolls if that is too much work."""
    with unshown():
        try:
            odds = Odds(harms, drops_at, budget := Budget())
            for passed, chance in _every_way(play, given, budget):
                odds.add(passed, chance)
            return odds.finish()
        except TooMuch:
            odds = Odds(harms, drops_at, Budget())
            for passed in _trials(play, given):
                odds.trials += 1
                odds.add(passed, 1)
            return odds.finish()


def _every_way(play: Play, given: Given, budget: Budget) -> Iterator[tuple[Pass, Fraction]]:
    """Play the action once for each way in which its steps can come out, and yield each pass with its chance."""
    trail: list[list[tuple[Any, Fraction]]] = []
    """For each step so far, this holds the results still to be followed. The last is the one being followed now."""
    depth, ways = 0, 1

    def settle(step: Step) -> Any:
        nonlocal depth, ways
        if depth == len(trail):
            weights = results(step, given, budget)
            if step.party and step.pools:
                trail.append([(Spread(weights), Fraction(1))])
            else:
                total = sum(weights.values())
                trail.append([(each, Fraction(weight, total)) for each, weight in reversed(weights.items())])
            if (ways := ways + len(trail[-1]) - 1) > _MOST_WAYS:
                raise TooMuch
        depth += 1
        return trail[depth - 1][-1][0]

    while True:
        depth = 0
        play(passed := Pass(given, settle))
        yield passed, prod((step[-1][1] for step in trail), start=Fraction(1))
        while trail and len(trail[-1]) == 1:
            trail.pop()
        if not trail:
            return
        trail[-1].pop()


def _trials(play: Play, given: Given) -> Iterator[Pass]:
    """Play the action many times on dice from a fixed seed, so that its estimate is the same whenever it is asked."""
    roller, decided = Roller(0), dict[str, tuple[Any] | None]()

    def total(pool: Pool) -> int:
        if real := given.real(pool):
            return real.total
        if not (drawn := _ladder(pool.dice)):
            return roll(pool.dice, Roller(roller.die(10**6))).total
        return drawn[0][bisect(drawn[1], (roller.die(10**6) - 0.5) / 10**6)]

    def settle(step: Step) -> Any:
        if step.key not in decided:
            decided[step.key] = decision(step, given)
        return fixed[0] if (fixed := decided[step.key]) else given.reader(step)(*map(total, step.pools))

    steps = 0
    for trial in range(1, _MOST_TRIALS + 1):
        play(passed := Pass(given, settle))
        yield passed
        steps += len(passed.results)
        if steps > _MOST_TRIAL_STEPS and trial >= _FEWEST_TRIALS:
            return


@lru_cache(maxsize=64)
def _ladder(dice: Expression) -> tuple[list[int], list[float]] | None:
    """List each total with the chance of rolling it or less, so that one draw can stand for any number of dice."""
    if not (odds := totals(dice)[0]):
        return None
    outcomes, weights = zip(*odds.weights(), strict=True)
    return list(outcomes), [weight / odds.total for weight in accumulate(weights)]
