import pytest

from rules_core.dice.notation import Dialect, parse, write
from rules_core.errors import InputError


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("D20", "1d20"),
        (" 3 d 6+ 2 ", "3d6 + 2"),
        ("1d4 − 1", "1d4 − 1"),
        ("1d4–1", "1d4 − 1"),
        ("1d10x25", "1d10 × 25"),
        ("1,000d6", "1,000d6"),
        ("14 000d6", "14,000d6"),
        ("３ｄ６", "3d6"),
        ("d%", "1d100"),
        ("d00", "1d100"),
        ("4df", "4dF"),
        ("4d6k3", "4d6kh3"),
        ("4d6dl1", "4d6kh3"),
        ("4d6d1", "4d6kh3"),
        ("4d6dh", "4d6kl3"),
        ("2d20kl", "2d20kl1"),
        ("6d8>4", "6d8≥5"),
        ("6d8!>=10", "6d8!≥10"),
        ("((d4+1))*2÷3", "(1d4 + 1) × 2 / 3"),
        ("10-(d4-d6)", "10 − (1d4 − 1d6)"),
        ("-d6+-2", "−1d6 + −2"),
        ("2W6+1", "2d6 + 1"),
        ("2к6 х 10", "2d6 × 10"),
        ("4k6k3", "4d6kh3"),
        ("T20", "1d20"),
        ("4d6r1", "4d6rr1"),
        ("2d6ro<3", "2d6ro≤2"),
        ("d8r1r3r>6", "1d8rr1rr3rr≥7"),
        ("5d6dh1dl1", "5d6dl1dh1"),
        ("5d6kh4kl2", "5d6dl1dh2"),
        ("4d6dl1dl1", "4d6kh2"),
        ("MAX(d6,d8)+1", "higher of (1d6, 1d8) + 1"),
        ("{d8, d6, d4}kl1", "lowest of (1d8, 1d6, 1d4)"),
        ("{d8, d6+1, d4}dl1", "{1d8, 1d6 + 1, 1d4}kh2"),
        ("3d6<=12", "(3d6) ≤ 12"),
        ("2d6>6", "(2d6) > 6"),
        ("3d6<=6", "3d6≤6"),
        ("(3d6)<=6", "(3d6) ≤ 6"),
        ("d20+5>=15", "(1d20 + 5) ≥ 15"),
        ("d20+5 vs. DC 15", "(1d20 + 5) ≥ 15"),
        ("d20>2d6", "1d20 > 2d6"),
        ("3d6+2 VS. d20", "3d6 + 2 vs 1d20"),
    ],
)
def test_reading(typed, read):
    assert write(parse(typed)) == read
    assert parse(read) == parse(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        " ",
        "-",
        "d",
        "3d",
        "3d6+",
        "(3d6",
        "1,",
        "1,00",
        "4d6d",
        "6d8>",
        "d6 v",
        "d6 vs",
        "d6 vs dc",
        "4d6r",
        "max(d6,",
        "{d6",
    ],
)
def test_unfinished(typed):
    with pytest.raises(InputError) as caught:
        parse(typed)
    assert caught.value.unfinished


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("abc", "not “a”"),
        ("3d6 fire", "after “3d6”"),
        ("3d6)", "not “\\)”"),
        ("1.5d6", "not “.”"),
        ("d6²", "not “²”"),
        ("2d0", "at least one side"),
        ("d1!", "for ever"),
        ("d6/0", "Divide by"),
        ("d6/d6", "Divide by"),
        ("2d6kh3", "keep 3 of 2"),
        ("2d6dl2", "no dice"),
        ("d6r<7", "every face"),
        ("d6r7", "no face"),
        ("d6!r1", "only one of these"),
        ("d2000r1", "at most 1,000 sides"),
        ("3d6dl2dh1", "no dice"),
        ("max(2d6)", "two or more"),
        ("max(d20,100)", "a space after each comma"),
        ("2d6>=7>=1", "Expected"),
        ("999999999d999999", "limit is 200,000"),
        ("d9999999", "limit is 1,000,000"),
        ("d6*999999999*999999999", "limit on a result"),
        ("(" * 11 + "d6" + ")" * 11, "10 levels"),
        ("d6+" * 70 + "1", "200 characters"),
    ],
)
def test_refusals(typed, words):
    with pytest.raises(InputError, match=words) as caught:
        parse(typed)
    assert not caught.value.unfinished


@pytest.mark.parametrize(
    ("names", "typed", "read"),
    [
        ("plus-keeps-highest", "2+d8+d6+1", "2 + higher of (1d8, 1d6) + 1"),
        ("plus-keeps-highest", "2d8+d8", "2d8 + 1d8"),
        ("d6", "3d+2", "3d6 + 2"),
        ("d10", "4dkh1 + d4", "4d10kh1 + 1d4"),
        ("r-rerolls-once", "4d6r1", "4d6ro1"),
        ("k-keeps-lowest", "2d20k1", "2d20kl1"),
        ("x-explodes, round-up", "3d6x", "3d6!"),
    ],
)
def test_dialects(names, typed, read):
    assert write(parse(typed, Dialect.named(names))) == read


def test_an_unknown_dialect_lists_the_known_ones():
    with pytest.raises(InputError, match="plus-keeps-highest"):
        Dialect.named("pirate")
