"""This module writes an action's card as HTML: the odds, a row for each choice and step, and the rulings in force.

The page keeps an element for as long as its `data-key` is drawn again.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from calculators.actions.controls import CardControls
from calculators.actions.odds import Odds, Risk
from calculators.actions.outcome import is_counted
from calculators.actions.parties import Party
from calculators.actions.playthrough import Playthrough
from calculators.actions.step_odds import named_results
from calculators.actions.steps import SKIP, Question, Step
from calculators.actions.wording import answers_told, dice_told, override_told, result_told
from calculators.controls.switches import fold
from calculators.declare import Outcome
from calculators.markup import Links, escape, fragments
from calculators.parts import Grid, Part, Remark, Value
from calculators.sheets import Caution, Fight
from calculators.sheets.markup import details
from rules_core import Number, figure, percent

_RARE = Fraction(1, 100)
"""A step less likely than this, such as a backlash, has no row until it happens."""


class Card:
    """A card shows one action. Its `odds` are None once the dice have settled everything, or if the rules refuse it."""

    def __init__(self, fight: Fight, played: Playthrough, odds: Odds | None, links: Links, scope: str) -> None:
        self._fight, self._played, self._odds, self._links = fight, played, odds, links
        self._passed, self._given = played.passed, played.passed.given
        self._controls = CardControls(scope, self._given)
        self.missing = list(odds.missing if odds else dict.fromkeys(self._passed.missing))

    def headline(self, actor: Party[Any, Any], hurt: Sequence[Party[Any, Any]], drops_at: int) -> str:
        """Write the top of the card: what the actor pays, and the risk to each target and to anyone else."""
        if self.missing:
            return ""
        values = [Value("cost", 0, "Cost", text=cost)] if (cost := self._cost(actor)) else []
        if not self._odds:
            return self._html(values)
        risks = self._odds.risks
        labels = ("Hurts", "Mean loss", "Drops" if drops_at >= 0 else "Collapses")
        figures = [self._risk(who, risks.get(who, Risk()), drops_at) for who in hurt]
        more: list[Part] = []
        if len(hurt) == 1:
            named = zip(Risk._fields, risks.get(hurt[0], Risk()), labels, figures[0], strict=True)
            values += [Value(name, number, label, text=text) for name, number, label, text in named]
        elif hurt:
            more.append(
                Grid("", ("Target", *labels), [(who.name, *row) for who, row in zip(hurt, figures, strict=True)])
            )
        for who, risk in risks.items():
            if risk.hurt and who not in hurt:
                chance, mean, drop = self._risk(who, risk, drops_at)
                more.append(Remark(f"Risk to {who.name}: hurt {chance}, mean {mean}, {labels[2].lower()} {drop}"))
        if not self._odds.is_exact:
            source = f"{figure(self._odds.trials)} trial rolls" if self._odds.trials else "the bell curve"
            more.append(Remark(f"These odds are an estimate, from {source}."))
        return self._html(values + more)

    def body(self) -> str:
        """Write the rows, cautions, rulings and working.

        While a fighter's figure is missing only its box is shown, as the rest would be guesses.
        """
        rows = list(self._rows())
        noted = [row for row in rows if isinstance(row, Question) and not row.usual]
        first = "".join(map(self._controls.question, noted))
        if self.missing:
            return first
        said = dict.fromkeys((*self._passed.remarks, *(self._odds.remarks if self._odds else ())))
        cautions, remarks = ([each for each in said if isinstance(each, Caution) is wanted] for wanted in (True, False))
        # A calculator would refuse this, but here what is struck out may be only the target's armour.
        if any(change.strikes for step in self._played.working for change in step.amended):
            cautions.append(Caution("This counts something that is struck out. Change the sheet, or let it stand."))
        rest = (row for row in rows if row not in noted)
        readings = self._passed.readings | (self._odds.readings if self._odds else {})
        told = fragments(Outcome([], self._played.working, []), self._links)
        return (
            f'{first}<div data-key="cautions" class="ts-cautions">{self._html(cautions)}</div>'
            + "".join(self._controls.question(row) if isinstance(row, Question) else self._step(row) for row in rest)
            + "".join(map(self._controls.ruling, readings))
            + f'<div data-key="remarks">{told["details"]}{self._html(remarks)}</div>'
            + (told["working"] and fold("Working", told["working"], look="ts-working", key="working"))
        )

    def _html(self, parts: Sequence[Part]) -> str:
        shown = fragments(Outcome(list(parts), [], []), self._links)["headline"]
        return shown + details([part for part in parts if not isinstance(part, Value)], self._links)

    def _cost(self, actor: Party[Any, Any]) -> str:
        paid = [(step, amount) for step, amount in self._passed.results.items() if step.is_cost and step.party is actor]
        return ", ".join(result_told(step, amount, self._fight) for step, amount in paid if amount)

    def _risk(self, who: Party[Any, Any], risk: Risk, drops_at: int) -> tuple[str, str, str]:
        """Write the chance that a fighter is hurt, their mean loss, and the chance that they drop."""
        assert self._odds
        left = who.counted(self._odds.harms)
        drop = "not known" if left is None else "already" if left <= drops_at else self._chance(risk.drop)
        return self._chance(risk.hurt), self._about("<0.1" if 0 < 20 * risk.mean < 1 else figure(risk.mean, 1)), drop

    def _about(self, text: str) -> str:
        return f"≈{text}" if self._odds and not self._odds.is_exact else text

    def _chance(self, chance: Number) -> str:
        return self._about(f"{figure(100 * chance, 0)}%" if self._odds and self._odds.trials else percent(chance))

    def _rows(self) -> Iterator[Step | Question]:
        """Yield each row that has been reached, has something entered in it, or is likely enough to be reached."""
        if not self._odds:
            yield from self._passed.rows.values()
            return
        for row in self._odds.rows:
            keys = [row.key] if isinstance(row, Question) else [f"set|{row.key}", f"by|{row.key}", *_boxes(row)]
            is_needed = any(key in self._given.texts or key.startswith("noted|") for key in keys)
            if row.key in self._passed.rows or is_needed or self._odds.reached(row.key) >= _RARE:
                yield self._passed.rows.get(row.key, row)

    def _step(self, step: Step) -> str:
        """Draw a step as a fold. Its summary gives the result or the odds, and its controls are inside."""
        ways = self._played.fair.get(step.key, {})
        under = [dice_told(step, self._passed), self._before(step, ways), *answers_told(step.questions, self._passed)]
        under += [override_told(step, self._passed), "" if is_counted(step) else "not counted"]
        is_settled = step in self._passed.results
        result = result_told(step, self._passed.results[step], self._fight) if is_settled else self._outlook(step)
        mark = " data-settled" if is_settled and step.pools else ""
        summary = (
            f"<b>{escape(step.label)}</b> <span{mark}>{escape(result)}</span>"
            f" <small>{escape(' · '.join(filter(None, under)))}</small>"
        )
        outcomes = {"": "By the dice" if step.pools else "As listed"}
        if step.name:
            outcomes |= {name: name for name in named_results(step, ways or self._chances(step))}
        inside = [
            *map(self._controls.question, step.questions),
            *map(self._controls.real_dice, step.pools),
            "" if step.name else self._controls.box(f"by|{step.key}", "Adjust by", hint="Such as +5 or −5"),
            self._controls.options(f"set|{step.key}", "Result", outcomes | {SKIP: "Skip"}, self._given.outcome(step)),
            f"<p>{self._links.to(step.rule.id)}</p>" if step.rule else "",
        ]
        has_fault = any(key in self._given.faults for key in (f"by|{step.key}", *_boxes(step)))
        return fold(summary, "".join(inside), is_open=has_fault, look="ts-step", key=f"step|{step.key}")

    def _chances(self, step: Step) -> dict[Any, Any]:
        return self._odds.chances(step) if self._odds else {}

    def _outlook(self, step: Step) -> str:
        """Say how a step that has no result yet is likely to come out."""
        chances = self._chances(step)
        if not (self._odds and chances):
            return ""
        if isinstance(step.skipped, bool) and step.name:
            return f"{step.name(True)} {self._chance(chances.get(True, 0))}"
        if step.name:
            likeliest = sorted(chances, key=chances.__getitem__, reverse=True)
            return ", ".join(f"{step.name(each)} {self._chance(chances[each])}" for each in likeliest)
        if not step.pools and len(chances) == 1:
            return result_told(step, self._odds.mean(step), self._fight)
        mean = f"mean {self._about(result_told(step, self._odds.mean(step), self._fight))}"
        return mean if step.party else f"1 or more {self._chance(1 - chances.get(0, 0))}, {mean}"

    def _before(self, step: Step, ways: dict[Any, int]) -> str:
        """Say how likely a step's result was before its dice fell."""
        if not (ways and step in self._passed.rolls):
            return ""
        return f"{percent(Fraction(ways.get(self._passed.results[step], 0), sum(ways.values())))} chance"


def _boxes(step: Step) -> list[str]:
    """List the keys of a step's boxes for real dice, and of its questions."""
    return [*(pool.key for pool in step.pools), *(question.key for question in step.questions)]
