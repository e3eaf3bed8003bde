import subprocess
import sys
from pathlib import Path


def test_a_book_that_only_needs_odds_does_not_load_the_notation():
    # Without -S, whatever the machine's own start-up files import would be listed too.
    command = [sys.executable, "-S", "-c", "import sys, rules_core.dice; print(*sys.modules)"]
    listing = subprocess.check_output(command, cwd=Path(__file__).parents[3])
    assert {b"rules_core.dice", b"rules_core.dice.notation", b"random"} & set(listing.split()) == {b"rules_core.dice"}
