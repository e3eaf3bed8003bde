"""The machine's own Firefox, which Playwright cannot drive, over WebDriver BiDi."""

import itertools
import json
import re
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.hosts import installed


class Firefox:
    def __init__(self, connection):
        self._connection = connection
        self._ids = itertools.count(1)
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._connection.send(json.dumps({"id": (id := next(self._ids)), "method": method, "params": params}))
        while (reply := json.loads(self._connection.recv(60))).get("id") != id:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        reply = self._send("script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def expect(self, expression, wanted):
        deadline = time.monotonic() + 60
        while (found := self.evaluate(expression)) != wanted and time.monotonic() < deadline:
            time.sleep(0.1)
        assert found == wanted, self.evaluate("document.querySelector('.ts-status')?.textContent")


@contextmanager
def firefox(profile):
    program = installed("firefox-esr", "firefox")
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    log = profile / "firefox.log"
    with log.open("w") as output, subprocess.Popen(command, stderr=output) as process:
        try:
            while not (listening := re.search(r"BiDi listening on (\S+)\n", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            with connect(f"{listening[1]}/session", proxy=None) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()
