"""Bundles the page's Parquet reader with its npm libraries."""

from pathlib import Path

from metrics_core.publish.runtime.cache import cached, fingerprint
from metrics_core.publish.runtime.deno import BUILD_LOCK, npm_packages, run_script

_READER = Path(__file__).with_name("reader.js")
_BUNDLER = Path(__file__).with_name("bundle.js")
SOURCES = [_READER, _BUNDLER, BUILD_LOCK]


def reader_script() -> bytes:
    """The worker as one module with no imports."""

    def make(folder: Path) -> None:
        inputs = [npm_packages(), _READER]
        run_script(_BUNDLER, [*map(str, inputs), "parquet.js"], folder, readable=inputs)

    key = fingerprint({path.name: path.read_bytes() for path in [*SOURCES, Path(__file__)]})
    return (cached("parquet", key, make) / "parquet.js").read_bytes()
