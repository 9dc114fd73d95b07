"""Bundles the page's Parquet reader with its npm libraries, which `libraries.lock` pins by hash."""

from pathlib import Path

from metrics_core.publish.runtime.cache import cached, fingerprint
from metrics_core.publish.runtime.pyodide import run_deno

_HERE = Path(__file__).parent
SOURCES = [_HERE / name for name in ("reader.js", "libraries.json", "libraries.lock")]


def reader_script() -> bytes:
    """The worker as one module with no imports."""

    def make(folder: Path) -> None:
        reader, config, lock = map(str, SOURCES)
        pinned = ["--config", config, "--lock", lock, "--frozen"]
        output = ["--platform", "browser", "--minify", "--output", "parquet.js"]
        run_deno("bundle", [*pinned, *output, reader], folder, "Bundling the Parquet reader failed")

    key = fingerprint({path.name: path.read_bytes() for path in [*SOURCES, Path(__file__)]})
    return (cached("parquet", key, make) / "parquet.js").read_bytes()
