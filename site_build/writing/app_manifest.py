"""These files put the site on a home screen: its web app manifest, and icons drawn from its logo or ours."""

import json
import logging
from base64 import b64encode
from functools import cache
from importlib.metadata import version
from pathlib import Path

from resvg_py import svg_to_bytes

from site_build.browser.icons import icon
from site_build.offline.listing import media_type
from site_build.runtime import cache as disk

MANIFEST = "tableside.webmanifest"
_BACKGROUND = "#334155"
# For each icon's side in pixels, this is the share that the logo takes. A launcher may crop all but a circle of 80%.
_ICONS = {64: 1.0, 192: 0.72, 512: 0.72}
_OUR_LOGO = f'<g fill="none" stroke="white" stroke-width="1.5" stroke-linejoin="round">{icon("logo")}</g>'


def _path(side: int) -> str:
    return f"assets/tableside/icon-{side}.png"


FAVICON, TOUCH_ICON = _path(64), _path(192)


def app_files(name: str, description: str, logo: Path | None) -> dict[str, bytes]:
    """Return the web app manifest and the icons, by their paths from the site's root."""
    manifest = {
        "name": name,
        "description": description,
        # These are relative, and there is no `id`, so that each copy of the site is an app of its own wherever it is
        # hosted.
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": _BACKGROUND,
        "background_color": _BACKGROUND,
        "icons": [
            {"src": _path(side), "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
            for side in (192, 512)
            for purpose in ("any", "maskable")
        ],
    }
    drawing = _drawing(logo) if logo else _OUR_LOGO
    return {MANIFEST: json.dumps(manifest, indent=1).encode()} | {_path(side): _png(drawing, side) for side in _ICONS}


def _drawing(logo: Path) -> str:
    """Return the logo as SVG that fills whatever holds it, or our own logo if it cannot be drawn."""
    content = logo.read_bytes() if logo.is_file() else b""
    if ".icons" in logo.parts:  # The theme's icons take the colour of the text.
        content = content.replace(b"<svg", b'<svg color="white"', 1)
        content = content.replace(b"</svg>", b"<style>svg { fill: white }</style></svg>")
    address = f"data:{media_type(logo.name)};base64,{b64encode(content).decode()}"
    drawing = f'<image width="100%" height="100%" href="{address}"/>'
    if _png(drawing, 64) != _png("", 64):
        return drawing
    # This is not a warning, which would fail a strict build over a logo that the header can show.
    logging.getLogger("mkdocs.plugins.tableside").info(
        "The logo %s is not a PNG, JPEG, GIF, WebP or SVG in the site, so the home-screen icon is Tableside's",
        logo.name,
    )
    return _OUR_LOGO


@cache
def _png(drawing: str, side: int) -> bytes:
    width = side * _ICONS[side]
    margin = (side - width) / 2
    inner = f'<svg x="{margin}" y="{margin}" width="{width}" height="{width}">{drawing}</svg>'
    whole = f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}">{inner}</svg>'
    if drawing != _OUR_LOGO:  # A site's own logo may use this machine's fonts, which can change.
        return svg_to_bytes(whole, background=_BACKGROUND)
    key = f"icons/{disk.digest(whole, _BACKGROUND, version('resvg_py'))}"
    return disk.remember(key, lambda: svg_to_bytes(whole, background=_BACKGROUND, skip_system_fonts=True))
