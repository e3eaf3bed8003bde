"""What must hold for every calculator and example that we ship."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators.fields import RollButton, flattened, nested
from calculators.markup import Links, fragments
from calculators.parts import Chance
from rules_core import InputError
from site_build.project.python.calculator_checks import worked
from tests.books import DECLARED
from tests.forms import valid

every_calculator = pytest.mark.parametrize("calculator", DECLARED.calculators.values(), ids=DECLARED.calculators)


@pytest.mark.parametrize("example", DECLARED.examples.values(), ids=DECLARED.examples)
def test_example(example):
    assert example.drift(worked(example, DECLARED).numbers) == []


@every_calculator
def test_it_opens_with_an_answer_and_linked_working(calculator):
    outcome = calculator.run(calculator.opens, {})
    assert outcome.values
    assert outcome.steps
    assert [step.text for step in outcome.steps if step.rule not in DECLARED.rules] == []


@pytest.mark.parametrize(
    "calculator",
    [each for each in DECLARED.calculators.values() if any(isinstance(f, RollButton) for f in each.form.fields)],
    ids=lambda each: each.id,
)
def test_a_roll_shows_in_the_headline(calculator):
    def headline(**roll):
        return fragments(calculator.run({**calculator.opens, **roll}, {}), Links({}, ""))["spoken"]

    assert any(headline(seed=seed) != headline() for seed in range(5))


def answers(calculator, inputs, rulings):
    """Whether there is an answer. Either it is sound, or the refusal names its field."""
    try:
        outcome = calculator.run(inputs, rulings)
    except InputError as error:
        assert error.message
        assert error.field, error.message
        return False
    json.dumps(outcome.numbers, allow_nan=False)
    assert all(0 <= part.value <= 1 for part in outcome.parts if isinstance(part, Chance))
    assert len(outcome.numbers) == len(outcome.values)
    assert outcome.steps
    assert {step.rule for step in outcome.steps} <= DECLARED.rules.keys()
    assert "None" not in fragments(outcome, Links({}, ""))["spoken"]
    return True


@every_calculator
def test_valid_inputs_are_answered_in_every_field(calculator):
    """A seeded walk from the opening question. Fields limit one another, so a step that is refused is taken back."""
    random, fields, opening = Random(calculator.id), calculator.form.fields, nested(calculator.opens)
    inputs, untried, answered = opening, {field.name for field in fields}, 0
    for _ in range(5000):
        chosen = [field for field in fields if random.random() < (0.5 if field.name in untried else 0.2)]
        changed = {field.name: valid(field, random) for field in chosen}
        asked = (inputs if random.random() < 0.7 else opening) | changed
        rulings = {each.id(): random.choice(list(each)).key for each in calculator.form.rulings.values()}
        if asked != inputs and answers(calculator, asked, rulings):
            inputs, answered = asked, answered + 1
            untried -= {name for name, sent in changed.items() if sent not in (None, False)}
        if answered >= 30 and not untried:
            return
    pytest.fail(f"{answered} answers, and none with a value in {sorted(untried)}")


@every_calculator
@settings(max_examples=10)
@given(st.data())
def test_any_text_gives_an_answer_or_our_error(calculator, data):
    inputs = dict(flattened(nested(calculator.opens)))
    inputs[data.draw(st.sampled_from(sorted(inputs)))] = data.draw(st.text() | st.text("0123456789 ,.+-/kd%"))
    answers(calculator, inputs, {})
