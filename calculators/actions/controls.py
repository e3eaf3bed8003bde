"""This module chooses the controls of an action's card, and fills them with what the GM has entered.

`calculators.controls` draws them, as it does those of a calculator. Each is named by its key in `Given`.
"""

from collections.abc import Mapping

from calculators.actions.steps import Given, Pool, Question
from calculators.controls.boxes import Control, text_box
from calculators.controls.switches import RULING_BADGE, Radio, fold, radio_row, ruling_switch
from calculators.controls.tags import element
from calculators.markup import escape
from rules_core import Ruling


class CardControls:
    """This draws the controls of one card. Its `scope` keeps their ids apart from those of another book's card."""

    def __init__(self, scope: str, given: Given) -> None:
        self._scope, self._given = scope, given

    def question(self, question: Question) -> str:
        if not question.options:
            return self.box(question.key, question.label, hint=question.hint, usual=question.usual)
        options = {option: option for option in question.options}
        return self.options(question.key, question.label, options, self._given.answer(question))

    def real_dice(self, pool: Pool) -> str:
        label = f"Real dice: {pool.label} {pool.notation}"
        return self.box(pool.key, label, hint="Each die, or the dice's total", holds_dice=True)

    def box(self, key: str, label: str, *, hint: str, usual: str = "", holds_dice: bool = False) -> str:
        text, fault = self._given.texts.get(key, ""), self._given.faults.get(key, "")
        control = Control(
            scope=self._scope, name=key, label=label, text=text, hint=hint, fault=fault, holds_dice=holds_dice
        )
        return _row(key, text_box(control, placeholder=usual))

    def options(self, key: str, label: str, options: Mapping[str, str], chosen: str) -> str:
        radios = [Radio(*option) for option in options.items()]
        return _row(key, radio_row(key, label, radios, chosen, "ts-options", marks={}))

    def ruling(self, reading: Ruling) -> str:
        """Draw a fold that names the reading in force, and holds its switch and its evidence."""
        summary = f"<small>{RULING_BADGE}{escape(reading.question())} <b>{escape(reading.label)}</b></small>"
        inside = f"{ruling_switch(reading, 'Read it as', 'ts-options')}<p>{escape(reading.evidence)}</p>"
        return fold(summary, inside, look="ts-step", key=f"switch|{reading.id()}")


def _row(key: str, html: str) -> str:
    """Wrap a control with its key, by which the page keeps it, and the focus in it, when the card is drawn again."""
    return element("div", {"data-key": key, "class": "ts-ask"}, html)
