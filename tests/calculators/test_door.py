import json
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators import Flag, Grid, Quantity, Remark, Rows, Seed, Value, calculator
from calculators.door import answer
from calculators.markup import Links, fragments
from rules_core import InputError, Reading, Ruling, Standing, rule, show
from rules_core.errors import DeclarationError


class Haggle(Ruling, id="keep.haggle"):
    """May the price be halved?"""

    NEVER = Reading("Never", "The list is firm.")
    HALF_PRICE = Reading("Half price", "The example pays half.")


class Metal(Enum):
    COLD_IRON = "Cold iron"
    SILVER = "Silver"


@dataclass
class Item:
    price: Annotated[int, Quantity(most=1000)]
    count: int = 1


@rule("keep.prices", Standing.INFERRED)
def total(items):
    show("Add <them> up")
    return sum(item.price * item.count for item in items)


@calculator("keep.shop", "Shopping")
def shop(
    items: Annotated[tuple[Item, ...], Rows(most=3)],
    metal: Metal = Metal.COLD_IRON,
    size: Literal["small", "large"] | None = None,
    rushed: bool = False,
    roll: Annotated[int, Quantity(percentile=True)] = 0,
    tips: tuple[int, ...] = (),
    name: str = "",
    seed: Seed = None,
    *,
    haggle: Haggle,
):
    cost = (
        total(items) * (2 if metal is Metal.SILVER else 1) + 10 * rushed + roll + sum(tips) + 1000 * (size == "large")
    )
    yield Value("cost", cost // (2 if haggle is Haggle.HALF_PRICE else 1), "Cost", unit=name)
    yield Remark(name)
    yield Grid(name, [name], [[name]])


def ask(inputs, defaults=None, **request):
    request = {"calculator": "keep.shop", "inputs": inputs, **request}
    return answer(request, {shop.id: shop}, {Haggle.id(): Haggle}, defaults).answer


ONE = {"items.0.price": "100"}


@pytest.mark.parametrize(
    ("inputs", "cost"),
    [
        ({"items": [{"price": 100, "count": "2"}, {"price": 5.0}]}, 205),
        ({"items.10.price": "5", "items.2.price": "100", "items.3.price": " "}, 105),
        ({**ONE, "metal": "SILVER", "size": "Large"}, 1200),
        ({**ONE, "metal": "cold iron", "size": "none", "rushed": "", "roll": None}, 100),
        ({**ONE, "rushed": True}, 110),
        ({**ONE, "rushed": "Yes", "roll": "00"}, 210),
        ({**ONE, "tips": "1, 12,2 6"}, 121),
        ({**ONE, "tips": [1, "2"]}, 103),
    ],
)
def test_each_kind_of_field(inputs, cost):
    assert ask(inputs)["values"] == {"cost": cost}


@pytest.mark.parametrize(
    ("inputs", "field", "cause"),
    [
        ({"items.0.price": "2k"}, "items.0.price", "use 0 to 1,000"),
        ({"items.0.price": "1,5"}, "items.0.price", "whole number"),
        ({"items.0.price": True}, "items.0.price", "Give a number"),
        ({"items.0.price": float("nan")}, "items.0.price", "Give a number"),
        ({"items": [{"price": 1}] * 4}, "items", "at most 3"),
        ({"items": "3"}, "items", "Give a list"),
        ({"items": [{"price": 1}], **ONE}, "items.0.price", "twice"),
        ({**ONE, "metal": "gold"}, "metal", "cold-iron, silver"),
        ({**ONE, "rushed": "maybe"}, "rushed", "yes or no"),
        ({**ONE, "seed": "-1"}, "seed", "whole number"),
        ({**ONE, "colour": "red"}, "colour", "no input named"),
        ({"roll": "abc"}, "roll", "not a number"),
    ],
)
def test_a_refusal_names_its_field(inputs, field, cause):
    error = ask(inputs)["error"]
    assert (error["field"], error.get("unfinished")) == (field, None)
    assert cause in error["message"]


def test_a_blank_is_only_unfinished_and_the_rest_is_still_echoed():
    assert ask({"items.0.count": "1k"}) == {
        "ok": False,
        "error": {"field": "items.0.price", "message": "Fill in “Price”.", "unfinished": True},
        "read_as": {"items.0.count": "1,000"},
    }


def test_a_request_beats_the_site_which_beats_the_book():
    half = {"keep.haggle": "half-price"}
    assert ask(ONE)["rulings"] == {"keep.haggle": "never"}
    assert ask(ONE, half)["values"] == {"cost": 50}
    assert ask(ONE, half, rulings={"keep.haggle": "never"})["values"] == {"cost": 100}


def test_unknown_names_get_the_nearest():
    assert "Did you mean keep.shop?" in ask(ONE, calculator="keep.shpo")["error"]["message"]
    assert "Did you mean keep.haggle?" in ask(ONE, rulings={"keep.hagle": "never"})["error"]["message"]
    assert "never or half-price" in ask(ONE, rulings={"keep.haggle": "often"})["error"]["message"]


def test_working_is_linked_and_text_stays_text():
    outcome = shop.run({**ONE, "name": '"><img src=x>'}, {})
    html = fragments(outcome, Links({"keep.prices": ("prices/#prices", "Prices")}, "../"))
    assert "<img" not in html["headline"] + html["details"]
    assert (
        'inferred</span> Add &lt;them&gt; up <a class="ts-ref" href="../prices/#prices">Prices</a>' in html["working"]
    )


def test_an_authors_exception_is_a_message():
    @calculator("keep.broken", "Broken")
    def broken(number: int):
        return 1 / number

    reply = answer({"calculator": "keep.broken", "inputs": {"number": "0"}}, {broken.id: broken}, {}).answer
    assert "ZeroDivisionError" in reply["error"]["message"]


def untyped(number): ...
def unsupported(number: set): ...
def mismarked(number: Annotated[int, Flag()]): ...


@pytest.mark.parametrize(
    ("function", "cause"), [(untyped, "with a type"), (unsupported, "type set"), (mismarked, "marked Flag")]
)
def test_a_signature_that_is_no_form(function, cause):
    with pytest.raises(DeclarationError, match=cause):
        calculator("keep.x", "X")(function).run({}, {})


NAMES = st.sampled_from(["items", "items.0.price", "price", "metal", "tips", "name", "seed", "rushed", "keep.haggle"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES | st.text(), inner, max_size=3),
    max_leaves=8,
)


@given(JSON, st.none() | JSON)
def test_any_json_gets_an_answer_or_a_refusal(inputs, rulings):
    reply = json.loads(json.dumps(ask(inputs, rulings=rulings), allow_nan=False))
    assert reply["ok"] or "has a fault" not in reply["error"]["message"]


def test_a_calculators_own_refusal_names_the_row_as_the_form_numbers_it():
    @calculator("keep.picky", "Picky")
    def picky(items: tuple[Item, ...]):
        raise InputError("Too dear.", field=f"items.{len(items) - 1}.price")

    with pytest.raises(InputError) as refused:
        picky.run({"items.0.price": "1", "items.1.price": "", "items.2.price": "9"}, {})
    assert refused.value.field == "items.2.price"


def test_a_calculators_own_steps_link_to_the_nearest_rule():
    @calculator("keep.chatty", "Chatty")
    def chatty():
        show("before")
        total(())
        show("after")
        return 0

    assert [step.rule for step in chatty.run({}, {}).steps] == ["keep.prices"] * 3
