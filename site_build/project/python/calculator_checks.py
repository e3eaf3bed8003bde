"""This module runs a book's calculators and examples, so that an author's mistake fails the build at their line."""

from collections.abc import Mapping
from contextlib import suppress

from calculators.declare import Calculator, Outcome
from calculators.fields import Quantity, RollButton, flattened, nested
from calculators.parts import Remark
from rules_core import Standing
from rules_core.errors import DeclarationError, InputError
from rules_core.examples import Example
from site_build.faults import BuildError, Fault, nearest
from site_build.project.python.declarations import Declarations, Place, blame

ROLLS_TRIED = 20


def check_forms(found: Declarations) -> None:
    """Make each calculator's form, which fails if its signature has a type that no field can hold."""
    for id, calculator in found.calculators.items():
        try:
            _ = calculator.form
        except DeclarationError as error:
            raise BuildError(f"{found.calculators.places[id]}: {id}: {error}") from error
        except Exception as error:  # An annotation may name something that is not defined.
            raise BuildError(blame(error, str(found.calculators.places[id]))) from error


def check_rolls(found: Declarations, rulings: Mapping[str, str]) -> None:
    """Press each Roll button, with the opening inputs and with each example's. A refusal is no fault."""
    for id, calculator in found.calculators.items():
        buttons = [field.name for field in calculator.form.fields if isinstance(field, RollButton)]
        if not buttons:
            continue
        examples = [example.inputs for example in found.examples.values() if example.calculator.id == id]
        for inputs in (calculator.opens, *examples):
            for seed in range(ROLLS_TRIED if inputs is calculator.opens else 1):
                try:
                    with suppress(InputError):
                        calculator.run(dict(flattened(nested(inputs))) | dict.fromkeys(buttons, seed), rulings)
                except (Exception, SystemExit) as error:
                    place = str(found.calculators.places[id])
                    raise BuildError(f"{blame(error, place)} (when {id} is rolled)") from error


def check_real_dice(found: Declarations, rulings: Mapping[str, str]) -> None:
    """Type too much in each box for real dice. The refusal must name an input, or the form could not mark one."""
    for id, calculator in found.calculators.items():
        names = calculator.form.names
        for box in (field for field in calculator.form.fields if isinstance(field, Quantity) and field.sides):
            try:
                _run(calculator, {**calculator.opens, box.name: str(box.most)}, rulings, found.calculators.places[id])
            except BuildError as error:
                if not isinstance(refusal := error.__cause__, InputError):
                    raise
                if (name := (refusal.field or box.name).partition(".")[0]) not in names:
                    place = found.calculators.places[id]
                    raise BuildError(f"{place}: {id} has no input `{name}`.{nearest(name, names)}") from error


def opening(calculator: Calculator, found: Declarations, rulings: Mapping[str, str]) -> Outcome | None:
    """Return the answer that a form opens with, or None if it opens unfinished because it was given no inputs."""
    try:
        return _run(calculator, calculator.opens, rulings, found.calculators.places[calculator.id])
    except BuildError as error:
        if isinstance(error.__cause__, InputError) and error.__cause__.unfinished and not calculator.opens:
            return None
        if isinstance(error.__cause__, InputError) and found.printed:  # A house rule refuses what the book opens with.
            return Outcome([Remark(error.__cause__.message, Standing.HOUSE)], [], [])
        raise


def check_openings(found: Declarations, rulings: Mapping[str, str]) -> None:
    """Open every calculator and example before a page does, so that a failure can be laid at its house rule."""
    for calculator in found.calculators.values():
        opening(calculator, found, rulings)
    for example in found.examples.values():
        at_this_table(example, found, {})


def at_this_table(example: Example, found: Declarations, rulings: Mapping[str, str]) -> Outcome | InputError:
    """Work an example under house rules, and under their `rulings` except where the example names its own."""
    readings = {**example_readings(example), **rulings, **{each.id(): each.key for each in example.rulings}}
    try:
        return _run(_calculator_of(example, found), example.inputs, readings, found.examples.places[example.id])
    except BuildError as error:
        if isinstance(error.__cause__, InputError):
            return error.__cause__
        raise


def worked(example: Example, found: Declarations) -> Outcome:
    """Work an example under its own readings, as the book does."""
    place = found.examples.places[example.id]
    if not isinstance(example.calculator, Calculator):
        raise BuildError(f"{place}: the second argument of the example {example.id} must be a calculator")
    return _run(_calculator_of(example, found), example.inputs, example_readings(example), place)


def _calculator_of(example: Example, found: Declarations) -> Calculator:
    """Return the site's copy of an example's calculator, which reads numbers in the book's language."""
    assert isinstance(example.calculator, Calculator)
    return found.calculators.get(example.calculator.id, example.calculator)


def example_readings(example: Example) -> dict[str, str]:
    assert isinstance(example.calculator, Calculator)
    readings = (*(ruling.default() for ruling in example.calculator.form.rulings.values()), *example.rulings)
    return {reading.id(): reading.key for reading in readings}


def drifting(found: Declarations) -> list[Fault]:
    """Return a fault for each value of an example that differs from the figure pinned for it."""
    return [
        Fault(str(place.file), place.line, "drifting-example", f"the example {id} has drifted: {drift}")
        for id, place in found.examples.places.items()
        for drift in found.examples[id].drift(worked(found.examples[id], found).numbers)
    ]


def _run(calculator: Calculator, inputs: Mapping[str, object], rulings: Mapping[str, str], place: Place) -> Outcome:
    try:
        return calculator.run(inputs, rulings)
    except InputError as error:
        raise BuildError(f"{place}: {calculator.id} refuses its input `{error.field}`: {error}") from error
    except (Exception, SystemExit) as error:
        raise BuildError(blame(error, str(place))) from error
