"""These are our own line icons, drawn as SVG paths on a grid of 24."""

from functools import cache

from markupsafe import Markup

_PATHS = {
    "menu": "M4 6h16M4 12h16M4 18h16",
    "logo": "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M21 17l-4-1M3 17l4-1",
    "search": "M10 4a6 6 0 100 12 6 6 0 000-12zM15 15l6 6",
    "pin": "M8 3h8M9 3v7l-3 4h12l-3-4V3M12 14v7",
    "dice": "M6 4h12a2 2 0 012 2v12a2 2 0 01-2 2H6a2 2 0 01-2-2V6a2 2 0 012-2zM8.5 8.5v.1M12 12v.1M15.5 15.5v.1",
    "person": "M12 4a4 4 0 100 8 4 4 0 000-8zM4 21c0-8 16-8 16 0",
    "fight": "M4 4l14 14M20 4L6 18M14 20l6-6M4 14l6 6",
    "theme": "M20 14A8 8 0 1110 4a6.5 6.5 0 0010 10z",
}


@cache
def icon(name: str) -> Markup:
    return Markup('<svg class="ts-icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>').format(
        _PATHS[name]
    )
