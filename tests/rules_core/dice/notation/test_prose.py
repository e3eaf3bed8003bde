import pytest

from rules_core.dice.notation.prose import find_dice


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Roll D20, then d%.", ["D20", "d%"]),
        ("It lasts 1d10 × 25 days, or 1d4 − 1.", ["1d10 × 25", "1d4 − 1"]),
        ("Hits 7 (2d6+1) and (1d4+1) x 10 coins", ["2d6+1", "(1d4+1) x 10"]),
        ("10 + 1d6 or 2 × (d4 + d6), then 20-1d6", ["10 + 1d6", "2 × (d4 + d6)", "20-1d6"]),
        ("1,000d6, 4d6kh3; 6d8>=5 and 4dF", ["1,000d6", "4d6kh3", "6d8>=5", "4dF"]),
        ("1d8 + your Strength", ["1d8"]),
        ("step up (1d4 > 1d6)", ["1d4", "1d6"]),
        ("1d6 xp", ["1d6"]),
        ("Roll 1d6! Then roll 2d6! twice (or d8!).", ["1d6", "2d6!", "d8!"]),
        ("d6!", ["d6!"]),
        ("3 - 1d6 wolves", ["1d6"]),
        ("2d6—3 if wet", ["2d6"]),
        ("d6/d8 or d4–d12", ["d6", "d8", "d4", "d12"]),
        ("1d6/10 feet, 1d4/day, 1d6/2 cold", ["1d6", "1d4", "1d6/2"]),
        ("R2D2, 3D, add6, d20srd, d20.png, #d6, room D3, pdf, df", []),
        ("see https://example.com/d20/2d6", []),
        ("4d6r1, 2d6+1.5, 1.5d6, 2d6+3x, 2d0, 3d6+4d6r1, 1d4+10%", []),
    ],
)
def test_whole_expressions_only(text, found):
    assert [text[start:end] for start, end, _ in find_dice(text)] == found
