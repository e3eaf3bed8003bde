"""This module judges, for every format, whether one colour can be seen on another.

A colour is written as in CSS, or as six bare hexadecimal digits. Where there is no fill, it is "". Whatever else cannot
be read as one colour, such as a picture or a gradient, is taken to show the text that lies on it.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from PIL import ImageColor

WHITE, BLACK, UNKNOWN = "white", "black", "unknown"
FAINTEST = 10
"""A colour that differs from what is behind it by less than this, of 255, cannot be seen."""
_FUNCTION = re.compile(r"(rgb|hsl)a?\(([\d.]+)(?:deg)?[ ,]+([\d.]+%?)[ ,]+([\d.]+%?)(?:[ ,/]+(\d*\.?\d+)(%?))?\)")


def are_alike(one: Iterable[float], other: Iterable[float]) -> bool:
    """Tell whether two colours, each given as its red, green and blue, look the same."""
    return all(abs(own - others) < FAINTEST for own, others in zip(one, other, strict=True))


def is_unseen(ink: str, ground: str) -> bool:
    """Tell whether text of the colour `ink` surely cannot be seen on `ground`."""
    over, under = channels_of(ink), channels_of(ground)
    if over and over[3] < FAINTEST:
        return True
    return bool(over and under and under[3] > 255 - FAINTEST and are_alike(over[:3], under[:3]))


@lru_cache(maxsize=1000)
def channels_of(colour: str) -> tuple[int, ...] | None:
    """Return the colour's red, green, blue and opacity, each of 255, or None if it is not a colour."""
    colour = re.sub(r"(?<=\() +| +(?=\))", "", colour.strip().lower())
    if colour == "transparent":
        return 0, 0, 0, 0
    if re.fullmatch("[0-9a-f]{6}", colour):
        colour = f"#{colour}"
    opacity = 1.0
    # Pillow reads only the oldest way of writing these, and takes an opacity to be of 255.
    if function := _FUNCTION.fullmatch(colour):
        colour = f"{function[1]}({function[2]},{function[3]},{function[4]})"
        opacity = float(function[5] or 1) / (100 if function[6] else 1)
    try:
        red, green, blue, alpha = (*ImageColor.getrgb(colour), 255)[:4]
    except ValueError:
        return None
    return red, green, blue, round(alpha * opacity)
