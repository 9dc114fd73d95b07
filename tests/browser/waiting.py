"""Waiting, for the browsers that Playwright does not drive."""

import time

PATIENCE_SECONDS = 90


def poll(check, what):
    """The first true result of `check`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := check()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return result
