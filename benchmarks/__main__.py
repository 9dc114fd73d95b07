"""Runs the suites and prints a Markdown table. It reports a missed target, and does not fail."""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.suites import SUITES, Bench, Figure
from benchmarks.visit import served
from metrics_core.publish.site.build import build_site


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(SUITES))
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = Path(scratch, "site")
        build_site(site)
        print("| What | Site | Peer | Ratio (range) | At most | |\n|---|--:|--:|--:|--:|---|")
        with served(site) as url:
            bench = Bench(playwright, Path(scratch), site, url)
            for name in options.suites or SUITES:
                runs = defaultdict(list)
                for _ in range(options.runs):
                    for figure in SUITES[name](bench):
                        runs[figure.what].append(figure)
                print("\n".join(map(_row, runs.values())), flush=True)


def _row(runs: Sequence[Figure]) -> str:
    """Medians. A ratio is taken within each run, where both met the same load."""
    what, _, _, target, unit = runs[0]
    judged = ours = median(run.ours for run in runs)
    peer = ratio = ""
    if ratios := [run.ours / run.peer for run in runs if run.peer]:
        judged = median(ratios)
        peer = f"{median(run.peer for run in runs if run.peer):.4g} {unit}"
        ratio = f"{judged:.3g}× ({min(ratios):.2g} to {max(ratios):.2g})"
    limit = verdict = ""
    if target is not None:
        limit = f"{target:g}×" if ratios else f"{target:g} {unit}"
        verdict = "met" if judged <= target else "**missed**"
    return f"| {what} | {ours:.3g} {unit} | {peer} | {ratio} | {limit} | {verdict} |"


if __name__ == "__main__":
    main()
