"""This module finds the question that a roll asks, such as “12 or less?”, for the Dice page and a tapped roll."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from calculators import Chance, Remark, Value
from rules_core import InputError, figure, percent
from rules_core.dice import notation
from rules_core.dice.notation import Expression
from rules_core.dice.notation.tree import TESTS, Operation, Successes, Sum, groups, is_check

_WORDS = {">=": "{} or more", ">": "More than {}", "<=": "{} or less", "<": "Less than {}", "=": "Exactly {}"}
_NEAR_CERTAIN = 0.999


class Question(NamedTuple):
    """A question holds the dice that are rolled, and the test, if there is one, that their total must pass."""

    dice: Expression
    test: str = ""
    target: int = 0

    @classmethod
    def of(cls, expression: Expression) -> "Question":
        if not is_check(expression):
            return cls(expression)
        if any(groups(expression.right)):
            return cls(Operation("vs", expression.left, expression.right), expression.operator)
        return cls(expression.left, expression.operator, int(notation.mean(expression.right).value))

    @property
    def is_contest(self) -> bool:
        return isinstance(self.dice, Operation) and self.dice.operator == "vs"

    @property
    def compares(self) -> bool:
        """Say whether the roll is a check or a contest, whose total is no amount of anything."""
        return bool(self.test) or self.is_contest

    @property
    def label(self) -> str:
        return "Succeeds" if self.is_contest and not self.target else _WORDS[self.test].format(figure(self.target))

    @property
    def wanted(self) -> Callable[[float], bool] | None:
        """This function says which totals to mark on a chart. It is None if the roll asks nothing."""
        if self.test:
            return lambda total: TESTS[self.test](total, self.target)
        return (lambda margin: margin > 0) if self.is_contest else None

    @property
    def check(self) -> Operation:
        return Operation(self.test, self.dice, self.target)

    def verdict(self, total: int) -> Iterator[Value]:
        if self.test:
            yield Value("success", self.passes(total), "Result", text=success_or_failure(self.passes(total)))
        elif self.is_contest:
            yield margin_of(total)

    def passes(self, total: int) -> bool:
        return bool(TESTS[self.test](total, self.target))

    def in_brief(self, total: int, written: str) -> str:
        """Return a roll as it stands in a line of text: its `written` total, after the verdict if it is a check."""
        return f"{success_or_failure(self.passes(total))} ({written})" if self.test else written


def success_or_failure(passes: bool) -> str:
    return "Success" if passes else "Failure"


def margin_of(lead: int) -> Value:
    return Value(
        "margin", lead, "Result", text=f"{'Win' if lead > 0 else 'Lose'} by {figure(abs(lead))}" if lead else "A tie"
    )


def other_reading(expression: Expression) -> Iterator[Remark]:
    """Warn that a test at the end of a roll counts single dice, since it may have been meant for the total."""
    if check := _on_the_total(expression):
        with suppress(InputError):
            chance = percent(notation.chance(check, 1).value)
            yield Remark(
                f"This counts single dice. To test their total, write {notation.write(check)}: that is {chance}."
            )


def as_total(expression: Expression) -> Iterator[Chance]:
    """Yield the chance that the total passes such a test, if it is open enough that someone may have meant that."""
    if isinstance(expression, Successes) and (check := _on_the_total(expression)):
        with suppress(InputError):
            if 0 < (chance := notation.chance(check, 1).value) < _NEAR_CERTAIN:
                yield Chance("as_total", chance, "If you meant the total")


def meeting(question: Question) -> Iterator[Chance]:
    """Yield the chance of at least equalling a plain number, since most games let such a tie succeed."""
    match question.dice:
        case Operation("vs", left, int(target)) if not question.test:
            yield Chance("meets", notation.chance(left, target).value, _WORDS[">="].format(figure(target)))


def _on_the_total(expression: Expression) -> Operation | None:
    match expression:
        case Successes(count, die, test, target) if count > 1:
            return Operation(test, Sum(count, die), target)
        case Operation("+" | "-", _, right) if check := _on_the_total(right):
            return replace(check, left=replace(expression, right=check.left))
    return None
