"""A table rolls unasked only when its own label or keys settle its dice."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core.dice.notation import Dialect, bounds, distribution, parse
from tests.roll_tables import SIX, grid, read, table

KEPT = ["d6", "2d6kh1", "2d6kl1"]
TWELVE = "|".join(map(str, range(1, 13)))


@pytest.mark.parametrize(
    ("source", "lang", "dice"),
    [
        ("Roll 2D6, with a +DM for a storm. On 9 it breaks. Roll below.\n\n" + table("Roll", "1–3|4–5|6"), "", ["d6"]),
        ("# What are you best at? Roll 1d6:\n\n" + table("", SIX), "", ["1d6"]),
        (table("d4", "1|2-4") + "Roll d8, and add 1 below.\n\n" + table("Cost", "a|b"), "", ["d4"]),
        ("It takes 3d6 fire damage.\n\n" + table("d6", SIX), "", ["d6"]),
        ("Roll d6 + town size.\n\n" + table("d6+", "2-3|4-7|8-12"), "", ["d6 + «town size»"]),
        (table("d6+", "2-3|4-12"), "", ["d6 + «bonus»"]),
        (table("4dF", "-4--2|-1-1|2-4"), "", ["4dF"]),
        (table("d6", "1--3|4--6"), "", ["d6"]),
        (table("dice: 1d6;1d6", "1-3;1-3|1-3;4-6|4-6;1-6"), "", ["d66"]),
        (table("dice: 1d4;1d8", "1-3;1-8|4;1-2|4;3-8"), "", ["d48"]),
        (table("dice:1d%", "01–50|51–100"), "", ["1d%"]),
        (table("１Ｄ６", "1～3|４〜５|6"), "", ["1D6"]),
        (table("2D6", "6以下|7～9|10以上"), "ja", ["2D6"]),
        (table("W100", "01-50|51-00"), "de", ["W100"]),
        (table("2W6", "bis 5|6-8|ab 9"), "de", ["2W6"]),
        (table("2d6", "5 o menos|6至8|9 et plus"), "", ["2d6"]),
        (table("d2, d4", "1, 1|1, 2|1, 3|1, 4|2, 1-4"), "", ["d24"]),
        (table("2d6 + Cool", "10+|7-9|Miss"), "", ["2d6 + «Cool»"]),
        ("Roll here when you reach a higher level.\n\n" + table("d6", SIX), "", ["d6"]),
        (table("2к6", "2-6|7-12"), "ru", ["2к6"]),
        (table("Wurf", "1 bis 3|4-8"), "de", ["d8"]),
        (grid(["Near", "Far", "Site"], [("1–60", "1–90", "a"), ("61–100", "91–100", "b")]), "", ["d100", "d100"]),
        (grid(["Known", "Lost", "Safe"], [("Well", "01-05", "06-100"), ("Ill", "01-50", "51-100")]), "", ["d100"] * 2),
        ("Roll 2d6.\n\n" + grid(["", "", ""], [("2", "3-8", "9-12"), ("Angry", "Wary", "Kind")]), "", ["2d6"]),
        (table("Rank", SIX).rstrip() + '\n{dice="2d6kl1"}\n', "", ["2d6kl1"]),
        ('{: dice="d6 + Luck"}\n' + table("", "2-6|7-9"), "", ["d6 + «Luck»"]),
    ],
)
def test_settled_dice_roll_unasked(source, lang, dice):
    rolls, faults, _ = read(source, lang)
    assert ([roll["dice"] for roll in rolls if "offers" not in roll], faults) == (dice, [])


@pytest.mark.parametrize(
    ("source", "offers"),
    [
        ("Roll 2d6 and keep the lower die.\n\n" + table("d6", SIX), KEPT),
        ("Roll two dice, and take the best.\n\n" + table("d6", SIX), KEPT),
        ("Heitä 2d6, pienempi jää.\n\n" + table("d6", SIX), KEPT),
        ("Heitä d6 ja lisää tasosi.\n\n" + table("d6", "1-2|3-5|6+"), ["d6 + «bonus»", "d6"]),
        ("Heitä d6 ja lisää tasosi.\n\n" + table("d6", "1-2|3-5|6-9"), ["d6 + «bonus»", "d6"]),
        ("Lancez un d6 et ajoutez votre niveau.\n\n" + table("d6", SIX), ["d6 + «bonus»", "d6"]),
        ("Subtract your Luck from the result.\n\n" + table("d6", SIX), ["d6 + «bonus»", "d6"]),
        ("Roll 1d6 for initiative.\n\n" + table("Step", SIX), ["1d6"]),
        (table("d6", SIX) + "Add 2 to the roll in winter.", ["d6 + «bonus»", "d6"]),
        ("Modifiers: +1 in a wood.\n\n" + table("d6", SIX), ["d6 + «bonus»", "d6"]),
        ("Rzuć dwa razy i wybierz gorszy wynik.\n\n" + table("d6", SIX), KEPT),
        (table("2d6 (take lowest)", SIX), KEPT[1:]),
        ("Roll 2d6.\n\n" + table("Roll", "3-6|7-12"), ["2d6"]),
        ("Roll 2D6-7 and add the town's Trade.\n\n" + table("Roll", "2|3-10|11+"), ["2D6-7 + «bonus»", "2D6-7"]),
        ("Roll a d6 and add your level.\n\n" + table("d6", "2-5|6-12"), ["d6 + «bonus»", "d6"]),
        ("Roll 2d6 + Cool.\n\n" + table("2d6", "6-|7-9|10+"), ["2d6 + «Cool»", "2d6"]),
        ("Roll the dice for the place: a hut 1d6, a manor 2d6.\n\n" + table("Roll", TWELVE), ["1d6", "2d6"]),
        (table("1d6 or 1d8", SIX + "|7|8"), ["1d6", "1d8"]),
        ("Roll 1d6, and add 2 in winter.\n\n" + table("Roll", SIX + "|7|8"), ["1d6 + «bonus»", "1d6", "d8"]),
        ("Roll 1d8:\n\n" + table("", SIX), ["1d8", "d6"]),
        ("# Oaths\n\n" + table("", SIX), ["d6"]),
        (table("Roll", SIX + "|7"), ["d7"]),
        (table("Roll", "2-4|5-8"), ["2d4"]),
        (table("d6", SIX) + "Roll 2d6 and keep the lower die.", KEPT),
        (
            "Roll d10 and add Danger.\n\nIt rains.\n\nIt pours.\n\n" + table("Roll", "1-9|10-20"),
            ["d10 + «bonus»", "d10", "d20"],
        ),
        ("Roll:\n\n- by day 1d6\n- by night 1d6+2\n\n" + table("Roll", SIX + "|7|8"), ["1d6", "1d6+2"]),
        ("By day use a d6, by night a d8.\n\n" + table("d8", SIX + "|7|8"), ["d6", "d8"]),
        ("# Loot (d6 + level)\n\n" + table("Roll", "1-5|6-10"), ["d6 + «level»", "d10"]),
        ("Roll d6, rerolling 1s.\n\n" + table("d6", SIX), ["d6"]),
        (table("d20 with advantage", "1-9|10-20"), ["d20", "2d20kh1", "2d20kl1"]),
        (table("d20 (+ Luck)", "1-9|10-20"), ["d20 + «bonus»", "d20"]),
        (table("2d6 (lowest)", SIX), ["2d6kh1", "2d6kl1"]),
    ],
)
def test_a_table_in_doubt_offers_the_likely_dice_and_claims_no_odds(source, offers):
    (roll,), faults, tokens = read(source)
    assert (roll["offers"], roll["note"], [kind for _, kind, _ in faults]) == (offers, "", ["roll-doubt"])
    assert not any("data-chance" in token.attrs for token in tokens)


@pytest.mark.parametrize(
    "source",
    [
        "How fine a thing is, by its rank.\n\n" + table("", "6|5|4|3|2|1|0"),
        "Roll when you gain fame.\n\n" + table("", "0|1|2|3|4|5|6"),
        grid(["Stage", "Sky"], [(n, "a") for n in range(1, 7)]),
        "# Ranks\n\n" + table("", SIX),
        grid(["", "1", "2"], [(level, level // 2, "-") for level in range(1, 11)]),
        "Roll 1d6 for each one.\n\n" + table("Days", SIX),
        "Roll 1d6 at each new one.\n\n" + table("Level", SIX),
        table("d6", SIX).rstrip() + '\n{dice="none"}\n',
    ],
)
def test_ranks_and_levels_do_not_roll(source):
    assert read(source)[:2] == ([], [])


@pytest.mark.parametrize("setting", ['dice="lots"', 'dice="d6 or d8"', 'roll="twice"'])
def test_a_wrong_attribute_is_reported(setting):
    assert [kind for _, kind, _ in read(table("d6", SIX).rstrip() + f"\n{{{setting}}}\n")[1]] == ["roll-setting"]


def test_titled_sections_each_roll_on_the_dice_last_named():
    rows = [("**Skills (1D2)**", "", ""), (1, "a", "b"), (2, "c", "d"), ("**Pay**", "", ""), (1, 10, 15), (2, 20, 25)]
    rolls, faults, _ = read(grid(["Trade", "Smith", "Cook"], rows))
    told = [(roll["title"], roll["dice"], roll["columns"]) for roll in rolls]
    assert (told, faults) == ([("Skills", "1D2", ["Smith", "Cook"]), ("Pay", "1D2", ["Smith", "Cook"])], [])


@pytest.mark.parametrize(
    ("above", "below", "each"),
    [
        ("Roll 1d2 for each column.", "", True),
        ("Roll once and read across, or roll for each column.", "", False),
        ("Roll once. The entry for each column is a sketch.", "", False),
        ("Use 1d2 for each column.", "", True),
        ("Roll once per column.", "", True),
        ("Do not roll for each column; read across.", "", False),
        ("", '{roll="each"}', True),
        ("", "", False),
    ],
)
def test_a_roll_for_each_column(above, below, each):
    (roll,), faults, _ = read(f"{above}\n\n" + grid(["d2", "Use", "By"], [(1, "a", "b"), (2, "c", "d")]) + below)
    assert (roll["columns"], roll.get("each", False), faults) == (["Use", "By"], each, [])


def test_a_table_in_doubt_that_is_rolled_twice_starts_with_a_roll_for_each():
    above = "Roll twice: for the start, and for the end.\n\n"
    (roll,), _, _ = read(above + grid(["d2", "Starts", "Ends"], [(1, "a", "b"), (2, "c", "d")]))
    assert (roll["offers"], roll["each"]) == (["d2"], True)


def test_a_row_for_any_other_holds_what_is_left():
    assert read(table("d8", "1|3|5-6|Even|7|Any other"))[0][0]["rows"][3] == [[2, 2], [4, 4], [8, 8]]


def test_costly_dice_are_refused_before_any_work(monkeypatch):
    monkeypatch.delattr("rules_core.dice.notation.plan.keep_highest")
    rolls, faults, _ = read("".join(table(f"{200 + n}d6kh100", "100-300|301-600") for n in range(100)))
    assert (rolls, [kind for _, kind, _ in faults]) == ([], ["roll-setting"] * 100)


def test_a_choice_of_dice_stays_with_its_table_when_another_is_added():
    first, second = "# A\n\n" + table("d6", SIX), "# B\n\n" + table("d6", SIX)
    assert read(second)[0][0]["id"] == read(first + second)[0][1]["id"] != read(first)[0][0]["id"]


DICE = ["d4", "d6", "2d6", "2D6-7", "d8", "d10", "d66", "d%", "4dF", "1d4 × 10", "2d6kl1", "d6 + Luck"]
SAYINGS = [
    "Roll {}.",
    "It deals {}.",
    "Roll {} and add your level.",
    "Roll {}, keep the lower.",
    "# Finds ({})",
    "Roll.",
]
sentences = st.builds(str.format, st.sampled_from(SAYINGS), st.sampled_from(DICE))


@st.composite
def keys(draw):
    """Mostly sound, as books are, with the odd slip."""
    low, high = draw(st.sampled_from([(1, 4), (1, 6), (2, 12), (1, 8), (0, 9), (11, 66), (1, 100), (-4, 4), (3, 7)]))
    starts = sorted({low, *draw(st.lists(st.integers(low + 1, high), min_size=1, max_size=5))})
    written = [f"{a} to {b - 1}" for a, b in zip(starts, [*starts[1:], high + 1], strict=True)]
    slip = draw(st.sampled_from([None, None, None, "", "Other", "Even", "00", f"{high}+", f"{low} or less", "1-3"]))
    if slip is not None:
        written[draw(st.integers(0, len(written) - 1))] = slip
    return "|".join(written)


@settings(max_examples=400)
@given(st.lists(sentences, max_size=3), st.sampled_from([*DICE, "", "Roll", "Roll", "Result", "Level", "Find"]), keys())
def test_no_roll_that_we_chose_lands_on_no_row_unless_a_fault_says_so(above, label, written):
    rolls, faults, _ = read("\n\n".join([*above, table(label, written)]))
    kinds = {kind for _, kind, _ in faults}
    for roll in (roll for roll in rolls if "«" not in roll["dice"]):
        spans = [span for row in roll["rows"] for span in row]
        for result, _ in distribution(parse(roll["dice"], Dialect.named(roll["dialect"]))).items():
            if not any((low is None or low <= result) and (high is None or result <= high) for low, high in spans):
                assert "roll-gap" in kinds or ("roll-doubt" in kinds and "offers" in roll)


@settings(max_examples=300)
@given(st.lists(sentences, max_size=3), st.sampled_from(["", "Roll", "Find", "d6", "2d6", "d%"]), keys())
def test_the_text_never_gives_a_table_dice_that_its_label_and_keys_do_not(above, label, written):
    for roll in read("\n\n".join([*above, table(label, written)]))[0]:
        if "offers" not in roll and not any(map(str.isdigit, label.replace("%", "0"))):
            low, high = bounds(parse(roll["dice"], Dialect.named(roll["dialect"])))
            lows, highs = zip(*(span for row in roll["rows"] for span in row), strict=True)
            assert (None in lows or min(lows) == low) and (None in highs or max(highs) == high)
