"""This is the last step of a build: it adds the files that let a browser save and install the site."""

import gzip
from pathlib import Path

from site_build.browser.linker import BROWSER, link
from site_build.model import Site
from site_build.offline.listing import LISTING, PREVIEW_LISTING, list_files
from site_build.offline.portable import turn_into_scripts
from site_build.offline.workers import WORKER, retiring_worker, saving_worker


def finish(folder: Path, site: Site, app: dict[str, bytes], *, is_preview: bool) -> None:
    """Add the service worker, the list of files, and the manifest and icons in `app` to a built site.

    This comes last in a build, since it lists every file.
    """
    files = app | {"assets/tableside/lost.js": link(BROWSER / "shell" / "lost.js").encode()}
    files[WORKER] = retiring_worker() if is_preview else saving_worker()
    if (folder / "sitemap.xml.gz").exists():  # MkDocs puts the date in it, so two builds would differ.
        files["sitemap.xml.gz"] = gzip.compress((folder / "sitemap.xml").read_bytes(), mtime=0)
    for path, content in files.items():
        (folder / path).write_bytes(content)
    if site.built["isPacked"]:
        turn_into_scripts(folder)
    listing = PREVIEW_LISTING if is_preview else list_files(folder, site.script, site.settings.books)
    (folder / LISTING).write_bytes(listing)
