import pytest

from site_build.converting.colours import UNKNOWN, is_unseen


@pytest.mark.parametrize(
    ("ink", "ground", "expected"),
    [
        ("FFFFFF", "white", True),
        ("#fdfdfd", "#FFF", True),
        ("rgb( 0 0 0 / 100% )", "hsl(0deg, 0%, 1%)", True),
        ("rgba(0, 0, 0, 0)", "white", True),
        ("transparent", UNKNOWN, True),
        ("#eee", "white", False),
        ("rgba(0, 0, 0, 1)", "white", False),
        ("black", "rgba(0, 0, 0, .1)", False),
        ("red", "green", False),
        ("white", UNKNOWN, False),
        (UNKNOWN, UNKNOWN, False),
        ("", "black", False),
        ("rgb(1.2.3, 0, 0)", "black", False),
    ],
)
def test_which_colours_cannot_be_seen(ink, ground, expected):
    assert is_unseen(ink, ground) is expected
