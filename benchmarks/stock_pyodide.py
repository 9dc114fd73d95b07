"""The peer for the start: npm's Pyodide as it comes, in a worker, importing Jinja from source."""

import shutil
import zipfile
from importlib import metadata
from pathlib import Path

from playwright.sync_api import Page

from metrics_core.publish.runtime.pyodide import run_in_pyodide

_COPY_PYODIDE = """
import pathlib
for path in pathlib.Path("/pyodide").glob("py*"):
    pathlib.Path("pyodide", path.name).write_bytes(path.read_bytes())
"""
_CALL = """(message) => new Promise((resolve, reject) => {
  const worker = new Worker("run.js", { type: "module" });
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = ({ message }) => reject(new Error(message));
  worker.postMessage(message);
})"""
_PROJECT = Path(__file__).parents[1]


def write_site(folder: Path) -> None:
    shutil.copytree(Path(__file__).with_name("stock"), folder)
    (folder / "pyodide").mkdir()
    (folder / "copy_pyodide.py").write_text(_COPY_PYODIDE)
    run_in_pyodide(folder / "copy_pyodide.py", folder)
    with zipfile.ZipFile(folder / "jinja.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("Jinja2", "MarkupSafe"):
            for file in metadata.files(name) or ():
                if file.suffix == ".py":
                    archive.writestr(file.as_posix(), file.read_binary())
    with zipfile.ZipFile(folder / "project.zip", "w") as archive:
        for path in [*_PROJECT.glob("metrics_core/**/*.py"), *_PROJECT.glob("benchmarks/*.py")]:
            archive.write(path, path.relative_to(_PROJECT))


def call(page: Page, url: str, *function_and_arguments: object) -> float:
    page.goto(url)
    page.evaluate("() => ready")
    return float(page.evaluate(_CALL, list(function_and_arguments)))


def start_seconds(page: Page, url: str) -> float:
    page.goto(url)
    return float(page.evaluate("() => ready")) / 1000
