"""This module keeps a document's pictures. Each is named by its content, so that one used twice is kept once."""

from hashlib import sha256
from io import BytesIO

from PIL import Image

from site_build.converting.document import Document

_ENDINGS = {"PNG": "png", "JPEG": "jpg", "GIF": "gif", "WEBP": "webp"}


def keep_picture(document: Document, content: bytes) -> str:
    """Keep the picture and return its name, or return "" if it is not of a kind that every browser shows."""
    try:
        kind = Image.open(BytesIO(content), formats=list(_ENDINGS)).format
    except (OSError, ValueError, Image.DecompressionBombError):
        return ""
    name = f"{sha256(content).hexdigest()[:10]}.{_ENDINGS.get(kind or '', 'jpg')}"
    document.pictures[name] = content
    return name
