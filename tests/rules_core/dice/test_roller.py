from collections import Counter

import pytest

from rules_core.dice import Roller
from rules_core.errors import InputError


def test_rolls_follow_the_reference_sequence_of_splitmix64():
    draws = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert Roller(1234567).dice(3, 1000) == tuple(draw % 1000 + 1 for draw in draws)


@pytest.mark.parametrize(
    "faces",
    [lambda: Roller(1).dice(20_000, 20), lambda: [Roller(seed).die(20) for seed in range(20_000)]],
    ids=["one seed", "neighbouring seeds"],
)
def test_rolls_are_fair(faces):
    counts = Counter(faces())
    assert sorted(counts) == list(range(1, 21))
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 43.8  # chi-squared, 19 degrees, p = 0.001


def test_too_many_dice_are_refused():
    with pytest.raises(InputError, match="limit is 200,000"):
        Roller(0).dice(200_001, 6)
