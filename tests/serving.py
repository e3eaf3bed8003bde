"""A preview served in the test's own process, whose whole builds the test can hold back."""

import re
import threading
from contextlib import closing, contextmanager
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

import pytest

from site_build.serving import preview
from site_build.serving.server import listen
from site_build.serving.whole_build import WholeBuild


class Served:
    def __init__(self, preview, port, may_end):
        self.preview, self.url, self._may_end = preview, f"http://127.0.0.1:{port}/", may_end

    @contextmanager
    def holding_builds(self):
        """No whole build ends inside this block, so whatever is served there is a first showing."""
        self._may_end.clear()
        try:
            yield
        finally:
            self._may_end.set()

    def read(self, path):
        """Return a file as it is served, without the script that reloads it, or None if there is none."""
        try:
            with build_opener(ProxyHandler({})).open(self.url + quote(path), timeout=60) as reply:
                return re.sub(rb'<script src="/.tableside/reload.js".*?</script>', b"", reply.read(), flags=re.DOTALL)
        except HTTPError as error:
            assert error.code == 404
            return None


@contextmanager
def served(source, scratch, **options):
    may_end = threading.Event()
    may_end.set()

    class HeldBuild(WholeBuild):
        def lines(self):
            yield from super().lines()
            may_end.wait()

    scratch.mkdir()
    with pytest.MonkeyPatch.context() as patch, closing(preview.Preview(source, scratch, **options)) as built:
        patch.setattr(preview, "WholeBuild", HeldBuild)
        with listen("127.0.0.1", 0, built) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                assert not built.fresh().fault
                yield Served(built, server.server_address[1], may_end)
            finally:
                server.shutdown()


def edit(file, old, new):
    """Replace some words of a file. With no `old` words the file is new, and with no `new` it is removed."""
    if new is None:
        file.unlink()
    elif old is None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(new, "utf-8")
    else:
        text = file.read_text("utf-8")
        assert old in text
        file.write_text(text.replace(old, new), "utf-8")
