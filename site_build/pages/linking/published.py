"""This module publishes a plain book's pictures and other files: only those that a page links to, and none that run."""

import base64
import binascii
import posixpath
import re
from html import escape
from urllib.parse import unquote_to_bytes

from site_build.model import Site
from site_build.project.decoding import decode
from site_build.project.file_names import path_for

LARGEST_FILE = 100_000_000
_FOLDER = "assets/book"
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".ico", ".svg")
_INERT = (
    *_PICTURES,
    *(".pdf", ".epub", ".zip", ".txt", ".csv", ".docx", ".xlsx", ".odt", ".ods"),
    *(".mp3", ".ogg", ".wav", ".m4a", ".mp4", ".webm"),
)
_DATA = re.compile(r"data:image/(png|jpeg|gif|webp|avif|svg)[^,]*?(;base64)?,(.*)", re.IGNORECASE | re.DOTALL)
_SIZES = re.compile(r"""\s(width|height|viewBox)\s*=\s*["']([-\d. ,]+(?:px|pt|mm|cm|in)?)["']""")


def is_picture(path: str) -> bool:
    return path.lower().endswith(_PICTURES)


def publish(site: Site, name: str) -> str:
    """Add a linked file to the site, and return its path there. Raises LookupError.

    A file that a browser might run is served as text.
    """
    if name not in site.published:
        file = site.linkable[name]
        try:
            if file.stat().st_size > LARGEST_FILE:
                raise LookupError(f"{name} is over {LARGEST_FILE // 10**6} MB, the most for a linked file")
            with file.open("rb") as opened:
                content = _inert_drawing(opened.read()) if name.lower().endswith(".svg") else file
        except OSError as error:
            raise LookupError(f"{name} cannot be read: {error.strerror}") from error
        stem, suffix = posixpath.splitext(name if name.lower().endswith(_INERT) else f"{name}.txt")
        path = site.claim_path(
            f"{_FOLDER}/{path_for(f'{stem}.md', is_index=False).removesuffix('.md')}{suffix.lower()}"
        )
        site.files[path], site.published[name] = content, path
    return site.published[name]


def publish_data(site: Site, address: str) -> str:
    """Add a picture that is written in a `data:` address to the site, and return its path. Raises LookupError.

    Google Docs exports its pictures in this way.
    """
    if not (found := _DATA.fullmatch(address)):
        raise LookupError("a data: address can only be a picture")
    try:
        content = base64.b64decode(unquote_to_bytes(found[3]) + b"==") if found[2] else unquote_to_bytes(found[3])
    except binascii.Error as error:
        raise LookupError("the picture's data is damaged") from error
    suffix = found[1].lower()
    return site.add_asset(f"picture.{suffix}", _inert_drawing(content) if suffix == "svg" else content)


def _inert_drawing(drawing: bytes) -> bytes:
    """Return an SVG that shows this one as an image, at the same size. Raises LookupError if it is not text.

    An SVG that is opened by its address is a page with scripts. As the image inside another, it runs and fetches
    nothing.
    """
    try:
        opening = re.search(r"<svg\b[^<>]*", decode(drawing)[0])
    except UnicodeError:
        raise LookupError("the drawing is not text") from None
    sizes = dict(_SIZES.findall(opening[0])) if opening else {}
    if len(box := sizes.get("viewBox", "").replace(",", " ").split()) == 4:
        sizes["viewBox"] = f"0 0 {box[2]} {box[3]}"
    elif {"width", "height"} <= sizes.keys() and re.fullmatch(
        r"[\d.]+ [\d.]+", box_size := f"{sizes['width']} {sizes['height']}".replace("px", "")
    ):
        sizes["viewBox"] = f"0 0 {box_size}"
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in sizes.items())
    image = f'<image width="100%" height="100%" href="data:image/svg+xml;base64,{base64.b64encode(drawing).decode()}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg"{attributes}>{image}</svg>'.encode()
