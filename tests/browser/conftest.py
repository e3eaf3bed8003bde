import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.hosts import hosted, launch_chromium
from tests.browser.players import Player

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    with launch_chromium(playwright) as launched:
        yield launched


@pytest.fixture(scope="session")
def host(site):
    with hosted(site) as server:
        yield server


@pytest.fixture
def player(browser, host):
    """Someone with a phone and nothing saved. A script error, or a request to another origin, fails the test."""
    with Player(browser, host.url) as someone:
        yield someone
