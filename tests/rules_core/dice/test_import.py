import subprocess
import sys


def test_a_book_that_only_needs_odds_does_not_load_the_notation():
    listing = subprocess.check_output([sys.executable, "-c", "import sys, rules_core.dice; print(*sys.modules)"])
    assert {b"rules_core.dice", b"rules_core.dice.notation", b"random"} & set(listing.split()) == {b"rules_core.dice"}
