"""This module downloads one file, and tries again if it fails in a way that may pass."""

import ssl
from typing import Any

import requests
from requests.adapters import HTTPAdapter, Retry

TRIES = 3
PAUSE_SECONDS = 1.0
_CAUSES = {
    requests.exceptions.SSLError: "the server's certificate is not trusted",
    requests.exceptions.ProxyError: "the proxy cannot be reached",
    requests.Timeout: "the server did not answer",
    requests.ConnectionError: "the server cannot be reached, or fell silent",
    requests.exceptions.ChunkedEncodingError: "the connection was cut",
}


class DownloadError(Exception):
    """A download has failed, and the message gives the cause in plain words."""


class _Adapter(HTTPAdapter):
    """This adapter trusts the system's certificates, such as a company's, besides those that requests brings."""

    def init_poolmanager(self, *given: Any, **named: Any) -> None:
        super().init_poolmanager(*given, **named, ssl_context=ssl.create_default_context())

    def proxy_manager_for(self, proxy: str, **named: Any) -> Any:
        return super().proxy_manager_for(proxy, **named, ssl_context=ssl.create_default_context())


def download(address: str, login: tuple[str, str] | None, most: int) -> bytes:
    """Return the file at this address, or raise a DownloadError. One of more than `most` bytes is refused."""
    retry = Retry(
        TRIES - 1, backoff_factor=PAUSE_SECONDS, status_forcelist=(429, 500, 502, 503, 504), raise_on_status=False
    )
    cause = ""
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, _Adapter(max_retries=retry))
        for _ in range(TRIES):  # The adapter tries again only until the answer has begun.
            try:
                return _body(session.get(address, auth=login, timeout=30, stream=True), most)
            except requests.RequestException as error:
                cause = next((words for kind, words in _CAUSES.items() if isinstance(error, kind)), str(error))
                if not isinstance(error, requests.exceptions.ChunkedEncodingError):
                    break
    raise DownloadError(cause)


def _body(response: requests.Response, most: int) -> bytes:
    with response:
        if not response.ok:
            raise DownloadError(f"the server answered {response.status_code} {response.reason}")
        body = bytearray()
        for chunk in response.iter_content(2**16):
            body += chunk
            if len(body) > most:
                raise DownloadError("the server sent far too much")
        return bytes(body)
