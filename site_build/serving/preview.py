"""This module watches a project's sources, and knows what to serve for them as they are now.

Each change makes a new revision and starts a whole build of it, in place of any that is still running. Until that
build ends, a book's page can be served as a first showing, and everything else waits.
"""

import logging
import os
import shutil
import threading
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from watchfiles import watch

from site_build.project.folder import is_markdown
from site_build.project.stamps import ENGINE, Stamps, forget_bytecode, stamp
from site_build.serving.last_build import LastBuild
from site_build.serving.showing_process import Showing, ShowingProcess
from site_build.serving.whole_build import WholeBuild
from site_build.serving.withdrawing import may_hide_more
from site_build.with_mkdocs.projects import sources_of

log = logging.getLogger("tableside")


@dataclass(eq=False)
class _Revision:
    """A revision is the sources as they stood between one change and the next."""

    name: str
    stamps: Stamps
    build: WholeBuild
    started: float = field(default_factory=time.monotonic)
    showings: dict[str, Showing] = field(default_factory=dict)
    """These are the first showings that have been made of it, by their pages' paths."""


class Build(NamedTuple):
    """This is the outcome of a whole build. One that failed has a `fault`, and the site of the last to succeed."""

    revision: str
    folder: Path
    """This folder holds the site. It is missing if no build has succeeded, or if that site may show a new secret."""
    stamps: Stamps
    """These are of the sources from which that site was built."""
    knowledge: LastBuild | None = None
    fault: str = ""


class FirstShowing(NamedTuple):
    """This is a page, or a file that one uses, of a revision whose whole build has not ended."""

    revision: str
    content: bytes | Path


class Preview:
    """A preview may be asked from many threads at once."""

    def __init__(self, project: Path, scratch: Path, **options: object) -> None:
        """`scratch` is an empty folder to build in, and `options` are for `build`."""
        self._project, self._scratch, self._options = project, scratch, options
        (scratch / "empty").mkdir()
        self._news = threading.Condition()
        """This guards the fields below, and is notified at each new revision and at the end of its build."""
        self._places: list[Path] = []
        self._revision: _Revision | None = None
        self._showing_process: ShowingProcess | None = None
        self._is_closed = False
        self.latest = Build("", scratch / "nothing", {})
        self._making = threading.Lock()
        """This is held while a first showing is made, so that two requests for a page share one."""

    def fresh(self) -> Build:
        """Return the whole build of the sources as they are now, waiting for it if need be."""
        while self._is_building(revision := self._look()):
            self._wait_out(revision)
        return self.latest

    def find(self, path: str, asked_by: str = "") -> FirstShowing | Build:
        """Return the first showing of the file at a path if it has one, and otherwise the fresh build to look in.

        `asked_by` is the path of the page that wants the file, if that is known.
        """
        page = path if path.endswith(".html") else asked_by
        while self._is_building(revision := self._look()):
            if page.endswith(".html"):
                self._make_showing(revision, page)
            for showing in list(revision.showings.values()):
                if path in showing:
                    return FirstShowing(revision.name, showing[path])
            self._wait_out(revision)
        return self.latest

    def is_waiting(self, path: str) -> bool:
        """Return whether a build is running that open copies of this page should wait for, as it was not edited."""
        with self._news:
            revision, latest = self._revision, self.latest
        if not revision or revision.name == latest.revision:
            return False
        source = latest.knowledge.sources.get(path) if latest.knowledge else None
        return source is not None and str(source) not in _changed(latest.stamps, revision.stamps)

    def news_after(self, heard: str, seconds: float) -> str:
        """Wait for a new revision or the end of its build, and return a name for it. `heard` is the last such name."""

        def news() -> str:
            return f"{self._revision.name if self._revision else ''}-{self.latest.revision}"

        with self._news:
            self._news.wait_for(lambda: news() != heard, seconds)
            return news()

    def watch(self) -> None:
        """Start a build after each change, for good. A network drive may not tell, so it also looks every 2 seconds."""
        while True:
            folders = _folders(revision := self._look())
            try:
                for _ in watch(*folders, recursive=False, step=10, rust_timeout=2000, yield_on_timeout=True):
                    if (now := self._look()) is not revision and _folders(revision := now) != folders:
                        break
            except OSError:  # A folder has just gone, or the system will watch no more.
                time.sleep(1)

    def close(self) -> None:
        """Stop the processes that this preview started."""
        with self._news:
            self._is_closed = True
            if self._revision:
                self._revision.build.stop()
            if self._showing_process:
                self._showing_process.stop()

    def _look(self) -> _Revision:
        """Return the revision that is on disk, and start its build if it is a new one."""
        with self._news:
            old = self._revision
            if old and (self._is_closed or stamp(self._places) == old.stamps):
                return old
            if old:
                old.build.stop()
            self._places = sources_of(self._project)
            stamps, name = stamp(self._places), token_hex(8)
            before = old.stamps if old else stamps
            forget_bytecode(before, stamps)
            self._renew_showing_process(_changed(before, stamps))
            build = WholeBuild(self._project, self._scratch / name, self._options)
            self._revision = revision = _Revision(name, stamps, build)
            threading.Thread(target=self._await_build, args=[revision], daemon=True).start()
            self._news.notify_all()
            return revision

    def _renew_showing_process(self, changed: Collection[str]) -> None:
        """Start a new process unless only Markdown has changed, so that new Python, settings and templates count."""
        if process := self._showing_process:
            if process.is_running and _is_only_markdown(changed):
                return
            process.stop()
        self._showing_process = ShowingProcess(self._project, self._scratch / "empty", self._options)

    def _is_building(self, revision: _Revision) -> bool:
        return revision.name != self.latest.revision and not self._is_closed

    def _wait_out(self, revision: _Revision) -> None:
        """Wait until a revision is built or replaced, but only for a second, since on Windows Ctrl+C must wait too."""
        with self._news:
            self._news.wait_for(lambda: revision is not self._revision or not self._is_building(revision), 1)

    def _make_showing(self, revision: _Revision, path: str) -> None:
        with self._making:
            with self._news:
                latest, process, is_current = self.latest, self._showing_process, revision is self._revision
            changed = _changed(latest.stamps, revision.stamps)
            if path in revision.showings or not (is_current and process and latest.knowledge):
                return
            if _is_only_markdown(changed):
                showing = process.show(latest.knowledge, latest.folder, list(map(Path, changed)), path)
                # If a file was saved meanwhile it may have been read half written, without its mark of privacy.
                if self._look() is revision:
                    revision.showings[path] = showing

    def _await_build(self, revision: _Revision) -> None:
        """Pass on what the build says, and then serve its site, unless a newer revision has taken its place."""
        build, said = revision.build, []
        for line in build.lines():
            said.append(line)
            log.info("%s", line)
        with self._news:
            previous = self.latest
            if self._look() is not revision or self._is_closed:
                unwanted = [build.folder]
            elif build.has_succeeded:
                log.info("Built the site in %.1f s", time.monotonic() - revision.started)
                self.latest = Build(revision.name, build.site, revision.stamps, build.knowledge())
                # The previous site stays, for downloads that have begun.
                kept = (build.folder, previous.folder.parent, self._scratch / "empty")
                unwanted = [folder for folder in self._scratch.iterdir() if folder not in kept]
            else:
                log.error("The build failed. Correct the fault and save, and it will run again.")
                fault = "\n".join(said) or "The build was stopped."
                self.latest, unwanted = previous._replace(revision=revision.name, fault=fault), [build.folder]
                changed = map(Path, _changed(previous.stamps, revision.stamps))
                if not self._options.get("drafts") and may_hide_more(changed):
                    self.latest = Build(revision.name, self._scratch / "nothing", {}, fault=fault)
            self._news.notify_all()
            latest, process = self.latest, self._showing_process
        if process and latest.knowledge and latest.folder == build.site:
            process.warm_up(latest.knowledge, latest.folder)
        for folder in unwanted:
            shutil.rmtree(folder, ignore_errors=True)


def _changed(before: Stamps, after: Stamps) -> list[str]:
    return [path for path in before | after if before.get(path) != after.get(path)]


def _is_only_markdown(changed: Collection[str]) -> bool:
    """Return whether these are all an author's Markdown. Some of Tableside's own templates are Markdown too."""
    return all(is_markdown(path) and not path.startswith(str(ENGINE[-1])) for path in changed)


def _folders(revision: _Revision) -> set[str]:
    return {folder for folder in set(map(os.path.dirname, revision.stamps)) if Path(folder).is_dir()}
