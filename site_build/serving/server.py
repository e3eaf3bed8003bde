"""This module serves a preview over HTTP, and tells each open page when to reload (see browser/serving/reload.js)."""

import errno
import io
import os
import socket
import sys
from functools import partial
from hashlib import sha256
from html import escape
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import urlsplit

from site_build.browser.linker import BROWSER
from site_build.faults import BuildError
from site_build.offline.listing import LISTING, PREVIEW_LISTING, is_named_by_content, media_type
from site_build.offline.workers import retiring_worker
from site_build.serving.last_build import output_of
from site_build.serving.preview import Build, FirstShowing, Preview

USUAL_PORT = 8000
_RELOAD, _NEWS, _CHECK = "/.tableside/reload.js", "/.tableside/news", "/.tableside/check"
_FOR_GOOD = "max-age=31536000, immutable"
_NO_SITE = b'<!doctype html><meta charset="utf-8"><title>The build failed</title><body></body>'


class Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128
    # On Windows this would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, address: str, port: int, preview: Preview) -> None:
        self.address_family = socket.AF_INET6 if ":" in address else socket.AF_INET
        super().__init__((address, port), partial(_Handler, preview))

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A browser drops connections whenever it leaves a page.
            super().handle_error(request, client_address)


def listen(address: str, port: int | None, preview: Preview) -> Server:
    """Return a server on this port, or if none is given on the first free one from the usual. Raises BuildError."""
    ports = range(USUAL_PORT, USUAL_PORT + 100) if port is None else [port]
    for each in ports:
        try:
            return Server(address, each, preview)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise BuildError(f"Cannot serve on {address}, port {each}: {error.strerror}") from None
    raise BuildError(f"Port {ports[0]} is in use by another program. Stop that one, or choose another with --port")


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, preview: Preview, *arguments: Any) -> None:
        self.preview = preview
        super().__init__(*arguments)

    def send_head(self) -> io.BytesIO:
        _, _, path, query, _ = urlsplit(self.path)
        if self.headers["Service-Worker"]:
            # The browser is checking on a worker that some site once left at this address.
            return self._send(retiring_worker(), "worker.js")
        if path == _RELOAD:
            return self._send((BROWSER / "serving" / "reload.js").read_bytes(), path)
        if path == _NEWS:
            return self._send(self.preview.news_after(query, 30).encode(), "news.txt")
        if path == _CHECK:
            mark, _, address = query.partition("&")
            return self._send(self._mark_to_keep(mark, address).encode(), "mark.txt")
        if path == f"/{LISTING}":
            return self._send(PREVIEW_LISTING, path)
        return self._send_file(path, query)

    def _send_file(self, address: str, query: str) -> io.BytesIO:
        path = output_of(address[1:])
        is_lasting = is_named_by_content(path)
        if is_lasting and (content := _read(self._file_in(self.preview.latest, address))) is not None:
            return self._send(content, path, keep=_FOR_GOOD)
        referrer = urlsplit(self.headers["Referer"] or "").path
        found = self.preview.find(path, output_of(referrer[1:]) if referrer else "")
        if isinstance(found, FirstShowing):
            content = found.content if isinstance(found.content, bytes) else _read(found.content)
            if content is not None and path.endswith(".html"):
                return self._send(_live(content, _mark_of(found.revision, content)), path)
            if content is not None:
                return self._send(content, path)
            found = self.preview.fresh()
        if not address.endswith("/") and os.path.isdir(self._file_in(found, address)):  # noqa: PTH112  It never raises.
            moved = f"/{address.strip('/')}/" + (f"?{query}" if query else "")
            return self._send(b"", path, HTTPStatus.FOUND, Location=moved)
        if (content := _read(self._file_in(found, address))) is None:
            status = HTTPStatus.NOT_FOUND if found.folder.exists() else HTTPStatus.INTERNAL_SERVER_ERROR
            lost = _read(found.folder / "404.html") or _NO_SITE
            return self._send(_live(lost, found.revision, found.fault), "404.html", status)
        if path.endswith(".html"):
            return self._send(_live(content, found.revision, found.fault), path)
        return self._send(content, path, keep=_FOR_GOOD if is_lasting else "no-store")

    def _mark_to_keep(self, mark: str, address: str) -> str:
        """Return the mark that an open page should now hold, or "" if it should reload.

        A page of a whole build is marked with its revision, and reloads after any other, since its styles or its
        search index may have changed. A first showing is marked with its digest too, and stays if that is still right.
        """
        path = output_of(address[1:])
        if self.preview.is_waiting(path):
            return mark
        found = self.preview.find(path)
        if isinstance(found, FirstShowing):
            new = _mark_of(found.revision, found.content if isinstance(found.content, bytes) else b"")
            return new if new.partition(".")[2] == mark.partition(".")[2] else ""
        if mark == found.revision:
            return mark
        is_same = mark == _mark_of(found.revision, _read(self._file_in(found, address)) or b"")
        return found.revision if is_same and not found.fault else ""

    def _file_in(self, build: Build, address: str) -> Path:
        """Return the file at an address in a build. No address leads outside its folder."""
        self.directory = str(build.folder)
        file = Path(self.translate_path(address))
        return file / "index.html" if address.endswith("/") else file

    def _send(
        self, body: bytes, name: str, status: HTTPStatus = HTTPStatus.OK, keep: str = "no-store", **headers: str
    ) -> io.BytesIO:
        self.send_response(status)
        headers |= {"Content-Type": media_type(name), "Content-Length": str(len(body)), "Cache-Control": keep}
        for header, value in headers.items():
            self.send_header(header, value)
        self.end_headers()
        return io.BytesIO(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Log no request, since the terminal is for the build's faults."""


def _read(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except (OSError, ValueError):
        return None


def _mark_of(revision: str, page: bytes) -> str:
    return f"{revision}.{sha256(page).hexdigest()[:16]}"


def _live(page: bytes, mark: str, fault: str = "") -> bytes:
    """Return the page with the script that reloads it, and that shows the fault of a failed build."""
    script = f'<script src="{_RELOAD}" data-mark="{mark}" data-fault="{escape(fault)}"></script>'
    before, end, after = page.rpartition(b"</body>")
    return before + script.encode() + end + after if end else page + script.encode()
