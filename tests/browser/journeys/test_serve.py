"""`tableside serve` and `mkdocs serve`, run as an author runs them."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import hosted
from tests.browser.keep import keep
from tests.browser.players import Player
from tests.folders import folder
from tests.serving import served


@contextmanager
def running(*arguments, cwd=None):
    command = [sys.executable, "-m", *map(str, arguments)]
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def serving(*arguments):
    with running("site_build", "serve", *arguments) as process:
        said = ""
        for line in process.stdout:
            said += line
            if found := re.match(r"Serving at (\S+)", line):
                process.url, process.said = found[1], said
                yield process
                return
        pytest.fail(said)


def read(url):
    with build_opener(ProxyHandler({})).open(url) as reply:
        return reply.read().decode()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def edit(file, old, new):
    """So quickly that the file keeps its time, which is what fools a cache."""
    before = file.stat()
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns + 1000))


def test_an_open_page_follows_each_change_and_outlives_a_fault(browser, tmp_path):
    text, python = keep(tmp_path) / "docs/keep/index.md", tmp_path / "keep.py"
    with serving(tmp_path, "--port", 0) as server, Player(browser, server.url, service_workers="allow") as author:
        assert server.url.startswith("http://127.0.0.1:")
        page = author.open("keep/")
        author.calculator("keep.toll").type(carts=5).shows(coins=15)
        expect(page.locator("html")).to_have_attribute("data-offline", "preview")
        expect(page.locator(".ts-offline").first).to_have_text("Preview online only")

        edit(text, "at dusk", "at dawn")
        expect(page.locator("article")).to_contain_text("at dawn")
        edit(python, "* 3", "* 4")
        author.calculator("keep.toll").shows(coins=20)

        edit(python, "* 4", "* )")
        expect(page.get_by_role("alert").filter(has_text="The build failed")).to_contain_text(re.compile(r"keep.py:\d"))
        author.calculator("keep.toll").shows(coins=20)
        edit(python, "* )", "* 7")
        author.calculator("keep.toll").shows(coins=35)
        expect(page.get_by_text("The build failed")).to_have_count(0)
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_an_edited_page_reloads_at_once_and_again_only_if_the_whole_build_differs(browser, tmp_path):
    # The third page is too long to be given in full to a first showing of the second.
    long = "# Tale\n\nSee [[inn]].\n\n" + "Rain fell. " * 9000
    book = folder(tmp_path / "fen", {"index.md": "# Fen", "gear.md": "# Gear\n\nRope.", "inn.md": "# Inn\n\nAle."})
    folder(book, {"tale.md": long})
    with served(book, tmp_path / "served") as site, Player(browser, site.url) as author:
        page, loads = author.open("gear/"), []
        page.on("load", lambda page: loads.append(page.url))

        def save(name, old, new):
            edit(book / name, old, new)
            site.preview.find("gear/index.html")  # The command's watcher would notice.
            expect(page.locator("article")).to_contain_text(new.removeprefix("## "))

        with site.holding_builds():
            save("gear.md", "Rope.", "## Oil")
            save("gear.md", "Oil", "Lamps")
        with page.expect_response(
            lambda reply: "/check?" in reply.url and reply.text() == site.preview.latest.revision
        ):
            site.preview.fresh()
        assert len(loads) == 2

        page.get_by_role("link", name="Next: Inn").click()
        expect(page.locator("article")).to_contain_text("Ale.")
        with site.holding_builds():
            save("inn.md", "Ale.", "Mead.")
            expect(page.locator(".ts-backlinks")).to_have_count(0)
        expect(page.locator(".ts-backlinks")).to_contain_text("Tale")


def test_a_page_asked_for_just_after_a_save_is_the_new_one(tmp_path):
    with serving(keep(tmp_path), "--port", 0) as server:
        edit(tmp_path / "docs/keep/index.md", "at dusk", "at dawn")
        assert "at dawn" in read(server.url + "keep?carts=2")
        for path in ("nowhere/", "keep/../../../mkdocs.yml", "%00"):
            with pytest.raises(HTTPError, match="404"):
                read(server.url + path)
        server.terminate()
        assert server.wait() == 0


def test_one_plain_file_is_served_under_its_title(tmp_path):
    (file := tmp_path / "index.md").write_text("# Doors\n\nThey shut at dusk.")
    with serving(file, "--port", 0, "--title=--Doors & locks") as server:
        assert json.loads(read(server.url + "tableside.webmanifest"))["name"] == "--Doors & locks"
        edit(file, "at dusk", "at dawn")
        assert "at dawn" in read(server.url)


def test_a_first_build_that_fails_is_shown_until_it_is_mended(tmp_path):
    edit(keep(tmp_path) / "mkdocs.yml", "id: keep", "id: KEEP")
    with serving(tmp_path, "--port", 0) as server:
        with pytest.raises(HTTPError, match="500") as refusal:
            read(server.url)
        assert "in lower case" in server.said and "in lower case" in refusal.value.read().decode()
        edit(tmp_path / "mkdocs.yml", "id: KEEP", "id: keep")
        assert "at dusk" in read(server.url + "keep/")


def test_a_worker_left_on_the_port_by_another_site_goes(browser, tmp_path):
    (other := tmp_path / "other").mkdir()
    (other / "index.html").write_text("<script>navigator.serviceWorker.register('sw.js')</script>")
    (other / "sw.js").write_text("onfetch = (event) => event.respondWith(new Response('Some other site'))")
    port = free_port()
    with Player(browser, f"http://127.0.0.1:{port}/", service_workers="allow") as author:
        with hosted(other, "/", port=port):
            author.open().evaluate("navigator.serviceWorker.ready.then(() => {})")
            expect(author.open().locator("body")).to_have_text("Some other site")
        with serving(keep(tmp_path / "keep"), "--port", port):
            expect(author.open("keep/").locator("article")).to_contain_text("at dusk")
            assert author.page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_host_prints_the_address_and_its_qr_code(tmp_path):
    with serving(keep(tmp_path), "--port", 0, "--host", "127.0.0.1") as server:
        assert f"scan the code, or open {server.url}" in server.said
        assert sum("█" in line for line in server.said.splitlines()) > 12


def test_mkdocs_serve_has_no_stale_python_and_saves_nothing(browser, tmp_path):
    url = f"http://127.0.0.1:{(port := free_port())}/"
    with running("mkdocs", "serve", "--livereload", "-a", f"127.0.0.1:{port}", cwd=keep(tmp_path)) as server:
        while server.poll() is None:
            try:
                read(url)
                break
            except URLError:
                time.sleep(0.1)
        with Player(browser, url, service_workers="allow") as author:
            page = author.open("keep/")
            author.calculator("keep.toll").shows(coins=6)
            expect(page.locator("html")).to_have_attribute("data-offline", "preview")
            edit(tmp_path / "keep.py", "* 3", "* 4")
            author.calculator("keep.toll").shows(coins=8)
            assert 'data-value="8"' in read(url + "keep/")
