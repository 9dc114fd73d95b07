"""Files of the npm packages that only the tests need. `packages.lock` pins them by hash."""

from pathlib import Path

from metrics_core.publish.runtime.deno import npm_packages


def npm_text(path):
    return (npm_packages(Path(__file__).with_name("packages.lock")) / path).read_text("utf-8")
