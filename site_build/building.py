"""Run MkDocs on a project."""

import logging
import time
from pathlib import Path
from typing import Any

from mkdocs.commands.build import build as build_with_mkdocs
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from site_build.faults import BuildError
from site_build.output import staged

log = logging.getLogger("tableside")


def build(project: Path, out: Path, **overrides: Any) -> None:
    """Build into `out`, which a failure leaves as it was. `overrides` replace settings of mkdocs.yml."""
    if not (project / "mkdocs.yml").is_file():
        raise BuildError(f"{project} has no mkdocs.yml")
    started = time.monotonic()
    log.info("Reading the books")
    with staged(out) as folder:
        try:
            config = load_config(str(project / "mkdocs.yml"), site_dir=str(folder.resolve()), **overrides)
            if "tableside" not in config.plugins:
                raise BuildError(f"{project / 'mkdocs.yml'} does not list `tableside` among its plugins")
            config.plugins.on_startup(command="build", dirty=False)
            try:
                build_with_mkdocs(config)
            finally:
                config.plugins.on_shutdown()
        except MkDocsException as error:
            # MkDocs has logged the cause, unless it is in the configuration.
            raise BuildError(f"Nothing was written. {error.message}") from error
    log.info("Built %s in %.1f s", out, time.monotonic() - started)
