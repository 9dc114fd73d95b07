"""Finds a Chromium for the tests and benchmarks. Run as a script, it installs one if need be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_ON_MACOS = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


def find_chromium(playwright: Playwright) -> str | None:
    candidates = [*map(shutil.which, _NAMES), _ON_MACOS, playwright.chromium.executable_path]
    return next((path for path in candidates if path and Path(path).is_file()), None)


def launch_chromium(playwright: Playwright) -> Browser:
    path = find_chromium(playwright)
    if path is None:
        raise FileNotFoundError("No Chromium was found. Run: python -m scripts.chromium")
    return playwright.chromium.launch(executable_path=path)


def install_chromium() -> bool:
    """Installs the system's package, which apt checks against its signed hash.

    Playwright's own download is checked against nothing, so it is left to the user to ask for.
    """
    return (
        hasattr(os, "geteuid")
        and os.geteuid() == 0
        and shutil.which("apt-get") is not None
        and _succeeds("apt-get", "update")
        and _succeeds("apt-get", "install", "--yes", "--no-install-recommends", "chromium")
    )


def _succeeds(*command: str) -> bool:
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(command, env=environment).returncode == 0


if __name__ == "__main__":
    with sync_playwright() as driver:
        if not (find_chromium(driver) or install_chromium()):
            sys.exit(
                "No Chromium was found. Install Chromium or Google Chrome, or run:\n"
                f"    {sys.executable} -m playwright install --no-shell chromium"
            )
