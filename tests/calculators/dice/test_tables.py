import pytest

from calculators.dice.table_rolls import MAX_CHAINED, MAX_DEPTH, look_up

ROWS = [[[1, 73]], [[75, 89]], [[89, 95]], [[96, None]]]
SIX = [[[face, face]] for face in range(1, 7)]


def on_table(dice="d100", **sent):
    return look_up({"dice": dice, "dialect": "", "rows": ROWS, "modified": False, **sent})


@pytest.mark.parametrize(
    ("sent", "rows", "text"),
    [
        ({"shown": "73"}, [0], "73"),
        ({"shown": "6", "dice": "2d6+1"}, [0], "6 as the total, with all that is added"),
        ({"shown": "00"}, [3], "100"),
        ({"shown": "80 2"}, [1], "82"),
        ({"shown": "3 6", "dice": "d66"}, [0], "36"),
        ({"shown": "74"}, [], "74: the table has no row for that"),
        ({"shown": "89"}, [1, 2], "89: the table has more than one row for that"),
        ({"shown": "92+10", "modified": True}, [3], "102"),
        ({"shown": "104", "modified": True}, [3], "104"),
        ({"shown": "3, 4", "dice": "2d6", "modified": True}, [0], "[3, 4] = 7"),
        ({"shown": "4", "dice": "d6 + «size»", "numbers": {"size": "2"}}, [0], "[4] + 2 = 6"),
        ({"shown": "9", "dice": "d6 + «size»"}, [0], "9"),
        (
            {"shown": "2 5", "dice": "d6", "choice": {"keep": "higher", "bonus": "-1"}},
            [0],
            "higher of ([(2)], [5]) − 1 = 4",
        ),
    ],
)
def test_real_dice_find_their_row(sent, rows, text):
    (found,) = on_table(**sent)["found"]
    assert (found["rows"], found["text"]) == (rows, text)


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({"shown": "102"}, "A d100 cannot show 102."),
        ({"dice": "2d6 + «Trade»", "seed": "1"}, "Type the number for “Trade”."),
        ({"dice": "2d6 + «Trade»", "shown": "3 4"}, "Type the number for “Trade”."),
        ({"choice": {"dice": "2d"}, "shown": "3"}, "the number of sides"),
        ({"choice": {"dice": "7"}, "seed": "1"}, "Give the dice"),
        ({"depth": MAX_DEPTH + 1, "seed": "1"}, "stops here"),
        ({"chained": MAX_CHAINED + 1, "seed": "1"}, "stops here"),
    ],
)
def test_refusals(sent, words):
    assert words in on_table(**sent)["error"]["message"]


def test_a_table_is_rolled_from_its_seed():
    assert {row for seed in range(200) for row in on_table(seed=str(seed))["found"][0]["rows"]} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("choice", "chances", "note"),
    [
        ({}, [], "Each row: 16.7%"),
        ({"keep": "lower"}, ["30.6%", "25%", "19.4%", "13.9%", "8.3%", "2.8%"], ""),
        ({"bonus": "+2"}, ["0%", "0%", *["16.7%"] * 4], "No row: 33.3%"),
        ({"dice": "d6!"}, [], ""),
    ],
)
def test_the_odds_follow_the_readers_choice(choice, chances, note):
    answer = on_table("d6", rows=SIX, choice=choice)
    assert (answer["chances"], answer["note"], answer["found"]) == (chances, note, [])


def test_each_column_has_its_own_roll():
    def totals(**sent):
        return tuple(each["total"] for each in on_table("d4", columns=["A", "B"], each=True, **sent)["found"])

    assert len({totals(seed=str(seed)) for seed in range(100)}) == 16
    assert (totals(shown="3, 1"), totals(shown="3"), len(totals(seed="1", choice={"each": False}))) == ((3, 1), (3,), 1)
