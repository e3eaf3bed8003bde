"""A seed in a saved link or a stored fight rolls the dice that it rolled in the first release.

released_seeds.json holds what that release gave. It is never made afresh: a difference is a break.
"""

import json
from pathlib import Path

import pytest

from calculators.dice.table_rolls import look_up
from calculators.dice.taps import roll
from calculators.sheets import plain_tracker
from calculators.sheets.door import answer
from tests.actions import Bout
from tests.books import DECLARED
from tests.folders import read_files
from tests.sheets import Table, ask

RELEASED = json.loads(Path(__file__).with_name("released_seeds.json").read_bytes())
SEEDS = ["0", "7", "9007199254740991"]
FENCES = """
    # Keep

    ## Goals

    | d6 | Aim |
    |---|---|
    | 1–4 | water |
    | 5–6 | revenge |

    ```calculator blow
    values:
      swing: d20
      hurt: 3d6! + d100 - swing
    ```

    ```generator stranger
    A {young|old} stranger wants {goals.aim}, and has {3d100} coins.
    ```
    """


def rolled_by_calculator(id, seed):
    calculator = DECLARED.calculators[id]
    numbers = calculator.run({**calculator.opens, "seed": seed}, {}).numbers
    return {name: number for name, number in numbers.items() if isinstance(number, int)}


def rolled_by_fences(folder, seed):
    calculators = read_files(folder, {"index.md": FENCES}).site.declarations.calculators
    blows = [calculators["book.blow"].run({"seed": seed, **real}, {}).numbers for real in ({}, {"swing_shown": "20"})]
    strangers = [calculators["book.stranger"].run({"seed": each}, {}).parts[0].text for each in (seed, f"{seed}-2x1")]
    return [*([blow["swing"], blow["hurt"]] for blow in blows), *strangers]


def rolled_in_the_text(seed):
    tapped = [roll({"dice": dice, "dialect": "", "seed": seed}) for dice in ("4d6kh3 + d100", "9d6!", "d66")]
    table = {"dice": "d100", "dialect": "", "rows": [[[1, 100]]], "columns": ["A", "B"], "each": True, "seed": seed}
    return [*(each["values"]["total"] for each in tapped), *(each["total"] for each in look_up(table)["found"])]


def rolled_by_actions(seed):
    """The second roll has real dice for one step, which must leave the seeded dice of the others as they fell."""
    card = (
        Bout("dbzx.character").sample("Silver").sample("Bizarre").card("Silver", "Heavenly Thunder Strike", "Bizarre")
    )
    entries = [card.reply(seed)["entry"], card.dice("Control", "6 6 5").dice("To hit", 18).reply(seed)["entry"]]
    return [[line.split("rolled ")[1:] for line in entry["details"] if "rolled " in line] for entry in entries]


def rolled_in_trackers(seed):
    fighters = {"Ash": {}, "Briar": {}}
    rivals = answer(
        plain_tracker.tracker("keep", "d100"), {"do": "move", "move": 0, "fighters": fighters, "seed": seed}
    )
    navis = Table("megaman.navi", **fighters).move(0, *fighters, seed=seed)
    joined = ask("megaman.navi", "join", sample="voltman", seed=seed)
    return [rivals["changes"], navis.fighters, joined["inputs"].get("initiative")]


@pytest.mark.parametrize("id", RELEASED["calculators"])
def test_a_calculators_link_rolls_the_same(id):
    for seed, released in zip(SEEDS, RELEASED["calculators"][id], strict=True):
        assert released.items() <= rolled_by_calculator(id, seed).items()


def test_a_fence_and_a_generator_roll_the_same(tmp_path):
    assert [rolled_by_fences(tmp_path, seed) for seed in SEEDS] == RELEASED["fences"]


@pytest.mark.parametrize("rolled", [rolled_in_the_text, rolled_by_actions, rolled_in_trackers])
def test_every_other_seed_rolls_the_same(rolled):
    assert [rolled(seed) for seed in SEEDS] == RELEASED[rolled.__name__]
