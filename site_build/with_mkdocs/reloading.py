"""This module makes `mkdocs serve` notice changes to a project's Python.

That command rebuilds in its own process, which keeps the Python that it first imported. So once any Python has changed,
each rebuild runs this module in a fresh process instead.
"""

import logging
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.livereload import LiveReloadServer

from site_build.faults import BuildError
from site_build.offline.workers import retiring_worker
from site_build.project.stamps import Stamps, forget_bytecode, stamp
from site_build.with_mkdocs.projects import sources_of


def keep_fresh(server: LiveReloadServer, config: MkDocsConfig) -> None:
    """Have the server watch all of a site's sources, and retire any service worker that was left at its address."""
    places = [place for place in sources_of(Path(config.config_file_path)) if place.exists()]
    in_this_process = server.builder

    def python() -> Stamps:
        return {path: status for path, status in stamp(places).items() if path.endswith(".py")}

    imported = python()

    def rebuild() -> None:
        if (now := python()) == imported:
            return in_this_process()
        forget_bytecode(imported, now)
        arguments = [config.config_file_path, config.site_dir, server.url]
        if subprocess.run([sys.executable, "-B", "-P", "-m", __name__, *arguments]).returncode:
            raise BuildError("The build failed, for the reason above.")
        return None

    def answer(request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if "HTTP_SERVICE_WORKER" not in request:
            return server.serve_request(request, start)
        start("200 OK", [("Content-Type", "text/javascript")])
        return [retiring_worker()]

    server.builder = rebuild
    server.set_app(answer)
    for place in places:
        server.watch(str(place))


def _rebuild(config_file: str, site_dir: str, url: str) -> None:
    logging.basicConfig(format="%(levelname)-7s -  %(message)s")
    try:
        config = load_config(config_file, site_dir=site_dir, site_url=url)
        config.plugins.on_startup(command="serve", dirty=False)
        build(config, serve_url=url)
    except MkDocsException as error:
        sys.exit(error.message)


if __name__ == "__main__":
    _rebuild(*sys.argv[1:])
