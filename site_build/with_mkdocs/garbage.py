"""This module sets Python's garbage collector for a process that builds a site."""

import atexit
import gc


def collect_garbage_seldom() -> None:
    """Spare Python from searching modules and tokens for cycles again and again, and from freeing them just to exit."""
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
