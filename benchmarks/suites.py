"""What is measured. Each suite runs its peer and the site in turn, and yields the figures."""

import gzip
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Playwright

from benchmarks import engines, notebook, stock_pyodide, tables
from benchmarks.visit import Visit, fetched_until_the_slider_moves, fresh_page, served

MILLION = 1_000_000
_RESAMPLES = 500
_STEPS_WITH_INTERVALS = 13


class Figure(NamedTuple):
    """With a `peer` the target is for the ratio to it; otherwise for the value itself."""

    what: str
    ours: float
    peer: float | None
    target: float | None
    unit: str = "s"


@dataclass(frozen=True)
class Bench:
    playwright: Playwright
    scratch: Path
    site: Path
    url: str

    @contextmanager
    def visit(self, path: str = "") -> Iterator[Visit]:
        with fresh_page(self.playwright) as page:
            yield Visit(page, f"{self.url}en/{path}")

    def stock(self) -> Path:
        folder = self.scratch / "stock"
        if not folder.exists():
            stock_pyodide.write_site(folder)
        return folder

    def megabytes(self, urls: Iterable[str]) -> float:
        """The size of the site's files among these, as a host would compress them."""
        own = {url.removeprefix(self.url) for url in urls if url.startswith(self.url)}
        paths = (self.site / path for path in own)
        files = (path / "index.html" if path.is_dir() else path for path in paths)
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6

    def table(self, make: tables.Maker, rows: int = MILLION) -> Path:
        return tables.written(self.scratch, make, rows)


def start(bench: Bench) -> Iterator[Figure]:
    with served(bench.stock()) as url, fresh_page(bench.playwright) as page:
        peer = stock_pyodide.start_seconds(page, url)
    with bench.visit() as visit:
        yield Figure("First visit until ready", visit.start, peer, 0.4)
        size = bench.megabytes(visit.fetched_until_ready)
    yield Figure("Bytes until ready, gzipped", size, None, 6.5, "MB")
    with fresh_page(bench.playwright) as page:
        size = bench.megabytes(fetched_until_the_slider_moves(page, f"{bench.url}en/"))
    yield Figure("Bytes until the example's slider moves", size, None, 0.5, "MB")


def million(bench: Bench) -> Iterator[Figure]:
    peer = notebook.evaluate(bench.table(tables.binary))
    with bench.visit() as visit:
        visit.open(bench.table(tables.binary, 20))
        small_step = visit.slider_step()
    with bench.visit() as visit:
        tenth = visit.open(bench.table(tables.binary, MILLION // 10))
    with bench.visit() as visit:
        whole = visit.open(bench.table(tables.binary))
        _check_agrees(visit, peer)
        step, heap = visit.slider_step(), visit.heap_megabytes()
    yield Figure("Opening 1,000,000 distinct scores", whole, peer.whole, 0.8)
    yield Figure("A slider step on them", 1000 * step, 1000 * peer.step, 0.015, "ms")
    yield Figure("That step, against 20 rows", 1000 * step, 1000 * small_step, 1.5, "ms")
    yield Figure("1,000,000 rows, against 100,000", whole, tenth, 13)
    yield Figure("Worker memory at 1,000,000 rows", heap, None, 400, "MB")


def other_files(bench: Bench) -> Iterator[Figure]:
    for make, what in ((tables.rare_positives, "1% positive"), (tables.untidy, "untidy")):
        peer = notebook.evaluate(bench.table(make))
        with bench.visit() as visit:
            whole = visit.open(bench.table(make))
            _check_agrees(visit, peer)
        yield Figure(f"Opening 1,000,000 rows, {what}", whole, peer.whole, None)


def five_million(bench: Bench) -> Iterator[Figure]:
    with bench.visit() as visit:
        yield Figure(
            "Opening 5,000,000 rows",
            visit.open(bench.table(tables.binary, 5 * MILLION)),
            None,
            None,
        )
        yield Figure("Worker memory at 5,000,000 rows", visit.heap_megabytes(), None, None, "MB")


def calculators(bench: Bench) -> Iterator[Figure]:
    """The other calculators and the choice of a threshold, against loading the binary table."""
    with bench.visit() as visit:
        binary = visit.open(bench.table(tables.binary))
        usual_step = visit.slider_step()
        visit.click("#tab-threshold")
        yield _step_against_metrics("Threshold", visit.slider_step(), usual_step)
        with visit.page.expect_download():
            listing = visit.click("[data-export=thresholds]")
        yield Figure("The CSV of every threshold", listing, binary, 2)
        for cost, amount in (("#cost_fn", "100"), ("#cost_fp", "40")):
            visit.time("input", partial(visit.page.fill, cost, amount))
        for objective in ("cost", "f1"):
            choosing = visit.time("input", partial(visit.page.select_option, "#choose", objective))
            yield Figure(f"Choosing by {objective} on 1,000,000 rows", choosing, binary, 1)
    for make in (tables.multiclass, tables.regression, tables.ranking):
        with bench.visit(f"{make.__name__}/") as visit:
            opening = visit.open(bench.table(make))
        yield Figure(f"Opening 1,000,000 rows, {make.__name__}", opening, binary, 2)


def rows(bench: Bench) -> Iterator[Figure]:
    """The Rows tab of each calculator, against loading the same table."""
    for make in (tables.binary, tables.multiclass, tables.regression, tables.ranking):
        name = make.__name__
        with bench.visit("" if make is tables.binary else f"{name}/") as visit:
            loading = visit.open(bench.table(make))
            has_slider = visit.page.locator("#slider").count() > 0
            usual_step = visit.slider_step() if has_slider else None
            opening = visit.click("#tab-rows")
            yield Figure(f"Opening Rows on 1,000,000 rows, {name}", opening, loading, 1)
            if usual_step:
                yield _step_against_metrics(f"Rows, {name}", visit.slider_step(), usual_step)
            if make is tables.binary:
                heading = visit.page.locator(".row-list thead button").last
                sorting = visit.time("click", heading.click)
                yield Figure("Sorting them by a column of numbers", sorting, loading, 1)


def evidence(bench: Bench) -> Iterator[Figure]:
    """Compare, Groups and the report, each with its default intervals, against opening the file."""
    for size in (200_000, MILLION):
        table = bench.table(tables.two_models, size)
        for what, act in (("Two models", _compare), ("20 groups", _group), ("A report", _report)):
            with bench.visit() as visit:
                opening = visit.open(table)
                yield Figure(f"{what} on {size:,} rows", act(visit), opening, 5)
                if size == MILLION and act is not _report:
                    step, settled = visit.slider_times(_STEPS_WITH_INTERVALS)
                    visit.click("#tab-metrics")
                    yield _step_against_metrics(what.lower(), step, visit.slider_step())
                    yield Figure(f"Until its intervals follow, {what.lower()}", settled, None, None)


def over_time(bench: Bench) -> Iterator[Figure]:
    """Each figure includes reading the dates, and is held against opening the same file."""
    for what, act in (
        ("Choosing under a daily capacity", _under_daily_capacity),
        ("Drawing 52 weeks with their band", _weeks),
    ):
        with bench.visit() as visit:
            opening = visit.open(bench.table(tables.dated))
            yield Figure(f"{what} on 1,000,000 rows", act(visit), opening, 2)


def _under_daily_capacity(visit: Visit) -> float:
    visit.click("#tab-threshold")
    page = visit.page
    dating = visit.time("click", page.get_by_role("button", name="Use it as the time").click)
    limiting = visit.time("input", partial(page.fill, "#daily_capacity", "100"))
    return dating + limiting + visit.time("input", partial(page.select_option, "#choose", "recall"))


def _weeks(visit: Visit) -> float:
    opening = visit.click("#tab-groups")
    offer = visit.page.get_by_role("button", name="See the results week by week")
    return opening + visit.time("click", offer.click)


def _compare(visit: Visit) -> float:
    opening = visit.click("#tab-compare")
    return opening + visit.time("input", visit.page.locator(".models").get_by_label("rival").check)


def _group(visit: Visit) -> float:
    opening = visit.click("#tab-groups")
    return opening + visit.time("input", partial(visit.page.select_option, "#group", "site"))


def _report(visit: Visit) -> float:
    opening = visit.click("#tab-report")
    with visit.page.expect_download():
        return opening + visit.click("#save-report")


def _step_against_metrics(where: str, step: float, usual: float) -> Figure:
    what = f"A slider step on {where}, against one on Metrics"
    return Figure(what, 1000 * step, 1000 * usual, 2, "ms")


def bootstrap(bench: Bench) -> Iterator[Figure]:
    table = bench.table(tables.binary, 10_000)
    peer = notebook.resample_seconds(table, _RESAMPLES)
    with served(bench.stock()) as url, fresh_page(bench.playwright) as page:
        function = "benchmarks.resampling", "seconds_each"
        ours = stock_pyodide.call(page, url, *function, table.read_text(), _RESAMPLES)
    yield Figure("One resample of AUC and AP, 10,000 rows", 1000 * ours, 1000 * peer, 1, "ms")


def engine(bench: Bench) -> Iterator[Figure]:
    ours, peer = engines.measured(bench.scratch)
    what = f"{engines.ROWS:,} Parquet rows with --engine duckdb"
    yield Figure(f"{what}, against DuckDB's GROUP BY", ours.seconds, peer.seconds, 2)
    yield Figure(f"{what}: peak memory", ours.megabytes, None, 1000, "MB")


def _check_agrees(visit: Visit, peer: notebook.Run) -> None:
    """A quick wrong answer is no result."""
    if not math.isclose(visit.value("auc"), peer.auc, rel_tol=1e-9):
        raise AssertionError(f"AUC is {visit.value('auc')}, and {peer.auc} in scikit-learn")


SUITES: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    suite.__name__: suite
    for suite in (
        start,
        million,
        other_files,
        five_million,
        calculators,
        rows,
        evidence,
        over_time,
        bootstrap,
        engine,
    )
}
