"""One Python answers for every book of a site, and each book's numbers are read in that book's own language."""

import json
from dataclasses import dataclass
from fractions import Fraction

import pytest

from calculators import Remark, Value, browser, calculator
from calculators.actions import FightAction, fight_actions
from calculators.fields import flattened
from calculators.sheets import Character, Counter, Fight, Fighter, Sheet, Turn


@dataclass(frozen=True)
class Porter(Character):
    load: Fraction = Fraction(0)


@dataclass(frozen=True)
class Runner(Fighter):
    pace: Fraction = Fraction(0)


def view(porter: Porter):
    yield Value("load", porter.load, "Load")


def order(runners):
    return [Turn([place], str(runner.pace)) for place, runner in enumerate(runners)]


def shove(scene):
    scene.say(Remark(f"Pace {scene.actor.fighter.pace}, force {scene.number('Force')}."))


SHEET = Sheet("any.porter", "Porter", view, fight=Fight(fighter=Runner, order=order, counters=[Counter("hp", "HP")]))


@fight_actions("any.actions", harms="hp")
def actions(scene):
    yield FightAction("Shove", shove, most=0)


@calculator("any.weigh", "Weigh")
def weigh(kg: Fraction) -> Fraction:
    return kg


@pytest.fixture(autouse=True)
def two_books(monkeypatch):
    """The German `burg` and the English `keep` share their declarations, so nothing may be left on those."""

    def index(book):
        names = {"sheet": "SHEET", "actions": "actions", "calculator": "weigh"}
        found = {kind: {f"{book}.it": (__name__, name)} for kind, name in names.items()}
        return found | {"headings": {}} | ({"decimal": ","} if book == "burg" else {})

    monkeypatch.setattr(browser, "_index", index)


def ask(op, **sent):
    return json.loads(browser.handle(json.dumps({"op": op, "root": "", "rulings": {}, **sent})))


def load_on_sheet(book):
    return ask("sheet", sheet=f"{book}.it", do="show", inputs={"load": "1,500"})["values"]["load"]


def initiative_in_plain_tracker(book):
    fighters = {"a": {"initiative": "1,500"}}
    reply = ask("plain-tracker", sheet=f"{book}.plain-tracker", initiative="1d20", do="order", fighters=fighters)
    return float(reply["turns"][0]["says"].removeprefix("at "))


def pace_in_tracker(book):
    return Fraction(ask("sheet", sheet=f"{book}.it", do="order", fighters={"a": {"pace": "1,500"}})["turns"][0]["says"])


def card(book, given):
    fighters = {"a": {"inputs": {"pace": "1,500"}, "counters": {}}}
    sent = {"actions": f"{book}.it", "sheet": f"{book}.it", "fighters": fighters, "actor": "a", "given": given}
    return ask("action", action=(0, "Shove"), targets=[], **sent)


def pace_in_action(book):
    return Fraction(card(book, {})["body"].partition("Pace ")[2].partition(",")[0])


def weight_in_calculator(book):
    return ask("calculate", calculator=f"{book}.it", inputs={"kg": "1,500"})["values"]["result"]


READERS = [load_on_sheet, initiative_in_plain_tracker, pace_in_tracker, pace_in_action, weight_in_calculator]


@pytest.mark.parametrize("first", READERS)
@pytest.mark.parametrize("second", READERS)
def test_one_books_decimal_mark_never_reaches_another(first, second):
    assert [first("burg"), second("keep"), second("burg"), first("keep")] == [1.5, 1500, 1.5, 1500]


def test_the_boxes_on_an_actions_card_are_read_in_the_books_language():
    assert "force 2000." in card("keep", {"number|Force": "2,000"})["body"]
    assert "force 2." in card("burg", {"number|Force": "2,000"})["body"]


@pytest.mark.parametrize("book", ["burg", "keep"])
def test_a_number_that_python_puts_in_a_form_is_read_back_the_same_in_any_language(book):
    inputs = dict(flattened({"kg": 1.125}))
    assert ask("calculate", calculator=f"{book}.it", inputs=inputs)["values"] == {"result": 1.125}


def test_asking_leaves_the_declared_calculator_as_it_was():
    weight_in_calculator("burg")
    assert weigh.run({"kg": "1,500"}, {}).numbers == {"result": 1500}
