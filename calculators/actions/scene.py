"""This module holds the scene, which is all that an action's function can see and do."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from calculators.actions.parties import C, F, Party
from calculators.actions.steps import Pass, Pool, Question, Step
from calculators.fields import Quantity
from calculators.parts import Remark
from calculators.sheets import Caution, Fight
from rules_core import Rule, Ruling, figure
from rules_core.errors import DeclarationError

T = TypeVar("T")
Result = TypeVar("Result", bound=Hashable)
R = TypeVar("R", bound=Ruling)
Dice = str | Mapping[str, str]
"""A step's dice are notation such as `3d6`, or several rolls by the words before each: `{"Attack 23 +": "3d6"}`."""
Link = Rule[..., Any] | None


def _total(*totals: int) -> int:
    return sum(totals)


class Scene(Generic[C, F]):
    """A scene has the `actor`, the chosen `targets`, and all the `others`. Nothing changes until the GM applies it."""

    def __init__(
        self,
        fight: Fight,
        harms: str,
        parties: Sequence[Party[C, F]],
        actor: Party[C, F],
        readings: Mapping[str, str],
        first: Pass,
    ) -> None:
        self.actor = actor
        self.others = [each for each in parties if each is not actor]
        self.targets: Sequence[Party[C, F]] = ()
        self._fight, self._harms, self._readings, self._pass = fight, harms, readings, first
        self._counters = {counter.name: counter.label for counter in fight.counters}

    @property
    def target(self) -> Party[C, F]:
        return self.targets[0]

    def ruling(self, ruling: type[R], of: Party[C, F] | None = None) -> R:
        """Return the reading in force, and name it on the card. A shared character may have brought its own."""
        key = (of and of.readings.get(ruling.id())) or self._readings.get(ruling.id())
        reading = next((each for each in ruling if each.key == key), ruling.default())
        self._pass.readings[reading] = None
        return reading

    def say(self, remark: Remark) -> None:
        """Show a remark on the card, such as a ruling or a gap. A Caution comes first, and never blocks."""
        self._pass.remarks.append(remark)

    # A `folded` question is shown inside the next step.

    def choose(self, label: str, options: Mapping[str, T], usual: str = "", *, folded: bool = False) -> T:
        """Show a button for each option, and return the one chosen. That is the first, unless another is `usual`."""
        question = Question(f"choice|{label}", label, usual or next(iter(options)), tuple(options))
        if len(options) > 1:
            self._put(question, folded)
        return options[self._pass.given.answer(question)]

    def ask(self, label: str, usual: bool, *, folded: bool = False) -> bool:
        return self.choose(label, {"Yes": True, "No": False}, "Yes" if usual else "No", folded=folded)

    def number(self, label: str, usual: int = 0, *, least: int = 0, most: int = 10**9, folded: bool = False) -> int:
        self._put(question := Question(f"number|{label}", label, figure(usual)), folded)
        typed: int | None = self._pass.given.value(question.key, Quantity(label, least=least, most=most))
        return usual if typed is None else typed

    def noted(self, who: Party[C, F], field: str, meanwhile: T) -> T:
        """Return a field of the fighter. While it is blank, the card asks for it and shows no odds. Apply keeps it."""
        value: T | None = getattr(who.fighter, field)
        if value in (None, ""):
            box = next(each for each in self._fight.form.fields if each.name == field)
            question = Question(f"noted|{who.id}|{field}", f"{who.name}: {box.label}", "", hint=box.hint)
            self._put(question, False)
            if (value := self._pass.given.value(question.key, box)) is None:
                self._pass.missing.append(question.label)
            else:
                self.mark(who, "", **{field: value})
        return meanwhile if value is None else value

    def test(
        self, label: str, dice: Dice, passes: Callable[..., bool], *, words: Sequence[str] = (), rule: Link = None
    ) -> bool:
        """Roll the dice, and return `passes(total, …)`. `words` name passing and failing. A skipped test passes."""
        passed, failed = words or ("Succeeds", "Fails")
        return self.roll(label, dice, passes, skipped=True, name=lambda ok: passed if ok else failed, rule=rule)

    def roll(
        self,
        label: str,
        dice: Dice,
        read: Callable[..., Result],
        *,
        skipped: Result,
        name: Callable[[Result], str] | None = None,
        rule: Link = None,
    ) -> Result:
        """Roll the dice, and return `read(total, …)`, which is a count or anything that `name` has a word for.

        The fewer results it has, the quicker the odds are counted.
        """
        if name is None and not isinstance(skipped, int):
            raise DeclarationError(f"the results of “{label}” are not numbers, so it needs a `name` for them")
        result: Result = self._settle(self._step(label, dice, read, skipped, rule, name=name))
        return result

    def amount(self, label: str, amount: int, *, rule: Link = None) -> int:
        """Give a figure a row of its own, where the GM can adjust it or skip it for 0, and return what it is then."""
        return self.roll(label, {}, lambda: amount, skipped=0, rule=rule)

    def faces(self) -> tuple[int, ...]:
        """Return each die of the last roll. They are unknown while odds are counted, so use them only for words."""
        rolls = self._pass.rolls.get(next(reversed(self._pass.results)), ())
        return tuple(die.result for roll in rolls for group in roll.groups for die in group.dice)

    def harm(
        self, who: Party[C, F], label: str, dice: Dice | int, read: Callable[..., int] = _total, *, rule: Link = None
    ) -> None:
        """Make a fighter lose `read(total, …)`. It returns nothing, which lets a big roll be counted exactly."""
        self._count(who, self._harms, label, dice, read, rule)

    def pay(self, who: Party[C, F], counter: str, amount: int | str, label: str = "Cost", *, rule: Link = None) -> None:
        """Take a number or dice off a counter that is being counted. Being short is said, and blocks nothing."""
        left = who.left(counter)
        paid = self._count(who, counter, label, amount, _total, rule, is_cost=True)
        if paid and left is not None and paid > left:
            short = f"{figure(paid)} {self._counters[counter]}, having {figure(left)}"
            self.say(Caution(f"{who.name} cannot pay {short}."))

    def gain(self, who: Party[C, F], counter: str, amount: int | str, label: str, *, rule: Link = None) -> None:
        self._count(who, counter, label, amount, _total, rule, sign=1)

    def mark(self, who: Party[C, F], words: str, **fields: object) -> None:
        """Change fields of the fighter. The `words` follow their name in the log: `is stunned`."""
        changed = replace(who.fighter, **fields)  # type: ignore[arg-type]
        self._pass.marks.append((who, words if changed != who.fighter else ""))
        who.fighter = changed

    def play(self, resolve: Callable[["Scene[C, F]"], None], afresh: Pass) -> None:
        """Go through an action from its start. Only the engine calls this."""
        for who in (self.actor, *self.targets, *(who for who, _ in self._pass.marks)):
            who.restore()
        for step in self._pass.results:
            if step.party:
                step.party.restore()
        self._pass = afresh
        try:
            resolve(self)
        finally:
            afresh.rows |= {question.key: question for question in afresh.folded}

    def _put(self, question: Question, folded: bool) -> None:
        if not folded:
            self._pass.rows[question.key] = question
        elif question not in self._pass.folded:
            self._pass.folded.append(question)

    def _count(
        self,
        who: Party[C, F],
        counter: str,
        label: str,
        amount: Dice | int,
        read: Callable[..., int],
        rule: Link,
        **facts: Any,
    ) -> int:
        """Add a step that changes a counter. Return its amount if it needs no dice, and otherwise 0."""
        if counter not in self._counters:
            raise DeclarationError(f"`{counter}` is not a counter of the Fight, which has: {', '.join(self._counters)}")
        facts |= {"party": who, "counter": counter}
        if not isinstance(amount, int):
            self._settle(self._step(label, amount, read, 0, rule, **facts))
            return 0
        step = self._step(label, {}, lambda: read(amount), 0, rule, **facts)
        fixed: int = self._settle(step)
        who.paid[counter] = who.paid.get(counter, 0) - step.sign * fixed
        return fixed

    def _step(self, label: str, dice: Dice, read: Callable[..., Any], skipped: Any, rule: Link, **facts: Any) -> Step:
        key = label
        while key in self._pass.rows:
            key += "'"
        named = {"": dice} if isinstance(dice, str) else dice
        pools = [Pool(f"dice|{key}|{place}|{each}", words, each) for place, (words, each) in enumerate(named.items())]
        step = self._pass.rows[key] = Step(key, label, pools, read, skipped, rule, questions=self._pass.folded, **facts)
        self._pass.folded = []
        return step

    def _settle(self, step: Step) -> Any:
        self._pass.results[step] = result = self._pass.settle(step)
        return result
