"""Make sure that there is a Chromium for the tests: the machine's, else Debian's, else Playwright's own."""

import os
import shutil
import subprocess
import sys

from tests.browser.hosts import system_chromium

if __name__ == "__main__":
    if not system_chromium() and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=False)
    if not system_chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"], check=True)
