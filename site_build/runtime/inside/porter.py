"""The porter carries each message from the worker to `calculators.browser.handle`, and the reply back.

A reply's first character says what the rest is: `=` the answer, `!` an error, `?` a pack to load before asking again.
"""

import gc
import sys

LIBRARY = "/lib/python3.14"
SITE = "/site"  # The packs are unpacked here.

_wanted: list[str] = []


class _Elsewhere:
    """This finder comes last, so it is asked only for modules that are not here. It notes which pack has them."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        with open(f"{SITE}/elsewhere.txt", encoding="utf-8") as catalogue:  # noqa: PTH123
            rows = (line.rstrip("\n").split("\t") for line in catalogue)
            _wanted.extend(pack for module, pack in rows if module == name)


def answer(message: str) -> str:
    """Return the reply to one message from the worker.

    The first message is empty. It only imports the engine, so that it is ready by the time that a question comes.
    """
    if not message:
        _prepare()
    sys.path_importer_cache.clear()  # A pack may have arrived since the folders were listed.
    try:
        handle = __import__("calculators.browser").browser.handle
        reply = "=" + (handle(message) if message else "")
    except BaseException as error:
        reply = f"!{type(error).__name__}: {error}{_place(error)}"
    # Even an answer is void after a miss, since the ImportError may have been caught.
    return f"?{_wanted[0]}" if _wanted else reply


def _prepare() -> None:
    sys.path[:] = [LIBRARY, SITE]
    sys.meta_path.append(_Elsewhere)
    # Importing makes many objects and little garbage, so collecting as often as usual only slows the start.
    gc.set_threshold(50_000)


def _place(error: BaseException) -> str:
    """Return the file and line at which an error was raised, to end its message with."""
    place, step = "", error.__traceback__
    while step:
        place, step = f" ({step.tb_frame.f_code.co_filename}, line {step.tb_lineno})", step.tb_next
    return place
