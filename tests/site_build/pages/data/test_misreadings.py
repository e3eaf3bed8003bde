"""A formula gives the figure that its author meant, or says why it gives none."""

import pytest

from tests.folders import read_files
from tests.salt_road import ask, messages


def book_of(root, inputs, *values, beside="", lang="en"):
    fence = "\n  ".join([f"```calculator it\ninputs: {{{inputs}}}\nvalues:", *values])
    return read_files(root, {"index.md": f"---\nlang: {lang}\n---\n# Book\n\n{fence}\n```\n\n{beside}".encode()})


def fault_of(book):
    (fault,) = messages(book)
    return fault


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("not(a>9)*5", 5),
        ("NOT(a>9)*5", 5),
        ("not (a > 9) * 5", 5),
        ("not(a-7) + 2", 3),
        ("not(max(a, 1) > 9)*5", 5),
        ('not(")" = "(")*5', 5),
        ("not (a + 1) * 2 > 20", True),
        ("not(a + 1) > 20", True),
        ("not(a > 9) and a = 7", True),
    ],
)
def test_not_ends_with_its_brackets_where_a_sum_goes_on(tmp_path, formula, value):
    found = ask(book_of(tmp_path, "a: 7", f"x: {formula}"), "it", a="7")["values"]["x"]
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize("again", ["roll(x)", "roll(x + 1)", "roll(x if a else d8)"])
def test_a_value_is_not_passed_off_as_a_second_roll(tmp_path, again):
    assert "x is a value, so it is rolled only once" in fault_of(book_of(tmp_path, "a: 1", "x: d6", f"r: {again}"))


@pytest.mark.parametrize(
    ("again", "mean"), [("max(x, roll(w))", 161 / 36), ("roll(w if x > 3 else d8)", 4), ("roll(dice(x, 1))", 3.5)]
)
def test_dice_are_still_rolled_again(tmp_path, again, mean):
    assert ask(book_of(tmp_path, "w: d6", "x: w", f"r: {again}"), "it", w="d6")["values"]["r_mean"] == mean


@pytest.mark.parametrize(
    ("formula", "in_english"), [("ROUND(a*0,5)", 0), ("MAX(1,5*a)", 35), ("IF(a>1, MIN(a,2,5), 0)", 2)]
)
def test_a_comma_between_figures_is_refused_where_it_may_be_a_decimal_comma(tmp_path, formula, in_english):
    assert "could be one number or two" in fault_of(book_of(tmp_path / "de", "a: 7", f"x: {formula}", lang="de"))
    assert ask(book_of(tmp_path / "en", "a: 7", f"x: {formula}"), "it", a="7")["values"]["x"] == in_english


def test_a_comma_that_can_only_part_two_values_is_read_in_any_language(tmp_path):
    formula = "x: MAX(1, 5) + IF(a>1,8,4) + ROUND(a,2) + mean(dice(2,6)) + mean(MAX(1,2W1))"
    assert ask(book_of(tmp_path, "a: 7", formula, lang="de"), "it", a="7")["values"]["x"] == 29


FOE = "foe: {table: foes}"


def foes(*cells):
    rows = "".join(f"| {name} | {cell} |\n" for name, cell in zip(("Boar", "Wolf", "Rat"), cells, strict=False))
    return f"## Foes\n\n| Foe | Mark |\n|---|---|\n{rows}"


@pytest.mark.parametrize(
    ("cells", "ends"),
    [
        (["9/17", "5/9"], (9, 17)),
        (["3/4", "7/14"], (3, 4)),
        (["20/60 ft", "20/60 ft"], (20, 60)),
        (["8 / 15"], (8, 15)),
    ],
)
def test_figures_on_either_side_of_a_slash_are_a_low_and_a_high(tmp_path, cells, ends):
    book = book_of(tmp_path, FOE, "a: foe.mark.low", "b: foe.mark.high", beside=foes(*cells))
    assert (messages(book), tuple(ask(book, "it", foe="boar")["values"].values())) == ([], ends)


@pytest.mark.parametrize("formula", ["foe.mark * 2", "1 >= foe.mark", "10 in foe.mark", "foe.mark = 9"])
def test_a_pair_of_figures_is_never_one_number(tmp_path, formula):
    fault = fault_of(book_of(tmp_path, FOE, f"x: {formula}", beside=foes("9/17", "5/9")))
    assert "Mark for Boar is “9/17”, which may be two figures" in fault


@pytest.mark.parametrize(
    ("cells", "value"),
    [(["1/8", "1/4", "2"], 1 / 8), (["3/4", "1 1/2"], 0.75), (["2/6", "3/6"], 1 / 3), (["5/36", "1/12"], 5 / 36)],
)
def test_a_fraction_is_still_a_number(tmp_path, cells, value):
    assert ask(book_of(tmp_path, FOE, "x: foe.mark", beside=foes(*cells)), "it", foe="boar")["values"]["x"] == value


@pytest.mark.parametrize(
    ("inputs", "mark"), [(FOE, "foe.mark"), ("m: 3/4", "m"), ("m: {choices: {Boar: 3/4, Wolf: 5/8}}", "m")]
)
def test_a_fraction_has_no_ends(tmp_path, inputs, mark):
    book = book_of(tmp_path, inputs, f"both: {mark}", "x: both.high", beside=foes("3/4", "5/8"))
    assert "For a range, write 3–4" in fault_of(book)


def remarks(answer):
    return [each["text"] for each in answer["remarks"]]


@pytest.mark.parametrize("seed", [{}, {"seed": "1"}])
@pytest.mark.parametrize("blank", ["—", ""])
@pytest.mark.parametrize(
    ("formula", "other", "value"),
    [("dice(foe.mark)", "2d1 slashing", 2), ("foe.mark", "2d1", 2), ("foe.mark", "2", 2)],
)
def test_a_figure_that_the_book_leaves_blank_is_said_and_reported(tmp_path, formula, other, value, blank, seed):
    book = book_of(tmp_path, FOE, f"x: {formula}", "y: d6", beside=foes(blank, other))
    assert [kind for _, _, kind in book.faults] == ["no-answer"]
    assert "The book gives no Mark for Boar." in remarks(ask(book, "it", foe="boar", **seed))
    assert ask(book, "it", foe="wolf", seed="1")["values"]["x"] == value


@pytest.mark.parametrize("formula", ["foe.mark", "text(foe.mark)"])
def test_a_blank_among_words_is_said_and_is_no_fault(tmp_path, formula):
    book = book_of(tmp_path, FOE, f"x: {formula}", "y: 1", beside=foes("Tusks", ""))
    assert (messages(book), remarks(ask(book, "it", foe="wolf"))) == ([], ["The book gives no Mark for Wolf."])


def test_a_blank_that_the_author_counts_as_nothing_is_0(tmp_path):
    book = book_of(tmp_path, FOE, "x: dice(foe.mark) or 0", beside=foes("—", "1d8 slashing"))
    assert (messages(book), ask(book, "it", foe="boar")["values"]) == ([], {"x_mean": 0})


def test_a_result_that_depends_on_a_roll_is_never_dropped_in_silence(tmp_path):
    table = "## T\n\n| d2 | Coins |\n|---|---|\n| 1 | 5 |\n| 2 | — |\n"
    book = book_of(tmp_path, "a: 1", "x: t[d2].coins", "y: text(d100 + 1)", beside=table)
    assert "x has no answer as the form opens" in fault_of(book)
    blank, many = remarks(ask(book, "it", a="1"))
    assert blank.startswith("X is blank on 50% of rolls. The book gives no Coins")
    assert many == "Y has too many results to list. Roll for one."


SKILLS = (
    f"skill: 50%, strength: 12, {FOE}, luck: {{unit: %, opens: 2}}, aim: {{choices: {{Far: 25%, Near: 75%}}}}, w: d100"
)


@pytest.mark.parametrize(
    "formula",
    [
        *(
            "roll <= skill",
            "skill >= roll",
            "d% <= 50%",
            "w <= luck",
            "roll <= aim",
            "roll <= foe.mark",
            "roll = skill",
        ),
        *("roll <= skill + 10", "roll - 10 <= skill / 2", "d20 <= skill * 2", "roll <= half", "1 <= roll <= skill"),
        *(
            "roll <= min(95%, skill + aim)",
            "roll <= (skill if strength > 9 else 5%)",
            "skill - roll",
            "roll <= luck * 5",
        ),
        *("roll <= strength * 5%", "roll <= skill * aim", "chance(d100 <= skill)", "roll <= chance(d6 > 3)"),
        *("dice(1, 100) <= skill", "roll * 2 <= skill", "roll in (skill, aim)"),
    ],
)
def test_a_percentage_is_never_set_against_dice(tmp_path, formula):
    book = book_of(tmp_path, SKILLS, "roll: d100", "half: skill / 2", f"x: {formula}", beside=foes("40%", "60%"))
    assert "in the formula for x, a percentage is set against dice" in fault_of(book)
    assert "`d100 <= skill * 100`" in fault_of(book)


@pytest.mark.parametrize(
    ("formula", "chance"),
    [
        ("d100 <= skill * 100", 0.5),
        ("d100 <= 100 * luck", 0.02),
        ("d100 <= skill / 1%", 0.5),
        ("d100 <= round(foe.mark * 100) + 10", 0.5),
        ("d100 / 100 <= skill", 0.5),
        ("d100 * 1% <= skill", 0.5),
        ("d100 * 0.01 <= aim", 0.25),
        ("d20 <= skill * 20", 0.5),
        ("d100 <= strength * 50%", 0.06),
        ("d10 >= strength * (1 - skill)", 0.5),
        ("d4 * (1 + skill) > 3", 0.5),
        ("d12 / strength > 75%", 0.25),
        ("skill > 25% and d2 = 1", 0.5),
    ],
)
def test_a_percentage_that_is_scaled_to_the_dice_keeps_its_answer(tmp_path, formula, chance):
    book = book_of(tmp_path, SKILLS, f"x: {formula}", beside=foes("40%", "60%"))
    calculator = book.site.declarations.calculators["book.it"]
    assert (messages(book), calculator.run(calculator.opens, {}).numbers) == ([], {"x_chance": chance})
