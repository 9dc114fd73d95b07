"""Drives the built site in Chromium."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, Playwright, Route

from metrics_core.publish.site.server import make_server
from scripts.chromium import launch_chromium

_PATIENCE_MS = 600_000
_SETTLING_MS = 2000
# A person needs at least this long to find a file, and the page prefetches its decoder meanwhile.
_PAUSE_MS = 3000
_DRAG_STEPS = 80


class Visit:
    """One page, past its start. Times are in seconds."""

    def __init__(self, page: Page, url: str) -> None:
        self.page = page
        fetched: list[str] = []
        page.on("request", lambda request: fetched.append(request.url))
        page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        page.goto(url, wait_until="commit")
        self.start = self._seconds("stopwatch.ready")
        self.fetched_until_ready = list(fetched)

    def open(self, path: Path) -> float:
        self.page.wait_for_timeout(_PAUSE_MS)
        return self.time("change", lambda: self.page.set_input_files("#file", path))

    def time(self, event: str, act: Callable[[], object]) -> float:
        self.page.evaluate("(type) => stopwatch.arm(type)", event)
        act()
        return self._seconds("stopwatch.elapsed")

    def click(self, selector: str) -> float:
        return self.time("click", lambda: self.page.click(selector))

    def slider_step(self) -> float:
        return self.slider_times(_DRAG_STEPS)[0]

    def slider_times(self, steps: int) -> tuple[float, float]:
        """The median time until a step's figures show, and until all their intervals do."""
        times: list[list[float]] = self.page.evaluate("(steps) => stopwatch.drag(steps)", steps)
        figures, intervals = zip(*times, strict=True)
        return median(figures) / 1000, median(intervals) / 1000

    def value(self, metric: str) -> float:
        return float(self.page.get_attribute(f"[data-metric={metric}]", "data-value") or "nan")

    def heap_megabytes(self) -> float:
        """WebAssembly memory never shrinks, so this is its peak."""
        return float(self.page.evaluate("pythonHeapBytes")) / 1e6

    def _seconds(self, promise: str) -> float:
        return float(self.page.evaluate(f"() => {promise}")) / 1000


def fetched_until_the_slider_moves(page: Page, url: str) -> list[str]:
    """What the page has fetched when its matrix follows the slider. Python never arrives."""
    fetched: list[str] = []
    held: list[Route] = []
    page.route("**/runtime/*", lambda route: held.append(route))
    page.on("response", lambda response: fetched.append(response.url))
    page.goto(url)
    page.press("#slider", "Home")
    page.locator("[data-count=fn][data-value='0']").first.wait_for()
    until_now = list(fetched)
    for route in held:
        route.abort()
    page.unroute_all(behavior="ignoreErrors")
    return until_now


@contextmanager
def served(folder: Path) -> Iterator[str]:
    with make_server(folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def fresh_page(playwright: Playwright) -> Iterator[Page]:
    """In a browser of its own, so that nothing is cached or compiled from an earlier visit."""
    browser: Browser = launch_chromium(playwright)
    try:
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.set_default_timeout(_PATIENCE_MS)
        # The browser is still starting its own interface, which is no part of a visit.
        page.wait_for_timeout(_SETTLING_MS)
        yield page
    finally:
        browser.close()
