"""This package lets the site work with no network: saved by the browser after one visit, or opened from a folder.

finished_site  adds the files for offline use to a built site
listing        lists the site's files and their digests, which is what a version is
workers        links the service worker, and the one that retires it
portable       writes the zip of `tableside pack`

The browser's half is in browser/offline and browser/workers/offline.
"""

from site_build.offline.finished_site import finish

__all__ = ["finish"]
