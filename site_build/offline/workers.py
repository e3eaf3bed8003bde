"""These functions link the two service workers: one serves the saved site, and one retires it in a preview.

Neither names a version of the site, so they change only when Tableside does.
"""

from site_build.browser.linker import BROWSER, link

_FOLDER = BROWSER / "workers" / "offline"

WORKER = "tableside-worker.js"
"""The worker is at the site's root, since a worker can serve only what lies below it."""


def saving_worker() -> bytes:
    return link(_FOLDER / "worker.js").encode()


def retiring_worker() -> bytes:
    return link(_FOLDER / "retiring.js").encode()
