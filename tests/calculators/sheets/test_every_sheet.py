"""What must hold for every sheet that we ship."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators.fields import flattened
from calculators.language import UNSTATED
from calculators.sheets.filled_forms import FilledForm, written
from tests.books import DECLARED
from tests.forms import valid
from tests.sheets import ask, patched, sample, show

every_sheet = pytest.mark.parametrize("sheet", DECLARED.sheets.values(), ids=DECLARED.sheets)
# These have no input that a sheet holds.
UNFILLED = {
    *("dbzx.steady-stream", "dbzx.scatter", "dbzx.throw", "dbzx.mind-control", "dbzx.travel"),
    *("dbzx.total-fuzion", "house.duel", "megaman.turns", "megaman.actions", "megaman.chip-turns"),
}
CHARACTERS = {
    "dbzx.character": sample("dbzx.character", "bizarre"),
    "house.character": {"physical": "9", "move": "5", "skills.body": "12", "blasts.0.ceiling": "100"},
    "megaman.navi": sample("megaman.navi", "voltman"),
    "megaman.operator": {"strength": "2", "quickness": "4", "will_power": "5", "intelligence": "7", "charm": "5"},
    "zenfar.character": {"agility": "25", "strength": "20", "endurance": "9", "flux": "30"},
}


def any_inputs(form):
    return (
        st.randoms(use_true_random=True)
        .map(lambda random: {field.name: valid(field, random) for field in form.fields})
        .map(lambda tree: dict(flattened(tree)))
    )


def test_a_character_can_fill_every_calculator_that_asks_for_one():
    filled = {id for sheet in DECLARED.sheets.values() for fill in sheet.fills for id in fill.calculators}
    assert {id for id in DECLARED.calculators if id not in filled and not id.startswith("dice.")} == UNFILLED


@every_sheet
def test_each_filled_calculator_answers(sheet):
    for id in {id for fill in sheet.fills for id in fill.calculators}:
        calculator = DECLARED.calculators[id]
        inputs = dict(flattened(calculator.opens))
        for fill in sheet.sides(id):
            question = {"inputs": CHARACTERS[sheet.id], "calculator": id, "side": fill.side, "typed": inputs}
            question["fighter"] = {"deflection": "150"}
            for variant in ("", *ask(sheet.id, "fill", **question)["variants"]):
                given = ask(sheet.id, "fill", variant=variant, **question)["inputs"]
                assert given, id
                inputs = patched(inputs, given)
        # The reader has still to say what no sheet holds, and how far to raise it.
        inputs = dict(flattened(calculator.opens)) | inputs
        inputs |= {name: "900" for name in inputs if name.endswith("target") and ".xp" in id}
        assert calculator.run(inputs, {}).values


def test_each_result_that_can_be_applied_is_one_that_its_calculator_gives():
    rolled = {
        "house.overcharge": {"seed": "1"},
        "megaman.attack": {"shown": "1, 12, 2, 6, 6, 5", "damage_roll": "4"},
        "zenfar.attack": {"seed": "1"},
    }
    for sheet in DECLARED.sheets.values():
        for id, value in (pair for counter in sheet.fight.counters for pair in counter.results.items()):
            calculator = DECLARED.calculators[id]
            assert value in calculator.run({**calculator.opens, **rolled.get(id, {})}, {}).numbers, id


@every_sheet
@settings(max_examples=25)
@given(st.data())
def test_any_character_is_shown_and_every_field_is_written_as_it_was_read(sheet, data):
    inputs = data.draw(any_inputs(sheet.form))
    record = FilledForm(sheet.form, inputs, UNSTATED).record
    assert FilledForm(sheet.form, dict(written(sheet.form.fields, record)), UNSTATED).record == record
    inputs[data.draw(st.sampled_from([*sorted(inputs), "name"]))] = data.draw(st.text())
    json.dumps(show(sheet.id, inputs), allow_nan=False)
    replies = [ask(sheet.id, "act", inputs=inputs, action=place) for place in range(len(sheet.actions))]
    for fill in sheet.fills:
        replies.append(ask(sheet.id, "fill", inputs=inputs, calculator=fill.calculators[0], side=fill.side))
    for reply in (*replies, ask(sheet.id, "join", inputs=inputs)):
        assert reply["ok"] or "has a fault" not in reply["error"]["message"], reply


@every_sheet
@settings(max_examples=15)
@given(st.data())
def test_any_fighters_can_take_a_step(sheet, data):
    fighters = {
        str(place): each for place, each in enumerate(data.draw(st.lists(any_inputs(sheet.fight.form), max_size=3)))
    }
    assert ask(sheet.id, "next", fighters=fighters, round=1)["changes"]
    for place in range(len(sheet.fight.moves)):
        assert ask(sheet.id, "move", fighters=fighters, move=place)["ok"]


def test_words_under_a_row_follow_it_past_blank_and_unfinished_ones():
    reply = show("dbzx.character", {"powers.1.name": "Half", "powers.3.kind": "energy-blast", "powers.3.dice": "50"})
    assert reply["read_as"]["powers.3.name"].startswith("50 Power, DV 5")
    assert [(fault["field"], fault["unfinished"]) for fault in reply["faults"]] == [("powers.1.kind", True)]


def test_a_field_that_its_power_does_not_use_is_not_read():
    reply = show("dbzx.character", {"powers.0.kind": "Flight", "powers.0.speed": "Mach 1", "powers.0.dice": "abc"})
    assert (reply["faults"], reply["read_as"]["powers.0.name"][:8]) == ([], "10 Power")


def test_rows_past_the_limit_are_reported():
    assert "Ki powers past the first 60" in show("dbzx.character", {"powers.60.kind": "flight"})["html"]["cautions"]


def test_names_and_notes_stay_text():
    inputs = {"notes": "<script>", "powers.0.kind": "flight", "powers.0.name": '"><script>', "<script>": "1"}
    html = "".join(show("dbzx.character", inputs)["html"].values())
    assert html.count("&lt;script&gt;") == 2
    assert "<script" not in html
